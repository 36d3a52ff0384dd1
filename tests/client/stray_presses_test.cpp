#include "tests/client/hands.hpp"

using namespace throng;
using namespace throng::client;

namespace {

/// Taps five times a second until the view has been open for a second and a half.
void tap_into(Hands& hands, std::string_view view, const std::function<void()>& tap) {
    Seconds next = 0;
    REQUIRE(hands.until([&] {
        if (steady_now() > next) {
            next = steady_now() + 0.2;
            tap();
        }
        return hands.ui().view() == view && hands.ui().view_age() > 1.5f;
    }));
}

} // namespace

TEST_CASE("Tapping dash as a wave ends buys nothing until the player has let go") {
    Hands hands({.venue = Venue{}}, "format = 1\n[rules]\ncombat_seconds_first = 2\n[enemy.walker]\nxp = 0");
    hands.reach("combat");
    const Build before = hands.kit().build;
    tap_into(hands, "shop", [&] { hands.tap(SDL_SCANCODE_SPACE); });
    CHECK(hands.kit().build == before);
    hands.wait(1.1);
    hands.tap(SDL_SCANCODE_SPACE);
    CHECK(hands.until([&] { return hands.kit().build != before; }, 5));
}

TEST_CASE("Steering by taps takes no card, and a double click takes one") {
    Hands hands({.venue = Venue{}}, "format = 1\n[enemy.walker]\nxp = 200");
    constexpr Vec2 first_card{130, 184};
    const auto click = [&] {
        for (const bool down : {true, false}) hands.mouse_button(first_card, down);
    };
    hands.reach("combat");
    tap_into(hands, "level-up", click);
    const Build before = hands.kit().build;
    CHECK(before.upgrades.empty());
    CHECK(before.weapons.at(0).level == 1);
    hands.wait(0.6);
    const int picks = hands.kit().hand.picks;
    REQUIRE(picks > 1);
    click();
    REQUIRE(hands.until([&] { return hands.kit().hand.picks < picks; }, 5));
    click();
    hands.wait(0.3);
    CHECK(hands.kit().hand.picks == picks - 1);
}

TEST_CASE("Tapping goes on across a stalled frame, and ends with a real pause") {
    const Bindings bindings = default_bindings();
    Input input(bindings);
    const auto tapping_at = [&](Seconds now, bool clicks) {
        input.begin_frame();
        if (clicks) input.handle({.button = {.type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT}});
        input.end_events(now);
        return input.tapping_seconds();
    };
    CHECK(tapping_at(10, true) == 0);
    CHECK(tapping_at(10.25, true) == 0.25);
    CHECK(tapping_at(12, true) == 2);
    for (int frame = 1; frame < 36; ++frame) tapping_at(12 + frame / 60.0, false);
    CHECK(tapping_at(12.6, true) == 0);
}

TEST_CASE("Tapping dash through a defeat does not start the next run") {
    Hands hands({.venue = Venue{}},
                "format = 1\n[enemy.walker]\nhp = 1000\ndamage = 1000\n[rules]\ncombat_seconds_first = 60");
    hands.reach("combat");
    tap_into(hands, "results", [&] { hands.tap(SDL_SCANCODE_SPACE); });
    CHECK(hands.visit().session().results());
}
