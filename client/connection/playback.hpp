#pragma once

#include "shared/base/clock.hpp"
#include "shared/saves/reading/replay.hpp"
#include "shared/view/scene_source.hpp"
#include "shared/view/world_viewer.hpp"

namespace throng {

/// Plays an input log against the clock, for a replay or for a spectator.
class Playback final : public SceneSource {
public:
    explicit Playback(Replay played);

    Replay replay;
    double speed = 1;
    /// The time that players spent in menus goes by quickly.
    bool skips_pauses = false;

    /// It spends about a frame's time at most, and owes the rest if it is seeking.
    void update(Seconds elapsed);
    void seek(double step);
    /// The step that it is at, or is seeking.
    double position() const { return position_; }
    bool is_seeking() const { return is_seeking_; }
    bool is_at_end() const { return replay.step() >= replay.steps(); }
    WorldViewer::Sight& sight() { return viewer_.sight; }

    const SharedContent& content() const override { return replay.world().content; }
    const RunSetup& setup() const override { return replay.world().setup; }
    const Scene& scene() override;
    const Kit& kit(Seat seat) const override { return replay.world().players.at(seat).kit; }
    std::vector<Event> take_events() override;
    void follow(Seat seat) override { viewer_.sight.seat = seat % max_players; }

private:
    WorldViewer viewer_;
    double position_ = 0;
    bool is_seeking_ = false;
    bool is_stale_ = true;
};

} // namespace throng
