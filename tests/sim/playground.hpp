#pragma once

#include "shared/content/builds.hpp"
#include "shared/content/enemies.hpp"
#include "shared/sim/step/step.hpp"
#include "shared/sim/systems/horde/enemies.hpp"
#include "shared/sim/systems/players/equipment.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mods.hpp"

namespace throng {

inline std::string test_weapon(const std::string& abilities) {
    return "[weapon.test]\nname = 'Test'\nprice = 1\nability = [" + abilities + "]\n";
}

/// A run under a test's own hand.
struct Playground {
    World world;
    TickInput input;
    std::vector<Event> events; ///< every one so far

    explicit Playground(int players = 1, SharedContent content = built_in_content(),
                        const RunSetup& setup = {.seed = 1})
        : world(make_world(std::move(content), setup)) {
        for (int seat = 0; seat < players; ++seat) input.joins.push_back({static_cast<Seat>(seat)});
        run(1);
    }

    /// Combat with no spawns, no crits and no weapon but the mod's `[weapon.test]`, if it has one.
    /// Its `dummy` enemy stands still with 1,000 HP.
    static Playground empty(const std::string& mod = "", int players = 1) {
        Playground ground(
            players, with_mod(mod + "\n[enemy.dummy]\nname = 'Dummy'\nhp = 1000\nspeed = 0\nweight = 0\n"),
            {.mode = Mode::Sandbox, .seed = 1, .sandbox_enemies = 0});
        for (int seat = 0; seat < players; ++seat) {
            Player& player = ground.world.players[seat];
            player.kit.build.weapons.clear();
            if (const DefIndex test = find_def(ground.world.content->weapons, "test"); test != no_def)
                player.kit.build.weapons.push_back({test, 1});
            player.kit.build.bonus[Stat::CritChance] = -1;
            refit(ground.world, player);
        }
        clear_field(ground.world);
        ground.events.clear();
        return ground;
    }

    Player& me() { return world.players[0]; }

    void run(Tick ticks) {
        for (; ticks > 0; --ticks) {
            step(world, input);
            events.insert(events.end(), world.events.begin(), world.events.end());
            input.joins.clear();
            input.commands.clear();
            for (InputFrame& frame : input.frames) frame.buttons = 0;
        }
    }

    void order(const Command& command, Seat seat = 0) {
        input.commands.push_back({seat, command});
        run(1);
    }

    /// With every player unhurt and taking the first card offered.
    void run_until(Phase phase) {
        for (Tick left = 300 * ticks_per_second; world.run.phase != phase; --left) {
            if (left == 0) FAIL("The phase never came.");
            for (Player& player : world.players) {
                player.god = true;
                if (!player.kit.hand.cards.empty())
                    input.commands.push_back(
                        {world.seat_of(player), {Action::PickCard, 0, player.kit.hand.serial}});
            }
            run(1);
        }
        for (Player& player : world.players) player.god = false;
    }

    void give(OfferKind kind, std::string_view id, Seat seat = 0) {
        for (DefIndex def = 0; def < static_cast<DefIndex>(table_size(*world.content, kind)); ++def)
            if (named_of(*world.content, {kind, def}).id == id)
                return gain(world, world.players[seat], {kind, def});
        FAIL("There is no " << id);
    }

    Handle spawn(Vec2 position, std::string_view kind = "dummy") {
        return world.horde.crowd.handle_of(
            spawn_enemy(world, find_def(world.content->enemies, kind), position).value());
    }

    Enemy& enemy(Handle handle) { return world.horde.enemies[handle.slot]; }
    int wounds(Handle handle) { return enemy(handle).max_hp - enemy(handle).hp; }
    Vec2 position(Handle handle) const {
        return world.horde.crowd.position(world.horde.crowd.row_of(handle));
    }
    long count(EventType type) const { return std::ranges::count(events, type, &Event::type); }
};

} // namespace throng
