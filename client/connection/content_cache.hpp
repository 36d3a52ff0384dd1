#pragma once

#include "shared/content/content.hpp"
#include "shared/net/messages/content_sync.hpp"

#include <filesystem>
#include <mutex>

namespace throng {

/// The content that this computer has already, by its hash. A disk that fails only makes it forget.
class ContentCache {
public:
    /// With no data directory, it knows only what is in memory.
    explicit ContentCache(const std::filesystem::path& data_dir = {});

    /// For as long as something else keeps it loaded.
    void remember(const SharedContent& content);
    /// Null unless one that is loaded has just these parts.
    SharedContent find_loaded(std::span<const OfferedPart> parts);

    std::optional<std::vector<ContentFile>> find(const OfferedPart& part);
    /// Takes what `join_files` gives. Those that have been unused for longest make room for it.
    void store(const ContentHash& hash, std::string_view joined) const;

private:
    std::vector<SharedContent> loaded();
    std::filesystem::path file_of(const ContentHash& hash) const;

    std::filesystem::path folder_;
    std::mutex mutex_;
    std::vector<std::weak_ptr<const Content>> remembered_;
};

} // namespace throng
