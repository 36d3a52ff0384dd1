#pragma once

#include "shared/view/scene.hpp"

#include <deque>

namespace throng {

/// Moves the player's own character at once, with the server's movement function, and replays the inputs that
/// the server has not played yet on top of each snapshot.
class Prediction {
public:
    explicit Prediction(const Arena& arena) : arena_(arena) {}

    /// The tick that `motion` is at.
    Tick tick() const { return confirmed_tick_ + static_cast<Tick>(pending_.size()); }
    const PlayerMotion& motion() const { return motion_; }
    const std::deque<InputFrame>& pending() const { return pending_; }

    /// Plays the next tick. True when it began a dash.
    bool play(InputFrame frame);

    /// Returns by how many pixels the prediction was wrong. The view hides the jump.
    float reconcile(Tick tick, const PlayerView& confirmed);

    void fade_correction(double elapsed_seconds);

    /// Part of the way into the next tick, as it would go with the keys held now.
    Vec2 drawn_position(InputFrame held, float share_of_tick) const;

private:
    Arena arena_;
    Mobility mobility_;
    PlayerMotion motion_;
    Tick confirmed_tick_ = 0;
    std::deque<InputFrame> pending_;
    Vec2 hidden_correction_{};
};

} // namespace throng
