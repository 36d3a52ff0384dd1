#pragma once

#include "shared/bot/appraisal.hpp"
#include "shared/bot/footwork.hpp"
#include "shared/bot/fortifying.hpp"

namespace throng {

/// It thinks ten times a second and acts one thought later, which stands in for a person's reaction time.
inline constexpr Tick ticks_between_thoughts = 6;

/// Plays one seat from what a player would see. After a victory it declines endless.
class Autopilot {
public:
    explicit Autopilot(std::uint64_t seed = 1, const Habits& habits = {})
        : random_{seed}, choices_{~seed}, habits_(habits) {}

    /// Hold the result's movement until the next thought.
    Controls steer(const Content& content, const Scene& scene, const Kit& kit);

    /// The next pick or purchase, or leaving the shop.
    std::optional<Command> choose(const Content& content, const Scene& scene, const TeamKits& kits);

private:
    std::uint8_t answer_quick_time(const Scene& scene);

    Random random_;
    Random choices_;
    Habits habits_;
    Fortifier fortifier_;
    Footwork footwork_;
    Controls decided_;
    double next_press_time_ = 0;
};

} // namespace throng
