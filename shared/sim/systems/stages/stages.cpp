#include "shared/sim/systems/stages/stages.hpp"

#include "shared/content/enemies.hpp"
#include "shared/sim/state/team.hpp"
#include "shared/sim/systems/common/triggers.hpp"
#include "shared/sim/systems/horde/director.hpp"
#include "shared/sim/systems/horde/enemies.hpp"
#include "shared/sim/systems/players/contributions.hpp"
#include "shared/sim/systems/players/leveling.hpp"
#include "shared/sim/systems/players/pickups.hpp"
#include "shared/sim/systems/players/vitals.hpp"

namespace throng {
namespace {

constexpr float victory_lap_seconds = 2.5f;

int pick_boss(World& world) {
    const std::vector<EnemyDef>& kinds = world.content->enemies;
    const int stage = world.run.stage;
    int latest = 0;
    for (const EnemyDef& kind : kinds)
        if (kind.boss && kind.first_wave <= stage) latest = std::max(latest, kind.first_wave);
    // Endless draws on every boss.
    const bool endless = stage > world.descriptor->final_stage;
    const DefIndex own = stage == world.descriptor->final_stage ? world.map().boss : no_def;
    if (own != no_def && world.descriptor->objective) return own;
    return world.spawn_random.weighted(kinds.size(), [&](std::size_t i) {
        // In the last stage the map's own shares the draw only with those that have no map.
        if (own != no_def && std::ranges::count(world.content->maps, i, &MapDef::boss) > 0)
            return i == own ? 1.f : 0.f;
        const bool due = kinds[i].first_wave == latest || (endless && kinds[i].first_wave < latest);
        return kinds[i].boss && due ? kinds[i].weight : 0;
    });
}

} // namespace

float seconds_in_phase(const World& world) {
    return world.seconds_since(world.run.phase_started);
}

bool time_is_up(const World& world) {
    return world.run.phase_ends != 0 && world.time >= world.run.phase_ends;
}

float stage_progress(const World& world) {
    const int last = world.descriptor->final_stage;
    return static_cast<float>(std::min(world.run.stage, last) - 1) / static_cast<float>(last - 1);
}

float setup_hp(const World& world) {
    return world.difficulty.enemy_hp * mix(1, world.map().late_enemy_hp, std::sqrt(stage_progress(world)));
}

float team_hp_share(float stages_played, float stages_to_grow) {
    return std::min(1.f, stages_played / stages_to_grow);
}

float endless_growth(const World& world) {
    float growth = 1;
    for (int past = world.descriptor->final_stage; past < world.run.stage; ++past)
        growth = std::min(growth * (1 + world.rules.stages.endless_growth), 1e4f);
    return growth;
}

float overrun_growth(const World& world) {
    return world.run.overrun
               ? std::max(1.f, 1 + (seconds_in_phase(world) - world.rules.stages.overrun_seconds) /
                                       world.rules.stages.overrun_growth_seconds)
               : 1;
}

float rarity_of_drops(const World& world) {
    const float first_wave_rate = world.rules.waves.group_size.first / world.rules.waves.group_seconds.first;
    const auto players = static_cast<float>(std::max(1, team_size(world)));
    return std::sqrt(
        std::min(1.f, first_wave_rate / (world.demand.group_size / world.demand.group_seconds / players)));
}

void open_stage(World& world) {
    world.emit({.type = EventType::StageStarted, .value = world.run.stage});
    for (Player& player : world.players) {
        if (player.present) deal_augments(world, player, world.run.stage - 1);
        restore_charges(player);
        fire_own_trigger(world, player, Trigger::StageStart);
    }
}

void credit_stage(World& world) {
    for (Player& player : world.players) {
        if (!player.present) continue;
        ++player.tally.stages_cleared;
        if (!world.run.cheated && player.tally.stage_attended == world.run.stage) ++player.tally.stages_paid;
        if (player.down) revive(world, player);
        const float interest =
            std::min(player.gold * player.stats[Stat::Interest], world.rules.shop.most_interest);
        player.gold = std::min(player.gold + interest, most_gold);
        credit_stat(world, player, Stat::Interest, &Contribution::gold, interest);
        deal_augments(world, player, world.run.stage);
    }
}

bool deadline_has_passed(World& world, float seconds) {
    RunState& run = world.run;
    if (voter_count(world) <= 1)
        run.phase_ends = 0;
    else if (run.phase_ends == 0)
        run.phase_ends = world.time + to_ticks(seconds);
    return time_is_up(world);
}

bool send_boss(World& world) {
    const int kind = pick_boss(world);
    if (kind >= 0) spawn_off_screen(world, static_cast<DefIndex>(kind));
    return kind >= 0;
}

bool boss_has_fallen(World& world) {
    if (seconds_in_phase(world) >= world.rules.stages.overrun_seconds &&
        !std::exchange(world.run.overrun, true))
        world.emit({.type = EventType::Overrun});
    return !world.horde.holds(world.horde.boss);
}

bool goes_endless(World& world) {
    if (majority_for(world, &Votes::ready)) return true;
    if (deadline_has_passed(world, world.rules.stages.triumph_seconds) || voter_count(world) == 0)
        end_run(world, Outcome::Victory);
    return false;
}

void win(World& world) {
    world.run.won = true;
    world.run.overrun = false;
    enter_phase(world, Phase::Clear, victory_lap_seconds);
    clear_field(world);
    rest_director(world);
    call_in(world, PickupKind::Gold);
    world.emit({.type = EventType::StageCleared});
}

bool celebrate(World& world) {
    if (world.run.phase != Phase::Clear) return goes_endless(world);
    if (time_is_up(world)) {
        settle_pickups(world);
        enter_phase(world, Phase::Triumph);
    }
    return false;
}

} // namespace throng
