#include "shared/platform/files.hpp"

#include "shared/base/errors.hpp"
#include "shared/platform/windows/system.hpp"

#include <fmt/core.h>
#include <sddl.h>
#include <shlobj.h>

#include <bit>

namespace throng {

namespace fs = std::filesystem;

namespace {

constexpr DWORD longest_path = 32'768;
constexpr DWORD move_patience_ms = 1000, move_interval_ms = 10;

/// This user, the system and the administrators, whatever the folder allows. "The owner" would not do, since
/// that is the administrators for a file made with Run as administrator.
std::wstring owner_only() {
    struct {
        TOKEN_USER about;
        std::array<BYTE, SECURITY_MAX_SID_SIZE> room;
    } user{};
    HANDLE opened = nullptr;
    if (!OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &opened)) throw_last_error();
    const SystemHandle token(opened);
    DWORD size = 0;
    wchar_t* id = nullptr;
    if (!GetTokenInformation(opened, TokenUser, &user, sizeof user, &size) ||
        !ConvertSidToStringSidW(user.about.User.Sid, &id))
        throw_last_error();
    const std::unique_ptr<void, decltype(&LocalFree)> owner(id, LocalFree);
    return L"D:P(A;;FA;;;SY)(A;;FA;;;BA)(A;;FA;;;" + std::wstring(id) + L")";
}

fs::path known_folder(REFKNOWNFOLDERID id) {
    wchar_t* name = nullptr;
    const bool is_known = SUCCEEDED(SHGetKnownFolderPath(id, KF_FLAG_DEFAULT, nullptr, &name));
    const std::unique_ptr<void, decltype(&CoTaskMemFree)> owner(name, CoTaskMemFree);
    return is_known ? name : L"";
}

/// A file or a folder, in a way that hinders no other program.
SystemHandle open_to_ask(const fs::path& path) {
    return owned(CreateFileW(path.c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                             OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr));
}

void write_new_file(const fs::path& path, std::string_view bytes, FileAccess access) {
    SECURITY_ATTRIBUTES security{sizeof security};
    if (access == FileAccess::OwnerOnly &&
        !ConvertStringSecurityDescriptorToSecurityDescriptorW(owner_only().c_str(), SDDL_REVISION_1,
                                                              &security.lpSecurityDescriptor, nullptr))
        throw_last_error();
    const std::unique_ptr<void, decltype(&LocalFree)> descriptor(security.lpSecurityDescriptor, LocalFree);
    const SystemHandle file = owned(
        CreateFileW(path.c_str(), GENERIC_WRITE, 0, &security, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, nullptr));
    DWORD written = 0;
    if (!file || !WriteFile(file.get(), bytes.data(), static_cast<DWORD>(bytes.size()), &written, nullptr) ||
        !FlushFileBuffers(file.get()))
        throw_last_error();
}

/// Returns the error, or 0.
DWORD move_when_free(const fs::path& from, const fs::path& to, DWORD flags) {
    for (DWORD waited = 0; !MoveFileExW(from.c_str(), to.c_str(), flags | MOVEFILE_WRITE_THROUGH);
         waited += move_interval_ms) {
        const DWORD error = GetLastError(), attributes = GetFileAttributesW(to.c_str());
        // A target that is open is reported as one that may not be written, so those two are told apart here.
        const bool is_open = error == ERROR_SHARING_VIOLATION ||
                             (error == ERROR_ACCESS_DENIED &&
                              (attributes == INVALID_FILE_ATTRIBUTES || // it is being deleted
                               (attributes & (FILE_ATTRIBUTE_READONLY | FILE_ATTRIBUTE_DIRECTORY)) == 0));
        if (!is_open) return error;
        if (waited >= move_patience_ms) return ERROR_SHARING_VIOLATION;
        Sleep(move_interval_ms);
    }
    return 0;
}

void write_through_draft(const fs::path& path, std::string_view bytes, FileAccess access, DWORD move_flags) {
    fs::path draft;
    std::error_code ignored;
    try {
        const fs::path target = link_target(path);
        fs::create_directories(target.parent_path());
        draft = draft_name_for(target);
        write_new_file(draft, bytes, access);
        if (const DWORD error = move_when_free(draft, target, move_flags);
            error != 0 && error != ERROR_ALREADY_EXISTS)
            throw std::system_error(static_cast<int>(error), std::system_category());
        fs::remove(draft, ignored);
    } catch (const std::system_error& error) {
        fs::remove(draft, ignored);
        throw Failure(tr_later("Cannot write {file}: {cause}.", path.string(), error.code().message()));
    }
}

} // namespace

