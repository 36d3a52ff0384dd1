#pragma once

#include "server/common/mailbox.hpp"

#include <deque>

namespace throng {

/// Sends a run's input log as it grows. Players keep that as a replay. Spectators play it as it comes, so
/// they cost the room nothing for the horde or for where they look.
class RunFeed {
public:
    /// `is_start` unless the run has been resumed.
    RunFeed(const World& world, bool is_start);

    /// A player is sent the whole run if that can be had, and a spectator a recent keyframe and what follows.
    /// One who follows already begins again.
    void add(ConnectionId connection, bool is_spectator);
    void remove(ConnectionId connection);
    bool includes(ConnectionId connection) const {
        return std::ranges::count(followers_, connection, &Follower::connection) > 0;
    }

    /// Call after every step.
    void note(const TickInput& input, const World& after);
    /// If so, the caller must have this world packed, which is too slow for a tick, and pass that to
    /// `receive`.
    bool orders_keyframe(const World& world);
    void receive(std::string keyframe);
    /// Call once a tick. When the run is over it sends all that is left.
    void post(const World& world, Outbox& outbox);

private:
    /// A place from which the log can begin.
    struct Start {
        std::string keyframe;
        std::size_t line = 0;
        std::int64_t step = 0;
        std::int32_t stage = 0;
        SharedContent content;
    };

    struct Follower {
        ConnectionId connection;
        bool is_spectator;
        bool has_begun = false;
        std::shared_ptr<const Start> start; ///< until its keyframe has been sent
        std::size_t keyframe_sent = 0;
        std::size_t next_line = 0;
        std::ptrdiff_t allowance = 0; ///< bytes
    };

    void close_line(const World& world);
    std::shared_ptr<const Start> start_for(const Follower& follower, const World& world) const;
    std::string take_bytes(Follower& follower);
    std::size_t end_line() const { return first_line_ + lines_.size(); }

    std::deque<std::string> lines_;
    std::size_t first_line_ = 0;
    std::size_t bytes_kept_ = 0;
    RecentSteps steps_;
    std::int64_t step_ = 0;
    std::shared_ptr<const Start> origin_, latest_;
    std::optional<Start> ordered_;
    std::vector<Follower> followers_;
    std::ptrdiff_t spectators_allowance_ = 0;
};

} // namespace throng
