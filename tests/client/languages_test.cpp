#include "client/connection/chat.hpp"
#include "client/ui/cards.hpp"
#include "server/core/listen_server.hpp"

#include "shared/progress/entitlements.hpp"
#include "tests/client/proofreader.hpp"
#include "tests/support/mods.hpp"

using namespace throng;
using namespace throng::client;

namespace {

/// THRONG_LANGUAGES names others to proofread, such as "ru ja".
std::vector<std::string> proofread_languages() {
    const char* named = SDL_getenv("THRONG_LANGUAGES");
    std::istringstream codes(named ? named : "qps de zh_CN");
    return {std::istream_iterator<std::string>(codes), {}};
}

void read_tabs(Proofreader& reader, int count, std::string_view focused) {
    for (int tab = 0; tab < count; ++tab) {
        const auto widgets = reader.ui().widgets();
        const auto first =
            std::ranges::find_if(widgets, [](const auto& any) { return any.name.starts_with("tab "); });
        reader.use(std::string(first[tab].name));
        reader.frame();
        reader.focus_on_each(focused);
    }
}

void pick_until(Proofreader& reader, std::string_view view) {
    while (reader.ui().view() != view) {
        REQUIRE(reader.until([&] { return reader.ui().view() != "combat" && reader.ui().view_age() > 0.5f; },
                             90));
        if (reader.ui().view() != "level-up" && reader.ui().view() != "shop") continue;
        if (reader.ui().view() == view) break;
        reader.focus_on_each("card");
        reader.use(reader.ui().view() == "shop" ? "ready" : "card 0");
        reader.wait(0.4);
    }
    reader.reach(view);
}

void send_command(Hands& hands, const Command& command) {
    const auto lock = hands.visit().lock();
    hands.visit().session().send(command);
}

} // namespace

TEST_CASE("The proofreader finds English, a text that is cut, a missing letter and a text over another") {
    Proofreader reader("en", {}, "");
    reader.reach("title");
    CHECK(reader.faults.contains("title: English: Play solo"));
    Canvas& canvas = reader.canvas();
    for (const double now : {0, 1}) {
        canvas.begin({1280, 720}, 1, now);
        canvas.text({0, 0, 60, 30}, "1234567890 🙂", Font::Body);
        canvas.text({0, 4, 60, 30}, "7", Font::Body);
        canvas.end();
        reader.proofread();
    }
    for (const char* fault : {"cut: 123", "a letter is missing", "7 lies over 123"})
        CHECK(reader.all_faults().find(fault) != std::string::npos);
}

TEST_CASE("Every menu is whole and translated", "[.proofreading]") {
    const std::string language = GENERATE(from_range(proofread_languages()));
    INFO(language);
    Proofreader reader(language, {}, "");
    reader.reach("title");
    for (const auto& [widget, view, tabs, focused] :
         std::vector<std::tuple<std::string, std::string, int, std::string>>{
             {"collection", "collection", 7, "challenge "},
             {"records", "records", 3, "run"},
             {"daily", "contests", 4, "source"}}) {
        reader.open(widget, view);
        read_tabs(reader, tabs, focused);
        reader.back_to("title");
    }
    for (const char* view : {"upgrades", "replays", "host"}) {
        reader.open(view, view);
        reader.back_to("title");
    }
    reader.open("mods", "mods");
    reader.use("examples");
    reader.use("mod night_owl");
    reader.use("mod the_fen");
    reader.focus_on_each();
    reader.back_to("title");

    reader.open("settings", "settings");
    for (const char* tab : {"Video", "Audio", "Accessibility", "Profile", "Controls"}) {
        reader.use(std::string("tab ") + tab);
        reader.frame();
        reader.focus_on_each(tab == std::string_view("Controls") ? "bind up" : "");
    }
    reader.use("bind dash 0");
    reader.tap(SDL_SCANCODE_SPACE);
    reader.back_to("title");

    reader.open("join", "join");
    Hands::send_text(SDL_TEXTINPUT, "127.0.0.1:0");
    reader.wait(0.2);
    reader.press(Hands::Confirm);
    CHECK(reader.shows("65535"));
    reader.plug_in_pad();
    reader.press(Hands::Down);
    reader.use("name");
    REQUIRE(reader.ui().shows_keyboard());
    for (int page = 0; page < 4; ++page) reader.squeeze(SDL_CONTROLLER_AXIS_TRIGGERRIGHT);
    reader.press(Hands::Back);
    reader.back_to("title");

    reader.context().open(changed_key_screen({}, {}));
    reader.reach("changed key");
    reader.check_all_was_well();
}