fs::path default_data_directory() {
    const wchar_t* variable = _wgetenv(L"APPDATA");
    const fs::path data = variable && *variable ? variable : known_folder(FOLDERID_RoamingAppData);
    if (data.empty()) throw UsageError("There is no AppData folder to keep data in; pass --data-dir.");
    return data / "Throng";
}

fs::path program_file() {
    std::wstring name(longest_path, L'\0');
    name.resize(GetModuleFileNameW(nullptr, name.data(), longest_path));
    return name;
}

std::vector<fs::path> user_folders() {
    std::vector<fs::path> folders{known_folder(FOLDERID_Downloads), known_folder(FOLDERID_Documents),
                                  known_folder(FOLDERID_Desktop), known_folder(FOLDERID_Profile)};
    std::error_code absent;
    std::erase_if(folders, [&](const fs::path& folder) { return !fs::is_directory(folder, absent); });
    return folders;
}

void write_file_atomically(const fs::path& path, std::string_view bytes, FileAccess access) {
    write_through_draft(path, bytes, access, MOVEFILE_REPLACE_EXISTING);
}

void create_file_atomically(const fs::path& path, std::string_view bytes, FileAccess access) {
    write_through_draft(path, bytes, access, 0);
}

void move_file(const fs::path& from, const fs::path& to) {
    if (const DWORD error = move_when_free(from, to, MOVEFILE_REPLACE_EXISTING))
        throw fs::filesystem_error("Cannot move", from, to,
                                   {static_cast<int>(error), std::system_category()});
}

fs::path absolute_path(const fs::path& path) {
    std::wstring name(longest_path, L'\0');
    name.resize(GetFullPathNameW(path.c_str(), longest_path, name.data(), nullptr));
    return name;
}

fs::path link_target(const fs::path& path) {
    const DWORD attributes = GetFileAttributesW(path.c_str());
    const bool is_link = attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_REPARSE_POINT);
    const SystemHandle file = is_link ? open_to_ask(path) : nullptr;
    if (!file) return absolute_path(path);
    std::wstring name(longest_path, L'\0');
    name.resize(GetFinalPathNameByHandleW(file.get(), name.data(), longest_path, FILE_NAME_NORMALIZED));
    // It comes as \\?\C:\folder or \\?\UNC\computer\share, which std::filesystem cannot take apart.
    if (name.starts_with(LR"(\\?\UNC\)")) return name.replace(0, 7, LR"(\)");
    return name.empty() ? absolute_path(path) : fs::path(name.substr(4));
}

void give_to_folder_owner(const fs::path& /*path*/) {
    // A new file has its folder's permissions already.
}

// A folder cannot be locked, so the lock is an event named for it, which lasts while a process has it open.
FolderLock::FolderLock(const fs::path& folder) : handle_(0), is_held_by_another_(false) {
    BY_HANDLE_FILE_INFORMATION about{};
    if (const SystemHandle opened = open_to_ask(folder);
        !opened || !GetFileInformationByHandle(opened.get(), &about))
        return;
    const std::string name = fmt::format(R"(Global\throng-{:08x}-{:08x}{:08x})", about.dwVolumeSerialNumber,
                                         about.nFileIndexHigh, about.nFileIndexLow);
    SetLastError(0);
    SystemHandle event = owned(CreateEventA(nullptr, TRUE, FALSE, name.c_str()));
    const DWORD error = GetLastError();
    is_held_by_another_ = error == ERROR_ALREADY_EXISTS || error == ERROR_ACCESS_DENIED; // another user's
    if (!is_held_by_another_) handle_ = std::bit_cast<std::intptr_t>(event.release());
}

FolderLock::~FolderLock() {
    if (handle_ != 0) CloseHandle(std::bit_cast<HANDLE>(handle_));
}

const char* lockless_sqlite_vfs() {
    return "win32-none";
}

std::string system_error_text(int code) {
    return std::system_category().message(code);
}

void require_writable_folder(const fs::path& folder, std::string_view noun, std::string_view flag) {
    std::error_code error;
    fs::create_directories(folder, error);
    // Only trying takes account of every rule that Windows may have for the folder.
    if (!error && !owned(CreateFileW(draft_name_for(folder / "probe").c_str(), GENERIC_WRITE, 0, nullptr,
                                     CREATE_NEW, FILE_FLAG_DELETE_ON_CLOSE, nullptr)))
        error.assign(static_cast<int>(GetLastError()), std::system_category());
    if (error)
        throw std::runtime_error(
            fmt::format("The {} {} cannot be written by this user: {}; allow that, or name another with {}.",
                        noun, folder.string(), error.message(), flag));
}

} // namespace throng
