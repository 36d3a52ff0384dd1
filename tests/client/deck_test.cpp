#include "client/connection/chat.hpp"
#include "client/ui/cards.hpp"
#include "server/core/listen_server.hpp"
#include "shared/base/letters.hpp"
#include "shared/base/text.hpp"
#include "shared/progress/entitlements.hpp"
#include "shared/storage/profile.hpp"
#include "tests/client/hands.hpp"

using namespace throng;
using namespace throng::client;

namespace {

/// Valve's least, which is held here against the small letters and not only the capitals.
constexpr float least_letter_px = 9;

/// The game at 1280 x 800 with nothing saved, and a pad for its only device.
struct Deck : Hands {
    explicit Deck(Options options = {}, std::string_view mod = "format = 1")
        : Hands(sized(std::move(options)), mod, "") {
        canvas().keeps_texts = true;
        settings().low_effects = true; // for a renderer in software
        plug_in_pad();
    }
    static Options sized(Options options) {
        options.width = 1280;
        options.height = 800;
        return options;
    }

    Canvas& canvas() { return game->context().canvas; }
    Settings& settings() { return game->context().settings; }
    /// Everything on the screen is large enough, whole, and meant for a pad.
    void read(std::string_view screen, bool lists_keys = false) {
        INFO(screen);
        wait(0.5);
        canvas().texts_cut_short = 0;
        frame();
        CHECK(canvas().smallest_letter_px >= least_letter_px);
        std::string all;
        for (const auto& [text, place, layer] : canvas().texts()) {
            all += text + " | ";
            INFO(text);
            if (place.x < 0 || place.right() > canvas().screen().w) FAIL_CHECK("It is off the screen.");
        }
        INFO(all);
        CHECK(canvas().texts_cut_short == 0);
        if (lists_keys) return;
        for (const std::string_view word :
             {"Esc", "Enter |", "| Arrows", "WASD", "F11", " click", "Click", "mouse"})
            CHECK(all.find(word) == std::string::npos);
    }
    void visit_and_read(std::string_view view) {
        reach(view);
        read(view);
    }

    /// The key that has this letter on it now.
    std::optional<std::string> key_showing(std::string_view letter) {
        for (const Canvas::Named& key : ui().widgets())
            for (const auto& [text, place, layer] : canvas().texts())
                if (text == letter && key.name.size() == std::string_view("key a").size() &&
                    key.rect.inset(-space::hair).contains(place.centre()) &&
                    std::abs(place.h - key.rect.h) < 9)
                    return key.name;
        return {};
    }

    /// Looks for each letter as a player would: with Shift, and then on the other pages.
    void type(std::string_view text) {
        REQUIRE(ui().shows_keyboard());
        wait(0.3);
        for (std::size_t at = 0; at < text.size(); at = letter_after(text, at)) {
            const std::string_view letter = text.substr(at, letter_after(text, at) - at);
            if (letter == " ") {
                tap(SDL_CONTROLLER_BUTTON_Y);
                continue;
            }
            if (letter >= "A" && letter <= "Z") squeeze(SDL_CONTROLLER_AXIS_TRIGGERLEFT);
            for (int page = 0; page < 3 && !key_showing(letter); ++page)
                squeeze(SDL_CONTROLLER_AXIS_TRIGGERRIGHT);
            INFO(letter);
            REQUIRE(key_showing(letter));
            select(*key_showing(letter));
        }
    }
    void finish_typing() {
        tap(SDL_CONTROLLER_BUTTON_START);
        frame();
        REQUIRE_FALSE(ui().shows_keyboard());
    }
    void erase_all(const std::string& text) {
        hold(SDL_CONTROLLER_BUTTON_X, true);
        CHECK(until([&] { return text.empty(); }));
        hold(SDL_CONTROLLER_BUTTON_X, false);
        frame();
    }
};

/// Sets Steam's variable while it lasts.
struct OnDeck {
    OnDeck() { SDL_setenv("SteamDeck", "1", 1); }
    ~OnDeck() { SDL_setenv("SteamDeck", "0", 1); }
    OnDeck(const OnDeck&) = delete;
    OnDeck& operator=(const OnDeck&) = delete;
};

} // namespace

