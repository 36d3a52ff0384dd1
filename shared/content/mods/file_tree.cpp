#include "shared/content/mods/file_tree.hpp"

#include "shared/base/errors.hpp"
#include "shared/base/text.hpp"
#include "shared/base/zip.hpp"
#include "shared/math/hash.hpp"
#include "shared/platform/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace throng {

namespace fs = std::filesystem;

namespace {

/// A link could lead to the whole disk.
constexpr std::size_t most_entries_searched = 100000;

/// A folder that is reached in several ways is read once: where it really is, if that is in the mod.
std::vector<fs::path> find_files(const fs::path& top) {
    std::vector<fs::path> files;
    std::set<std::pair<bool, fs::path>> to_search{{false, top}}; // those behind a link come last
    std::set<fs::path> searched;
    for (std::size_t entries = 0; !to_search.empty();) {
        const auto [is_linked, folder] = std::move(to_search.extract(to_search.begin()).value());
        if (!searched.insert(link_target(folder)).second) continue;
        for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
            if (++entries > most_entries_searched)
                throw UsageError(fmt::format("{} holds more than {} files; name a folder that has only mods.",
                                             top.string(), most_entries_searched));
            if (is_hidden(entry.path().filename())) continue;
            if (std::error_code broken_link; entry.is_directory(broken_link))
                to_search.emplace(is_linked || entry.is_symlink(), entry.path());
            else
                files.push_back(entry.path().lexically_relative(top));
        }
    }
    std::ranges::sort(files);
    return files;
}

std::string read_at_most(const fs::path& file, std::size_t max_bytes) try {
    std::error_code unknown;
    if (fs::file_size(file, unknown) > max_bytes && !unknown) return std::string(max_bytes + 1, ' ');
    return read_file(file, max_bytes);
} catch (const std::runtime_error& error) {
    throw UsageError(sentence_of(error));
}

UsageError unreadable_zip(const std::string& name, const std::runtime_error& cause) {
    return UsageError{tr_later("Cannot read {file}. {cause}", name, sentence_of(cause))};
}

} // namespace

bool has_extension(const fs::path& file, std::string_view extension) {
    return lower_case(file.extension().string()) == extension;
}

bool is_hidden(const fs::path& name) {
    const std::string text = name.string();
    return text.starts_with('.') || text == "__MACOSX" || text == "lost+found" || text == "$RECYCLE.BIN";
}

FileTree open_zip(const std::string& name, std::string bytes) try {
    if (bytes.size() > max_zip_bytes)
        throw Failure(tr_later("A zip is at most {size} MiB.", max_zip_bytes >> 20));
    const auto zip = std::make_shared<ZipReader>(std::move(bytes));
    std::map<fs::path, std::string> stored;
    for (std::string& entry : zip->names()) {
        // Names in an old code page are not UTF-8, which a path must be on Windows.
        // The root swallows each leading "..", which a tool that was given such a path keeps.
        const fs::path file =
            (fs::path("/") += clean_text(entry, entry.size())).lexically_normal().relative_path();
        if (!file.empty() && std::ranges::none_of(file, is_hidden)) stored[file] = std::move(entry);
    }
    FileTree tree{name};
    for (const auto& [file, entry] : stored) tree.files.push_back(file);
    tree.read = [name, zip, stored = std::move(stored)](const fs::path& file, std::size_t max_bytes) {
        try {
            return zip->read(stored.at(file), max_bytes);
        } catch (const std::runtime_error& error) {
            throw unreadable_zip(name, error);
        }
    };
    return tree;
} catch (const std::runtime_error& error) {
    throw unreadable_zip(name, error);
}

FileTree open_tree(const fs::path& folder_or_zip) try {
    if (fs::is_regular_file(folder_or_zip) && has_extension(folder_or_zip, ".toml"))
        throw UsageError(
            fmt::format("{} is one file; name the mod's folder or zip.", folder_or_zip.string()));
    if (fs::is_regular_file(folder_or_zip))
        return open_zip(folder_or_zip.filename().string(), read_at_most(folder_or_zip, max_zip_bytes));
    return {(absolute_path(folder_or_zip) / "").lexically_normal().parent_path().filename().string(),
            find_files(folder_or_zip), [folder_or_zip](const fs::path& file, std::size_t max_bytes) {
                return read_at_most(folder_or_zip / file, max_bytes);
            }};
} catch (const fs::filesystem_error& error) {
    throw UsageError(fmt::format("Cannot read content from {}: {}.",
                                 error.path1().empty() ? folder_or_zip.string() : error.path1().string(),
                                 error.code().message()));
}

std::uint64_t stamp_of(const fs::path& folder_or_zip) try {
    std::uint64_t stamp = 0;
    const auto add = [&](const fs::path& file) {
        std::error_code gone;
        const fs::file_time_type saved = fs::last_write_time(file, gone),
                                 now = fs::file_time_type::clock::now();
        stamp = hash_bytes(fmt::format("{} {} {}", file.string(), fs::file_size(file, gone),
                                       saved.time_since_epoch().count()),
                           stamp);
        // Some systems keep times to a second or two, within which a file can be saved twice.
        constexpr std::chrono::seconds coarsest_time(3);
        if (saved > now - coarsest_time && saved < now + coarsest_time)
            stamp = hash_bytes(read_at_most(file, max_zip_bytes), stamp);
    };
    if (!fs::is_directory(folder_or_zip))
        add(folder_or_zip);
    else
        for (const fs::path& file : find_files(folder_or_zip))
            if (std::ranges::any_of(std::array{".toml", ".png", ".wav", ".po", ".zip"},
                                    [&](const char* kind) { return has_extension(file, kind); }))
                add(folder_or_zip / file);
    return stamp;
} catch (const std::runtime_error&) {
    return 0; // reading it says why
}

} // namespace throng
