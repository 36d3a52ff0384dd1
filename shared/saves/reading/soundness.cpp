#include "shared/saves/reading/soundness.hpp"

#include "shared/content/builds.hpp"
#include "shared/content/enemies.hpp"
#include "shared/sim/systems/stages/stages.hpp"

#include <stdexcept>

namespace throng {
namespace {

/// Far outside any arena, and still small enough for the grid.
constexpr float farthest = 1e6f;
/// An orbit's angle grows for as long as it lasts.
constexpr float longest_vector = 1e9f;
constexpr int highest_level = 10000;

void require(bool holds, const char* part) {
    if (!holds) throw std::runtime_error(std::string("The run's record of ") + part + " is damaged.");
}

bool is_between(auto value, double least, double most) {
    return value >= least && value <= most;
}

bool names(const auto& table, DefIndex index) {
    return index < table.size();
}

bool may_name(const auto& table, DefIndex index) {
    return index == no_def || names(table, index);
}

template <class Value>
bool is_sound_value(const Value& value) {
    if constexpr (std::is_same_v<Value, Vec2>) {
        return inside(value, Vec2(longest_vector));
    } else if constexpr (std::is_enum_v<Value>) {
        return index_of(value) < count_of<Value>;
    } else if constexpr (std::is_floating_point_v<Value>) {
        return std::isfinite(value);
    } else if constexpr (std::is_same_v<Value, Rules>) {
        return std::ranges::all_of(rule_infos(), [&](const RuleInfo& rule) {
            return is_between(rule.of(value), rule.least, rule.most);
        });
    } else {
        return true;
    }
}

/// Whether rows and slots name each other, and the free slots make one queue.
bool agree(const SlotTable& slots, std::span<const std::uint32_t> slot_of) {
    if (slots.generations.size() != slots.size() || slots.free_count > slots.size()) return false;
    std::size_t alive = 0, in_use = 0;
    for (std::size_t row = 0; row < slot_of.size(); ++row) {
        const std::uint32_t slot = slot_of[row];
        if (slot == Handle::none) continue;
        if (slot >= slots.size() || !slots.in_use(slot) || slots.rows[slot] != row) return false;
        ++alive;
    }
    for (std::uint32_t slot = 0; slot < slots.size(); ++slot) in_use += slots.in_use(slot) ? 1 : 0;
    std::vector<bool> queued(slots.size());
    for (std::uint32_t place = 1, slot = slots.oldest_free; place <= slots.free_count; ++place) {
        if (slot >= slots.size() || slots.in_use(slot) || queued[slot] ||
            (place == slots.free_count && slot != slots.newest_free))
            return false;
        queued[slot] = true;
        slot = slots.rows[slot];
    }
    return alive == in_use && alive == slots.in_use();
}

template <class Detail, class Test>
bool is_sound(const Pool<Detail>& pool, Test passes) {
    return pool.positions.size() == pool.rows() && pool.velocities.size() == pool.rows() &&
           pool.details.size() == pool.rows() && agree(pool.slots, pool.slot_of) &&
           std::ranges::all_of(pool.details, passes);
}

/// A handle with an even generation could match a free slot.
bool is_sound(Handle handle) {
    return handle.slot == Handle::none || handle.generation % 2 == 1;
}

bool is_sound(const Content& content, const Source& source) {
    return names(content.abilities, source.ability) && names(content.abilities, source.root) &&
           may_name(content.weapons, source.weapon) && may_name(content.abilities, source.rider) &&
           source.partner <= max_players && source.owner <= neutral_side && source.level >= 1;
}

int chaff_in(const Crowd& crowd) {
    int chaff = 0;
    for (Row row = 0; row < crowd.rows(); ++row) chaff += crowd.alive(row) && crowd.is_chaff(row) ? 1 : 0;
    return chaff;
}

bool are_sound(const std::vector<Handle>& handles) {
    return std::ranges::all_of(handles, [](Handle handle) { return is_sound(handle); });
}

/// The kernels look as far as the girths say, and the grid's border is only so wide. Chaff set the height of
/// its strips, two of which must fit in the border with room for rounding.
bool girths_fit_grid(const Crowd& crowd) {
    for (Row row = 0; row < crowd.girth.size(); ++row)
        if (crowd.girth[row] > (crowd.is_chaff(row) ? max_girth - 1 : max_girth)) return false;
    return true;
}

bool is_sound(const Crowd& crowd) {
    const std::size_t size = crowd.slot_of.size();
    const auto fits = [&](const Crowd::Column* column) {
        return column->size() == size &&
               std::ranges::all_of(*column, [](float value) { return std::abs(value) <= farthest; });
    };
    return size >= crowd_lanes &&
           std::ranges::all_of(std::array{&crowd.x, &crowd.y, &crowd.vx, &crowd.vy, &crowd.radius,
                                          &crowd.girth, &crowd.speed, &crowd.standoff, &crowd.grip},
                               fits) &&
           std::ranges::all_of(crowd.grip, [](float grip) { return is_between(grip, 0, 1); }) &&
           std::ranges::min(crowd.radius) >= 0 && girths_fit_grid(crowd) &&
           agree(crowd.slots, std::span(crowd.slot_of).first(crowd.rows())) && crowd.chaff == chaff_in(crowd);
}

void check_horde(const Content& content, const Horde& horde) {
    require(is_sound(horde.crowd) && horde.enemies.size() == horde.crowd.slots.size() && is_sound(horde.boss),
            "the horde");
    for (const Enemy& enemy : horde.enemies)
        require(names(content.enemies, enemy.kind) && may_name(content.elites, enemy.elite) &&
                    enemy.last_hitter <= neutral_side && enemy.phase >= 1 &&
                    is_between(enemy.fed, 0, 1 << 24) && enemy.hurt_at >= 0 && enemy.struck_at >= 0 &&
                    is_sound(content, enemy.burner) && is_sound(content, enemy.poisoner),
                "an enemy");
    require(are_sound(horde.tended), "an enemy");
    require(is_sound(horde.retinue.leader) && are_sound(horde.retinue.members) && horde.threaded_at >= 0 &&
                is_between(horde.retinue.alive, 0, max_enemies),
            "the boss");
    require(std::ranges::min(horde.flow_goals) >= 0 &&
                std::ranges::all_of(horde.gates, [](const Gate& gate) { return gate.fell_at >= 0; }),
            "the ground");
    for (const EnemyMove& move : horde.moves)
        require(is_sound(move.enemy) && names(content.abilities, move.ability) &&
                    is_between(move.heard, 0, 1 << 24) && is_between(move.casts, 0, 1 << 30),
                "an enemy's move");
    for (const Spark& spark : horde.sparks)
        require(is_sound(content, spark.source) && spark.source.by_player() && is_sound(spark.enemy) &&
                    content.abilities[spark.source.ability].reaction != no_def,
                "a reaction");
    for (const Formation& formation : horde.formations)
        require(names(content.formations, formation.def) && is_sound(formation.captain) &&
                    formation.lighter < max_players && formation.turned_by <= max_players &&
                    formation.fuse_lit >= 0 &&
                    std::ranges::all_of(
                        formation.members, [](const Marcher& member) { return is_sound(member.enemy); }),
                "a formation");
}

void check_player(const Content& content, const Player& player) {
    const QuickTime& event = player.quick_time;
    require(fits_content(content, player.kit), "a build");
    for (const Stats& stats : {player.stats, player.lasting_stats}) {
        Stats limited = stats;
        clamp_to_limits(limited);
        require(!player.present || limited == stats, "a player's stats");
    }
    require(event.kind == QuickTimeKind::None || event.dots_done < quick_time_dots, "a quick-time event");
    for (const std::uint8_t dot : event.dots) require(dot < quick_time_buttons, "a quick-time event");
    for (const Boost& boost : player.boosts) require(names(content.abilities, boost.ability), "a boost");
    for (const Armed& armed : player.armed)
        require(is_sound(content, armed.source) && armed.source.by_player(), "a weapon");
    for (const Stack& stack : player.stacks)
        require(names(content.stacks, stack.def) && is_between(stack.count, 0, 255) && stack.decays_at >= 0,
                "a stack");
    require(fits_content(content, player.tally), "damage");
    require(is_between(player.augments_dealt, 0, 100) && (player.down || !player.has_lure) &&
                is_sound(player.hindrances.snatcher) && is_between(player.hindrances.swamped, 0, 1) &&
                is_between(player.hindrances.slow.strength, 0, 1),
            "a player");
}

void check_attacks(const Content& content, const World& world) {
    require(is_sound(world.shots, [&](const Shot& shot) { return is_sound(content, shot.source); }),
            "the shots");
    require(is_sound(world.zones,
                     [&](const Zone& zone) {
                         return is_sound(content, zone.source) && may_name(content.enemies, zone.summons) &&
                                is_sound(zone.caster) && (zone.anchor == 0 || zone.source.by_player()) &&
                                is_between(zone.guise, 0, content.enemies.size());
                     }),
            "the areas");
    for (const Cast& cast : world.casts)
        require(is_sound(content, cast.source) && is_sound(cast.subject) &&
                    names(content.enemies, cast.subject_kind) &&
                    (!cast.from_owner || cast.source.by_player()),
                "a cast");
    for (const Threats& threats : world.threats) {
        for (const HarmfulGround& ground : threats.ground)
            require(may_name(content.abilities, ground.ability), "what touched a player");
        for (const std::vector<Toucher>& near : threats.near)
            for (const Toucher& toucher : near)
                require(is_sound(toucher.body) && may_name(content.abilities, toucher.ability),
                        "what touched a player");
    }
}

} // namespace

void require_sound(const World& world) {
    const Content& content = *world.content;
    // `fields` has no const form, and nothing is changed.
    require(all_leaves(const_cast<World&>(world), [](const auto& value) { return is_sound_value(value); }),
            "its numbers");
    require(fits_content(content, world.setup) && world.arena.map == map_of(content, world.setup),
            "its set-up");
    require(is_between(world.time, 0, world.tick), "the time");
    require(is_between(world.run.stage, 0, last_endless_stage) &&
                is_between(world.demand.wave, 0, last_endless_stage) &&
                is_between(world.run.level, 1, highest_level) && world.director.beat >= 0,
            "its stage");
    require(may_name(content.raids, world.demand.raid) && may_name(content.raids, world.demand.next_raid),
            "the raid");
    require(may_name(content.enemies, world.run.last_fall.enemy) && world.run.last_fall.victim < max_players,
            "a fall");
    const MapEvent& event = world.map_event;
    require(may_name(content.events, event.def) && are_sound(event.herd) &&
                is_between(event.waited, 0, 1 << 30) &&
                (event.def == no_def || (event.started >= 0 && event.ends > event.started)),
            "the event");
    check_horde(content, world.horde);
    for (const Player& player : world.players) check_player(content, player);
    check_attacks(content, world);
    require(is_sound(world.pickups, [](const Pickup& pickup) { return pickup.drawn_to <= max_players; }),
            "the pickups");
    require(is_sound(world.fixtures,
                     [&](const Fixture& fixture) {
                         return names(content.fixtures, fixture.def) && fixture.owner <= neutral_side &&
                                is_sound(fixture.enemy) &&
                                (fixture.owner < max_players ||
                                 content.fixtures[fixture.def].role < Role::Base) &&
                                (!(fixture.status & OnRail) || world.arena.has_rail());
                     }),
            "the fixtures");
}

} // namespace throng
