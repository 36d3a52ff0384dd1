#pragma once

#include "server/common/mailbox.hpp"

#include <deque>
#include <map>

namespace throng {

/// Sends a room's members the parts of its content that they lack, slowly enough to leave the link to the
/// run.
class ContentFeed {
public:
    void offer(ConnectionId connection, const SharedContent& content, Outbox& outbox);
    void ask(ConnectionId connection, const AskPiece& request, Outbox& outbox);
    /// For its oldest offer.
    void confirm(ConnectionId connection);
    void remove(ConnectionId connection);
    bool is_fetching(ConnectionId connection) const { return fetchers_.contains(connection); }

    /// Call once a tick.
    void post(Outbox& outbox);

private:
    struct Fetcher {
        std::deque<SharedContent> offers;
        std::size_t pieces_left = 0; ///< so that nobody is sent the same part for ever
    };
    struct Request {
        ConnectionId connection;
        SharedContent content;
        const ContentPart* part;
        std::size_t offset;
    };

    std::map<ConnectionId, Fetcher> fetchers_;
    std::deque<Request> requests_;
    int ticks_to_wait_ = 0;
};

} // namespace throng
