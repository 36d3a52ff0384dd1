#include "server/web/site.hpp"

#include "shared/base/errors.hpp"
#include "shared/base/gzip.hpp"
#include "shared/base/text.hpp"
#include "shared/math/hash.hpp"
#include "shared/platform/files.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace throng {

namespace fs = std::filesystem;

namespace {

std::string type_of(const fs::path& name) {
    static const std::map<std::string, std::string> types{{".html", "text/html; charset=utf-8"},
                                                          {".js", "text/javascript; charset=utf-8"},
                                                          {".css", "text/css; charset=utf-8"},
                                                          {".txt", "text/plain; charset=utf-8"},
                                                          {".po", "text/plain; charset=utf-8"},
                                                          {".json", "application/json"},
                                                          {".webmanifest", "application/manifest+json"},
                                                          {".wasm", "application/wasm"},
                                                          {".svg", "image/svg+xml"},
                                                          {".png", "image/png"},
                                                          {".jpg", "image/jpeg"},
                                                          {".ttc", "font/collection"},
                                                          {".ttf", "font/ttf"}};
    const auto found = types.find(lower_case(name.extension().string()));
    return found == types.end() ? "application/octet-stream" : found->second;
}

/// The build puts all but the first page in a folder that is named for a hash of its contents.
bool never_changes(std::string_view path) {
    constexpr std::size_t hash_digits = 16;
    return path.find_first_not_of("0123456789abcdef", 1) == hash_digits + 1 && path[hash_digits + 1] == '/';
}

bool accepts_gzip(std::string_view encodings) {
    std::string list = "," + lower_case(encodings) + ",";
    std::erase(list, ' ');
    const std::size_t weighed = list.find(",gzip;q=");
    if (weighed == std::string::npos) return list.find(",gzip,") != std::string::npos;
    return list.find_first_of("123456789", weighed) < list.find(',', weighed + 1);
}

} // namespace

Site::Site(const fs::path& folder) try {
    if (!fs::is_regular_file(folder / "index.html")) throw std::runtime_error("it has no index.html");
    const fs::path root = link_target(folder);
    std::size_t bytes = 0, entries = 0;
    for (auto entry = fs::recursive_directory_iterator(root); entry != end(entry); ++entry) {
        if (++entries > most_files) throw std::runtime_error(fmt::format("it has over {} files", most_files));
        const bool is_hidden = entry->path().filename().string().starts_with('.');
        if (is_hidden) entry.disable_recursion_pending();
        if (is_hidden || !entry->is_regular_file() ||
            link_target(*entry).lexically_relative(root).string().starts_with('.'))
            continue;
        bytes += entry->file_size();
        if (bytes > most_bytes)
            throw std::runtime_error(fmt::format("it holds over {} MB", most_bytes >> 20));
        put(entry->path().lexically_relative(root).generic_string(), read_file(*entry, most_bytes));
    }
} catch (const std::runtime_error& error) {
    std::string_view cause = error.what();
    if (cause.ends_with('.')) cause.remove_suffix(1);
    throw UsageError(
        fmt::format("The folder {} cannot be served as the browser game: {}. tools/build-web makes one.",
                    folder.string(), cause));
}

void Site::put(const std::string& name, std::string bytes) {
    auto compressed = std::make_shared<std::string>(gzip(bytes));
    // Weak, since the compressed file has the same one.
    std::string tag = fmt::format(R"(W/"{:016x}")", hash_bytes(bytes));
    if (compressed->size() >= bytes.size()) compressed.reset();
    files_["/" + name] = {std::make_shared<std::string>(std::move(bytes)), compressed, std::move(tag)};
}

HttpReply Site::answer(const HttpRequest& request) const {
    const auto found = files_.find(request.path.ends_with('/') ? request.path + "index.html" : request.path);
    if (found == files_.end())
        return HttpReply::text(404, has_page() ? "There is no such file.\n"
                                               : "This Throng server has no browser game to give out. Tell "
                                                 "its host, or join it from the installed game.\n");
    const auto& [path, file] = *found;
    HttpReply reply{.headers = {{"ETag", file.tag},
                                {"Cache-Control",
                                 never_changes(path) ? "public, max-age=31536000, immutable" : "no-cache"},
                                {"Vary", "Accept-Encoding"}}};
    if (request.known_tags.find(file.tag.substr(2)) != std::string::npos) {
        reply.status = 304;
        return reply;
    }
    const bool compresses = file.compressed && accepts_gzip(request.accepted_encodings);
    reply.body = compresses ? file.compressed : file.plain;
    reply.headers.emplace_back("Content-Type", type_of(path));
    if (compresses) reply.headers.emplace_back("Content-Encoding", "gzip");
    return reply;
}

fs::path installed_page() {
    std::error_code absent;
    // Each package has its own, since it must be of the same version as the program.
    const fs::path program = program_file(), prefix = program.parent_path().parent_path();
    for (const fs::path& folder :
         {program.parent_path() / "web", prefix / "web", prefix / "share" / program.filename() / "web"})
        if (!program.empty() && fs::exists(folder / "index.html", absent)) return folder;
    return {};
}

} // namespace throng
