#include "shared/sim/modes/sandbox/sandbox.hpp"

#include "shared/sim/state/team.hpp"
#include "shared/sim/systems/common/phases.hpp"
#include "shared/sim/systems/horde/director.hpp"
#include "shared/sim/systems/horde/enemies.hpp"
#include "shared/sim/systems/players/equipment.hpp"
#include "shared/sim/systems/players/leveling.hpp"

namespace throng::sandbox {
namespace {

constexpr int sandbox_wave = 3;
/// When weapons kill fewer than this share of the horde each second, enemies die at random to make it up.
constexpr float least_turnover_per_second = 0.021f;
/// Its own figure, so that tuning Waves leaves the benchmarks comparable.
constexpr float hp_per_teammate = 0.6f;
constexpr float leash_radius = 220;
constexpr float floor_per_enemy = 340, floor_per_small_enemy = 100;

bool is_of_small_enemies(const World& world) {
    return world.setup.sandbox_enemies > most_full_size_enemies &&
           !world.content->sandbox_small_enemies.empty();
}

DefIndex pick_kind(World& world) {
    const std::vector<DefIndex>& kinds =
        is_of_small_enemies(world) ? world.content->sandbox_small_enemies : world.content->sandbox_enemies;
    return kinds[world.spawn_random.below(kinds.size())];
}

float disc_radius(const World& world) {
    const float floor = is_of_small_enemies(world) ? floor_per_small_enemy : floor_per_enemy;
    return std::max(600.f, std::sqrt(static_cast<float>(world.setup.sandbox_enemies) * floor / pi));
}

/// False when no place was found.
bool replace_one(World& world) {
    const DefIndex kind = pick_kind(world);
    const float radius = disc_radius(world);
    if (radius < 1.5f * view_half_size.x) return spawn_off_screen(world, kind).has_value();
    // A horde that reaches far past the view is refilled all over, or it would thicken where spawns land.
    const Vec2 place = world.spawn_random.in_disc(radius);
    return in_any_view(world, place, 0) || spawn_enemy(world, kind, place);
}

struct Turnover {
    float kills_owed = 0;
    THRONG_FIELDS(kills_owed)
};

/// The benchmarks' scene: a horde of constant size around players who cannot die.
class Sandbox final : public ModeWith<Sandbox, Turnover> {
public:
    void begin(World& world) override {
        const int enemies = world.setup.sandbox_enemies;
        world.run.stage = 1;
        world.run.cheated = true;
        world.run.leash = leash_radius;
        world.demand = {.wave = sandbox_wave,
                        .most_alive = enemies,
                        .hp_per_teammate = hp_per_teammate,
                        .gold_per_kill = 0.1f};
        enter_phase(world, Phase::Combat);
        for (int i = 0; i < enemies; ++i) {
            const DefIndex kind = pick_kind(world);
            spawn_enemy(world, kind, world.spawn_random.in_disc(disc_radius(world)));
        }
    }

    void welcome(World& world, Player& player) override {
        player.kit.build.weapons.clear();
        for (const DefIndex weapon : world.content->sandbox_weapons)
            player.kit.build.weapons.push_back({weapon, 1});
        refit(world, player);
    }

    void reward_kill(World& world, const Enemy& /*enemy*/, Vec2 /*position*/, float xp) override {
        earn_xp(world, xp);
    }

    void advance(World& world) override {
        Crowd& crowd = world.horde.crowd;
        const auto wanted = static_cast<float>(world.setup.sandbox_enemies);
        float& owed = state_.kills_owed;
        // Kills ahead of the quota count for one second only.
        const float killed = std::max(0.f, wanted - static_cast<float>(crowd.count()));
        owed = std::max(owed + wanted * least_turnover_per_second * tick_seconds - killed,
                        -wanted * least_turnover_per_second);
        for (int tries = 0; owed >= 1 && crowd.count() > 0 && tries < 100; ++tries)
            if (const Row row = world.spawn_random.below(crowd.rows()); crowd.alive(row)) {
                slay(world, row, neutral_side);
                --owed;
            }
        while (crowd.count() < world.setup.sandbox_enemies)
            if (!replace_one(world)) break;
    }
};

} // namespace

const ModeDescriptor descriptor{.title = msgid("Sandbox"),

                                .pitch = msgid("A horde of any size, around players who cannot die."),
                                .is_mortal = false,
                                .is_practice = true,
                                .lobby = {.chooses_enemy_count = true},
                                .hud = {.figure = ModeHud::Figure::Enemies},
                                .make_rules = Sandbox::make};

} // namespace throng::sandbox
