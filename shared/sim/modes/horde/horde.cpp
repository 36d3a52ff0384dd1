#include "shared/sim/modes/horde/horde.hpp"

#include "shared/content/enemies.hpp"
#include "shared/sim/state/team.hpp"
#include "shared/sim/systems/fixtures/attractors.hpp"
#include "shared/sim/systems/fixtures/chests.hpp"
#include "shared/sim/systems/horde/director.hpp"
#include "shared/sim/systems/horde/enemies.hpp"
#include "shared/sim/systems/horde/tides.hpp"
#include "shared/sim/systems/players/leveling.hpp"
#include "shared/sim/systems/players/pickups.hpp"
#include "shared/sim/systems/stages/stages.hpp"

namespace throng::horde {
namespace {

constexpr int final_minute = 20;
constexpr float minute_seconds = 60;
constexpr int beats_per_minute = 3;
constexpr int beats_in_cycle = 27;
constexpr int most_minutes_skipped = 5;
/// Gems grow with the XP that a minute holds, so that no more than this many fall in a second.
constexpr float most_gems_per_second = 12;

/// The last minute has been played, and only its boss is left.
bool in_finale(const World& world) {
    return world.run.phase == Phase::Combat && world.run.phase_ends == 0;
}

/// From 0 at the start to 1 at twenty minutes.
float progress_of(const World& world) {
    const float into_minute = in_finale(world) ? 1 : seconds_in_phase(world) / minute_seconds;
    return std::min(1.f, (static_cast<float>(world.run.stage - 1) + into_minute) / final_minute);
}

float xp_per_minute(const World& world) {
    return world.rules.horde.xp.at(progress_of(world) * progress_of(world));
}

void set_demand(World& world) {
    const Rules& rules = world.rules;
    const Difficulty& difficulty = world.difficulty;
    const float progress = progress_of(world);
    const float endless = endless_growth(world), overrun = overrun_growth(world);
    const auto teammates = static_cast<float>(std::max(0, team_size(world) - 1));
    const float crowd =
        (1 + rules.team.count_step * teammates) * difficulty.enemy_count * std::min(endless, 60.f);

    Demand& demand = world.demand;
    demand.wave = world.run.stage;
    demand.group_seconds = rules.horde.group_seconds.at(progress);
    demand.group_size = std::max(1.f, rules.horde.group_size.at(progress) * crowd);
    demand.most_alive =
        rounded(std::min(rules.horde.alive.at(progress * progress) * crowd, rules.horde.most_alive));
    demand.elite_share = rules.horde.elite_share.at(progress) + difficulty.elites;
    demand.hp = mix(1, rules.horde.hp_last, progress) * setup_hp(world) * endless * overrun;
    demand.speed = mix(1, rules.horde.speed_last, progress) * difficulty.enemy_speed * overrun;
    demand.damage = difficulty.enemy_damage * overrun *
                    (1 + rules.horde.damage_step * static_cast<float>(world.run.stage - 1));
    demand.hp_per_teammate =
        rules.horde.team_hp_step * team_hp_share(progress * final_minute, rules.horde.team_hp_minutes);
    const float enemies_per_minute = demand.group_size / demand.group_seconds * minute_seconds;
    demand.xp_scale = xp_per_minute(world) / enemies_per_minute;
    demand.gold_per_kill = rules.horde.gold_per_minute / enemies_per_minute;
    const float opening = std::min(1.f, progress * final_minute / rules.horde.opening_minutes);
    demand.chaff = chaff_for(world, rules.horde_tide, progress) *
                   mix(rules.horde.opening_tide, 1, opening * opening) * std::sqrt(endless);
    // Rarer still, since orbs lie until they are taken and there are far more kills than in Waves.
    demand.rarity = rarity_of_drops(world);
    demand.rarity *= std::sqrt(demand.rarity);
}

/// The cycle starts part of the way in, so that the last beat of the twentieth minute is its peak.
int current_beat(const World& world) {
    if (world.run.overrun) return beats_in_cycle;
    const int minutes_played = in_finale(world) ? world.run.stage : world.run.stage - 1;
    const int beats_played =
        minutes_played * beats_per_minute +
        (world.time - world.run.phase_started) / to_ticks(minute_seconds / beats_per_minute);
    constexpr int head_start = beats_in_cycle - final_minute * beats_per_minute % beats_in_cycle;
    return (beats_played + head_start) % beats_in_cycle + 1;
}

/// Its HP does not fall with that of the common enemies. False when the content has none for this minute.
bool send_full_boss(World& world) {
    world.horde.boss = {};
    world.demand.hp = world.rules.horde.boss_hp * setup_hp(world) * endless_growth(world);
    return send_boss(world);
}

void start_minute(World& world, int minute) {
    world.run.stage = std::min(minute, last_endless_stage);
    enter_phase(world, Phase::Combat, minute_seconds);
    set_demand(world);
    place_attractors(world);
    open_stage(world);
}

void pay_for_minute(World& world) {
    earn_xp(world, xp_per_minute(world));
    pay_team(world, world.rules.horde.gold_per_minute);
}

/// One for each minute, in a row above the team. They stand for those that its elites would have left.
void lay_missed_chests(World& world, int minutes) {
    constexpr float spacing = 80;
    for (int chest = 0; chest < minutes; ++chest)
        drop_chest(world, Vec2{0.5f * static_cast<float>(2 * chest + 1 - minutes), -1.5f} * spacing, 1);
}

void end_minute(World& world) {
    const int minute = world.run.stage;
    credit_stage(world);
    if (minute == final_minute) return enter_phase(world, Phase::Combat);
    if (minute % rounded(world.rules.horde.boss_every) == 0) send_full_boss(world);
    start_minute(world, minute + 1);
}

/// True once the boss is dead.
bool run_finale(World& world) {
    const bool just_begun = world.time == world.run.phase_started;
    if (just_begun || world.horde.boss == Handle{}) return !send_full_boss(world);
    return boss_has_fallen(world);
}

struct Rewards {
    float xp_owed = 0; ///< earned by kills but not yet a gem
    Tick chest_ready_at = 0;
    THRONG_FIELDS(xp_owed, chest_ready_at)
};

class HordeMode final : public ModeWith<HordeMode, Rewards> {
public:
    void begin(World& world) override {
        rest_director(world);
        start_minute(world, 1);
        const int skipped = std::min(stages_skipped(world), most_minutes_skipped);
        jump_stages(world, skipped);
        lay_missed_chests(world, skipped);
    }