TEST_CASE("Every screen of a solo run is whole and translated", "[.proofreading]") {
    const std::string language = GENERATE(from_range(proofread_languages()));
    INFO(language);
    constexpr std::string_view quick_victory = R"(
        [rules]
        xp_per_level = 400
        [boss.shepherd]
        hp = 1
        hp_per_wave = 0
        [[character.sentinel.ability]]
        carrier = "strike"
        target = "toughest"
        cooldown = 0.1
        range = 2000
        damage = 9000)";
    Proofreader reader(language, {.setup = RunSetup{.seed = 1}}, quick_victory);
    reader.open("solo", "set-up");
    reader.focus_on_each();
    for (const auto& [stepper, steps] : {std::pair{"danger", 1}, {"map", 1}, {"mode", 6}}) {
        reader.focus(stepper);
        for (int step = 0; step < steps; ++step) {
            reader.press(Hands::Right);
            reader.wait(0.15);
        }
    }
    reader.use("seed");
    reader.wait(0.2);
    Hands::send_text(SDL_TEXTINPUT, "1");
    reader.wait(0.2);
    reader.press(Hands::Confirm);
    reader.wait(0.2);
    reader.open("ready", "combat");
    pick_until(reader, "shop");
    reader.focus_on_each();
    reader.press(Hands::Pause);
    reader.reach("pause");
    reader.focus_on_each();
    reader.use("retire");
    reader.use("no");
    reader.open("resume", "shop");
    reader.open("ready", "combat");
    send_command(reader, {Action::CheatGodMode, 1});
    send_command(reader, {Action::CheatSkipWaves, 18});
    pick_until(reader, "triumph");
    reader.wait(0.6);
    reader.open("finish", "results");
    reader.focus_on_each();
    reader.open("replay", "replay");
    reader.tap(SDL_SCANCODE_E);
    reader.press(Hands::Back);
    reader.back_to("results");
    reader.open("leave", "title");
    reader.open("replays", "replays");
    reader.use("delete 0");
    reader.use("no");
    reader.back_to("title");
    reader.open("records", "records");
    read_tabs(reader, 3, "run");

    reader.check_all_was_well();
}

TEST_CASE("The other modes, a couch and a defeat are whole and translated", "[.proofreading]") {
    const std::string language = GENERATE(from_range(proofread_languages()));
    INFO(language);
    SECTION("Bastion") {
        Proofreader reader(language, {.venue = Venue{}, .setup = RunSetup{.mode = Mode::Bastion, .seed = 1}});
        reader.reach("combat");
        for (int tool = 0; tool < 14; ++tool) reader.tap(SDL_SCANCODE_TAB);
        reader.check_all_was_well();
    }
    SECTION("Horde") {
        Proofreader reader(language, {.venue = Venue{}, .setup = RunSetup{.mode = Mode::Horde, .seed = 1}},
                           "format = 1\n[enemy.walker]\nxp = 0\nhp = 9999\ndamage = 500");
        reader.reach("finale");
        reader.reach("results");
        reader.check_all_was_well();
    }
    SECTION("a couch") {
        Proofreader reader(language, {.setup = RunSetup{.seed = 1}});
        reader.press(Hands::Down);
        reader.open("solo", "set-up");
        std::array<VirtualPad, 3> pads;
        const auto tap_all = [&](SDL_GameControllerButton button) {
            for (VirtualPad& pad : pads)
                for (const bool down : {true, false}) {
                    pad.hold(button, down);
                    reader.frame();
                }
        };
        reader.wait(0.2);
        tap_all(SDL_CONTROLLER_BUTTON_A);
        const std::list<Companion>& companions = reader.visit().couch().companions;
        REQUIRE(reader.until(
            [&] { return companions.size() == 3 && std::ranges::all_of(companions, &Companion::is_in); }));
        reader.wait(0.3);
        tap_all(SDL_CONTROLLER_BUTTON_START);
        reader.open("ready", "combat");
        REQUIRE(reader.until([&] { return reader.ui().view() != "combat"; }, 60));
        for (int turn = 0; turn < 40 && reader.ui().view() != "shop"; ++turn) {
            reader.wait(0.4);
            reader.tap(SDL_SCANCODE_1);
            tap_all(SDL_CONTROLLER_BUTTON_DPAD_LEFT);
        }
        reader.reach("shop");
        reader.check_all_was_well();
    }
}

