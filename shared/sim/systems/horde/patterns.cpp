#include "shared/sim/systems/horde/patterns.hpp"

namespace throng {
namespace {

/// A formation runs in until it is on screen, so that it arrives within its wave.
constexpr float rush_distance = 560;
constexpr float rush_seconds = 1.4f;
/// Round patterns close all the way, so that their middle is no refuge.
constexpr float vanishing_radius = 16;
constexpr float widest_half_gap_radians = 1;
constexpr float turn_per_second = 0.16f;
/// A ring has enough marchers to stand shoulder to shoulder once it is this long.
constexpr float ring_length = 2856;
constexpr float arm_length = 850, lane_length = 374, block_side = 102;
constexpr float ripple_depth = 110, ripple_length = 520;
constexpr float tooth_length = 240, tooth_pitch = 170;

float advance_after(const FormationDef& def, float seconds) {
    return def.speed * seconds + rush_distance * std::min(seconds / rush_seconds, 1.f);
}

/// Collects a straight pattern in a frame whose x runs along its march.
struct Ranks {
    const FormationDef& def;
    std::vector<Marcher>& members;
    Vec2 heading;

    int count_in(float length) const { return static_cast<int>(length / def.spacing); }

    void add(float behind, float across) const {
        members.push_back(
            {.start = heading * -(formation_entry_radius + behind) + perpendicular(heading) * across,
             .heading = heading});
    }

    /// Two wings from the edges of a door. `lag` says how far behind a file is, by how far out it stands.
    void wall(float door, auto lag) const {
        for (const float side : {-1.f, 1.f})
            for (int file = 0; file < count_in(formation_half_span); ++file)
                for (int rank = 0; rank < def.ranks; ++rank) {
                    const float out = (static_cast<float>(file) + (rank % 2 == 0 ? 0 : 0.5f)) * def.spacing;
                    add(lag(out) + static_cast<float>(rank) * def.spacing * 0.87f,
                        door + side * (def.gap / 2 + out));
                }
    }

    void lanes(float first, float pitch, int count, float length = lane_length) const {
        for (int lane = 0; lane < count; ++lane)
            for (int i = 0; i < count_in(length); ++i)
                add(static_cast<float>(i) * def.spacing, first + static_cast<float>(lane) * pitch);
    }

    void checker(float shift) const {
        const int side = count_in(block_side);
        for (int column = 0; column < 3; ++column)
            for (int row = column % 2 - 4; row <= 4; row += 2)
                for (int i = 0; i < side * side; ++i) {
                    const Vec2 place =
                        Vec2(column, row) * def.gap + Vec2(i / side, i % side - side / 2) * def.spacing;
                    add(place.x, shift + place.y);
                }
    }

    /// Teeth in front make blind alleys, and only one has no end.
    void comb(float door) const {
        wall(door, [](float) { return tooth_length; });
        lanes(door + def.gap / 2, tooth_pitch, 5, tooth_length);
        lanes(door - def.gap / 2, -tooth_pitch, 5, tooth_length);
    }
};

void arrange_round(const FormationDef& def, std::vector<Marcher>& members) {
    const bool is_ring = def.pattern == Pattern::Ring;
    const int arms = is_ring ? 1 : 3,
              steps = static_cast<int>((is_ring ? ring_length : arm_length) / def.spacing);
    for (int rank = 0; rank < def.ranks; ++rank)
        for (int arm = 0; arm < arms; ++arm)
            for (int i = 0; i <= steps; ++i) {
                const float along = static_cast<float>(i) / static_cast<float>(steps);
                const float out =
                    is_ring ? 0 : along * (def.gap + static_cast<float>(def.ranks + 1) * def.spacing);
                members.push_back(
                    {.start = {(static_cast<float>(arm) + along) / static_cast<float>(arms),
                               formation_entry_radius + out + static_cast<float>(rank) * def.spacing}});
            }
}

} // namespace

bool is_round(Pattern pattern) {
    return pattern == Pattern::Ring || pattern == Pattern::Spiral;
}

void arrange(const FormationDef& def, Formation& formation, Vec2 heading, float offset) {
    const Ranks ahead{def, formation.members, heading};
    const Ranks opposite{def, formation.members, -heading};
    const float pitch = def.gap + def.spacing;
    const auto swept_forward = [](float out) { return 0.3f * (formation_half_span - out); };
    switch (def.pattern) {
    case Pattern::Wall: return ahead.wall(offset, [](float) { return 0.f; });
    case Pattern::Wedge: return ahead.wall(offset, [](float out) { return 0.6f * out; });
    case Pattern::Ripple:
        return ahead.wall(
            offset, [](float out) { return ripple_depth * (1 + unit_at(out * tau / ripple_length).x) / 2; });
    case Pattern::Comb: return ahead.comb(offset);
    case Pattern::Pincer: ahead.wall(offset, swept_forward); return opposite.wall(-offset, swept_forward);
    case Pattern::Lanes:
        ahead.lanes(-2 * pitch, 2 * pitch, 3);
        opposite.lanes(-pitch, 2 * pitch, 2);
        return Ranks{def, formation.members, perpendicular(heading)}.lanes(-2 * pitch, pitch, 5);
    case Pattern::Checker: return ahead.checker(offset);
    default: arrange_round(def, formation.members);
    }
}

Vec2 place_of(const FormationDef& def, const Formation& formation, const Marcher& marcher, float seconds) {
    const float advance = advance_after(def, seconds);
    if (!is_round(def.pattern)) return formation.centre + marcher.start + marcher.heading * advance;
    const float radius = std::max(marcher.start.y - advance, vanishing_radius);
    // A ring's gap keeps its width in pixels as the ring closes.
    const float half_gap =
        def.pattern == Pattern::Ring ? std::min(def.gap / 2 / radius, widest_half_gap_radians) : 0;
    const float angle = formation.angle + formation.spin * (turn_per_second * seconds + half_gap +
                                                            marcher.start.x * (tau - 2 * half_gap));
    return formation.centre + unit_at(angle) * radius;
}

bool has_vanished(const FormationDef& def, const Marcher& marcher, float seconds) {
    return is_round(def.pattern) && marcher.start.y - advance_after(def, seconds) < vanishing_radius;
}

float seconds_to_cross(const FormationDef& def) {
    const float depth = static_cast<float>(def.ranks - 1) * def.spacing;
    return (formation_entry_radius + formation_half_span + depth - rush_distance) / def.speed;
}

} // namespace throng
