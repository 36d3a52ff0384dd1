#include "client/connection/playback.hpp"

#include <algorithm>

namespace throng {
namespace {

constexpr Seconds time_for_playing = 0.025, time_for_seeking = 0.05;
constexpr double speed_in_a_pause = 12;
constexpr std::size_t most_events_waiting = 20000;

} // namespace

Playback::Playback(Replay played) : replay(std::move(played)) {
    replay.checks_state_hashes = false;
}

void Playback::seek(double step) {
    position_ = std::clamp(step, 0.0, static_cast<double>(replay.steps()));
    replay.approach(static_cast<std::int64_t>(position_));
    viewer_.forget();
    is_seeking_ = is_stale_ = true;
}

void Playback::update(Seconds elapsed) {
    const double pace = speed * (skips_pauses && replay.world().run.paused ? speed_in_a_pause : 1);
    if (!is_seeking_) position_ += elapsed * ticks_per_second * pace;
    // Before its first step a run has no players to show.
    position_ = std::min(std::max(position_, replay.world().tick == 0 ? 1.0 : 0.0),
                         static_cast<double>(replay.steps()));

    const Seconds deadline = steady_now() + (is_seeking_ ? time_for_seeking : time_for_playing);
    const auto is_behind = [&] {
        return static_cast<double>(replay.step() + 1) <= position_ && !is_at_end();
    };
    while (is_behind() && replay.advance()) {
        if (!is_seeking_) viewer_.hear(replay.world());
        if (steady_now() > deadline) break;
    }
    if (is_seeking_) viewer_.forget();
    is_seeking_ &= is_behind();
    if (!is_seeking_ && is_behind()) position_ = static_cast<double>(replay.step());
    if (viewer_.events.size() > most_events_waiting) viewer_.events.clear();
    is_stale_ = true;
}

const Scene& Playback::scene() {
    if (std::exchange(is_stale_, false))
        viewer_.look(replay.world(), is_seeking_ ? 0 : static_cast<float>(position_ - std::floor(position_)));
    return viewer_.scene;
}

std::vector<Event> Playback::take_events() {
    scene(); // which finds the hits and the deaths
    return std::exchange(viewer_.events, {});
}

} // namespace throng
