#include "server/rooms/content_feed.hpp"

#include "shared/base/gzip.hpp"
#include "shared/content/mods/packing.hpp"

namespace throng {
namespace {

/// 1.3 MB a second for the whole room, before compression. That is also within a client's rate of messages.
constexpr int ticks_between_pieces = 3;
/// Each keeps its content in memory.
constexpr std::size_t most_open_offers = 12;

} // namespace

void ContentFeed::offer(ConnectionId connection, const SharedContent& content, Outbox& outbox) {
    Fetcher& fetcher = fetchers_[connection];
    if (fetcher.offers.size() == most_open_offers)
        return outbox.dismissals.push_back({connection, DisconnectReason::TooSlow});
    fetcher.offers.push_back(content);
    ContentOffer offer;
    for (const ContentPart& part : content->parts) {
        offer.parts.push_back({part.hash, static_cast<std::uint32_t>(part.bytes), part.mod.label()});
        fetcher.pieces_left += part.bytes / content_piece_bytes + 1;
    }
    outbox.send(connection, offer);
}

void ContentFeed::ask(ConnectionId connection, const AskPiece& request, Outbox& outbox) {
    const auto fetcher = fetchers_.find(connection);
    if (fetcher != fetchers_.end() && fetcher->second.pieces_left > 0 &&
        std::cmp_less(std::ranges::count(requests_, connection, &Request::connection),
                      max_pieces_unanswered)) {
        const SharedContent& content = fetcher->second.offers.front();
        const auto part = std::ranges::find(content->parts, request.hash, &ContentPart::hash);
        --fetcher->second.pieces_left;
        if (part != content->parts.end() && request.offset < part->bytes)
            return requests_.push_back({connection, content, &*part, request.offset});
    }
    outbox.dismissals.push_back({connection, DisconnectReason::Malformed});
}

void ContentFeed::confirm(ConnectionId connection) {
    const auto fetcher = fetchers_.find(connection);
    if (fetcher == fetchers_.end()) return;
    fetcher->second.offers.pop_front();
    if (fetcher->second.offers.empty()) remove(connection);
}

void ContentFeed::remove(ConnectionId connection) {
    fetchers_.erase(connection);
    std::erase_if(requests_, [&](const Request& request) { return request.connection == connection; });
}

void ContentFeed::post(Outbox& outbox) {
    ticks_to_wait_ = std::max(ticks_to_wait_ - 1, 0);
    if (requests_.empty() || ticks_to_wait_ > 0) return;
    const Request& request = requests_.front();
    outbox.send(request.connection, ContentPiece{gzip(join_files(request.content->files_of(*request.part),
                                                                 request.offset, content_piece_bytes))});
    requests_.pop_front();
    ticks_to_wait_ = ticks_between_pieces;
}

} // namespace throng
