#pragma once

#include "shared/bot/errands.hpp"
#include "shared/sim/state/hit_area.hpp"

namespace throng {

/// What its build asks of its feet.
struct Stance {
    float reach = 0;   ///< how near enemies must be for its weapons to hit them
    int stillness = 0; ///< things that pay for standing still, less those that pay for running
    bool attacks_by_dashing = false;
};

/// Where the autopilot walks. It imagines a straight run in each of a fan of directions, and takes the one
/// that best trades danger against where it wants to be. A run through a formation's gap meets nothing, so
/// gaps are found like any other opening.
class Footwork {
public:
    Controls step(const Content& content, const Scene& scene, const Stance& stance, Random& random);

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
    std::vector<Vec2> chaff_; ///< a sample, from where it stands
    std::array<Pathfinder, max_players> team_paths_;
    Errands errands_;
    int lapse_left_ = 0;
    Vec2 heading_{};
    Vec2 stroll_target_{};
};

} // namespace throng
