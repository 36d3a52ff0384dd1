#include "shared/bot/bot_run.hpp"
#include "shared/saves/reading/soundness.hpp"
#include "shared/sim/state/formulas.hpp"
#include "shared/sim/systems/common/triggers.hpp"
#include "shared/sim/systems/players/leveling.hpp"
#include "shared/sim/systems/players/vitals.hpp"
#include "tests/sim/playground.hpp"

// Properties of everything that a player can be or hold.

using namespace throng;

namespace {

using Change = std::function<void(Build&)>;
using Trace = std::vector<double>;

/// Stages the moments that one short fight would not have by itself.
void stage_moment(World& world, TickInput& input, Tick tick) {
    Player &player = world.players[0], &teammate = world.players[1];
    // It stands in the crowd for a while, so that it is hurt, and badly.
    if (tick > 420 && tick < 660) input.frames[0] = {};
    if (tick > 200 && tick < 400) input.frames[0].buttons = DashButton;
    if (tick == 100) earn_xp(world, static_cast<float>(xp_to_leave_level(world.rules, world.run.level)));
    if (tick == 150) fire_own_trigger(world, player, Trigger::Gap);
    if (tick == 180) player.hp = player.stats[Stat::MaxHp];
    if (tick == 300) hurt(world, teammate, 1e4f, {});
    if (tick == 320) teammate.fell_at = player.position();
    // Enough scratches that a small chance to dodge shows.
    for (int scratch = 0; tick == 430 && scratch < 40; ++scratch) hurt(world, player, 0.01f, {});
    if (tick == 540) player.hp = 34;
    if (tick == 670) hurt(world, player, 1e4f, {});
    if (tick == 700)
        for (Enemy& enemy : world.horde.enemies) enemy.hp = std::min(enemy.hp, 5);
}

/// What players could notice of a late wave, its shop and the start of the next. Nothing here depends on
/// merely holding something.
Trace trace_of(std::uint64_t seed, const Change& change) {
    static const SharedContent content =
        with_mod("[rules]\nalive_last = 90\nelite_share_last = 0.4\nwave_hp_last = 1\nteam_hp_step = "
                 "0\ncombat_seconds_first = 14\ncombat_seconds_last = 14\nmarked_chance = 0\ntag_lean = 0");
    BotRun run(content, {.seed = seed}, {Join{}, Join{1}});
    run.advance();
    World& world = run.world;
    Player& player = world.players[0];
    // Between them they bring every status, a summon, and two weapons of the classes that items count.
    for (const char* id :
         {"hive", "miasma", "icicle", "flamer", "arc_coil", "hounds", "oil_flask", "boulder"})
        player.kit.build.weapons.push_back({find_def(content->weapons, id), 2});
    player.kit.build.bonus[Stat::WeaponSlots] = 5;
    player.kit.build.bonus[Stat::Damage] = -0.5f;
    player.kit.build.bonus[Stat::Regeneration] = 1;
    change(player.kit.build);
    refit(world, player);
    world.mode->jump_stages(world, 7);
    player.gold = 300;
    player.god = true;
    Trace trace;
    const auto note = [&] {
        for (const Player& member : {std::cref(player), std::cref(world.players[1])})
            trace.insert(trace.end(), {member.hp, member.shield, member.gold, member.position().x,
                                       member.tally.total_damage(), member.revive_progress, world.run.xp});
    };
    for (Tick tick = 0; world.run.phase != Phase::Shop; ++tick) {
        for (Player& member : world.players) member.kit.hand = {};
        TickInput& input = run.next_input();
        stage_moment(world, input, tick);
        step(world, input);
        if (tick % 30 == 0) note();
    }
    for (const Offer& offer : player.kit.shop.offers) trace.push_back(offer.price);
    for (const Action action : {Action::RerollShop, Action::Buy})
        step(world, {.commands = {{0, {action, 0, player.kit.shop.serial}}}});
    for (Tick tick = 0; tick < 480; ++tick) {
        for (Player& member : world.players) member.kit.hand = {};
        TickInput& input = run.next_input();
        input.commands = {{0, {Action::Ready, 1}}, {1, {Action::Ready, 1}}};
        step(world, input);
    }
    note();
    return trace;
}

/// One short fight may not have the moment that something waits for, such as an elite's death.
bool differ(const Change& one, const Change& other) {
    for (std::uint64_t seed = 0; seed < 4; ++seed)
        if (trace_of(seed, one) != trace_of(seed, other)) return true;
    return false;
}

bool changes_a_run(const Change& change) {
    static std::array<Trace, 4> plain;
    for (std::uint64_t seed = 0; seed < plain.size(); ++seed) {
        if (plain[seed].empty()) plain[seed] = trace_of(seed, [](Build&) {});
        if (trace_of(seed, change) != plain[seed]) return true;
    }
    return false;
}

Change with_weapon(DefIndex weapon, DefIndex fork = no_def) {
    return [=](Build& build) {
        std::erase_if(build.weapons, [&](const Holding& held) { return held.def == weapon; });
        build.weapons.push_back({weapon, fork_level, fork});
    };
}

Build random_build(const Content& content, Random& random) {
    Build build{static_cast<DefIndex>(random.below(content.characters.size()))};
    const float greed = random.unit();
    for (DefIndex def = 0; def < static_cast<DefIndex>(content.weapons.size()); ++def) {
        if (!random.chance(0.12f)) continue;
        Holding& held =
            build.weapons.emplace_back(Holding{def, 1 + static_cast<int>(random.below(max_weapon_level)),
                                               no_def, static_cast<int>(random.below(10))});
        if (const auto forks = open_forks(content, held); !forks.empty())
            held.fork = forks[random.below(forks.size())];
    }
    for (DefIndex def = 0; def < static_cast<DefIndex>(content.items.size()); ++def)
        if (random.chance(greed)) build.items.push_back({def, content.items[def].limit});
    for (DefIndex def = 0; def < static_cast<DefIndex>(content.upgrades.size()); ++def)
        if (random.chance(greed)) build.upgrades.push_back({def, 3, no_def, 9});
    for (DefIndex def = 0; def < static_cast<DefIndex>(content.augments.size()); ++def)
        if (random.chance(greed / 2)) build.augments.push_back({def});
    return build;
}

bool is_modest(float value) {
    return std::isfinite(value) && std::abs(value) < 1e8f;
}

bool is_in_range(const World& world) {
    const auto are_modest = [](Vec2 place) { return is_modest(place.x + place.y); };
    const auto is_sound = [](const Player& player) {
        Stats clamped = player.stats;
        clamp_to_limits(clamped);
        return !player.present ||
               (clamped == player.stats && is_modest(player.hp) && is_modest(player.shield) &&
                is_modest(player.gold) && player.gold >= 0 && std::isfinite(player.tally.total_damage()));
    };
    return world.casts.size() < 1000 && world.horde.sparks.size() <= 1200 &&
           std::ranges::all_of(
               world.casts, [](const Cast& cast) { return cast.source.depth <= max_proc_depth; }) &&
           std::ranges::all_of(world.players, is_sound) &&
           std::ranges::all_of(world.shots.positions, are_modest) &&
           std::ranges::all_of(world.zones.positions, are_modest);
}

} // namespace

