#include "shared/sim/modes/bastion/bastion.hpp"

#include "shared/content/enemies.hpp"
#include "shared/sim/state/formulas.hpp"
#include "shared/sim/state/team.hpp"
#include "shared/sim/systems/fixtures/buildings.hpp"
#include "shared/sim/systems/fixtures/train.hpp"
#include "shared/sim/systems/horde/director.hpp"
#include "shared/sim/systems/horde/tides.hpp"
#include "shared/sim/systems/players/leveling.hpp"
#include "shared/sim/systems/players/pickups.hpp"
#include "shared/sim/systems/stages/stages.hpp"

namespace throng::bastion {
namespace {

constexpr int final_beat = 18;
constexpr int most_beats_skipped = 5;
constexpr int beats_per_raid = 3;
constexpr int most_attackers = 4000;
constexpr Vec2 start_place{0, cell_size};

float beat_seconds(const World& world) {
    return world.map().beat_seconds;
}

float gold_of_beat(const World& world) {
    return world.rules.bastion.gold.at(stage_progress(world));
}

float xp_of_beat(const World& world) {
    return world.rules.bastion.xp.at(stage_progress(world));
}

/// Each is drawn one raid ahead, so that there is time to build for it.
void turn_raids(World& world) {
    Demand& demand = world.demand;
    if (world.run.stage < demand.next_raid_stage || world.map().raids.empty()) return;
    demand.raid = demand.next_raid;
    demand.next_raid_stage = (world.run.stage - 1) / beats_per_raid * beats_per_raid + beats_per_raid + 1;
    const std::vector<DefIndex>& raids = world.map().raids;
    const int drawn = world.spawn_random.weighted(raids.size(), [&](std::size_t i) {
        return raids[i] != demand.raid && world.content->raids[raids[i]].first_wave <= demand.next_raid_stage
                   ? 1.f
                   : 0.f;
    });
    demand.next_raid = drawn < 0 ? no_def : raids[drawn];
}

void set_demand(World& world) {
    const Rules& rules = world.rules;
    const Difficulty& difficulty = world.difficulty;
    const int beat = world.run.stage;
    const float pressure = beat_pressure(beat);
    const auto teammates = static_cast<float>(std::max(0, team_size(world) - 1));
    turn_raids(world);
    static const RaidDef none;
    const RaidDef& raid = world.demand.raid == no_def ? none : world.content->raids[world.demand.raid];
    const float crowd =
        (1 + rules.bastion.team_count_step * teammates) * difficulty.enemy_count * raid.enemy_count;

    Demand& demand = world.demand;
    demand.wave = beat;
    demand.group_size = static_cast<float>(pack_size(rules, pressure));
    // The director quickens with the rhythm, which a pack's size has in it already; the root tempers that.
    const auto rhythm = static_cast<float>(beat_rhythm(beat));
    demand.group_seconds = rules.bastion.pack_seconds.at(stage_progress(world)) * std::sqrt(rhythm) / crowd;
    demand.most_alive = most_attackers;
    demand.elite_share = difficulty.elites;
    // The roster's HP is given for no pressure at all.
    demand.hp = static_cast<float>(pack_hp(rules, pressure)) / static_cast<float>(pack_hp(rules, 0)) *
                setup_hp(world) * raid.enemy_hp * endless_growth(world);
    demand.speed = (1 + rules.bastion.speed_step * pressure) * difficulty.enemy_speed;
    demand.speed_spread = rules.bastion.speed_spread;
    demand.damage = difficulty.enemy_damage * (1 + rules.bastion.damage_step * static_cast<float>(beat - 1));
    demand.hp_per_teammate = rules.bastion.team_hp_step *
                             team_hp_share(static_cast<float>(world.run.stage), rules.bastion.team_hp_beats);
    const float enemies =
        demand.group_size * rhythm / mean_rhythm * beat_seconds(world) / demand.group_seconds;
    demand.xp_scale = xp_of_beat(world) / enemies;
    demand.gold_per_kill = gold_of_beat(world) * world.rules.bastion.gold_dropped / enemies;
    demand.chaff = chaff_for(world, rules.bastion_tide, stage_progress(world));
    demand.rarity = rarity_of_drops(world);
}

void start_beat(World& world, int beat) {
    world.run.stage = std::min(beat, last_endless_stage);
    enter_phase(world, Phase::Combat, beat_seconds(world));
    if (beat == final_beat && world.map().boss != no_def) {
        // Its HP does not follow the beat's pressure or the raid.
        world.demand.hp = world.rules.bastion.boss_hp * setup_hp(world);
        world.demand.speed = world.difficulty.enemy_speed;
        send_boss(world);
    }
    set_demand(world);
    open_stage(world);
}

void end_beat(World& world) {
    credit_stage(world);
    pay_team(world, gold_of_beat(world) * (1 - world.rules.bastion.gold_dropped));
    call_in(world, PickupKind::Gold);
    if (world.run.stage == final_beat) {
        rest_director(world);
        return enter_phase(world, Phase::Combat);
    }
    start_beat(world, world.run.stage + 1);
}

/// The last beat's surge is still on its way when the beat ends, and has to be outlasted too. The boss has to
/// die.
void make_last_stand(World& world) {
    if (world.horde.holds(world.horde.boss)) return;
    if (world.horde.crowd.threats() == 0 || seconds_in_phase(world) > world.rules.bastion.last_stand_seconds)
        win(world);
}

void skip_beat(World& world) {
    earn_xp(world, xp_of_beat(world));
    pay_team(world, gold_of_beat(world));
    ++world.run.stage;
    set_demand(world);
}

/// Alone there is no hurry.
bool is_prepared(World& world) {
    const float seconds = world.rules.bastion.ready_seconds;
    return seconds == 0 ? time_is_up(world) : deadline_has_passed(world, seconds) || all_ready(world);
}

/// The cars are dealt out among the team, so that each player's upgrades strengthen some.
void lay_out(World& world) {
    const BastionDef& bastion = world.content->bastion;
    Seat seat = max_players - 1;
    const auto next_seat = [&] {
        for (int tries = 0; tries < max_players; ++tries)
            if (seat = (seat + 1) % max_players; world.players[seat].present) break;
        return seat;
    };
    for (const DefIndex car : bastion.train) add_car(world, car, next_seat());
    add_building(world, bastion.base, {}, next_seat());
}

class Bastion final : public ModeWith<Bastion> {
public:
    void begin(World& world) override {
        lay_out(world);
        world.run.stage = 1;
        set_demand(world);
        rest_director(world);
        pay_team(world, world.rules.bastion.start_gold);
        for (int left = std::min(stages_skipped(world), most_beats_skipped); left > 0; --left)
            skip_beat(world);
        enter_phase(world, Phase::Announce,
                    world.rules.bastion.ready_seconds > 0 ? 0 : world.rules.bastion.preparation_seconds);
    }

