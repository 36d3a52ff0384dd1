#include "shared/content/ability.hpp"
#include "shared/content/enemies.hpp"
#include "shared/math/random.hpp"
#include "shared/text/bestiary.hpp"
#include "shared/text/describe.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mods.hpp"
#include "tests/support/scratch.hpp"

#include <set>

using namespace throng;
using Lines = std::vector<std::string>;

namespace {

Lines problems_of(const std::string& mod) {
    try {
        with_mod(mod);
        return {};
    } catch (const ContentError& error) {
        return error.problems;
    }
}

Lines describe_weapon(const Content& content, std::string_view id, int level = 1) {
    Lines lines;
    for (const DescriptionLine& line :
         describe_perk(content, content.weapons.at(find_def(content.weapons, id)).perk, level))
        lines.push_back(line.text);
    return lines;
}

} // namespace

TEST_CASE("every problem is reported, by file and line") {
    CHECK(problems_of("[weapon.bolt]\n"
                      "prise = 3\n"
                      "price = \"cheap\"\n"
                      "classes = [\"rnger\"]\n"
                      "[enemy.walker]\n"
                      "radius = 900\n"
                      "speed = nan\n"
                      "hp = true\n"
                      "[wepon.x]\n") == Lines{"mod.toml:9: Unknown key 'wepon'. Did you mean 'weapon'?",
                                              "mod.toml:3: 'price' must be a whole number.",
                                              "mod.toml:4: There is no class 'rnger'. Did you mean 'ranger'?",
                                              "mod.toml:2: Unknown key 'prise'. Did you mean 'price'?",
                                              "mod.toml:8: 'hp' must be a number.",
                                              "mod.toml:7: 'speed' must be from 0 to 400, not nan.",
                                              "mod.toml:6: 'radius' must be from 4 to 90, not 900."});
    CHECK(problems_of("\n[item.x]\nname = \"X\"") == Lines{"mod.toml:2: 'price' is missing."});
    CHECK(problems_of("format = 2") == Lines{"mod.toml:1: This version of Throng reads 'format = 1'."});
    CHECK(problems_of("\n\nname = ").at(0).starts_with("mod.toml:3: "));
}

TEST_CASE("cycles of casts and of summons are refused") {
    CHECK(problems_of("[ability.a]\ncast = \"b\"\n[ability.b]\ncast = \"a\"") ==
          Lines{"mod.toml:1: This is a cycle: a > b > a."});
    CHECK(problems_of(
              "[[enemy.mite.ability]]\ntrigger = \"expiry\"\ncarrier = \"summon\"\nsummons = \"blob\"") ==
          Lines{"mod.toml:1: This is a cycle: mite.1 > blob.1 > mite.1."});
    CHECK(problems_of("[[enemy.mite.ability]]\ntrigger = \"expiry\"\ncarrier = \"summon\"") ==
          Lines{"mod.toml:1: This is a cycle: mite.1 > mite.1."});
}

TEST_CASE("content reads the same however it was saved") {
    const SharedContent content =
        with_mod("\xef\xbb\xbf[character.Sentinel]  \r\nweapon = \" ORBIT \"\r\nname = \"Страж\"\r\n");
    CHECK(content->characters.size() == built_in_content()->characters.size());
    CHECK(content->characters[0].weapon == find_def(content->weapons, "orbit"));
    CHECK(content->characters[0].name == "Страж");
    CHECK(problems_of(std::string("\xff\xfe[\0r\0", 6)) ==
          Lines{"mod.toml:1: This is UTF-16 or not text; save it as UTF-8."});
}

TEST_CASE("content past its limits is refused") {
    std::string deep;
    for (int i = 0; i < 50000; ++i) deep += "a.";
    CHECK(problems_of(deep + "a = 1") ==
          Lines{"mod.toml:1: Keys, lists and tables are nested more than 32 deep."});
    CHECK(problems_of(std::string(max_content_bytes, '\n')) ==
          Lines{"Content is limited to 2048 files, 4 MiB of TOML, and 16 MiB in all."});
    CHECK_THROWS_AS(load_content({}), ContentError);
}

