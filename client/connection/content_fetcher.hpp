#pragma once

#include "client/connection/content_cache.hpp"
#include "client/connection/session_options.hpp"
#include "shared/base/rate_limit.hpp"
#include "shared/net/messages/messages.hpp"

#include <deque>

namespace throng {

/// Stands before a link's reliable messages. When the server offers content it fetches what the cache lacks,
/// and holds the later messages, which refer to that content, until it is loaded.
class ContentFetcher {
public:
    struct Handlers {
        std::function<void(const ClientMessage&)> send;
        std::function<void(SharedContent)> loaded;
        std::function<void(ServerMessage&)> received;
    };

    ContentFetcher(std::shared_ptr<ContentCache> cache, Handlers handlers)
        : cache_(std::move(cache)), handlers_(std::move(handlers)) {}

    /// Throws a ProtocolError or a ContentError.
    void receive(ByteView bytes, Seconds now);
    /// Nothing unless it is waiting for the server.
    std::optional<Download> download() const;

private:
    struct Part {
        OfferedPart offered;
        std::optional<std::vector<ContentFile>> files;
        std::string joined;
        std::size_t asked = 0; ///< bytes
    };

    void pass_on(ServerMessage& message, Seconds now);
    void begin(const ContentOffer& offer);
    void take(const ContentPiece& piece);
    void ask_or_load();
    void finish(const SharedContent& content);

    std::shared_ptr<ContentCache> cache_;
    Handlers handlers_;
    std::vector<Part> parts_; ///< empty between offers
    std::size_t unanswered_ = 0;
    RateLimit offers_{1, 24}; ///< since each may cost a load
    std::deque<Bytes> held_;
    std::size_t held_bytes_ = 0;
};

} // namespace throng
