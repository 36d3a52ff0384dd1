#include "shared/view/observe.hpp"

#include "shared/sim/state/contest.hpp"
#include "shared/sim/state/formulas.hpp"
#include "shared/sim/state/gates.hpp"
#include "shared/sim/state/mobility.hpp"
#include "shared/sim/state/team.hpp"

namespace throng {
namespace {

/// It is told from the crowd's columns alone, which are quick to read.
bool is_overlooked(const World& world, Row row, Vec2 eye, Vec2 sight) {
    const Crowd& crowd = world.horde.crowd;
    if (crowd.is_chaff(row))
        return !is_sampled_chaff(crowd.slot_of[row]) ||
               !within(crowd.position(row), eye, chaff_sampling_radius);
    // In a throng, there is always something nearer to look at.
    constexpr int throng = 400;
    constexpr float attention_radius = 660;
    const bool is_seen = crowd.threats() > throng && !world.arena.is_one_screen()
                             ? within(crowd.position(row), eye, attention_radius)
                             : inside(crowd.position(row) - eye, sight + crowd.radius[row]);
    return !is_seen && crowd.slot_of[row] != world.horde.boss.slot;
}

template <class Traits>
void observe_layer(const World& world, Scene& scene, Detail detail) {
    const Vec2 sight = world.arena.sight();
    const Vec2 eye = world.players[scene.self].position();
    std::vector<Body<Traits>>& bodies = scene.bodies<Traits>();
    bodies.clear();
    Body<Traits> body;
    const auto& store = store_of<Traits>(world);
    for (std::uint32_t row = 0, rows = static_cast<std::uint32_t>(store.rows()); row < rows; ++row) {
        const std::uint32_t slot = store.slot_of[row];
        if (slot == Handle::none) continue;
        if constexpr (Traits::layer == Layer::Enemies)
            if (detail == Detail::ForAutopilot && is_overlooked(world, row, eye, sight)) continue;
        read_body(world, slot, body);
        place_in_world(scene, body);
        if (!inside(body.position - eye, sight + body.traits.extent()) &&
            !is_seen_from_anywhere(*world.content, body.traits))
            continue;
        body.id = body_id(slot, body.traits.generation);
        bodies.push_back(body);
    }
}

int pressure_percent(const World& world) {
    if (world.run.phase != Phase::Combat) return 0;
    if (world.horde.holds(world.horde.boss)) return 100;
    return std::min(100, 10 + 2 * world.demand.wave + 20 * (beat_rhythm(world.director.beat) - 1));
}

} // namespace

RunView view_of_run(const World& world) {
    const RunState& run = world.run;
    RunView view{.phase = run.phase,
                 .stage = run.stage,
                 .final_stage = world.descriptor->final_stage,
                 .phase_started = run.phase_started,
                 .phase_ends = run.phase_ends,
                 .paused = run.paused,
                 .level = run.level,
                 .xp = static_cast<std::int32_t>(std::min(run.xp, 1e9f)),
                 .xp_needed = xp_to_leave_level(world.rules, run.level),
                 .kills = run.kills,
                 .enemies = world.horde.crowd.count(),
                 .pressure = pressure_percent(world),
                 .surge_side = world.director.surge_side,
                 .overrun = run.overrun,
                 .can_call_early = run.can_call_early,
                 .cheated = run.cheated,
                 .leash = rounded(run.leash),
                 .train_gear = world.train.gear,
                 .bell_seconds = (run.bell_left + ticks_per_second - 1) / ticks_per_second,
                 .can_ring_bell = can_ring_bell(world),
                 .raid = world.demand.raid,
                 .next_raid = world.demand.next_raid,
                 .next_raid_stage = world.demand.next_raid_stage,
                 .event = world.map_event.def,
                 .event_ends = world.map_event.ends,
                 .event_percent =
                     static_cast<std::int32_t>(std::clamp(world.map_event.progress, -1.f, 1.f) * 100),
                 .event_place = rounded(world.map_event.place)};
    const GateStates gates = gate_states(world);
    view.gates_shut = gates.shut;
    view.gates_resting = gates.resting;
    if (world.horde.holds(world.horde.boss)) {
        const Enemy& boss = world.horde.enemies[world.horde.boss.slot];
        view.boss = boss.kind;
        view.boss_phase = boss.phase;
        view.boss_hp = boss.hp;
        view.boss_max_hp = boss.max_hp;
    }
    return view;
}

PlayerView view_of_player(const World& world, const Player& player) {
    if (!player.present) return {};
    PlayerView view{.present = true,
                    .down = player.down,
                    .invulnerable = player.invulnerable_until > world.time,
                    .voter = player.voter,
                    .trading = player.trading,
                    .motion = player.motion,
                    .mobility = mobility_of(world, player),
                    .hp = static_cast<std::int32_t>(std::ceil(player.hp)),
                    .max_hp = static_cast<std::int32_t>(std::ceil(player.stats[Stat::MaxHp])),
                    .shield = rounded(player.shield),
                    .gold = static_cast<std::int32_t>(player.gold),
                    .kills = player.tally.kills,
                    .revive_percent = rounded(player.revive_progress * 100),
                    .votes = player.votes,
                    .quick_time = player.quick_time,
                    .swamped_quarters = rounded(4 * player.hindrances.swamped),
                    .slowed = player.hindrances.slow.until > world.time,
                    .stung = player.hindrances.sting.until > world.time,
                    .snatcher = is_snatched(world, player)
                                    ? static_cast<std::int32_t>(1 + player.hindrances.snatcher.slot)
                                    : 0,
                    .dealt = player.dealt};
    for (std::size_t i = 0; i < std::min(view.stacks.size(), player.stacks.size()); ++i)
        view.stacks[i] = static_cast<std::uint8_t>(player.stacks[i].count);
    return view;
}

void observe(const World& world, Seat seat, Scene& scene, Detail detail) {
    scene.self = seat;
    scene.show_arena(world.arena);
    scene.time = scene.own_time = world.time;
    scene.run = view_of_run(world);
    for (Seat other = 0; other < max_players; ++other)
        scene.players[other] = view_of_player(world, world.players[other]);
    for_each_layer([&]<class Traits>(Traits) { observe_layer<Traits>(world, scene, detail); });
}

RunSummary summarise(const World& world) {
    const RunState& run = world.run;
    RunSummary summary{.setup = world.setup,
                       .outcome = run.outcome,
                       .stage = run.stage,
                       .level = run.level,
                       .kills = run.kills,
                       .peak_enemies = run.peak_enemies,
                       .time = world.time,
                       .cheated = run.cheated,
                       .timeline = run.timeline,
                       .last_fall = run.last_fall,
                       .score = score_of(world),
                       .unranked = unranked_for(world)};
    for (const Player& player : world.players)
        if (player.present)
            summary.players.push_back(
                {world.seat_of(player), player.kit.build, player.tally,
                 rounded(static_cast<float>(player.tally.stages_paid) * world.difficulty.reward)});
    return summary;
}

} // namespace throng
