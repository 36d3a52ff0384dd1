#include "client/connection/content_cache.hpp"

#include "shared/content/load.hpp"
#include "shared/content/mods/packing.hpp"
#include "shared/platform/files.hpp"
#include "shared/platform/process.hpp"
#include "shared/progress/identity.hpp"

#include <map>

namespace throng {

namespace fs = std::filesystem;

namespace {

constexpr std::string_view cached_extension = ".content", cached_header = "throng content 1\n";
/// A page holds all its files in memory.
constexpr std::uintmax_t most_cached_bytes = in_browser ? 32 << 20 : 256 << 20;
constexpr std::size_t most_cached_files = 256;

void make_room(const fs::path& folder, std::uintmax_t bytes) {
    std::multimap<fs::file_time_type, fs::path, std::greater<>> newest_first;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder))
        if (entry.path().extension() == cached_extension)
            newest_first.emplace(entry.last_write_time(), entry.path());
    for (std::size_t count = 1; const auto& [time, file] : newest_first) {
        bytes += fs::file_size(file);
        ++count;
        if (bytes > most_cached_bytes || count > most_cached_files) fs::remove(file);
    }
}

} // namespace

/// A page stores no folders.
ContentCache::ContentCache(const fs::path& data_dir)
    : folder_(in_browser || data_dir.empty() ? data_dir : data_dir / "cache") {}

fs::path ContentCache::file_of(const ContentHash& hash) const {
    return folder_ / (to_hex(hash) + std::string(cached_extension));
}

void ContentCache::remember(const SharedContent& content) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(remembered_, [&](const auto& known) { return known.expired() || known.lock() == content; });
    remembered_.push_back(content);
}

std::vector<SharedContent> ContentCache::loaded() {
    const std::scoped_lock lock(mutex_);
    std::vector<SharedContent> all{built_in_content()};
    for (const auto& known : remembered_)
        if (SharedContent content = known.lock()) all.push_back(std::move(content));
    return all;
}

SharedContent ContentCache::find_loaded(std::span<const OfferedPart> parts) {
    for (const SharedContent& content : loaded())
        if (std::ranges::equal(content->parts, parts, {}, &ContentPart::hash, &OfferedPart::hash))
            return content;
    return nullptr;
}

std::optional<std::vector<ContentFile>> ContentCache::find(const OfferedPart& part) try {
    for (const SharedContent& content : loaded())
        if (const auto found = std::ranges::find(content->parts, part.hash, &ContentPart::hash);
            found != content->parts.end() && found->bytes == part.bytes)
            return std::vector(content->files_of(*found).begin(), content->files_of(*found).end());
    if (folder_.empty()) return {};
    const std::string stored = read_file(file_of(part.hash), cached_header.size() + part.bytes);
    if (!stored.starts_with(cached_header)) return {};
    if (std::error_code read_only; !in_browser)
        fs::last_write_time(file_of(part.hash), fs::file_time_type::clock::now(), read_only);
    return split_files(std::string_view(stored).substr(cached_header.size()), part.hash);
} catch (const std::runtime_error&) {
    return {};
}

void ContentCache::store(const ContentHash& hash, std::string_view joined) const try {
    if (folder_.empty()) return;
    fs::create_directories(folder_);
    make_room(folder_, joined.size());
    write_file_atomically(file_of(hash), std::string(cached_header).append(joined));
} catch (const std::runtime_error&) {
    return; // it is fetched again next time
}

} // namespace throng
