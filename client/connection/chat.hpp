#pragma once

#include "shared/base/clock.hpp"
#include "shared/net/messages/lobby.hpp"

#include <deque>
#include <set>

namespace throng {

/// What has been said during one visit. Muting goes by profile, so a new name or seat does not undo it.
class Chat {
public:
    struct Entry {
        ChatLine line;
        Seconds heard = 0;
    };

    /// Throws a ProtocolError for a line from no seat.
    void hear(ChatLine line, Seconds now);

    /// Oldest first, and none from anyone who is muted.
    const std::deque<Entry>& entries() const { return entries_; }

    bool is_muted(const PublicKey& profile) const { return muted_.contains(profile); }
    void set_muted(const PublicKey& profile, bool muted);

private:
    std::deque<Entry> entries_;
    std::set<PublicKey> muted_;
};

} // namespace throng
