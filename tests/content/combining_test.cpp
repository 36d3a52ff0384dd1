#include "shared/base/zip.hpp"
#include "shared/content/art/art.hpp"
#include "shared/content/builds.hpp"
#include "shared/content/challenges.hpp"
#include "shared/content/mods/read_mods.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mods.hpp"
#include "tests/support/scratch.hpp"

using namespace throng;

namespace fs = std::filesystem;

namespace {

int price_of_bolt(const SharedContent& content) {
    return content->weapons.at(find_def(content->weapons, "bolt")).price;
}

std::vector<std::string> mod_ids(const SharedContent& content) {
    std::vector<std::string> ids;
    for (const Manifest& mod : content->mods()) ids.push_back(mod.id);
    return ids;
}

SharedContent load_zip(std::string bytes) {
    const std::vector<Mod> mods = read_mods(open_zip("it.zip", std::move(bytes)));
    return load_mods(mods, ids_of(mods));
}

} // namespace

TEST_CASE("the examples load with no warning, together with a mod of the first release") {
    const SharedContent content = load_modded_content(std::vector<fs::path>{
        THRONG_SOURCE_DIR "/assets/mods", THRONG_SOURCE_DIR "/tests/fixtures/content-1"});
    CHECK(content->warnings.empty());
    REQUIRE(content->mods().size() == 3);
    CHECK(content->mods()[0].label() == "Night Owl 1.0");
    CHECK(content->mods()[2].label() == "content-1");
    CHECK(find_def(content->weapons, "hailstorm") != no_def);
    CHECK(content->art->looks[index_of(Family::Weapon)]
              .at("night_quills")
              .picture.bytes->starts_with("\x89PNG"));
    CHECK(content->art->themes.at("fen").layers.size() == 5);
    CHECK(with_mod(documented_mod() + documented_mod("[look.weapon"))->warnings.empty());
}

TEST_CASE("the later of two mods wins, and the conflict names both files unless one needs the other") {
    const Scratch scratch;
    const fs::path summer = write_named_mod(scratch.path(), "summer", "\n[weapon.bolt]\nprice = 7"),
                   winter = write_named_mod(scratch.path(), "winter", "[weapon.bolt]\nprice = 9"),
                   autumn = write_named_mod(scratch.path(), "autumn", "[weapon.bolt]\nprice = 8",
                                            "needs = { summer = '1.1' }");
    const SharedContent both = load_modded_content(std::vector{summer, winter});
    CHECK(price_of_bolt(both) == 9);
    CHECK(both->warnings ==
          std::vector<std::string>{"winter/a.toml:2: Conflict: summer/a.toml:3 also sets 'price' of "
                                   "[weapon.bolt]. This one loads later, and wins."});
    CHECK(price_of_bolt(load_modded_content(std::vector{winter, summer})) == 7);

    const SharedContent built_on = load_modded_content(std::vector{autumn, summer});
    CHECK(mod_ids(built_on) == std::vector<std::string>{"summer", "autumn"});
    CHECK(built_on->warnings.empty());
    CHECK_THROWS_WITH(load_modded_content(autumn),
                      "autumn/mod.toml:5: Mod autumn needs the mod 'summer', which is not loaded before it.");
    write_named_mod(scratch.path(), "autumn", "", "needs = { summer = '1.10' }");
    CHECK_THROWS_WITH(load_modded_content(std::vector{autumn, summer}),
                      Catch::Matchers::EndsWith("needs Mod summer 1.10 or later, and not Mod summer 1.2."));
    CHECK_THROWS_WITH(load_modded_content(std::vector{summer, summer}),
                      Catch::Matchers::EndsWith("are both the mod 'summer'; keep one of them."));
}

TEST_CASE("what is removed takes with it whatever needs it") {
    const SharedContent content = with_mod(documented_mod("[remove"));
    CHECK(find_def(content->weapons, "nova") == no_def);
    CHECK(find_def(content->characters, "arcanist") == no_def);
    CHECK(find_def(content->characters, "sentinel") != no_def);
    CHECK(content->challenges.empty());
    CHECK(content->warnings.empty());
    CHECK_THROWS_WITH(with_mod("[remove]\nweapon = ['novaa']"),
                      "mod.toml:2: There is no weapon 'novaa' to remove. Did you mean 'nova'?");
    CHECK_THROWS_WITH(with_mod("[remove]\nweapon = 'all'"), "The content has no [character] left.");

    const Scratch scratch;
    const SharedContent clashing = load_modded_content(
        std::vector{write_named_mod(scratch.path(), "less", "[remove]\nweapon = ['nova']"),
                    write_named_mod(scratch.path(), "more", "[weapon.nova]\nprice = 3")});
    CHECK(clashing->warnings ==
          std::vector<std::string>{
              "more/a.toml:1: Conflict: less/a.toml:2 removes [weapon.nova], so this is left out."});
}

