#include "shared/sim/step/step.hpp"

#include "shared/base/prefetch.hpp"
#include "shared/sim/modes/modes.hpp"
#include "shared/sim/state/mobility.hpp"
#include "shared/sim/state/team.hpp"
#include "shared/sim/step/commands.hpp"
#include "shared/sim/systems/abilities/casting.hpp"
#include "shared/sim/systems/abilities/effects.hpp"
#include "shared/sim/systems/abilities/enemy_moves.hpp"
#include "shared/sim/systems/abilities/floors.hpp"
#include "shared/sim/systems/abilities/reactions.hpp"
#include "shared/sim/systems/abilities/shots.hpp"
#include "shared/sim/systems/abilities/zones.hpp"
#include "shared/sim/systems/common/phases.hpp"
#include "shared/sim/systems/common/triggers.hpp"
#include "shared/sim/systems/fixtures/attractors.hpp"
#include "shared/sim/systems/fixtures/buildings.hpp"
#include "shared/sim/systems/fixtures/map_events.hpp"
#include "shared/sim/systems/fixtures/train.hpp"
#include "shared/sim/systems/horde/bosses.hpp"
#include "shared/sim/systems/horde/enemies.hpp"
#include "shared/sim/systems/horde/formations.hpp"
#include "shared/sim/systems/horde/obstacles.hpp"
#include "shared/sim/systems/horde/quick_time.hpp"
#include "shared/sim/systems/horde/statuses.hpp"
#include "shared/sim/systems/horde/tides.hpp"
#include "shared/sim/systems/horde/ways.hpp"
#include "shared/sim/systems/players/contact.hpp"
#include "shared/sim/systems/players/contributions.hpp"
#include "shared/sim/systems/players/counting.hpp"
#include "shared/sim/systems/players/equipment.hpp"
#include "shared/sim/systems/players/hindrances.hpp"
#include "shared/sim/systems/players/joining.hpp"
#include "shared/sim/systems/players/pickups.hpp"
#include "shared/sim/systems/players/vitals.hpp"
#include "shared/sim/systems/stages/bell.hpp"

