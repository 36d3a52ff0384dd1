#include "shared/sim/systems/horde/formations.hpp"

#include "shared/sim/state/team.hpp"
#include "shared/sim/systems/common/triggers.hpp"
#include "shared/sim/systems/horde/enemies.hpp"
#include "shared/sim/systems/horde/patterns.hpp"
#include "shared/sim/systems/players/pickups.hpp"

#include <bit>

namespace throng {
namespace {

constexpr float gap_offset_limit = 260;
/// Keeps gaps clear of the arena's walls.
constexpr float wall_clearance = 520;
/// Two at once on one player could close each other's gaps.
constexpr float seconds_between_arrivals = 8;
constexpr float fuse_delay_seconds = 0.25f, following_seconds = 4;
constexpr float blast_radius = 46;
constexpr float captain_offset = 150, captain_lag = 44;
constexpr std::uint32_t steerings_between_tramples = 6;

/// Whether at least half of a line that marched from this side would get there.
bool has_room_from(const World& world, Vec2 centre, Vec2 heading) {
    constexpr int files = 7;
    int clear = 0;
    for (int file = -files / 2; file <= files / 2; ++file) {
        const Vec2 end = centre + perpendicular(heading) * (static_cast<float>(file) * 170);
        clear +=
            world.arena.is_clear_between(end - heading * formation_entry_radius, end - heading * 200.f, 13)
                ? 1
                : 0;
    }
    return 2 * clear >= files - 1 && inside(centre - heading * formation_entry_radius, world.arena.half_size);
}

std::optional<Vec2> pick_heading(World& world, Vec2 centre) {
    Vec2 heading = world.spawn_random.chance(0.7f) ? Vec2(1, 0) : Vec2(0, 1);
    heading *= world.spawn_random.sign();
    for (const Vec2 tried : {heading, -heading, perpendicular(heading), -perpendicular(heading)})
        if (has_room_from(world, centre, tried)) return tried;
    return {};
}

Handle enlist(World& world, DefIndex kind, Vec2 place) {
    if (!inside(place, world.arena.half_size) || in_any_view(world, place, 20) ||
        !world.arena.is_open(place, 20))
        return {};
    return spawn_marcher(world, kind, place);
}

/// It walks behind the line, beside the gap.
void add_captain(World& world, const FormationDef& def, Formation& formation, Vec2 heading, float offset) {
    const float behind = formation_entry_radius + static_cast<float>(def.ranks) * def.spacing + captain_lag;
    Marcher captain{.start =
                        heading * -behind +
                        perpendicular(heading) * (offset + formation.spin * (def.gap / 2 + captain_offset)),
                    .heading = heading};
    formation.captain = captain.enemy = enlist(world, def.captain, place_of(def, formation, captain, 0));
    formation.members.push_back(captain);
}

void trample(World& world, Vec2 place, float radius, Seat seat, float share) {
    const Crowd& crowd = world.horde.crowd;
    for (const Row row : world.memory.grid.touching(crowd, place, radius, world.memory.struck)) {
        if (!crowd.alive(row)) continue;
        if (crowd.is_chaff(row))
            crush(world, row, seat);
        else if (const Enemy& enemy = world.horde.at(row);
                 share > 0 && !(enemy.status & InFormation) && !world.content->enemies[enemy.kind].boss)
            bleed(world, row, share, seat);
    }
}

/// False once the marcher has gone.
bool march(World& world, const Formation& formation, const Marcher& marcher) {
    if (!world.horde.holds(marcher.enemy)) return false;
    Crowd& crowd = world.horde.crowd;
    const FormationDef& def = world.content->formations[formation.def];
    const Row row = crowd.row_of(marcher.enemy);
    const Vec2 position = crowd.position(row);
    const float seconds = world.seconds_since(formation.started - ticks_between_steerings);
    const float burnt =
        (world.seconds_since(formation.fuse_lit) - fuse_delay_seconds) * world.rules.formations.fuse_speed;
    if (formation.fuse_lit != 0 && def.captain == no_def && burnt > 0 &&
        within(position, formation.fuse, burnt)) {
        ++world.run.kills;
        dismiss(world, row);
        trample(world, position, blast_radius, formation.lighter, 0);
        return false;
    }
    if (world.time >= formation.ends || has_vanished(def, marcher, seconds)) {
        dismiss(world, row);
        return false;
    }
    crowd.set_velocity(row, (place_of(def, formation, marcher, seconds) - position) / steering_seconds);
    if (formation.turned_by < max_players &&
        (world.tick / ticks_between_steerings + marcher.enemy.slot) % steerings_between_tramples == 0)
        trample(world, position, def.spacing, formation.turned_by, world.rules.formations.turned_damage);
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
        if (!world.horde.holds(marcher.enemy)) continue;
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

/// Those who follow the first find the line gone, so passing where the gap was will do.
void note_threading(World& world, Formation& formation) {
    const float gap = world.content->formations[formation.def].gap;
    const bool is_burning =
        formation.fuse_lit != 0 && world.seconds_since(formation.fuse_lit) < following_seconds;
    for (Player& player : world.players) {
        const Seat seat = world.seat_of(player);
        if (!player.standing() || (formation.threaded >> seat & 1) ||
            !((is_burning && within(player.position(), formation.fuse, gap / 2)) ||
              is_in_gap(world, formation, player.position())))
            continue;
        if (formation.threaded == 0 && world.rules.formations.fuse_speed > 0) {
            formation.fuse_lit = world.time;
            formation.fuse = player.position();
            formation.lighter = seat;
        }
        formation.threaded |= 1U << seat;
        const int through = std::popcount(formation.threaded);
        pay_for_seconds(world, world.rules.formations.pay_seconds * static_cast<float>(through));
        world.horde.threaded_at = world.time;
        ++player.tally.gaps;
        world.emit(
            {.type = EventType::Threaded, .seat = seat, .position = player.position(), .value = through});
        fire_own_trigger(world, player, Trigger::Gap);
    }
}

/// With its captain killed, it turns about and marches back through the horde.
void note_captain(World& world, Formation& formation) {
    if (formation.captain == Handle{} || world.horde.holds(formation.captain)) return;
    const std::uint32_t slot = std::exchange(formation.captain, {}).slot;
    const Seat killer =
        slot < world.horde.enemies.size() ? world.horde.enemies[slot].last_hitter : neutral_side;
    if (killer >= max_players) return;
    const FormationDef& def = world.content->formations[formation.def];
    const float seconds = world.seconds_since(formation.started);
    formation.turned_by = killer;
    formation.ends = world.time + to_ticks(formation_half_span / def.speed);
    for (Marcher& marcher : formation.members) {
        const Vec2 place = place_of(def, formation, marcher, seconds);
        marcher.heading = -marcher.heading;
        marcher.start += place - place_of(def, formation, marcher, seconds);
        world.horde.enemies[marcher.enemy.slot].status |= Turned;
    }
    world.emit(
        {.type = EventType::FormationTurned, .seat = killer, .position = world.players[killer].position()});
}

} // namespace

bool start_formation(World& world, DefIndex def_index, Vec2 target) {
    if (world.arena.is_one_screen() ||
        std::ranges::any_of(world.horde.formations, [&](const Formation& other) {
            return within(other.centre, target, view_half_size.x) && !other.members.empty() &&
                   world.seconds_since(other.started) < seconds_between_arrivals;
        }))
        return false;
    const FormationDef& def = world.content->formations[def_index];
    Random& random = world.spawn_random;
    Formation formation{.def = def_index,
                        .centre = clamped(target, world.arena.half_size - wall_clearance),
                        .started = world.time,
                        .ends = world.time + to_ticks(seconds_to_cross(def))};
    formation.angle = random.between(-pi, pi);
    formation.spin = random.sign();
    const std::optional<Vec2> heading = pick_heading(world, formation.centre);
    if (!heading || !world.arena.is_clear_between(target, formation.centre, player_body_radius)) return false;
    // A gap behind a wall would be no gap.
    float offset = random.between(-gap_offset_limit, gap_offset_limit);
    const float room = world.arena.free_run(
        formation.centre, perpendicular(*heading) * (offset < 0 ? -1.f : 1.f), def.gap / 2, std::abs(offset));
    offset = offset < 0 ? -room : room;
    arrange(def, formation, *heading, offset);

    for (Marcher& marcher : formation.members)
        marcher.enemy = enlist(world, def.enemy, place_of(def, formation, marcher, 0));
    if (def.captain != no_def && !is_round(def.pattern)) add_captain(world, def, formation, *heading, offset);
    world.emit({.type = EventType::FormationEntered, .subject = def_index, .position = formation.centre});
    world.horde.formations.push_back(std::move(formation));
    return true;
}

void march_formations(World& world) {
    if (!is_steering_tick(world.tick)) return;
    for (Formation& formation : world.horde.formations) {
        std::size_t kept = 0;
        for (const Marcher& marcher : formation.members)
            if (march(world, formation, marcher)) formation.members[kept++] = marcher;
        formation.members.resize(kept);
        note_captain(world, formation);
        if (formation.turned_by == max_players) note_threading(world, formation);
    }
    std::erase_if(world.horde.formations, [&](const Formation& formation) {
        return formation.members.empty() &&
               (formation.fuse_lit == 0 || world.seconds_since(formation.fuse_lit) > following_seconds);
    });
}

} // namespace throng