    void welcome(World& world, Player& player) override {
        // The first stands clear of the base; the others join beside a teammate.
        if (team_size(world) == 1) player.motion.position = start_place;
    }

    void reward_kill(World& world, const Enemy& /*enemy*/, Vec2 /*position*/, float xp) override {
        earn_xp(world, xp);
    }

    void advance(World& world) override {
        switch (world.run.phase) {
        case Phase::Announce:
            if (is_prepared(world)) start_beat(world, world.run.stage);
            break;
        case Phase::Combat:
            if (time_is_up(world)) return end_beat(world);
            if (world.run.phase_ends == 0) return make_last_stand(world);
            set_demand(world);
            direct(world, world.run.stage);
            break;
        default:
            if (celebrate(world)) start_beat(world, final_beat + 1);
        }
    }

    void jump_stages(World& world, int stages) override {
        if (world.run.phase > Phase::Combat ||
            (world.run.phase == Phase::Combat && world.run.phase_ends == 0))
            return;
        for (; stages > 0 && world.run.stage != final_beat; --stages) skip_beat(world);
        start_beat(world, world.run.stage);
    }
};

constexpr auto tips = std::to_array<ModeTip>({
    {1, 1, msgid("Keep them off the base. The train fires and rams by itself.")},
    {2, 1, msgid("Every beat pays gold. Spend it as it comes: nothing pauses.")},
    {4, 1, msgid("Buildings and cars lend to those beside them.")},
    {3, 1, msgid("Every third beat is hard, and every ninth brings a surge.")},
});

} // namespace

const ModeDescriptor descriptor{
    .title = msgid("Bastion"),
    // Translators: a beat is one of Bastion's eighteen assaults.
    .stage = {msgid("Beat"), msgid("Beat {number}"), msgid("Beat {number} of {total}"), msgid("Final beat"),
              msgid("Beat clear")},
    .pitch = msgid("Hold the base for eighteen beats, with a train and what you build."),
    .final_stage = final_beat,
    .dealing = {.new_weapons = true, .items = false},
    .objective = Vec2{},
    .hud = {.untimed_fight = msgid_in("hold the base", "Hold"), .times_preparation = true, .tips = tips},
    .make_rules = Bastion::make};

} // namespace throng::bastion
