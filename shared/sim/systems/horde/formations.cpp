#include "shared/sim/systems/horde/formations.hpp"

#include "shared/content/enemies.hpp"
#include "shared/sim/state/team.hpp"
#include "shared/sim/systems/common/triggers.hpp"
#include "shared/sim/systems/horde/enemies.hpp"

namespace throng {
namespace {

/// Too tight for a player to slip between two marchers.
constexpr float spacing = 34;
constexpr float half_span = 900;
/// Far enough to be off screen in any direction.
constexpr float entry_radius = 1230;
/// A formation runs in until it is on screen, so that it arrives within its wave.
constexpr float rush_distance = 560;
constexpr float rush_seconds = 1.4f;
/// Round patterns close all the way, so that their middle is no refuge.
constexpr float vanishing_radius = 16;
constexpr float widest_half_gap_radians = 1;
constexpr float turn_per_second = 0.16f;
constexpr float gap_offset_limit = 260;
/// Keeps gaps clear of the arena's walls.
constexpr float wall_clearance = 520;

bool is_round(Pattern pattern) {
    return pattern == Pattern::Ring || pattern == Pattern::Spiral;
}

float advance_after(const FormationDef& def, float seconds) {
    return def.speed * seconds + rush_distance * std::min(seconds / rush_seconds, 1.f);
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

/// Collects a straight pattern in a frame whose x runs along its march.
struct Ranks {
    std::vector<Marcher>& members;
    Vec2 heading;

    void add(float behind, float across) const {
        members.push_back({.start = heading * -(entry_radius + behind) + perpendicular(heading) * across,
                           .heading = heading});
    }

    /// Two wings from the edges of a door, swept forward by `slant`.
    void wall(float door, float gap, float slant) const {
        for (const float side : {-1.f, 1.f})
            for (int i = 0; i < static_cast<int>(half_span / spacing); ++i) {
                const float out = static_cast<float>(i) * spacing;
                add(slant * (half_span - out), door + side * (gap / 2 + out));
            }
    }

    void lanes(float first, float pitch, int count) const {
        for (int lane = 0; lane < count; ++lane)
            for (int i = 0; i < 11; ++i)
                add(static_cast<float>(i) * spacing, first + static_cast<float>(lane) * pitch);
    }

    void checker(float shift, float cell) const {
        for (int column = 0; column < 3; ++column)
            for (int row = column % 2 - 4; row <= 4; row += 2)
                for (int i = 0; i < 9; ++i) {
                    const Vec2 place = Vec2(column, row) * cell + Vec2(i / 3, i % 3 - 1) * spacing;
                    add(place.x, shift + place.y);
                }
    }
};

void arrange(const FormationDef& def, Formation& formation, Vec2 heading, float offset) {
    std::vector<Marcher>& members = formation.members;
    const Ranks ahead{members, heading};
    const Ranks opposite{members, -heading};
    const float pitch = def.gap + spacing;
    switch (def.pattern) {
    case Pattern::Wall: ahead.wall(offset, def.gap, 0); break;
    case Pattern::Pincer:
        ahead.wall(offset, def.gap, 0.3f);
        opposite.wall(-offset, def.gap, 0.3f);
        break;
    case Pattern::Lanes:
        ahead.lanes(-2 * pitch, 2 * pitch, 3);
        opposite.lanes(-pitch, 2 * pitch, 2);
        Ranks{members, perpendicular(heading)}.lanes(-2 * pitch, pitch, 5);
        break;
    case Pattern::Checker: ahead.checker(offset, def.gap); break;
    case Pattern::Ring:
        for (int i = 0; i <= 84; ++i)
            members.push_back({.start = {static_cast<float>(i) / 84, entry_radius}});
        break;
    default:
        for (int arm = 0; arm < 3; ++arm)
            for (int i = 0; i < 26; ++i) {
                const float along = static_cast<float>(i) / 25;
                members.push_back({.start = {(static_cast<float>(arm) + along) / 3,
                                             entry_radius + along * (def.gap + 2 * spacing)}});
            }
    }
}

/// False once the marcher has gone.
bool march(World& world, const Formation& formation, const Marcher& marcher) {
    if (!world.horde.holds(marcher.enemy)) return false;
    Crowd& crowd = world.horde.crowd;
    const FormationDef& def = world.content->formations[formation.def];
    const Row row = crowd.row_of(marcher.enemy);
    const float seconds =
        static_cast<float>(world.time + ticks_between_steerings - formation.started) * tick_seconds;
    if (world.time >= formation.ends ||
        (is_round(def.pattern) && marcher.start.y - advance_after(def, seconds) < vanishing_radius)) {
        dismiss(world, row);
        return false;
    }
    crowd.set_velocity(row, (place_of(def, formation, marcher, seconds) - crowd.position(row)) /
                                (ticks_between_steerings * tick_seconds));
    return true;
}

/// Whether marchers stand on both sides of the player, and none of them near enough to touch.
bool is_in_gap(const World& world, const Formation& formation, Vec2 place) {
    const Crowd& crowd = world.horde.crowd;
    const float reach = world.content->formations[formation.def].gap;
    std::array<Vec2, 16> sides{};
    std::size_t count = 0;
    bool is_flanked = false;
    for (const Marcher& marcher : formation.members) {
        const Row row = crowd.row_of(marcher.enemy);
        if (!within(crowd.position(row), place, reach)) continue;
        if (within(crowd.position(row), place, crowd.radius[row] + player_hurt_radius)) return false;
        const Vec2 side = direction_of(crowd.position(row) - place);
        is_flanked |= std::ranges::any_of(std::span(sides).first(count),
                                          [&](Vec2 other) { return dot(other, side) < -0.95f; });
        if (count < sides.size()) sides[count++] = side;
    }
    return is_flanked;
}

void note_threading(World& world, Formation& formation) {
    for (Player& player : world.players) {
        const Seat seat = world.seat_of(player);
        if (!player.standing() || (formation.threaded >> seat & 1) ||
            !is_in_gap(world, formation, player.position()))
            continue;
        formation.threaded |= 1U << seat;
        ++player.tally.gaps;
        world.emit({.type = EventType::Threaded, .seat = seat, .position = player.position()});
        fire_own_trigger(world, player, Trigger::Gap);
    }
}

} // namespace

void start_formation(World& world, DefIndex def_index, Vec2 target) {
    const FormationDef& def = world.content->formations[def_index];
    Random& random = world.spawn_random;
    Formation formation{.def = def_index,
                        .centre = clamped(target, world.arena.half_size - wall_clearance),
                        .started = world.time};
    formation.angle = random.between(-pi, pi);
    formation.spin = random.sign();
    formation.ends = world.time + to_ticks((entry_radius + half_span - rush_distance) / def.speed);
    // It comes from the side with room for it.
    Vec2 heading = random.chance(0.7f) ? Vec2(1, 0) : Vec2(0, 1);
    heading *= random.sign();
    if (!inside(formation.centre - heading * entry_radius, world.arena.half_size)) heading = -heading;
    arrange(def, formation, heading, random.between(-gap_offset_limit, gap_offset_limit));

    for (Marcher& marcher : formation.members) {
        const Vec2 place = place_of(def, formation, marcher, 0);
        if (!inside(place, world.arena.half_size) || in_any_view(world, place, 20)) continue;
        if (const std::optional<Row> row = spawn_enemy(world, def.enemy, place)) {
            marcher.enemy = world.horde.crowd.handle_of(*row);
            world.horde.at(*row).status |= InFormation;
            world.horde.crowd.grip[*row] = 0;
        }
    }
    world.emit({.type = EventType::FormationEntered, .subject = def_index, .position = formation.centre});
    world.horde.formations.push_back(std::move(formation));
}

void march_formations(World& world) {
    if (!is_steering_tick(world.tick)) return;
    for (Formation& formation : world.horde.formations) {
        std::size_t kept = 0;
        for (const Marcher& marcher : formation.members)
            if (march(world, formation, marcher)) formation.members[kept++] = marcher;
        formation.members.resize(kept);
        note_threading(world, formation);
    }
    std::erase_if(world.horde.formations,
                  [](const Formation& formation) { return formation.members.empty(); });
}

} // namespace throng