TEST_CASE("a mod folder is read whole, and a missing one is named") {
    const Scratch scratch;
    write_file_atomically(scratch.path() / "à part" / "A.TOML", "[weapon.bolt]\nprice = 77");
    write_file_atomically(scratch.path() / "._A.toml", "not toml");
    const SharedContent content = load_modded_content(scratch.path());
    CHECK(content->weapons[0].price == 77);
    CHECK(content->weapons[0].name == "Bolt");
    CHECK(content->fingerprint != built_in_content()->fingerprint);
    CHECK_THROWS_WITH(load_modded_content("/nowhere"),
                      "Cannot read content from /nowhere: No such file or directory.");
}

TEST_CASE("damaged content is refused or loads, and never anything else") {
    Random random{11};
    int refused = 0;
    for (int round = 0; round < 150; ++round) {
        std::vector<ContentFile> files = built_in_content()->files;
        std::string& text = files[random.below(files.size())].text;
        const std::size_t place = random.below(text.size());
        if (random.chance(0.5f))
            text.erase(place, random.below(200));
        else
            text[place] = text[random.below(text.size())];
        try {
            load_content(files);
        } catch (const ContentError&) {
            ++refused;
        }
    }
    CHECK(refused > 50);
}

TEST_CASE("a mod in format 1 keeps its meaning") {
    const SharedContent content = load_modded_content(THRONG_SOURCE_DIR "/tests/fixtures/content-1");
    CHECK(describe_weapon(*content, "hailstorm", 2) ==
          Lines{"Every 1.1 s: a shot at the nearest enemy, 15 damage, chills 30%, splits in 2.",
                "On kill: a pulse, freezes for 1 s."});
}

TEST_CASE("descriptions follow the data") {
    const SharedContent content = with_mod("[[weapon.bolt.ability]]\ncooldown = [2, 1.5]\ncarrier = "
                                           "\"beam\"\nlength = 300\ntarget = \"toughest\"\nburn = 7");
    CHECK(describe_weapon(*content, "bolt") ==
          Lines{"Every 2 s: a beam at the toughest enemy, burns 7 a second."});
    const ItemDef& ball = content->items.at(find_def(content->items, "rubber_ball"));
    CHECK(describe_perk(*content, ball.perk).at(0).text == "+1 Bounce");
    CHECK(describe_level_gain(*content, content->weapons[0].perk, 2).at(0).text == "Cooldown 2 > 1.5");
    CHECK(describe_recipe(*content,
                          *content->weapons.at(find_def(content->weapons, "piercing_barrage")).recipe) ==
          "Bolt level 5 + Multi Shot level 3");
}

TEST_CASE("the built-in content uses every part of the ability system") {
    std::set<Trigger> triggers;
    std::set<Targeting> targets;
    std::set<Delivery> carriers;
    std::set<Condition> conditions;
    std::set<AreaShape> shapes;
    for (const AbilityDef& ability : built_in_content()->abilities) {
        triggers.insert(ability.trigger);
        targets.insert(ability.target);
        carriers.insert(ability.delivery);
        conditions.insert(ability.when);
        shapes.insert(ability.shape);
    }
    CHECK(triggers.size() == count_of<Trigger>);
    CHECK(targets.size() == count_of<Targeting>);
    CHECK(carriers.size() == count_of<Delivery>);
    CHECK(conditions.size() == count_of<Condition>);
    CHECK(shapes.size() == count_of<AreaShape>);
}

