#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

namespace throng {

/// A zip that is held in memory. Nothing is unpacked until it is asked for, and nothing is written to the
/// disk. Failures throw a sentence that does not name the zip.
class ZipReader {
public:
    static constexpr std::size_t most_entries = 20000;

    explicit ZipReader(std::string bytes);
    ~ZipReader();
    ZipReader(const ZipReader&) = delete;
    ZipReader& operator=(const ZipReader&) = delete;

    /// Of its files, with `/` between folders.
    std::vector<std::string> names() const;

    /// It stops one byte past `max_bytes`, whatever size the zip claims.
    std::string read(const std::string& name, std::size_t max_bytes);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

/// The same files always give the same bytes.
std::string write_zip(const std::map<std::string, std::string>& files);

} // namespace throng
