#include "shared/content/builds.hpp"
#include "shared/content/challenges.hpp"
#include "shared/content/toml_text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mods.hpp"
#include "tests/support/scratch.hpp"

using namespace throng;

namespace fs = std::filesystem;

TEST_CASE("nesting is bounded however it is spelt, and text is not taken for it") {
    const std::string deep = deep_toml(900, 120), marks(100, '[');
    for (const char* before : {"", "x = \"\\\"\"\n", "x = '\\'\n", "x = \"\"\"a\"\"\"\"\n",
                               "x = \'\'\'a\'\'\'\'\'\r", "# \"\n", "x = \"\"\n"}) {
        INFO(before);
        CHECK_THROWS_WITH(parse_toml(before + deep), "Keys, lists and tables are nested more than 32 deep");
        CHECK_THROWS_AS(parse_toml(before + deep_toml(3, 20)), TomlError);
        CHECK_NOTHROW(parse_toml(before + deep_toml(3, 3)));
    }
    std::string numbers = "a = [";
    for (int i = 0; i < 1000; ++i) numbers += "0.5, ";
    CHECK_NOTHROW(
        parse_toml(numbers + "] # " + marks + "\nb = '" + marks + "'\nc = \"\"\"\n\"" + marks + "\"\"\""));
}

TEST_CASE("a file with CR line ends is read like any other") {
    std::string text =
        documented_mod() + "# " + std::string(3000, '-') + "\n[item.odd]\nname = 'Odd'\nprice = 0";
    const std::string line = std::to_string(std::ranges::count(text, '\n') + 1);
    std::ranges::replace(text, '\n', '\r');
    CHECK_THROWS_WITH(with_mod(text), "mod.toml:" + line + ": 'price' must be from 1 to 10000, not 0.");
    text.back() = '7';
    CHECK(with_mod(text)->items.back().price == 7);
}

#ifndef _WIN32 // it needs symbolic links
TEST_CASE("a mod's hidden folders are left out, and its links are followed once") {
    const Scratch scratch;
    const fs::path mod = scratch.path() / ".mods/mine";
    write_file_atomically(mod / "z/a.toml", "[weapon.bolt]\nprice = 77");
    write_file_atomically(scratch.path() / "shared/b.toml", "[weapon.orbit]\nprice = 88");
    for (const char* junk : {".history/a.toml", "z/.git/x/a.toml", "__MACOSX/a.toml"})
        write_file_atomically(mod / junk, "price =");
    fs::create_directory(mod / "notes.toml");
    fs::create_directory_symlink(scratch.path() / "shared", mod / "linked");
    fs::create_directory_symlink("z", mod / "latest");
    fs::create_directory_symlink("..", mod / "z/up");
    fs::create_symlink("nowhere", mod / "broken");
    const SharedContent content = load_modded_content(mod);
    REQUIRE(content->files.size() ==
            built_in_content()->files.size() + 3); // with the manifest that is made up for it
    CHECK(content->files.back().name == "mine/z/a.toml");
    CHECK(content->weapons[find_def(content->weapons, "orbit")].price == 88);
}
#endif

TEST_CASE("what loads and does nothing is warned of") {
    CHECK(built_in_content()->warnings.empty());
    CHECK(with_mod(documented_mod())->warnings.empty());
    const std::vector<std::pair<std::string, std::string>> cases{
        {"[item.coupon]\nlook = 'crwn'",
         "There is no item look 'crwn', so it gets a plain one. Did you mean 'crown'?"},
        {"[item.coupon]\nlook = 'bolt'", "There is no item look 'bolt'"},
        {"[[item.coupon.ability]]\nlook = 'nonesuch'\ncooldown = 1", "There is no ability look 'nonesuch'"},
        {"[danger.0]\nlook = 'bolt'", "'look' does nothing in [danger]."},
        {"[[enemy.walker.ability]]\nrally = 1\ncooldown = 1\ncarrier = 'area'",
         "'rally' does nothing unless 'affects' names the horde."},
        {"[[weapon.bolt.ability]]\nsnatch = 1\ncooldown = 1", "'snatch' does nothing except for an enemy."},
        {"[[boss.x.ability]]\ncharges = 1\ncooldown = 1\n[boss.x]\nname = 'X'\nhp = 1\nspeed = 1",
         "'charges' does nothing for an enemy."},
        {"[[enemy.walker.ability]]\ntaunt = 1\ncooldown = 1", "'taunt' does nothing for an enemy."},
        {"[[weapon.bolt.ability]]\npierce = 1\ncooldown = 1\ncarrier = 'area'",
         "'pierce' does nothing with this carrier."},
        {"[[weapon.bolt.ability]]\nwhen = 'target_elite'\ncooldown = 1", "This never holds"}};
    for (const auto& [mod, warning] : cases) {
        const std::vector<std::string> warnings = with_mod(mod)->warnings;
        CAPTURE(mod, warnings);
        REQUIRE(warnings.size() == 1);
        CHECK(warnings[0].starts_with("mod.toml:2: " + warning));
    }
    const SharedContent content = with_mod("[item.coupon]\nlook = ' Crown'");
    CHECK(content->warnings.empty());
    CHECK(content->items[find_def(content->items, "coupon")].look == "crown");
}

TEST_CASE("an older mod keeps an id that the game has taken up since") {
    const SharedContent content = with_mod(R"(
[evolution.dragon]
name = "Wyrm"
weapon = "flamer"
upgrade = "might"
ability = { cooldown = 1, damage = 5 }
[item.anvil]
name = "My Anvil"
price = 3
[item.kindling]
name = "Twigs"
[item.whetstone]
name = "Grindstone"
price = 3)");
    const auto item = [&](std::string_view id) { return content->items.at(find_def(content->items, id)); };
    CHECK(content->weapons.at(find_def(content->weapons, "dragon")).recipe->item == no_def);
    CHECK(item("anvil").perk.abilities.empty());
    CHECK(item("kindling").limit == 4);
    CHECK(item("whetstone").limit == 5);
    const auto locks_anvil = [](const Content& played) {
        return std::ranges::any_of(played.challenges, [&](const ChallengeDef& challenge) {
            return std::ranges::count(challenge.unlocks,
                                      Unlock{UnlockKind::Item, find_def(played.items, "anvil")}) > 0;
        });
    };
    CHECK(locks_anvil(*built_in_content()));
    CHECK_FALSE(locks_anvil(*content));
}

TEST_CASE("a fork can be in an earlier file than its weapon, and goes when that weapon is rewritten") {
    std::vector<ContentFile> files = built_in_content()->files;
    files.push_back(
        {"forks.toml", "[fork.sleety]\nname = 'Sleety'\nweapon = 'hailstorm'\nchange = { split = 3 }"});
    files.push_back({"weapons.toml", documented_mod()});
    CHECK(load_content(files)->forks.size() == built_in_content()->forks.size() + 1);
    CHECK(with_mod(documented_mod("[fork"))->weapons[0].forks.size() == 3);
    CHECK(with_mod("[weapon.bolt]\nability = { cooldown = 1 }")->weapons[0].forks.empty());
}
