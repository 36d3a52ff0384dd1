#pragma once

#include "shared/bot/errands.hpp"
#include "shared/sim/state/hit_area.hpp"

namespace throng {

/// Where the autopilot walks. It imagines a straight run in each of a fan of directions, and takes the one
/// that best trades danger against where it wants to be. A run through a formation's gap meets nothing, so
/// gaps are found like any other opening.
class Footwork {
public:
    /// `reach` is how near enemies must be for its weapons to hit them.
    Controls step(const Content& content, const Scene& scene, float reach, Random& random);

private:
    struct Mover {
        Vec2 offset;
        Vec2 velocity;
        float radius;
        bool marching;
    };

    struct Ground {
        HitArea shape;
        float starts_in_seconds;
    };

    void gather_dangers(const Content& content, const Scene& scene);
    float danger_of(Vec2 from, Vec2 velocity) const;
    bool is_about_to_be_hit(Vec2 from, Vec2 velocity) const;
    Vec2 wish(const Content& content, const Scene& scene, float reach, Random& random);

    std::vector<Mover> movers_;
    std::vector<Ground> grounds_;
    Errands errands_;
    int lapse_left_ = 0;
    Vec2 heading_{};
    Vec2 stroll_target_{};
};

} // namespace throng
