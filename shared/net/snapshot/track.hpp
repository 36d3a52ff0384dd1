#pragma once

#include "shared/base/fields.hpp"
#include "shared/net/snapshot/flow.hpp"
#include "shared/sim/state/units.hpp"

#include <array>

// Both ends change a track with these functions alone, and so keep the very same numbers.
namespace throng {

enum class Gait : std::uint8_t {
    Steady,
    Flowing,  ///< it takes its velocity from each new flow
    Tumbling, ///< it slows evenly to a stop
};

inline constexpr float tumble_seconds_to_stop = 0.35f;

/// A body's way from one time on. Both ends extrapolate it, and it is corrected only when it has drifted.
struct Track {
    Vec2 position{};
    Vec2 velocity{};
    Tick time = 0;
    Gait gait = Gait::Steady;
    bool operator==(const Track&) const = default;

    float age_at(double run_time) const {
        const float age = static_cast<float>(run_time - time) * tick_seconds;
        return gait == Gait::Tumbling ? std::min(age, tumble_seconds_to_stop) : age;
    }
    float slowing() const { return gait == Gait::Tumbling ? 1 / tumble_seconds_to_stop : 0; }

    Vec2 position_at(double run_time) const {
        const float age = age_at(run_time);
        return position + velocity * (age - age * age * slowing() * 0.5f);
    }
    Vec2 velocity_at(double run_time) const { return velocity * (1 - age_at(run_time) * slowing()); }

    /// For a flowing track, when a flow is sent.
    void follow(const Flow& flow, Tick now) {
        position = position_at(now);
        velocity = flow.velocity_at(position);
        time = now;
    }
};

/// How finely a track is sent, and the gait that it then has. A far body's first is rough, since many come at
/// once and few of them last.
enum class Grade : std::uint8_t {
    Exact,
    Near,
    Far,
    FirstFar,
    Flowing,
    FirstFlowing,
    NearTumble,
    FarTumble,
    Count
};

struct GradeSteps {
    float pixels, pixels_per_second;
    Gait gait;
    bool is_far;
};

inline constexpr std::array<GradeSteps, count_of<Grade>> grade_steps{{{1, 2, Gait::Steady, false},
                                                                      {1.5f, 9, Gait::Steady, false},
                                                                      {5, 12, Gait::Steady, true},
                                                                      {12, 16, Gait::Steady, true},
                                                                      {6, 0, Gait::Flowing, true},
                                                                      {12, 0, Gait::Flowing, true},
                                                                      {2, 28, Gait::Tumbling, false},
                                                                      {6, 48, Gait::Tumbling, true}}};

/// How a track differs from what is expected, in its grade's steps.
struct Steps {
    std::int32_t x = 0, y = 0, vx = 0, vy = 0;
    bool operator==(const Steps&) const = default;
};

/// Where a body is expected, and how fast.
struct Expectation {
    Vec2 position{};
    Vec2 velocity{};
    float speed_per_drift = 0; ///< whatever carried it off its track is probably still carrying it
};

inline Expectation expectation_of(const Track& track, Tick now) {
    return {track.position_at(now), track.velocity_at(now),
            ticks_per_second / static_cast<float>(std::max(now - track.time, 6))};
}

/// For a track that builds on no other. Each slot rounds to a lattice of its own, or a crowd would stand in
/// rows.
inline Expectation expectation_near(Vec2 origin, std::uint32_t slot) {
    return {origin + Vec2(slot % 12, slot / 12 % 12)};
}

inline constexpr float farthest_track = 1 << 28, fastest_track = 1 << 15;

inline Track track_from(const Expectation& expected, Steps steps, Grade grade, Tick now, const Flow& flow) {
    const GradeSteps& size = grade_steps[index_of(grade)];
    const Vec2 drift = Vec2(steps.x, steps.y) * size.pixels;
    const Vec2 position = clamped(expected.position + drift, Vec2(farthest_track));
    if (size.gait == Gait::Flowing) return {position, flow.velocity_at(position), now, size.gait};
    const Vec2 velocity = expected.velocity + drift * expected.speed_per_drift +
                          Vec2(steps.vx, steps.vy) * size.pixels_per_second;
    return {position, clamped(velocity, Vec2(fastest_track)), now, size.gait};
}

/// Those that bring `track_from` nearest to this motion.
inline Steps steps_to(Vec2 position, Vec2 velocity, const Expectation& expected, Grade grade) {
    const GradeSteps& size = grade_steps[index_of(grade)];
    const auto whole = [](float steps) {
        return static_cast<std::int32_t>(std::clamp(steps + std::copysign(0.5f, steps), -1e9f, 1e9f));
    };
    const Vec2 drift = (position - expected.position) / size.pixels;
    const std::int32_t x = whole(drift.x), y = whole(drift.y);
    if (size.gait == Gait::Flowing) return {x, y};
    const Vec2 swerve = (velocity - expected.velocity - Vec2(x, y) * size.pixels * expected.speed_per_drift) /
                        size.pixels_per_second;
    return {x, y, whole(swerve.x), whole(swerve.y)};
}

} // namespace throng