TEST_CASE("Every screen of a room is whole and translated, with its server's mods", "[.proofreading]") {
    const std::string language = GENERATE(from_range(proofread_languages()));
    INFO(language);
    const Scratch data;
    write_file_atomically(data.path() / "q/q.toml",
                          "[rules]\ncombat_seconds_first = 6\nstart_gold = 200\n[enemy.walker]\nhp = "
                          "1\nspeed = 400\ndamage = 1\nxp = 4");
    const ListenServer server({.bind = "127.0.0.1",
                               .port = 0,
                               .data_dir = data.path(),
                               .password = "1",
                               .content = {data.path() / "q", example_mod("night_owl")}});
    const Address address{"127.0.0.1", server.port()};
    Session other({.server = address, .name = "한별", .password = "1"}, Identity::generate(), steady_now());
    std::optional<Proofreader> first(std::in_place, language, Options{.lan = {address}}, "");
    Proofreader& reader = *first;
    reader.meanwhile = [&] { other.update(steady_now(), {}); };
    REQUIRE(reader.until([&] { return other.state() == SessionState::Lobby; }));

    reader.open("join", "join");
    reader.press(Hands::Down);
    reader.open("nearby " + address.text(), "password");
    Hands::send_text(SDL_TEXTINPUT, "1");
    reader.wait(0.2);
    reader.press(Hands::Confirm);
    reader.reach("rooms");
    reader.open("room " + other.lobby().code, "lobby");
    other.say("こんにちは, Việt 你好");
    other.set_bot(2, true);
    reader.focus_on_each();
    CHECK(reader.shows("こんにちは"));
    reader.open("mods", "room mods");
    CHECK(reader.shows(tr_content("Night Owl")));
    CHECK(tr_content("Night Owl") != "Night Owl");
    reader.focus_on_each();
    reader.back_to("lobby");
    reader.use("seat 0");
    reader.use("no");
    other.choose(0, true);
    reader.open("ready", "combat");
    REQUIRE(reader.until([&] { return reader.visit().session().scene().run.level > 1; }, 60));
    reader.wait(0.6);
    reader.press(Hands::Pause);
    reader.reach("pause");
    reader.use("leave");
    reader.use("no");
    reader.open("team", "team");
    reader.back_to("pause");
    reader.press(Hands::Back);
    pick_until(reader, "shop");
    reader.use("give gold");
    reader.wait(0.1);

    reader.check_all_was_well();
    first.reset();

    Venue venue{.kind = Venue::Kind::Join,
                .address = address,
                .room = other.lobby().code,
                .password = "1",
                .spectates = true};
    Proofreader watcher(language, {.venue = venue}, "");
    watcher.meanwhile = [&] { other.update(steady_now(), {}); };
    watcher.reach("watch");
    watcher.back_to("title");
    venue.room = "22222222";
    watcher.context().visiting = venue;
    watcher.reach("notice");
    watcher.check_all_was_well();
}

TEST_CASE("Every card fits its places in every language") {
    Proofreader reader("qps", {}, "");
    Canvas& canvas = reader.canvas();
    const Content& content = *built_in_content();
    const Entitlements fresh = entitlements_of(content, {}, {});
    constexpr Rect shop_card{0, 0, 290, 510}, small_card{400, 0, 364, 162};
    double now = 0;
    for (const std::string code : {"qps", "de", "es", "pt_BR", "ru", "ja", "zh_CN"}) {
        Settings settings{.language = code};
        const Options options;
        const LanguageChoice language(options, settings, reader.context().mods);
        for (const OfferKind kind :
             {OfferKind::Weapon, OfferKind::Item, OfferKind::Upgrade, OfferKind::Augment, OfferKind::Fork})
            for (std::size_t def = 0; def < table_size(content, kind); ++def) {
                const Offer offer{kind, static_cast<DefIndex>(def)};
                canvas.texts_cut_short = canvas.letters_missing = 0;
                canvas.begin({1280, 720}, 1, now += 1000);
                show_card(canvas, {.rect = shop_card}, content, {}, {&fresh}, offer, 58);
                show_small_card(canvas, small_card, content, {}, {&fresh}, offer);
                canvas.end();
                INFO(code << " " << named_of(content, offer).id);
                CHECK(canvas.texts_cut_short + canvas.letters_missing == 0);
            }
    }
}