TEST_CASE("a zip loads the same with or without a folder at its top, however its maker wrote names") {
    const std::string prefix = GENERATE("", "My Mod/", "downloads/мод-main/", "windows\\", "../../");
    const SharedContent content = load_zip(write_zip(
        {{prefix + "MOD.TOML", "\xef\xbb\xbf[mod]\r\nid = ' Pew'\r\nname = 'Pew'\r\nversion = 'v2'\r\n"},
         {prefix + "tables/art.toml", "[sound.zap]\nfile = '..\\Sounds\\Pew.wav'"},
         {prefix + "sounds/pew.WAV", wav_of(440, 0.1)},
         {prefix + "unused.wav", std::string(20 << 20, 'x')},
         {"__MACOSX/._mod.toml", "junk ="}}));
    CHECK(mod_ids(content) == std::vector<std::string>{"pew"});
    CHECK(*content->art->sounds.at("zap").recording.bytes == wav_of(440, 0.1));
}

TEST_CASE("a zip that is damaged, or unpacks to too much, is refused with its name") {
    const std::string bomb = write_zip({{"a.toml", std::string(64 << 20, '#')}});
    CHECK(bomb.size() < 100000);
    CHECK_THROWS_WITH(load_zip(bomb), "it.zip/a.toml: " + content_limits());
    std::map<std::string, std::string> many;
    while (many.size() <= ZipReader::most_entries) many[std::to_string(many.size())];
    std::string altered = write_zip({{"a.toml", "[weapon.bolt]\nprice = 7"}});
    const std::string cut = altered.substr(0, altered.size() - 30);
    altered[45] ^= 1;
    for (const std::string& bytes : {write_zip(many), cut, altered, std::string("[mod]")})
        CHECK_THROWS_WITH(load_zip(bytes), Catch::Matchers::StartsWith("Cannot read it.zip. "));
    CHECK_THROWS_WITH(load_zip(write_zip({{"readme.txt", "Hello"}})), "There is no .toml file in it.zip.");
}

TEST_CASE("a recording that is too long, a picture that is cut short and a spare copy of a file are found") {
    const Scratch scratch;
    const fs::path mod = write_named_mod(scratch.path(), "mine",
                                         "[sound.zap]\nfile = 'a.wav'\n[look.shot.bolt]\npicture = 'a.png'");
    const std::string png = read_file(example_mod("night_owl") / "feather.png", max_content_bytes);
    write_file_atomically(mod / "a.wav", wav_of(440, 11, 8000));
    write_file_atomically(mod / "a.png", png.substr(0, 900));
    CHECK_THROWS_WITH(load_modded_content(mod),
                      "mine/a.toml:2: 'a.wav' lasts over 10 seconds.\nmine/a.toml:4: 'a.png' is cut short.");
    write_file_atomically(mod / "a.toml", "[weapon.bolt]\nprice = 2");
    write_file_atomically(mod / "a_old.toml", "[weapon.bolt]\nprice = 1");
    CHECK(load_modded_content(mod)->warnings.at(0).starts_with(
        "mine/a_old.toml:2: mine/a.toml:2 also sets 'price'"));
}

TEST_CASE("a mistake in a look or a sound is reported by its line, and one that nothing uses is warned of") {
    const std::vector<std::pair<std::string, std::string>> mistakes{
        {"[look.weapon.bolt]\ndraw = 'circle 1 2'", "Cannot draw 'circle 1 2'."},
        {"[look.weapon.bolt]\ndraw = 'use nonesuch 0 0 1'", "There is no drawing 'nonesuch' to use."},
        {"[look.weapon.bolt]\ndraw = 'use weapon.bolt 0 0 1'", ""},
        {"[look.weapon.bolt]\ndraw = 'around 99999999 circle 0 0 1'", ""},
        {"[look.weapon.bolt]\nsound = 'zapp'", "Did you mean 'zap'?"},
        {"[look.weapon.bolt]\npicture = '../../etc/x.png'", "is not in this mod"},
        {"[look.weapon.bolt]\npicture = 'x.jpg'", "must be a .png file"},
        {"[sound.zap]\nfile = 'x.mp3'", "must be a .wav file"},
        {"[sound.zap]\nvoices = [{ seconds = 9, at = 9 }]", "A sound lasts at most 10 seconds."},
        {"[theme.run]\nlayer = { instrument = 'pad', notes = 'H4' }", "'h4' is not a note"}};
    for (const auto& [mod, sentence] : mistakes) {
        INFO(mod);
        CHECK_THROWS_WITH(with_mod(mod), Catch::Matchers::StartsWith("mod.toml:2: ") &&
                                             Catch::Matchers::Predicate<std::string>(
                                                 [&wanted = sentence](const std::string& text) {
                                                     return text.find(wanted) != std::string::npos;
                                                 }));
    }
    CHECK(with_mod("[look.item.spare]\nhue = 'ice'")
              ->warnings.at(0)
              .starts_with("mod.toml:1: This is never seen"));
    CHECK(with_mod("[sound.spare]\nvoices = [{}]")
              ->warnings.at(0)
              .starts_with("mod.toml:1: This is never heard"));
}

TEST_CASE("a second save is noticed, even with the first one's size and time") {
    const Scratch scratch;
    const fs::path mod = write_named_mod(scratch.path(), "mine", "[weapon.bolt]\nprice = 1");
    const fs::file_time_type saved = fs::file_time_type::clock::now();
    fs::last_write_time(mod / "a.toml", saved);
    const std::uint64_t before = stamp_of(mod);
    write_file_atomically(mod / "a.toml", "[weapon.bolt]\nprice = 2");
    fs::last_write_time(mod / "a.toml", saved);
    CHECK(stamp_of(mod) != before);
}
