#include "shared/bot/bot_run.hpp"
#include "shared/content/builds.hpp"
#include "shared/content/enemies.hpp"
#include "shared/content/maps.hpp"
#include "shared/view/observe.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mods.hpp"

using namespace throng;

TEST_CASE("a total conversion, with all that can go removed, is played in every mode") {
    std::string text = "[remove]\n";
    for (const char* kind :
         {"class",   "weapon",    "evolution", "item",     "upgrade", "character", "enemy",     "boss",
          "elite",   "formation", "hazard",    "modifier", "map",     "permanent", "challenge", "fork",
          "augment", "tag",       "reaction",  "raid",     "terrain", "event"})
        text += fmt::format("{} = 'all'\n", kind);
    const SharedContent content = with_mod(text + R"(
        [weapon]
        stick = { name = "Stick", price = 5, ability = { cooldown = 0.3, carrier = "projectile", speed = 700, damage = 30 } }
        [upgrade]
        grit = { name = "Grit", stats = { damage = 0.1 } }
        [character]
        hermit = { name = "Hermit", weapon = "stick" }
        [enemy]
        crab = { name = "Crab", hp = 5, speed = 90, damage = 0.1, xp = 2 }
        [map]
        beach = { name = "Beach", width = 3000, height = 3000 }
        dunes = { name = "Dunes", width = 3000, height = 3000, mode = "horde" }
        castle = { name = "Castle", mode = "bastion" })");
    CHECK(content->weapons.size() + content->characters.size() + content->enemies.size() +
              content->items.size() ==
          3);
    const Mode mode = GENERATE(Mode::Waves, Mode::Horde, Mode::Bastion, Mode::Sandbox);
    INFO(mode_names[index_of(mode)]);
    BotRun run(content, {.mode = mode, .seed = 1, .sandbox_enemies = 50}, team_for_seed(*content, 2, 1));
    run.play_until((mode == Mode::Sandbox ? 10 : 700) * ticks_per_second);
    CHECK(run.world.run.kills > 0);
}

TEST_CASE("the example character reaches the example boss on the example map") {
    const SharedContent content = load_modded_content(example_mod(""));
    const auto last_map = static_cast<DefIndex>(maps_for(*content, Mode::Waves).size() - 1);
    BotRun run(content, {.map = last_map, .seed = 1},
               {Join{.character = find_def(content->characters, "night_owl")}});
    REQUIRE(run.world.map().id == "fen");
    run.play_until(30 * ticks_per_second);
    CHECK(run.world.run.kills > 10);
    run.world.players[0].god = true;
    run.world.mode->jump_stages(run.world, 20 - run.world.run.stage);
    Scene scene;
    for (int second = 0; second < 120 && (second == 0 || scene.run.boss == no_def); ++second) {
        run.play_until(run.world.tick + ticks_per_second);
        observe(run.world, 0, scene);
    }
    CHECK(scene.run.boss == find_def(content->enemies, "old_toad"));
}