TEST_CASE("The language changes at once, is kept, and begins as the system's") {
    Hands hands;
    hands.select("settings");
    hands.reach("settings");
    hands.go_to("language");
    hands.press(Hands::Right);
    CHECK(hands.shows("Einstellungen"));
    CHECK(hands.shows("Sprache (Language)"));
    hands.game->save();
    CHECK(SettingsFile(hands.data.path() / "settings.toml").values.language == "de");

#ifndef _WIN32
    const auto [variable, code] = GENERATE(table<const char*, std::string>(
        {{"pt_PT.UTF-8", "pt_BR"}, {"ru_RU", "ru"}, {"fr_FR.UTF-8", "en"}, {"C", "en"}}));
    SDL_setenv("LANGUAGE", "", 1);
    SDL_setenv("LANG", variable, 1);
    Settings settings;
    CHECK(LanguageChoice({}, settings, hands.game->context().mods).wanted().code == code);
    SDL_setenv("LANG", "C", 1);
#endif
}

TEST_CASE("A player's own mod can add a language, and a flag must name one that there is") {
    const Scratch folder;
    const std::filesystem::path mod = write_named_mod(folder.path(), "french", "");
    std::filesystem::remove(mod / "a.toml");
    write_file_atomically(mod / "fr.po", "msgctxt \"the name of this language\"\nmsgid \"English\"\nmsgstr "
                                         "\"Français\"\n\nmsgid \"Play solo\"\nmsgstr \"Jouer seul\"\n");
    CHECK_THROWS_WITH(Hands({.language = "fr"}, ""),
                      "There is no language 'fr'; choose one of en, de, es, pt_BR, ru, ja, zh_CN, qps.");
    Hands hands({.content = {mod}, .language = " FR-ca "}, "");
    CHECK(hands.shows("Jouer seul"));
    CHECK(hands.shows("Settings"));
    hands.start_solo();
    CHECK(is_built_in(hands.visit().content()));
}

TEST_CASE("An input method's word shows as it is typed, and its Enter does not end the edit") {
    Hands hands;
    hands.select("host");
    hands.reach("host");
    hands.select("name");
    hands.wait(0.2);
    CHECK(SDL_IsTextInputActive());
    Hands::send_text(SDL_TEXTEDITING, "xiao ming");
    hands.frame();
    CHECK(hands.shows("xiao ming"));
    hands.press(Hands::Confirm);
    Hands::send_text(SDL_TEXTINPUT, "小明");
    hands.wait(0.2);
    CHECK_FALSE(hands.shows("xiao ming"));
    CHECK(hands.ui().input.typing);
    hands.press(Hands::Confirm);
    CHECK(hands.game->context().settings.name.ends_with("小明"));
    CHECK(hands.game->context().canvas.letters_missing == 0);
}

TEST_CASE("Letters are baked as they are needed, however many there are") {
    Hands hands;
    Canvas& canvas = hands.game->context().canvas;
    const int bakes = canvas.font_bakes;
    double now = 0;
    const auto missing_in = [&](const std::string& text) {
        canvas.letters_missing = 0;
        canvas.begin({640, 360}, 1, now += 1000);
        canvas.text(canvas.screen(), text, Font::Title);
        canvas.end();
        return canvas.letters_missing;
    };
    CHECK(missing_in("Ωж한字かệ") == 0);
    CHECK(missing_in("🙂") == 1);
    CHECK(canvas.font_bakes == bakes);
    for (int code = 0x4e00; code < 0x5a00; ++code) {
        const std::string letter{static_cast<char>(0xe0 | code >> 12),
                                 static_cast<char>(0x80 | (code >> 6 & 63)),
                                 static_cast<char>(0x80 | (code & 63))};
        REQUIRE(missing_in(letter) == 0);
    }
    CHECK(canvas.font_bakes > bakes);

    Atlas atlas;
    Batch batch;
    for (int frame = 0; frame < 9; ++frame) {
        atlas.width_of("Победа 胜利");
        atlas.bake_wanted_letters();
    }
    CHECK(atlas.write(batch, "Победа 胜利", {}, 10, paper).size() == 8);
}

TEST_CASE("Chinese and Japanese break between letters, but never before a closing mark") {
    Hands hands;
    const Canvas& canvas = hands.game->context().canvas;
    const float three = canvas.width_of("字字字", Font::Body);
    CHECK(canvas.wrap("一二三。四五六七", Font::Body, three) ==
          std::vector<std::string_view>{"一二", "三。四", "五六七"});
    CHECK(canvas.wrap("一二（三）", Font::Body, three) == std::vector<std::string_view>{"一二", "（三）"});
}
