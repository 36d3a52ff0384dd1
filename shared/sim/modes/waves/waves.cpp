#include "shared/sim/modes/waves/waves.hpp"

#include "shared/sim/state/formulas.hpp"
#include "shared/sim/state/team.hpp"
#include "shared/sim/systems/horde/director.hpp"
#include "shared/sim/systems/horde/enemies.hpp"
#include "shared/sim/systems/horde/tides.hpp"
#include "shared/sim/systems/players/leveling.hpp"
#include "shared/sim/systems/players/pickups.hpp"
#include "shared/sim/systems/players/shop.hpp"
#include "shared/sim/systems/players/vitals.hpp"
#include "shared/sim/systems/stages/stages.hpp"

namespace throng::waves {
namespace {

constexpr int final_wave = 20;
constexpr int beats_per_wave = 9;
constexpr float announce_seconds = 1.5f;
constexpr float clear_seconds = 2.5f;
constexpr float boss_entry_seconds = 3;

bool is_boss_wave(const World& world) {
    return world.run.stage % rounded(world.rules.waves.boss_every) == 0;
}

float combat_seconds(const World& world) {
    return world.rules.waves.combat_seconds.at(stage_progress(world));
}

float enemies_per_wave(const World& world) {
    return combat_seconds(world) / world.demand.group_seconds * world.demand.group_size;
}

void set_demand(World& world) {
    const Rules& rules = world.rules;
    const Difficulty& difficulty = world.difficulty;
    const int wave = world.run.stage;
    const float progress = stage_progress(world);
    const auto players = static_cast<float>(std::max(1, team_size(world)));
    const float endless = endless_growth(world);
    // More enemies are each worth less, so that builds grow at one pace whatever the crowd.
    const float crowd =
        (1 + rules.team.count_step * (players - 1)) * difficulty.enemy_count * std::min(endless, 60.f);
    const float escort = is_boss_wave(world) && !world.run.overrun ? rules.waves.boss_escort : 1;
    const float overrun = overrun_growth(world);

    Demand& demand = world.demand;
    demand.wave = wave;
    demand.group_seconds = rules.waves.group_seconds.at(progress);
    demand.group_size = std::max(1.f, rules.waves.group_size.at(progress) * crowd * escort);
    demand.most_alive =
        rounded(std::min<float>(rules.waves.alive.at(progress) * crowd * escort * overrun, max_enemies));
    demand.elite_share = rules.waves.elite_share_last * progress + difficulty.elites;
    demand.hp = mix(1, rules.waves.hp_last, progress * progress) * setup_hp(world) * endless * overrun;
    demand.speed = difficulty.enemy_speed * overrun;
    demand.damage =
        difficulty.enemy_damage * (1 + rules.waves.damage_step * static_cast<float>(wave - 1)) * overrun;
    demand.hp_per_teammate =
        rules.team.hp_step * team_hp_share(static_cast<float>(wave - 1), rules.team.hp_waves);
    demand.xp_scale = mix(1, rules.waves.xp_share_last, progress) / crowd;
    demand.gold_per_kill = rules.waves.gold.at(progress) / enemies_per_wave(world);
    demand.chaff = chaff_for(world, rules.waves_tide, progress) * std::sqrt(endless);
    demand.fight_ends = world.run.phase_ends;
    demand.rarity = rarity_of_drops(world);
}

void start_wave(World& world, int wave) {
    world.run.stage = std::min(wave, last_endless_stage);
    world.run.overrun = false;
    enter_phase(world, Phase::Announce, announce_seconds);
    set_demand(world);
    rest_director(world);
    open_stage(world);
}

void pay_for_share(World& world, float share) {
    const float enemies = enemies_per_wave(world) * share;
    earn_xp(world, enemies * world.demand.xp_scale);
    pay_team(world, enemies * world.demand.gold_per_kill);
}

void clear_wave(World& world) {
    const int bonus = wave_clear_bonus(world.rules, world.run.stage);
    world.run.overrun = false;
    enter_phase(world, Phase::Clear, clear_seconds);
    clear_field(world);
    rest_director(world);
    pay_team(world, static_cast<float>(bonus));
    world.emit({.type = EventType::StageCleared, .value = bonus});
    credit_stage(world);
    for (Player& player : world.players)
        heal(world, player, player.stats[Stat::MaxHp] * world.rules.waves.heal);
    call_in(world, PickupKind::Gold);
    if (world.run.stage >= final_wave) world.run.won = true;
}

void open_shops(World& world) {
    enter_phase(world, Phase::Shop);
    for (Player& player : world.players)
        if (player.present) open_shop(world, player, rounded(world.rules.shop.offers));
}

/// True once the boss is dead.
bool run_boss_fight(World& world) {
    if (seconds_in_phase(world) < boss_entry_seconds) {
        world.horde.boss = {};
        return false;
    }
    if (world.horde.boss == Handle{})
        return !send_boss(world) && seconds_in_phase(world) >= combat_seconds(world);
    return boss_has_fallen(world);
}

int current_beat(const World& world) {
    if (world.run.overrun) return beats_per_wave;
    const float length = combat_seconds(world);
    const float into_cycle = seconds_in_phase(world) - length * std::floor(seconds_in_phase(world) / length);
    return std::min(
        beats_per_wave,
        1 + static_cast<int>(into_cycle / std::max(1.f, length - world.rules.waves.surge_hold_seconds) *
                             beats_per_wave));
}

class Waves final : public ModeWith<Waves> {
public:
    void begin(World& world) override {
        const int skipped = std::min(stages_skipped(world), rounded(world.rules.waves.boss_every) - 1);
        if (skipped == 0) return start_wave(world, 1);
        // A head start opens in the shop of the last wave skipped, with what those waves would have given.
        while (world.run.stage < skipped) {
            ++world.run.stage;
            set_demand(world);
            pay_for_share(world, 1);
            pay_team(world, static_cast<float>(wave_clear_bonus(world.rules, world.run.stage)));
        }
        open_shops(world);
    }

