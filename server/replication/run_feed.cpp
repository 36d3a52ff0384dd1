#include "server/replication/run_feed.hpp"

#include "shared/saves/keyframe.hpp"
#include "shared/sim/step/step.hpp"

#include <algorithm>

namespace throng {
namespace {

/// A datagram costs the server more than anything else here does, so spectators see the run a little late.
constexpr std::size_t steps_in_a_watched_line = ticks_per_second / 2, steps_in_a_line = 5 * ticks_per_second;
/// A keyframe serves every newcomer for this long, however often they ask.
constexpr std::int64_t fresh_steps = 5 * ticks_per_second;
/// Hours of play. Past it, a player who comes late gets only the rest of the run.
constexpr std::size_t most_bytes_kept = 3 << 20;
/// A player's link is needed for snapshots, and all spectators together must leave the host's for the
/// players.
constexpr std::ptrdiff_t bytes_a_tick_for_a_player = 12'000 / ticks_per_second;
constexpr std::ptrdiff_t bytes_a_tick_for_spectators = 300'000 / ticks_per_second;
constexpr std::size_t bytes_in_a_part = 1000;

} // namespace

RunFeed::RunFeed(const World& world, bool is_start) {
    if (is_start)
        origin_ = latest_ =
            std::make_shared<Start>(Start{.keyframe = encode_keyframe(world), .content = world.content});
}

void RunFeed::add(ConnectionId connection, bool is_spectator) {
    remove(connection);
    followers_.push_back({connection, is_spectator});
}

void RunFeed::remove(ConnectionId connection) {
    std::erase_if(followers_, [&](const Follower& follower) { return follower.connection == connection; });
}

void RunFeed::note(const TickInput& input, const World& after) {
    add_step(steps_, input);
    ++step_;
    const bool is_watched = std::ranges::any_of(followers_, &Follower::is_spectator);
    if (steps_.size() >= (is_watched ? steps_in_a_watched_line : steps_in_a_line) ||
        after.run.phase == Phase::Over)
        close_line(after);
}

void RunFeed::close_line(const World& world) {
    if (steps_.size() == 0) return;
    bytes_kept_ += lines_.emplace_back(encode_steps(std::exchange(steps_, {}), spot_check(world))).size();
    // A line that reloads a large mod does not fit in a message, so its followers start again after it.
    const std::size_t most = lines_.back().size() > max_server_message_bytes / 2 ? 0 : most_bytes_kept;
    for (; bytes_kept_ > most; ++first_line_) {
        bytes_kept_ -= lines_.front().size();
        lines_.pop_front();
    }
}

/// A client reads a keyframe with the content that it has, which is the room's.
std::shared_ptr<const RunFeed::Start> RunFeed::start_for(const Follower& follower, const World& world) const {
    const auto serves = [&](const std::shared_ptr<const Start>& start) {
        return start && start->line >= first_line_ && start->content == world.content;
    };
    if (!follower.is_spectator && serves(origin_)) return origin_;
    return serves(latest_) && step_ - latest_->step <= fresh_steps ? latest_ : nullptr;
}

bool RunFeed::orders_keyframe(const World& world) {
    const auto waits = [&](const Follower& follower) {
        return !follower.has_begun && !start_for(follower, world);
    };
    if (ordered_ || std::ranges::none_of(followers_, waits)) return false;
    close_line(world);
    ordered_ = {{}, end_line(), step_, std::max(world.run.stage, 1), world.content};
    return true;
}

void RunFeed::receive(std::string keyframe) {
    if (!ordered_) return;
    ordered_->keyframe = std::move(keyframe);
    ordered_->step = step_; // a busy store may have taken longer than it stays fresh
    latest_ = std::make_shared<Start>(*std::exchange(ordered_, std::nullopt));
}

std::string RunFeed::take_bytes(Follower& follower) {
    if (follower.start) {
        std::string part = follower.start->keyframe.substr(follower.keyframe_sent, bytes_in_a_part);
        follower.keyframe_sent += part.size();
        if (follower.keyframe_sent == follower.start->keyframe.size()) follower.start.reset();
        return part;
    }
    return lines_[follower.next_line++ - first_line_];
}

void RunFeed::post(const World& world, Outbox& outbox) {
    spectators_allowance_ =
        std::min(spectators_allowance_ + bytes_a_tick_for_spectators, 2 * bytes_a_tick_for_spectators);
    for (Follower& follower : followers_) {
        if (follower.has_begun && follower.next_line < first_line_)
            follower = {follower.connection, follower.is_spectator};
        if (!follower.has_begun) {
            follower.start = start_for(follower, world);
            if (!follower.start) continue;
            follower.has_begun = true;
            follower.next_line = follower.start->line;
            outbox.send(follower.connection,
                        LogStart{rules_version, static_cast<std::uint32_t>(follower.start->keyframe.size()),
                                 follower.start->stage});
        }
        // Those who came first are served first, so a newcomer's keyframe holds up nobody who is watching.
        follower.allowance =
            std::min(follower.allowance + bytes_a_tick_for_a_player, bytes_a_tick_for_a_player);
        std::ptrdiff_t& allowance = follower.is_spectator ? spectators_allowance_ : follower.allowance;
        while ((follower.start || follower.next_line < end_line()) &&
               (allowance > 0 || world.run.phase == Phase::Over)) {
            LogBytes part{take_bytes(follower)};
            allowance -= std::ssize(part.bytes);
            outbox.send(follower.connection, std::move(part));
        }
    }
}

} // namespace throng