namespace throng {
namespace {

constexpr Tick ticks_between_samples = 5 * ticks_per_second;
constexpr std::size_t most_samples = 400;
/// Of a dash, among chaff.
constexpr float trampling_radius = 44;

/// In company a level-up never pauses; alone, nobody is kept waiting by it.
bool should_pause(const World& world) {
    const bool choosing_alone = world.run.phase == Phase::Combat && voter_count(world) == 1 &&
                                std::ranges::any_of(world.players, [](const Player& player) {
                                    return player.present && player.voter && !player.kit.hand.cards.empty();
                                });
    return choosing_alone || majority_for(world, &Votes::pause);
}

void move_players(World& world, const TickInput& input) {
    for (Player& player : world.players) {
        if (!player.present) continue;
        if (player.voter) player.tally.stage_attended = world.run.stage;
        const InputFrame frame = input.frames[world.seat_of(player)];
        const Mobility mobility = mobility_of(world, player);
        const Vec2 before = player.position();
        if (move_player(player.motion, mobility, world.arena, frame)) {
            if (mobility.dash_speed > 0)
                player.invulnerable_until = std::max(
                    player.invulnerable_until, world.time + to_ticks(world.rules.dash.invulnerable_seconds));
            fire_own_trigger(world, player, Trigger::Dash);
        }
        player.velocity = (player.position() - before) / tick_seconds;
        expire_boosts(world, player);
        judge_quick_time(world, player, frame.buttons);
    }
}

void keep_records(World& world) {
    RunState& run = world.run;
    run.peak_enemies = std::max(run.peak_enemies, world.horde.crowd.count());
    if (run.phase != Phase::Combat || world.time % ticks_between_samples != 0) return;
    if (run.timeline.size() >= most_samples) {
        for (std::size_t i = 0; i < most_samples / 2; ++i) run.timeline[i] = run.timeline[2 * i + 1];
        run.timeline.resize(most_samples / 2);
    }
    TimelineSample& sample =
        run.timeline.emplace_back(TimelineSample{world.time, world.horde.crowd.count(), run.kills});
    for (Seat seat = 0; seat < max_players; ++seat)
        sample.damage[seat] = static_cast<float>(world.players[seat].tally.total_damage());
}

void retune(World& world, SharedContent content) {
    assert(has_same_tables(*world.content, *content));
    world.content = std::move(content);
    world.rules = world.content->rules;
    world.run.cheated = true;
    for (Player& player : world.players)
        if (player.present) refit(world, player);
}

void sweep_pools(World& world) {
    world.shots.sweep();
    world.zones.sweep();
    world.pickups.sweep();
    world.fixtures.sweep();
}

void play_tick(World& world, const TickInput& input) {
    ++world.time;
    world.mode->advance(world);
    move_players(world, input);
    move_horde(world);
    send_tide(world);
    move_shots(world);
    begin_threats(world);

    for (const Player& player : world.players)
        if (player.motion.dash_left > 0)
            crush_chaff(world, player.position(), trampling_radius, world.seat_of(player));
    keep_counts(world);
    fire_cooldowns(world);
    move_train(world);
    work_fixtures(world);
    make_enemy_moves(world);
    resolve_shots(world);
    update_zones(world);
    tend_enemies(world);
    advance_reactions(world);
    march_formations(world);
    tend_boss(world);
    perform_due_casts(world);
    tend_attractors(world);
    work_floors(world);
    work_gates(world);
    ram_with_train(world);
    besiege_buildings(world);
    keep_horde_off_obstacles(world);

    record_touchers(world);
    resolve_contact(world, input);
    tend_hindrances(world);
    tend_event(world);
    tend_bell(world);
    tend_players(world);
    update_pickups(world);
    keep_records(world);
    if (!nearest_standing(world, {})) end_run(world, Outcome::Defeat);
}

} // namespace

World make_world(SharedContent content, const RunSetup& setup) {
    World world{.content = std::move(content), .descriptor = &descriptor_of(setup.mode), .setup = setup};
    world.mode = ModeHandle(world.descriptor->make_rules());
    world.rules = world.content->rules;
    world.arena = arena_of(*world.content, setup);
    world.difficulty.enemy_count = world.map().enemy_count;
    world.difficulty.enemy_hp = world.map().enemy_hp;
    Random root{setup.seed};
    world.spawn_random = root.fork();
    world.combat_random = root.fork();
    for_each_difficulty(*world.content, setup, [&](const DifficultyDef& def) {
        Difficulty& total = world.difficulty;
        const auto scale = [](float& value, float factor) { value = std::clamp(value * factor, 0.f, 100.f); };
        scale(total.reward, def.reward);
        scale(total.enemy_count, def.enemy_count);
        scale(total.enemy_hp, def.enemy_hp);
        scale(total.enemy_speed, def.enemy_speed);
        scale(total.enemy_damage, def.enemy_damage);
        scale(total.formations, def.formations);
        total.enemy_count = std::max(total.enemy_count, 0.1f);
        total.elites += def.elites;
        total.dash &= def.dash;
    });
    return world;
}

void warm(const World& world) {
    prefetch(&world);
    world.memory.grid.warm(world.horde.crowd);
    prefetch(world.memory.gait_holds_until.data(), world.memory.gait_holds_until.size());
    prefetch(world.shots.details.data(), world.shots.rows());
    prefetch(world.zones.details.data(), world.zones.rows());
}

void step(World& world, const TickInput& input) {
    world.events.clear();
    world.memory.proc_budget.fill(proc_budget_per_tick);
    world.memory.hit_budget.fill(hit_budget_per_tick);
    if (world.run.phase == Phase::Over) return;

    if (input.content) retune(world, input.content);
    if (input.advances) ++world.tick;
    for (const Join& joining : input.joins) join(world, joining);
    if (input.advances && world.tick == 1) world.mode->begin(world);
    for (const SeatCommand& order : input.commands) obey(world, world.players.at(order.seat), order.command);

    if (input.retires) return end_run(world, Outcome::Retired);
    if (!input.advances) return;
    world.run.paused = should_pause(world);
    if (majority_for(world, &Votes::retire) || team_size(world) == 0)
        end_run(world, Outcome::Retired);
    else if (!world.run.paused)
        play_tick(world, input);
    keep_contributions(world);
    sweep_pools(world);
}

} // namespace throng
