#include "shared/platform/files.hpp"

#include "shared/base/errors.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <random>

namespace throng {

namespace fs = std::filesystem;

std::string read_file(const fs::path& path, std::size_t max_bytes) {
    const auto failure = [&](const Sentence& cause) {
        return Failure(tr_later("Cannot read {file}: {cause}.", path.string(), cause));
    };
    std::error_code error;
    const std::uintmax_t size = fs::file_size(path, error);
    if (error) throw failure(error.message());
    if (size > max_bytes) throw failure(tr_later("it is larger than {size} bytes", max_bytes));
    std::string bytes(size, '\0');
    if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes)))
        throw failure(std::strerror(errno));
    return bytes;
}

void append_to_file(const fs::path& path, std::string_view bytes) {
    std::ofstream file(path, std::ios::binary | std::ios::app);
    file << bytes;
    file.close();
    if (!file) throw Failure(tr_later("Cannot write {file}: {cause}.", path.string(), std::strerror(errno)));
}

fs::path draft_name_for(const fs::path& path) {
    return path.parent_path() /
           fmt::format(".throng-{:08x}{:08x}.new", std::random_device{}(), std::random_device{}());
}

} // namespace throng