TEST_CASE("the built-in content keeps to the design's proportions") {
    const Content& content = *built_in_content();
    const auto is_plain = [](const ItemDef& item) {
        const Perk& perk = item.perk;
        return perk.abilities.empty() && perk.conversions.empty() && perk.scalings.empty() &&
               perk.gains.empty() && perk.against == Edges{} && !perk.is_curse();
    };
    CHECK(4 * std::ranges::count_if(content.items, is_plain) <= std::ssize(content.items));
    const DefIndex team = find_def(content.tags, "team");
    CHECK(3 * std::ranges::count_if(
                  content.characters,
                  [&](const CharacterDef& def) { return std::ranges::count(def.tags, team) > 0; }) >=
          std::ssize(content.characters));
    CHECK(std::ranges::count_if(content.tags, [](const TagDef& tag) { return !tag.archetype.empty(); }) >=
          12);
    for (std::size_t index = 0; index < content.weapons.size(); ++index) {
        const WeaponDef& weapon = content.weapons[index];
        INFO(weapon.id);
        if (weapon.recipe) continue;
        CHECK(weapon.forks.size() == 2);
        CHECK(std::ranges::any_of(content.weapons, [&](const WeaponDef& other) {
            return other.recipe && other.recipe->weapon == index;
        }));
    }

    for (int wave = 1; wave <= 18; ++wave)
        CHECK(std::ranges::any_of(content.enemies, [&](const EnemyDef& kind) {
            return !kind.boss && kind.first_wave >= wave && kind.first_wave < wave + 3;
        }));
    // A class has more weapons than its largest set needs, so that a set is a choice.
    for (std::size_t index = 0; index < content.classes.size(); ++index) {
        INFO(content.classes[index].id);
        CHECK(std::ranges::count_if(content.weapons, [&](const WeaponDef& weapon) {
                  return !weapon.recipe && std::ranges::count(weapon.classes, index) > 0;
              }) > set_sizes.back());
    }
}

TEST_CASE("a chain of casts has a limit, and a map that changes its mode is another table") {
    const auto chain_of = [](int length) {
        std::string text = "[ability.link1]\ndamage = 1\n";
        for (int link = 2; link <= length; ++link)
            text += "[ability.link" + std::to_string(link) + "]\ndamage = 1\ncast = 'link" +
                    std::to_string(link - 1) + "'\n";
        return text;
    };
    CHECK_NOTHROW(with_mod(chain_of(8)));
    CHECK_THROWS_WITH(with_mod(chain_of(9)),
                      "mod.toml:24: At most 8 abilities can cast each other in a row.");
    CHECK_FALSE(has_same_tables(*built_in_content(), *with_mod("[map.mire]\nmode = 'waves'")));
}

TEST_CASE("an enemy's moves are described from its own side") {
    const SharedContent modded =
        with_mod("[[enemy.walker.ability]]\ncooldown = 2\ndamage = 1\n"
                 "scale = { per = 'enemies_near', every = 5, most = 3, damage = 2 }\n");
    const Content& content = *modded;
    const auto text_for = [&](std::string_view id) {
        std::string text;
        for (const DescriptionLine& line :
             describe_enemy(content, content.enemies.at(find_def(content.enemies, id))))
            text += line.text + "\n";
        return text;
    };
    CHECK_THAT(text_for("spawner"), ContainsSubstring("Every 3 s: brings 3 × Mite.\n"));
    CHECK_THAT(text_for("crier"), ContainsSubstring("Every 2 s: a pulse, speeds the horde up by 40%.\n"));
    CHECK_THAT(text_for("knot"), ContainsSubstring("For every 70 that it eats: becomes a Giant.\n"));
    CHECK_THAT(text_for("pylon"), ContainsSubstring("wards the boss from 50% of damage.\n"));
    CHECK_THAT(text_for("shepherd"), ContainsSubstring("Phase 1. Every 9 s: sends a Wedge.\n"));
    for (const EnemyDef& enemy : content.enemies)
        CHECK_THAT(text_for(enemy.id), !ContainsSubstring("teammate.") && !ContainsSubstring("enemy") &&
                                           !ContainsSubstring("Always"));
    CHECK_THAT(text_for("walker"), ContainsSubstring("+2 Damage per 5 enemies near it (up to ×3)\n"));
}
