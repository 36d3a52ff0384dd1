#pragma once

#include <cstdlib>
#include <filesystem>
#include <string>

namespace throng {

/// A temporary folder that is deleted with the object.
class Scratch {
public:
    Scratch() {
        std::string name = std::filesystem::temp_directory_path() / "throng-XXXXXX";
        if (!mkdtemp(name.data())) throw std::runtime_error("Cannot make a temporary folder.");
        path_ = name;
    }
    ~Scratch() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;

    const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

} // namespace throng