TEST_CASE("every weapon, fork, item, upgrade, augment and character changes a run") {
    const Content& content = *built_in_content();
    REQUIRE_FALSE(changes_a_run([](Build&) {}));
    for (DefIndex def = 0; def < static_cast<DefIndex>(content.weapons.size()); ++def) {
        INFO(content.weapons[def].id);
        CHECK(changes_a_run(with_weapon(def)));
        for (const DefIndex fork : content.weapons[def].forks) {
            INFO(content.forks[fork].id);
            // Alone, so that it is this weapon that kills.
            const auto alone = [&](DefIndex taken) -> Change {
                return [=](Build& build) {
                    build.weapons = {{def, fork_level, taken}};
                    build.bonus[Stat::Damage] = 1;
                    build.bonus[Stat::Armour] = 2;
                    build.bonus[Stat::Speed] = 20;
                };
            };
            CHECK(differ(alone(no_def), alone(fork)));
        }
    }
    for (const auto& [kind, list] : {std::pair{OfferKind::Item, &Build::items},
                                     {OfferKind::Upgrade, &Build::upgrades},
                                     {OfferKind::Augment, &Build::augments}})
        for (DefIndex def = 0; def < static_cast<DefIndex>(table_size(content, kind)); ++def) {
            INFO(named_of(content, {kind, def}).id);
            CHECK(changes_a_run([def, held = list](Build& build) { (build.*held).push_back({def}); }));
        }
    for (DefIndex def = 1; def < static_cast<DefIndex>(content.characters.size()); ++def) {
        INFO(content.characters[def].id);
        CHECK(changes_a_run([&](Build& build) { build.character = def; }));
    }
}

