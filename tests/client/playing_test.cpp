#include "client/ui/cards.hpp"
#include "server/core/listen_server.hpp"
#include "shared/progress/entitlements.hpp"
#include "tests/client/hands.hpp"

#include <cstring>
#include <thread>

using namespace throng;
using namespace throng::client;

namespace {

constexpr std::string_view no_levels =
    "format = 1\n[rules]\ncombat_seconds_first = 60\n[enemy.walker]\nxp = 0";

/// Some seeds bring too few enemies for a level-up.
const RunSetup busy_first_wave{.seed = 1};

int levels_held(const Build& build) {
    int levels = 0;
    for (const auto* holdings : {&build.weapons, &build.items, &build.upgrades})
        for (const Holding& holding : *holdings) levels += holding.level;
    return levels;
}

void play_from_title_to_results(Hands& hands) {
    hands.reach("title");
    hands.start_solo();

    hands.run_right(true);
    CHECK(hands.until([&] { return hands.scene().me().motion.position.x > 40; }));
    hands.press(Hands::Dash);
    CHECK(hands.until([&] { return hands.scene().me().motion.dash_cooldown > 0; }, 1));
    hands.run_right(false);

    int picks = 0;
    while (hands.ui().view() != "shop") {
        REQUIRE(hands.until([&] { return hands.ui().view() != "combat" && hands.ui().view_age() > 0.5f; }));
        if (hands.ui().view() != "level-up") continue;
        const int before = levels_held(hands.kit().build);
        hands.choose("card 1", Hands::Right);
        REQUIRE(hands.until([&] { return levels_held(hands.kit().build) == before + 1; }));
        ++picks;
    }
    CHECK(picks > 0);

    hands.reach("shop");
    const Offer ware = hands.kit().shop.offers.at(2);
    const int gold = hands.scene().me().gold, held = level_of(hands.kit().build, ware);
    hands.choose("ware 2", Hands::Right);
    CHECK(hands.until([&] {
        return level_of(hands.kit().build, ware) == held + 1 && hands.scene().me().gold == gold - ware.price;
    }));
    hands.press(Hands::Right);
    hands.choose("lock 3");
    CHECK(hands.until([&] { return hands.kit().shop.offers[3].locked; }));
    hands.choose("ready", Hands::Right);
    hands.reach("combat");
    CHECK(hands.scene().run.stage == 2);

    hands.press(Hands::Pause);
    hands.reach("pause");
    CHECK(hands.until([&] { return hands.scene().run.paused; }));
    hands.choose("retire");
    hands.choose("yes", Hands::Left);
    hands.reach("results");
    {
        const auto lock = hands.visit().lock();
        const RunSummary& results = hands.visit().session().results().value();
        CHECK(results.outcome == Outcome::Retired);
        CHECK(results.kills > 0);
    }
    hands.choose("leave", Hands::Right);
    hands.reach("title");
}

} // namespace

TEST_CASE("The keyboard alone goes from the title to the results") {
    Hands hands({.setup = busy_first_wave});
    play_from_title_to_results(hands);
}

TEST_CASE("A gamepad alone goes from the title to the results") {
    Hands hands({.setup = busy_first_wave});
    hands.plug_in_pad();
    play_from_title_to_results(hands);
    CHECK(hands.ui().input.device() == Device::Pad);
}

TEST_CASE("The mouse alone starts a run, steers and pauses") {
    Hands hands({}, no_levels);
    hands.reach("title");
    hands.click("solo", {156, 140});
    hands.reach("set-up");
    hands.click("character warden", {180, 60});
    hands.click("ready", {540, 296});
    hands.reach("combat");
    CHECK(hands.visit().content().characters[hands.kit().build.character].id == "warden");
    hands.mouse_button({320, 100}, true);
    CHECK(hands.until([&] { return hands.scene().me().motion.position.y < -40; }, 5));
    hands.mouse_button({320, 100}, false);
    hands.mouse_button({622, 17}, true);
    hands.reach("pause");
}