TEST_CASE("At 1280 x 800 a pad alone goes from the first start into a run on a server") {
    const std::string password = "p#Ss 1";
    const Scratch server_data;
    const ListenServer server(
        {.bind = "127.0.0.1", .port = 0, .data_dir = server_data.path(), .password = password});
    const Address address{"127.0.0.1", server.port()};
    Deck deck;
    // What this player knows of the other has come from the server.
    Session host({.server = address, .name = "Host", .password = password, .wish = RoomWish::NewPrivate},
                 Identity::generate(), steady_now());
    deck.after_frame = [&] { host.update(steady_now(), {}); };
    const auto host_hears = [&](std::string_view text) {
        return deck.until([&] {
            const auto& entries = host.chat().entries();
            return !entries.empty() && entries.back().line.text == text &&
                   entries.back().line.name == "Zoé 7";
        });
    };
    REQUIRE(deck.until([&] { return host.state() == SessionState::Lobby; }));

    deck.visit_and_read("title");
    deck.select("join");
    deck.visit_and_read("join");
    deck.select("name");
    deck.erase_all(deck.settings().name);
    deck.type("Zoé 7");
    deck.read("keyboard");
    deck.finish_typing();
    deck.select("address");
    deck.type(address.text());
    deck.finish_typing();

    deck.visit_and_read("password");
    deck.select("password");
    deck.type(password);
    deck.read("secret");
    CHECK(deck.shows("••••••"));
    CHECK_FALSE(deck.shows("p#S"));
    deck.select("key show");
    CHECK(deck.shows(password));
    deck.finish_typing();

    deck.visit_and_read("rooms");
    deck.select("code");
    deck.type(lower_case(host.lobby().code));
    deck.finish_typing();
    deck.visit_and_read("lobby");
    REQUIRE(deck.until([&] { return host.lobby().seats[1].connected; }));
    CHECK(host.lobby().seats[1].name == "Zoé 7");
    CHECK(host.lobby().seats[1].profile == deck.game->context().profile->identity().public_key());

    deck.tap(SDL_CONTROLLER_BUTTON_RIGHTSTICK);
    deck.type("hi");
    deck.finish_typing();
    CHECK(host_hears("hi"));
    host.choose(0, true);
    deck.select("ready");
    deck.visit_and_read("combat");
    REQUIRE(deck.until([&] { return host.state() == SessionState::Playing; }));

    const auto place = [&] { return host.scene().players[1].motion.position; };
    const Vec2 start = place();
    deck.tap(SDL_CONTROLLER_BUTTON_RIGHTSTICK);
    deck.run_right(true);
    deck.wait(0.3);
    deck.run_right(false);
    deck.read("chat");
    deck.select("key phrase 4");
    CHECK(host_hears("Help!"));
    CHECK(distance(place(), start) < 1); // the stick was choosing a key

    deck.run_right(true);
    CHECK(deck.until([&] { return place().x > start.x + 100; }));
    deck.run_right(false);
    deck.tap(SDL_CONTROLLER_BUTTON_RIGHTSTICK);
    deck.type("ok");
    deck.finish_typing();
    CHECK(host_hears("ok"));
    CHECK(deck.ui().view() != "pause");

    deck.press(Hands::Pause);
    deck.reach("pause");
    deck.read("menu in company");
    deck.select("team");
    deck.visit_and_read("team");
    deck.press(Hands::Back);
    deck.reach("pause");
    deck.select("leave");
    deck.read("question");
    deck.select("yes");
    CHECK(deck.until([&] { return !host.lobby().seats[1].connected; }));
}

