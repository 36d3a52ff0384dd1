#include "client/screens/progress/catalogue.hpp"
#include "shared/content/load.hpp"
#include "tests/client/fixtures.hpp"
#include "tests/client/hands.hpp"

using namespace throng;
using namespace throng::client;

namespace {

/// The hands host a run, in which a second person stands by.
struct Duo : Hands {
    explicit Duo(std::string_view mod, Mode mode = Mode::Waves)
        : Hands({.setup = RunSetup{.mode = mode, .seed = 1}, .width = 1280, .height = 720}, mod) {
        game->context().visiting = Venue{Venue::Kind::Host, {"", 0}};
        reach("lobby");
        guest.emplace(SessionOptions{{"127.0.0.1", visit().venue.address.port}, "Guest"},
                      Identity::generate(), steady_now());
        after_frame = [this] { guest->update(steady_now(), {}); };
        REQUIRE(until([&] { return guest->state() == SessionState::Lobby; }));
        guest->choose(0, true);
        select("ready");
        reach("combat");
    }

    std::optional<Session> guest;
};

} // namespace

TEST_CASE("The collection finds things by name and by effect, however the words are typed") {
    const auto found = [](Shelf shelf, std::string_view query) {
        const Profile newcomer(Identity::generate());
        std::set<std::string> names;
        for (const Exhibit& entry : list_shelf(test_looks(), *built_in_content(), newcomer, shelf))
            if (has_words(entry.words, query)) names.insert(entry.name);
        return names;
    };
    CHECK(found(Shelf::Items, "  PHOENIX ").contains("Phoenix Feather"));
    CHECK(found(Shelf::Items, "ｆｅａｔｈｅｒ phoenix") == std::set<std::string>{"Phoenix Feather"});
    CHECK(found(Shelf::Weapons, "oils").contains("Tar Shells"));
    CHECK_FALSE(found(Shelf::Weapons, "oils").contains("Bolt"));
    CHECK(found(Shelf::Rules, "burn oil").contains("Firestorm"));
    CHECK(found(Shelf::Enemies, "no such thing").empty());
}

TEST_CASE("The collection is filtered by a tag") {
    Hands hands({.width = 1280, .height = 720});
    hands.select("collection");
    hands.reach("collection");
    CHECK(hands.shows("Static Bolt"));
    hands.go_to("filter");
    for (int step = 0; step < 3; ++step) hands.press(Hands::Right);
    CHECK(hands.shows("Flamer"));
    CHECK_FALSE(hands.shows("Static Bolt"));
}

TEST_CASE("In a fight a player passes a card, rings the bell and gives gold from a menu beside it") {
    Duo duo("[enemy.walker]\nxp = 30\n[rules]\ncombat_seconds_last = 100\nbell_crowd = "
            "1\n[character.sentinel]\nstats = { max_hp = 4000 }",
            Mode::Horde);
    REQUIRE(duo.until([&] { return !duo.kit().hand.cards.empty(); }, 40));
    duo.wait(0.8);
    const Offer card = duo.kit().hand.cards.front();
    duo.tap(SDL_SCANCODE_H);
    duo.frame();
    CHECK(duo.shows("To Guest"));
    duo.tap(SDL_SCANCODE_1);
    REQUIRE(duo.until([&] {
        return !duo.guest->kit(1).hand.gifts.empty() || duo.guest->kit(1).hand.draft == Draft::Gift;
    }));
    const Hand& theirs = duo.guest->kit(1).hand;
    CHECK((theirs.gifts.empty() ? theirs.cards : theirs.gifts).front().same_goods(card));

    duo.tap(SDL_SCANCODE_V);
    duo.wait(0.4);
    CHECK(duo.guest->scene().run.bell_seconds == 0);
    duo.tap(SDL_SCANCODE_V);
    CHECK(duo.until([&] { return duo.guest->scene().run.bell_seconds > 0; }));

    duo.press(Hands::Pause);
    duo.reach("pause");
    CHECK(duo.shows(fmt::format("/ {}", duo.scene().me().max_hp)));
    duo.select("give gold");
    duo.frame();
    CHECK(duo.ui().focus() == "gift amount");
    duo.select("gift 0");
    CHECK(duo.until([&] { return duo.guest->scene().me().gold > duo.guest->scene().players[0].gold; }));
}

TEST_CASE("A card names what it would replace, and a key chooses another") {
    Hands hands(
        {.venue = Venue{}, .setup = RunSetup{.mode = Mode::Horde, .seed = 1}, .width = 1280, .height = 720},
        "[enemy.walker]\nxp = 3000\n[rules]\nhorde_xp_first = 5000\nhorde_upgrade_slots = "
        "2\nreplacement_weight = 1");
    hands.reach("level-up");
    const Content& content = hands.visit().content();
    const auto replacing = [&] {
        const Kit kit = hands.kit();
        return std::ranges::find_if(kit.hand.cards,
                                    [&](const Offer& card) {
                                        return card.kind == OfferKind::Upgrade &&
                                               needs_room(content, kit.build, card);
                                    }) -
               kit.hand.cards.begin();
    };
    const auto pick = [&](std::ptrdiff_t place) {
        const std::uint16_t serial = hands.kit().hand.serial;
        hands.wait(0.3);
        hands.tap(static_cast<SDL_Scancode>(SDL_SCANCODE_1 + place));
        REQUIRE(hands.until([&] { return hands.kit().hand.serial != serial; }));
        hands.reach("level-up");
    };
    for (int picks = 0; picks < 30 && replacing() == std::ssize(hands.kit().hand.cards); ++picks) pick(0);
    REQUIRE(replacing() < 3);
    const std::vector<Holding> held = hands.kit().build.upgrades;
    const auto named = [&] {
        return hands.shows("Replaces " + content.upgrades[held[0].def].name) ? held[0].def : held[1].def;
    };
    hands.wait(0.3);
    const DefIndex first = named();
    hands.tap(SDL_SCANCODE_4);
    hands.frame();
    const DefIndex second = named();
    CHECK(second != first);
    pick(replacing());
    CHECK(level_of(hands.kit().build.upgrades, first) > 0);
    CHECK(level_of(hands.kit().build.upgrades, second) == 0);
}
