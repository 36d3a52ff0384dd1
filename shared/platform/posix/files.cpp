#include "shared/platform/files.hpp"

#include "shared/base/errors.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fstream>

namespace throng {

namespace fs = std::filesystem;

namespace {

bool sync_to_disk(const fs::path& path) {
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return false;
    const bool synced = fsync(descriptor) == 0;
    return close(descriptor) == 0 && synced;
}

} // namespace

fs::path default_data_directory() {
    const auto variable = [](const char* name) {
        const char* value = std::getenv(name);
        return fs::path(value ? value : "");
    };
    if (const fs::path data = variable("XDG_DATA_HOME"); !data.empty()) return data / "throng";
    if (const fs::path home = variable("HOME"); !home.empty()) return home / ".local/share/throng";
    throw UsageError("There is no home directory to keep data in; pass --data-dir.");
}

std::string read_file(const fs::path& path, std::size_t max_bytes) {
    const auto failure = [&](std::string_view cause) {
        return std::runtime_error(fmt::format("Cannot read {}: {}.", path.string(), cause));
    };
    std::error_code error;
    const std::uintmax_t size = fs::file_size(path, error);
    if (error) throw failure(error.message());
    if (size > max_bytes) throw failure(fmt::format("it is larger than {} bytes", max_bytes));
    std::string bytes(size, '\0');
    if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes)))
        throw failure(std::strerror(errno));
    return bytes;
}

void write_file_atomically(const fs::path& path, std::string_view bytes, FileAccess access) {
    const fs::path draft = fs::path(path) += ".new";
    try {
        const fs::path folder = fs::absolute(path).parent_path();
        fs::create_directories(folder);
        std::ofstream file(draft, std::ios::binary);
        if (file && access == FileAccess::OwnerOnly)
            fs::permissions(draft, fs::perms::owner_read | fs::perms::owner_write);
        file << bytes;
        file.close();
        if (!file || !sync_to_disk(draft)) throw std::system_error(errno, std::generic_category());
        fs::rename(draft, path);
        sync_to_disk(folder); // some file systems refuse this, and the file is whole either way
    } catch (const std::system_error& error) {
        throw std::runtime_error(fmt::format("Cannot write {}: {}.", path.string(), error.code().message()));
    }
}

/// In a container the usual cause is a volume that belongs to another user, so the sentence names this one.
void require_writable_folder(const std::filesystem::path& folder, std::string_view noun,
                             std::string_view flag) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (!error && access(folder.c_str(), W_OK | X_OK) != 0) error.assign(errno, std::generic_category());
    if (error)
        throw std::runtime_error(fmt::format("The {} {} cannot be written by user id {}: {}; give it to "
                                             "that user, or name another with {}.",
                                             noun, folder.string(), geteuid(), error.message(), flag));
}

void append_to_file(const fs::path& path, std::string_view bytes) {
    std::ofstream file(path, std::ios::binary | std::ios::app);
    file << bytes;
    file.close();
    if (!file)
        throw std::runtime_error(fmt::format("Cannot write {}: {}.", path.string(), std::strerror(errno)));
}

} // namespace throng