TEST_CASE("In company the d-pad takes a card while the player keeps moving") {
    Hands hands({.venue = Venue{Venue::Kind::Host, {"", 0}}});
    hands.plug_in_pad();
    hands.reach("lobby");
    Session friend_session({{"127.0.0.1", hands.visit().venue.address.port}, "Friend"}, Identity::generate(),
                           steady_now());
    hands.after_frame = [&] { friend_session.update(steady_now(), {}); };
    REQUIRE(hands.until([&] { return friend_session.state() == SessionState::Lobby; }));
    friend_session.choose(1, true);
    hands.choose("ready");
    REQUIRE(hands.until([&] { return hands.ui().view() == "combat" && !hands.kit().hand.cards.empty(); }));

    const Offer third = hands.kit().hand.cards.at(2);
    const int held = level_of(hands.kit().build, third);
    const float from = hands.scene().me().motion.position.x;
    hands.run_right(true);
    REQUIRE(hands.until([&] { return hands.scene().me().motion.position.x > from + 20; }));
    CHECK(!hands.scene().run.paused);
    const Seconds seen = steady_now() + 0.6;
    hands.until([&] { return steady_now() > seen; });
    hands.tap(SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
    CHECK(hands.until([&] { return level_of(hands.kit().build, third) == held + 1; }));
}

TEST_CASE("The keys that a quick-time event shows win it") {
    Hands hands({.venue = Venue{}}, "format = 1\n[rules]\nmarked_chance = 1\ncombat_seconds_first = "
                                    "60\n[enemy.walker]\nxp = 0\ndamage = 0");
    hands.reach("combat");
    const auto event = [&] { return hands.scene().me().quick_time; };
    REQUIRE(hands.until(
        [&] { return event().kind == QuickTimeKind::Dots && hands.scene().own_time > event().starts + 2; },
        55));
    bool won = false;
    const auto note_win = [&] {
        return won |= std::ranges::count(hands.visit().events, EventType::QuickTimeWon, &Event::type) > 0;
    };
    for (const std::uint8_t dot : event().dots) {
        hands.tap(static_cast<SDL_Scancode>(SDL_SCANCODE_J + dot));
        hands.until(note_win, 0.15);
    }
    CHECK(hands.until(note_win, 5));
}

TEST_CASE("No card or character is too long for its place at 1280 x 720") {
    Hands hands({.width = 1280, .height = 720});
    Canvas& canvas = hands.game->context().canvas;
    const Content& content = *hands.game->context().mods.content();
    const Entitlements fresh = entitlements_of(content, {}, {});
    constexpr Rect shop_card{0, 0, 290, 482}, small_card{0, 0, 364, 162};
    for (const OfferKind kind :
         {OfferKind::Weapon, OfferKind::Item, OfferKind::Upgrade, OfferKind::Augment, OfferKind::Fork})
        for (std::size_t def = 0; def < table_size(content, kind); ++def) {
            const Offer offer{kind, static_cast<DefIndex>(def)};
            canvas.texts_cut_short = 0;
            canvas.begin({1280, 720}, 1, 0);
            for (const Prospects& prospects :
                 {Prospects{&fresh}, Prospects{&fresh, false}, Prospects{&fresh, true, false}})
                show_card(canvas, {.rect = shop_card}, content, {}, prospects, offer, 58,
                          {"Completes Firestorm"});
            show_small_card(canvas, small_card, content, {}, {&fresh}, offer);
            canvas.end();
            INFO(named_of(content, offer).id);
            CHECK(canvas.texts_cut_short == 0);
        }

    hands.game->context().visiting = Venue{Venue::Kind::Host, {"", 0}};
    hands.reach("lobby");
    for (const CharacterDef& character : content.characters) {
        canvas.texts_cut_short = 0;
        hands.ui().set_focus("character " + character.id);
        hands.game->frame();
        INFO(character.id);
        CHECK(canvas.texts_cut_short == 0);
    }
}

TEST_CASE("A gamepad types a name, and a key can be rebound") {
    Hands hands;
    hands.plug_in_pad();
    hands.choose("join");
    hands.reach("join");
    hands.choose("name", Hands::Up);
    hands.choose("key 3", Hands::Right);
    hands.press(Hands::Back);
    CHECK(hands.game->context().settings.name == "Player3");
    hands.press(Hands::Back);
    hands.reach("title");
    hands.unplug_pad();

    hands.choose("settings");
    hands.reach("settings");
    hands.choose("tab Controls", Hands::Right);
    hands.select("bind reroll 1");
    Hands::key(SDL_SCANCODE_G, true);
    // A slow disk is written to less often, so this may take many seconds.
    CHECK(hands.until([&] {
        const Settings saved = SettingsFile(hands.data.path() / "settings.toml").values;
        return saved.bindings[index_of(Verb::Reroll)].keys[1] == SDL_SCANCODE_G;
    }));
}

TEST_CASE("Losing focus or a pad pauses a solo game") {
    Hands hands({.venue = Venue{}}, no_levels);
    hands.plug_in_pad();
    hands.reach("combat");
    SDL_Event event{};
    event.type = SDL_WINDOWEVENT;
    event.window.event = SDL_WINDOWEVENT_FOCUS_LOST;
    SDL_PushEvent(&event);
    CHECK(hands.until([&] { return hands.scene().run.paused && hands.ui().view() == "pause"; }, 5));
    hands.choose("resume");
    CHECK(hands.until([&] { return !hands.scene().run.paused && hands.ui().view() == "combat"; }, 5));
    hands.unplug_pad();
    CHECK(hands.until([&] { return hands.scene().run.paused && hands.ui().view() == "pause"; }, 5));
}

TEST_CASE("Snapshots keep arriving while no frame is drawn") {
    Hands hands({.venue = Venue{}});
    hands.reach("combat");
    const auto snapshots = [&] {
        const auto lock = hands.visit().lock();
        return hands.visit().session().stats().snapshots;
    };
    const std::uint64_t wanted = snapshots() + 10;
    for (int waited = 0; waited < 200 && snapshots() < wanted; ++waited)
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
    CHECK(snapshots() >= wanted);
}

TEST_CASE("A server that goes away leaves a sentence and a way back") {
    const Scratch server_data;
    std::optional<ListenServer> server(
        std::in_place, ServerConfig{.bind = "127.0.0.1", .port = 0, .data_dir = server_data.path()});
    const Address address{"127.0.0.1", server->port()};
    Hands hands({.venue = Venue{Venue::Kind::Join, address}});
    hands.reach("lobby");
    CHECK(hands.game->context().settings.recent_servers == std::vector{address.text()});
    server.reset();
    hands.reach("notice");
    CHECK(!hands.game->context().failure.empty());
    hands.press(Hands::Back);
    hands.reach("title");
}

TEST_CASE("Dense combat takes at most 20 draw calls, and sounds neither silent nor clipped") {
    const Scratch scratch;
    const std::string file = (scratch.path() / "sound.raw").string();
    SDL_setenv("SDL_AUDIODRIVER", "disk", 1);
    SDL_setenv("SDL_DISKAUDIOFILE", file.c_str(), 1);
    {
        Hands hands({.venue = Venue{},
                     .setup = RunSetup{.mode = Mode::Sandbox, .sandbox_enemies = 3000},
                     .autopilot = true});
        Settings& settings = hands.game->context().settings;
        settings.master_volume = settings.effects_volume = 1;
        settings.music_volume = 0; // so that only combat can pass for sound
        hands.reach("combat");
        hands.wait(3);
        CHECK(hands.game->world_draw_calls() > 5);
        CHECK(hands.game->world_draw_calls() <= 20);
    }
    SDL_setenv("SDL_AUDIODRIVER", "none", 1);

    const std::string bytes = read_file(file, 1 << 26);
    std::vector<float> last_second(2 * 44100);
    REQUIRE(bytes.size() > last_second.size() * sizeof(float));
    std::memcpy(last_second.data(), &*(bytes.end() - std::ssize(last_second) * 4),
                last_second.size() * sizeof(float));
    double energy = 0;
    float peak = 0;
    for (const float sample : last_second) {
        energy += sample * sample;
        peak = std::max(peak, std::abs(sample));
    }
    CHECK(std::sqrt(energy / static_cast<double>(last_second.size())) > 0.01);
    CHECK(peak < 0.95f);
}
