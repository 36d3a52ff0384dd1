#include "shared/platform/files.hpp"

#include "shared/base/errors.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

namespace throng {

namespace fs = std::filesystem;

namespace {

bool sync_to_disk(const fs::path& path) {
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return false;
    const bool synced = fsync(descriptor) == 0;
    return close(descriptor) == 0 && synced;
}

fs::path variable(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

void throw_errno_unless(bool succeeded) {
    if (!succeeded) throw std::system_error(errno, std::generic_category());
}

void write_whole(const fs::path& path, std::string_view bytes, int flags, mode_t mode) {
    const int descriptor = open(path.c_str(), O_WRONLY | O_CLOEXEC | flags, mode);
    throw_errno_unless(descriptor >= 0);
    const std::unique_ptr<FILE, int (*)(FILE*)> file(fdopen(descriptor, "wb"), std::fclose);
    throw_errno_unless(file && std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size() &&
                       std::fflush(file.get()) == 0);
}

/// `publish` gives the finished draft the file's name.
void write_through_draft(const fs::path& path, std::string_view bytes, FileAccess access,
                         void (*publish)(const fs::path& draft, const fs::path& target)) {
    fs::path draft;
    std::error_code ignored;
    try {
        // A device or a pipe, such as /dev/stdout, is written to and never replaced.
        if (fs::is_other(path)) return write_whole(path, bytes, 0, 0);
        const fs::path target = link_target(path);
        if (!fs::is_symlink(path)) fs::create_directories(target.parent_path());
        draft = draft_name_for(target);
        write_whole(draft, bytes, O_CREAT | O_EXCL, access == FileAccess::OwnerOnly ? 0600 : 0666);
        if (struct stat old{}; stat(target.c_str(), &old) == 0) {
            std::ignore = chown(draft.c_str(), old.st_uid, old.st_gid);
            if (access == FileAccess::Shared) chmod(draft.c_str(), old.st_mode);
        }
        throw_errno_unless(sync_to_disk(draft));
        publish(draft, target);
        fs::remove(draft, ignored);
        sync_to_disk(target.parent_path()); // some file systems refuse this, and the file is whole either way
    } catch (const std::system_error& error) {
        fs::remove(draft, ignored);
        throw Failure(tr_later("Cannot write {file}: {cause}.", path.string(), error.code().message()));
    }
}

} // namespace

fs::path default_data_directory() {
    if (const fs::path data = variable("XDG_DATA_HOME"); !data.empty()) return data / "throng";
    if (const fs::path home = variable("HOME"); !home.empty()) return home / ".local/share/throng";
    throw UsageError("There is no home directory to keep data in; pass --data-dir.");
}

fs::path program_file() {
    std::error_code unknown;
    return fs::read_symlink("/proc/self/exe", unknown);
}

std::vector<fs::path> user_folders() {
    const fs::path home = variable("HOME");
    std::vector<fs::path> folders{home / "Downloads", home / "Documents", home / "Desktop", home};
    std::error_code absent;
    std::erase_if(folders,
                  [&](const fs::path& folder) { return home.empty() || !fs::is_directory(folder, absent); });
    return folders;
}

void write_file_atomically(const fs::path& path, std::string_view bytes, FileAccess access) {
    write_through_draft(path, bytes, access, move_file);
}

void create_file_atomically(const fs::path& path, std::string_view bytes, FileAccess access) {
    write_through_draft(path, bytes, access, [](const fs::path& draft, const fs::path& target) {
        // A memory stick's file system has no hard links.
        if (link(draft.c_str(), target.c_str()) != 0 && errno != EEXIST) fs::rename(draft, target);
    });
}

void move_file(const fs::path& from, const fs::path& to) {
    fs::rename(from, to);
}

fs::path absolute_path(const fs::path& path) {
    return fs::absolute(path);
}

fs::path link_target(const fs::path& path) {
    fs::path target = fs::weakly_canonical(fs::absolute(path));
    while (fs::is_symlink(target))
        target = fs::weakly_canonical(target.parent_path() / fs::read_symlink(target));
    return target;
}

void give_to_folder_owner(const fs::path& path) {
    const fs::path target = link_target(path);
    if (struct stat folder{}; geteuid() == 0 && stat(target.parent_path().c_str(), &folder) == 0)
        std::ignore = lchown(target.c_str(), folder.st_uid, folder.st_gid);
}

FolderLock::FolderLock(const fs::path& folder)
    : handle_(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)),
      is_held_by_another_(flock(static_cast<int>(handle_), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {}

FolderLock::~FolderLock() {
    if (handle_ >= 0) close(static_cast<int>(handle_));
}

const char* lockless_sqlite_vfs() {
    return "unix-none";
}

std::string system_error_text(int code) {
    return std::generic_category().message(code);
}

/// In a container the usual cause is a volume that belongs to another user, so the sentence names this one.
void require_writable_folder(const std::filesystem::path& folder, std::string_view noun,
                             std::string_view flag) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (!error && access(folder.c_str(), W_OK | X_OK) != 0) error.assign(errno, std::generic_category());
    if (error)
        throw std::runtime_error(fmt::format(
            "The {} {} cannot be written by user id {}: {}; give it to that user, or name another with {}.",
            noun, folder.string(), geteuid(), error.message(), flag));
}

} // namespace throng