    void welcome(World& world, Player& player) override {
        if (world.run.phase == Phase::Shop) open_shop(world, player, rounded(world.rules.shop.offers));
    }

    void reward_kill(World& world, const Enemy& /*enemy*/, Vec2 /*position*/, float xp) override {
        earn_xp(world, xp);
    }

    void advance(World& world) override {
        RunState& run = world.run;
        switch (run.phase) {
        case Phase::Announce:
            if (time_is_up(world))
                enter_phase(world, Phase::Combat, is_boss_wave(world) ? 0 : combat_seconds(world));
            break;
        case Phase::Combat:
            if (is_boss_wave(world) ? run_boss_fight(world) : time_is_up(world)) return clear_wave(world);
            fight(world);
            break;
        case Phase::Clear:
            if (!time_is_up(world)) break;
            settle_pickups(world);
            if (run.stage == final_wave)
                enter_phase(world, Phase::Triumph);
            else
                open_shops(world);
            break;
        case Phase::Shop:
            if (deadline_has_passed(world, world.rules.shop.seconds) || all_ready(world))
                start_wave(world, run.stage + 1);
            break;
        default:
            if (goes_endless(world)) open_shops(world);
        }
    }

    bool skip_rest_of_stage(World& world, float pay_share) override {
        if (world.run.phase != Phase::Combat || is_boss_wave(world)) return false;
        pay_for_share(world, pay_share * std::max(0.f, 1 - seconds_in_phase(world) / combat_seconds(world)));
        clear_wave(world);
        return true;
    }

    void jump_stages(World& world, int stages) override {
        clear_field(world);
        for (; stages > 0; --stages) {
            pay_for_share(world, 1);
            start_wave(world, world.run.stage + 1);
        }
    }

private:
    void fight(World& world) {
        set_demand(world);
        direct(world, current_beat(world));
        const bool far_ahead = 4 * world.horde.crowd.threats() < world.demand.most_alive &&
                               seconds_in_phase(world) > combat_seconds(world) / 2;
        // Once earned it stays on offer, so that the prompt does not flicker.
        world.run.can_call_early |= far_ahead && !is_boss_wave(world);
        if (world.run.can_call_early && majority_for(world, &Votes::call_early))
            skip_rest_of_stage(world, world.rules.waves.early_call_bonus);
    }
};

constexpr auto tips = std::to_array<ModeTip>({
    {1, 9, msgid("Outlast the timer. Gold buys weapons between waves.")},
});

} // namespace

const ModeDescriptor descriptor{.title = msgid("Waves"),
                                .stage = {msgid("Wave"), msgid("Wave {number}"),
                                          msgid("Wave {number} of {total}"), msgid("Final wave"),
                                          msgid("Wave clear")},
                                .pitch = msgid("Twenty short waves, with a shop after each."),
                                .final_stage = final_wave,
                                .hud = {.marks_stages = true, .tips = tips},
                                .make_rules = Waves::make};

} // namespace throng::waves