TEST_CASE("The keyboard on the screen has all of ASCII, and edits at its cursor") {
    Deck deck;
    deck.select("join");
    deck.reach("join");
    deck.select("name");
    std::set<char> missing;
    for (char letter = '!'; letter <= '~'; ++letter) missing.insert(letter);
    for (const auto trigger : {SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_CONTROLLER_AXIS_TRIGGERRIGHT,
                               SDL_CONTROLLER_AXIS_TRIGGERLEFT}) {
        deck.wait(0.3);
        std::erase_if(missing, [&](char letter) { return deck.key_showing({&letter, 1}).has_value(); });
        deck.squeeze(trigger);
    }
    CHECK(std::string(missing.begin(), missing.end()).empty());
    deck.press(Hands::Back);
    CHECK(deck.ui().view() == "join");

    deck.select("name");
    deck.type("ñ2");
    for (const auto button :
         {SDL_CONTROLLER_BUTTON_LEFTSHOULDER, SDL_CONTROLLER_BUTTON_LEFTSHOULDER, SDL_CONTROLLER_BUTTON_X,
          SDL_CONTROLLER_BUTTON_Y, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER})
        deck.tap(button);
    SDL_SetClipboardText("-and a great deal more");
    deck.select("key paste");
    deck.type("1");
    deck.finish_typing();
    CHECK(deck.settings().name == "Playe ñ-and a great2");
}

TEST_CASE("At 1280 x 800 a pad reads and leaves every menu") {
    Deck deck;
    const auto turn_tabs = [&](const std::string& view, int count) {
        deck.select(view);
        deck.reach(view);
        for (int tab = 0; tab < count; ++tab) {
            deck.read(fmt::format("{} {}", view, tab), view == "settings" && tab == 3);
            deck.tap(SDL_CONTROLLER_BUTTON_RIGHTSHOULDER);
        }
    };
    for (const auto& [view, tabs] :
         {std::pair{"collection", 7}, {"records", 3}, {"upgrades", 1}, {"host", 1}}) {
        turn_tabs(view, tabs);
        deck.press(Hands::Back);
        deck.reach("title");
    }

    turn_tabs("settings", 5);
    deck.go_to("window");
    deck.read("window mode");
    deck.select("tab Controls");
    deck.select("bind dash 2");
    deck.read("rebinding", true);
    deck.tap(SDL_CONTROLLER_BUTTON_LEFTSTICK);
    CHECK(deck.settings().bindings[index_of(Verb::Dash)].button == SDL_CONTROLLER_BUTTON_LEFTSTICK);

    deck.select("tab Profile");
    deck.select("file");
    deck.type("x");
    deck.tap(SDL_CONTROLLER_BUTTON_LEFTSHOULDER); // the cursor's, and not the tabs'
    deck.finish_typing();
    deck.read("failed import");
    CHECK(deck.shows("Cannot read x"));
    deck.press(Hands::Back);
    deck.reach("title");

    deck.game->report(msgid("Could not join"),
                      "The server did not answer. Check the address, and try again.");
    deck.visit_and_read("notice");
    deck.press(Hands::Back);
    deck.reach("title");
}

TEST_CASE("At 1280 x 800 a pad reads every screen of a run") {
    Deck deck({.setup = RunSetup{.seed = 1}});
    deck.select("solo");
    deck.visit_and_read("set-up");
    deck.select("seat 0");
    deck.read("rename");
    deck.finish_typing();
    deck.select("ready");
    deck.reach("combat");
    deck.read("first fight");
    int picks = 0;
    while (deck.ui().view() != "shop") {
        REQUIRE(deck.until([&] { return deck.ui().view() != "combat" && deck.ui().view_age() > 0.5f; }, 60));
        if (deck.ui().view() != "level-up") continue;
        if (picks++ == 0) deck.read("level-up");
        deck.press(Hands::Confirm);
        deck.wait(0.5);
    }
    CHECK(picks > 0);
    deck.visit_and_read("shop");
    deck.press(Hands::Pause);
    deck.visit_and_read("pause");
    deck.select("retire");
    deck.select("yes");
    deck.visit_and_read("results");
    deck.select("leave");
    deck.reach("title");
}

