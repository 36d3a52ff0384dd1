#pragma once

#include "server/web/http_message.hpp"

#include <filesystem>
#include <map>

namespace throng {

/// A folder of files, read and compressed once. A request only ever picks one of those, so it cannot reach
/// the disk, and a page that is upgraded under a running server does not change until that restarts.
class Site {
public:
    static constexpr std::size_t most_files = 256;
    static constexpr std::size_t most_bytes = 64 << 20;

    Site() = default;

    /// Hidden files and links to places outside the folder are left out. Throws a UsageError if the folder
    /// has no index.html, or passes the limits.
    explicit Site(const std::filesystem::path& folder);

    /// Adds a file or takes one's place. `name` is like "fonts/a.ttf".
    void put(const std::string& name, std::string bytes);
    bool has_page() const { return files_.contains("/index.html"); }

    HttpReply answer(const HttpRequest& request) const;

private:
    struct File {
        std::shared_ptr<const std::string> plain;
        std::shared_ptr<const std::string> compressed; ///< null if that gains nothing
        std::string tag;
    };

    std::map<std::string, File, std::less<>> files_; ///< by path
};

/// The page that came with the program, as tools/build-web or a package left it. Empty if there is none.
std::filesystem::path installed_page();

} // namespace throng