    void advance(World& world) override {
        if (world.run.phase != Phase::Combat) {
            if (celebrate(world)) start_minute(world, final_minute + 1);
            return;
        }
        if (time_is_up(world)) end_minute(world);
        if (in_finale(world) && run_finale(world)) return win(world);
        set_demand(world);
        direct(world, current_beat(world));
    }

    void reward_kill(World& world, const Enemy& enemy, Vec2 position, float xp) override {
        const bool is_boss = world.content->enemies[enemy.kind].boss;
        state_.xp_owed += is_boss ? xp_per_minute(world) * world.rules.horde.boss_xp : xp;
        if (const int gem = static_cast<int>(state_.xp_owed);
            static_cast<float>(gem) > xp_per_minute(world) / minute_seconds / most_gems_per_second) {
            drop_pickup(world, PickupKind::Gem, gem, position);
            state_.xp_owed -= static_cast<float>(gem);
        }
        if (is_boss) return drop_chest(world, position, rounded(world.rules.horde.boss_rewards));
        // Late in a run elites fall by the dozen, and a chest from each would be no event.
        if (enemy.elite == no_def || world.time < state_.chest_ready_at) return;
        state_.chest_ready_at = world.time + to_ticks(world.rules.horde.chest_seconds);
        drop_chest(world, position, 1);
    }

    void reward_event(World& world, Vec2 position) override { drop_chest(world, position, 1); }

    void jump_stages(World& world, int stages) override {
        if (world.run.phase != Phase::Combat) return;
        for (; stages > 0 && world.run.stage != final_minute; --stages) {
            pay_for_minute(world);
            start_minute(world, world.run.stage + 1);
        }
    }
};

constexpr auto tips = std::to_array<ModeTip>({
    {1, 10, msgid("Gather the gems. Level-ups bring new weapons.")},
    {1, 24, msgid("Scout for shrines, relics and merchants. The minimap remembers them.")},
    {2, 5, msgid("Elites drop chests, which is where weapons evolve.")},
});

} // namespace

const ModeDescriptor descriptor{
    .title = msgid("Horde"),
    .stage = {msgid("Minute"), msgid("Minute {number}"), msgid("Minute {number} of {total}"),
              msgid("Final minute"), msgid("Minute clear")},
    .pitch = msgid("Twenty unbroken minutes, then a boss. Scout the map for help."),
    .final_stage = final_minute,
    .dealing = {.new_weapons = true, .evolutions = false, .has_slots = true},
    .hud = {.figure = ModeHud::Figure::TimeLeftInRun, .has_minimap = true, .tips = tips},
    .make_rules = HordeMode::make};

} // namespace throng::horde