TEST_CASE("random builds from the whole catalogue stay in range in a dense crowd, and their chains end") {
    static const SharedContent content = with_mod("[rules]\nchaff_most_alive = 1500");
    const auto seed = static_cast<std::uint64_t>(GENERATE(range(1, 25)));
    INFO("seed " << seed);
    Random random{seed};
    BotRun run(content,
               {.mode = static_cast<Mode>(seed % 3),
                .danger = static_cast<std::uint8_t>(random.below(6)),
                .modifiers = random.below(64),
                .seed = seed},
               team_for_seed(*content, 1 + seed % 4, seed));
    run.advance();
    World& world = run.world;
    world.mode->jump_stages(world, static_cast<int>(random.below(seed % 8 == 0 ? 400 : 17)));
    for (Player& player : world.players) {
        if (!player.present) continue;
        player.god = true;
        player.kit = {random_build(*content, random)};
        refit(world, player);
    }
    for (Fixture& fixture : world.fixtures.details) fixture.hp = 1e6f;
    const auto fill_up = [&] {
        for (int missing = 1500 - world.horde.crowd.count(); missing > 0; --missing)
            spawn_enemy(world, 0,
                        world.arena.confined(world.players[0].position() + random.in_disc(600), 20));
    };
    while (world.run.phase != Phase::Combat) run.advance();
    bool holds = true;
    for (int tick = 0; tick < 420 && holds; ++tick) {
        if (tick % 30 == 0) fill_up();
        run.advance();
        holds = is_in_range(world);
    }
    CHECK(holds);
    CHECK_NOTHROW(require_sound(world));
    CHECK(std::ranges::all_of(world.horde.crowd.x, is_modest));
    CHECK(std::ranges::all_of(world.horde.enemies, [](const Enemy& enemy) {
        return enemy.hp <= enemy.max_hp && enemy.max_hp > 0;
    }));

    // With only their procs left, in a crowd that nothing can kill, all that has begun dies down.
    for (Player& player : world.players) {
        if (!player.present) continue;
        player.kit.build.bonus[Stat::Regeneration] = -1000;
        refit(world, player);
        std::erase_if(player.armed, [&](const Armed& armed) {
            const Trigger trigger = world.ability(armed.source).trigger;
            return !has_victim(trigger) && trigger != Trigger::Stacks && trigger != Trigger::Heal;
        });
    }
    const auto is_quiet = [&] {
        return world.horde.sparks.empty() &&
               std::ranges::none_of(world.casts, [](const Cast& cast) { return cast.source.by_player(); });
    };
    for (std::size_t row = 0; row < world.fixtures.rows(); ++row)
        if (world.fixture_def(row).role != Role::Base) world.fixtures.remove(row);
    Tick quiet_for = 0;
    for (Tick left = to_ticks(150); left > 0 && quiet_for < to_ticks(2); --left) {
        for (Enemy& enemy : world.horde.enemies) enemy.hp = enemy.max_hp = 1 << 30;
        for (Player& player : world.players) player.kit.hand = {};
        for (Fixture& fixture : world.fixtures.details) fixture.hp = 1e6f;
        world.run.phase_ends = world.time + ticks_per_second;
        world.pickups.clear();
        step(world, {});
        quiet_for = is_quiet() ? quiet_for + 1 : 0;
    }
    INFO(world.horde.sparks.size() << " sparks and " << world.casts.size() << " casts are left");
    REQUIRE(world.run.phase != Phase::Over);
    CHECK(quiet_for == to_ticks(2));
}