TEST_CASE("At 1280 x 800 a pad reads the cards and the shop in company") {
    Deck deck({.setup = RunSetup{.seed = 1}});
    deck.press(Hands::Down);
    deck.game->context().visiting = Venue{Venue::Kind::Host, {"", 0}};
    deck.reach("lobby");
    Session guest({{"127.0.0.1", deck.visit().venue.address.port}, "Guest"}, Identity::generate(),
                  steady_now());
    deck.after_frame = [&] { guest.update(steady_now(), {}); };
    REQUIRE(deck.until([&] { return guest.state() == SessionState::Lobby; }));
    guest.choose(0, true);
    deck.select("seat 2");
    deck.select("invite");
    deck.read("own lobby");
    deck.select("ready");
    REQUIRE(deck.until([&] { return deck.ui().view() == "combat" && !deck.kit().hand.cards.empty(); }, 60));
    deck.read("cards in company");
    while (deck.ui().view() != "shop") {
        REQUIRE(deck.until([&] { return deck.ui().view() != "combat" && deck.ui().view_age() > 0.5f; }, 60));
        if (deck.ui().view() == "level-up") deck.press(Hands::Confirm);
        deck.wait(0.5);
    }
    deck.read("shop in company");
}

TEST_CASE("At 1280 x 800 the other modes can be read") {
    const Mode mode = GENERATE(Mode::Horde, Mode::Bastion);
    Deck deck({.venue = Venue{}, .setup = RunSetup{.mode = mode, .seed = 1}},
              "format = 1\n[enemy.walker]\nxp = 0");
    deck.press(Hands::Dash);
    deck.reach("combat");
    deck.read(mode_names[index_of(mode)]);
    if (mode != Mode::Bastion) return;
    for (int tool = 1; tool < 11; ++tool) {
        for (const int lean : {SDL_JOYSTICK_AXIS_MAX, 0}) deck.tilt(SDL_CONTROLLER_AXIS_RIGHTY, lean);
        INFO("Tool " << tool);
        CHECK(deck.canvas().texts_cut_short == 0);
    }
}

TEST_CASE("No card or character is too long for its place at 1280 x 800") {
    Deck deck;
    Canvas& canvas = deck.canvas();
    const Content& content = *deck.game->context().mods.content();
    const Entitlements fresh = entitlements_of(content, {}, {});
    constexpr Rect shop_card{0, 0, 290, 572}, small_card{0, 0, 364, 226};
    for (const OfferKind kind :
         {OfferKind::Weapon, OfferKind::Item, OfferKind::Upgrade, OfferKind::Augment, OfferKind::Fork})
        for (std::size_t def = 0; def < table_size(content, kind); ++def) {
            const Offer offer{kind, static_cast<DefIndex>(def)};
            canvas.texts_cut_short = 0;
            canvas.begin({1280, 800}, 1, 0);
            for (const Prospects& prospects :
                 {Prospects{&fresh}, Prospects{&fresh, false}, Prospects{&fresh, true, false}})
                show_card(canvas, {.rect = shop_card}, content, {}, prospects, offer, 58,
                          {"Completes Firestorm"});
            show_small_card(canvas, small_card, content, {}, {&fresh}, offer);
            canvas.end();
            INFO(named_of(content, offer).id);
            CHECK(canvas.texts_cut_short == 0);
        }

    deck.press(Hands::Down);
    deck.game->context().visiting = Venue{Venue::Kind::Host, {"", 0}};
    deck.reach("lobby");
    for (const CharacterDef& character : content.characters) {
        canvas.texts_cut_short = 0;
        deck.ui().set_focus("character " + character.id);
        deck.frame();
        INFO(character.id);
        CHECK(canvas.texts_cut_short == 0);
    }
}

TEST_CASE("On a Steam Deck the first start fills the screen, and a saved setting wins") {
    const OnDeck on_deck;
    const auto [saved, fills] =
        GENERATE(table<std::string, bool>({{"", true}, {"window = \"windowed\"", false}}));
    Hands hands({}, "format = 1", saved);
    CHECK(hands.game->context().settings.window == (fills ? WindowMode::Borderless : WindowMode::Windowed));
    CHECK(((SDL_GetWindowFlags(SDL_GL_GetCurrentWindow()) & SDL_WINDOW_FULLSCREEN) != 0) == fills);
    CHECK(hands.ui().input.device() == Device::Pad);
}
