#include "client/visit/shared_view.hpp"
#include "shared/storage/profile.hpp"
#include "shared/view/framing.hpp"
#include "tests/client/party.hpp"

using namespace throng;
using namespace throng::client;

namespace {

/// One wave with a level-up in it, whose enemies hurt nobody.
constexpr std::string_view harmless_wave = R"(
    format = 1
    [rules]
    combat_seconds_first = 9
    start_gold = 200
    marked_chance = 0
    [enemy.walker]
    name = "Walker"
    hp = 1
    speed = 400
    damage = 0.01
    xp = 4
    weight = 1000)";

void tap_together(Hands& hands,
                  std::initializer_list<std::pair<VirtualPad*, SDL_GameControllerButton>> presses) {
    for (const bool down : {true, false}) {
        for (const auto& [pad, button] : presses) pad->hold(button, down);
        hands.frame();
    }
}

Companion& companion_of(Hands& hands, int index) {
    return *std::next(hands.visit().couch().companions.begin(), index);
}

void sit_down(Hands& hands, std::optional<VirtualPad>& pad) {
    const std::list<Companion>& companions = hands.visit().couch().companions;
    const std::size_t before = companions.size();
    pad.emplace();
    hands.wait(0.1);
    tap_together(hands, {{&*pad, SDL_CONTROLLER_BUTTON_A}});
    REQUIRE(companions.size() == before + 1);
    REQUIRE(hands.until([&] { return companions.back().is_in(); }));
    hands.wait(0.2);
}

} // namespace

TEST_CASE("Two pads and the keyboard play with someone online, pick at once, and each get their own points") {
    Party party({}, harmless_wave);
    Hands& hands = party.hands;
    party.browse_rooms();
    hands.choose("private");
    hands.reach("lobby");
    std::optional<VirtualPad> second, third;
    sit_down(hands, second);
    sit_down(hands, third);
    party.bring_other(hands.visit().session().lobby().code);
    const std::array sessions{&hands.visit().session(), companion_of(hands, 0).session.get(),
                              companion_of(hands, 1).session.get(), &*party.other};
    const auto all = [&](const std::function<bool(Session&)>& holds, double seconds = 20) {
        return hands.until(
            [&] {
                const auto lock = hands.visit().lock();
                return std::ranges::all_of(sessions, [&](Session* session) { return holds(*session); });
            },
            seconds);
    };
    const auto kit_of = [](Session& session) -> const Kit& { return session.kit(session.seat()); };

    party.other->choose(0, true);
    tap_together(hands, {{&*second, SDL_CONTROLLER_BUTTON_START}, {&*third, SDL_CONTROLLER_BUTTON_A}});
    hands.select("ready");
    hands.reach("combat");

    // Each device moves its own player.
    const auto starts = hands.scene().players;
    const auto walk_of = [&](Seat seat) {
        return hands.scene().players[seat].motion.position - starts[seat].motion.position;
    };
    second->tilt(SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MIN);
    third->tilt(SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MAX);
    hands.run_right(true);
    CHECK(hands.until([&] { return walk_of(0).x > 60 && walk_of(1).x < -60 && walk_of(2).y > 60; }));
    second->tilt(SDL_CONTROLLER_AXIS_LEFTX, 0);
    third->tilt(SDL_CONTROLLER_AXIS_LEFTY, 0);
    hands.run_right(false);

    REQUIRE(all([&](Session& session) { return !kit_of(session).hand.cards.empty(); }));
    hands.wait(0.7);
    CHECK(hands.scene().run.phase == Phase::Combat);
    std::array<Kit, max_players> before;
    for (Session* session : sessions) before[session->seat()] = kit_of(*session);
    // One frame has a press on every device, and each takes a card from another place.
    party.other->send({Action::PickCard, 0, kit_of(*party.other).hand.serial});
    Hands::key(SDL_SCANCODE_1, true);
    Hands::key(SDL_SCANCODE_1, false);
    tap_together(hands,
                 {{&*second, SDL_CONTROLLER_BUTTON_DPAD_UP}, {&*third, SDL_CONTROLLER_BUTTON_DPAD_RIGHT}});
    CHECK(all([&](Session& session) {
        const Kit& kit = before[session.seat()];
        const Offer& card = kit.hand.cards.at(session.seat() % 3);
        return level_of(kit_of(session).build, card) > level_of(kit.build, card);
    }));

    // The rest are taken without the d-pads, which would move a focus in a shop that is open already.
    REQUIRE(all([&](Session& session) {
        if (const Hand& hand = kit_of(session).hand; !hand.cards.empty())
            session.send({Action::PickCard, 0, hand.serial});
        return session.scene().run.phase == Phase::Shop && kit_of(session).hand.cards.empty();
    }));

    // Each has a focus of their own in the shop.
    hands.reach("shop");
    hands.wait(0.6);
    tap_together(hands,
                 {{&*second, SDL_CONTROLLER_BUTTON_DPAD_DOWN}, {&*third, SDL_CONTROLLER_BUTTON_DPAD_DOWN}});
    tap_together(hands, {{&*third, SDL_CONTROLLER_BUTTON_DPAD_DOWN}});
    for (Session* session : sessions) before[session->seat()] = kit_of(*session);
    hands.press(Hands::Confirm);
    tap_together(hands, {{&*second, SDL_CONTROLLER_BUTTON_A}, {&*third, SDL_CONTROLLER_BUTTON_A}});
    CHECK(all([&](Session& session) {
        const Kit& kit = before[session.seat()];
        const Offer& ware = kit.shop.offers.at(session.seat());
        return level_of(kit_of(session).build, ware) - level_of(kit.build, ware) ==
               (session.seat() < 3 ? 1 : 0);
    }));

    for (const Seat seat : {2, 3}) sessions[seat]->send({Action::VoteRetire, 1});
    hands.press(Hands::Pause);
    hands.reach("pause");
    hands.select("retire");
    hands.reach("results");
    REQUIRE(all([](Session& session) { return session.lifetime_points() == 1; }));

    hands.game->finish();
    CHECK(Profile(hands.data.path()).career().points == 1);
    const std::vector<LocalProfile> others =
        local_profiles(hands.data.path(), hands.game->context().profile->identity().public_key());
    REQUIRE(others.size() == 2);
    for (const LocalProfile& other : others) {
        const Profile stored(hands.data.path(), other.identity, other.name, Threading::Polled);
        CHECK(stored.career().points == 1);
        CHECK(stored.history().size() == 1);
    }
}

TEST_CASE(
    "A pad joins a run with one press, is held in the picture, and gets its seat back from the autopilot") {
    Hands hands({.setup = RunSetup{.mode = Mode::Horde, .seed = 1}},
                "format = 1\n[enemy.walker]\nxp = 0\ndamage = 0.01");
    hands.start_solo();
    std::optional<VirtualPad> pad;
    sit_down(hands, pad);
    const auto player = [&](Seat seat) { return hands.scene().players[seat]; };
    REQUIRE(hands.until([&] { return player(1).present && player(1).voter && hands.scene().is_own(1); }));

    hands.run_right(true);
    pad->tilt(SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MIN);
    const Vec2 half = hands.visit().view_half();
    REQUIRE(hands.until([&] { return strain_on(hands.scene(), 1, half).x < -0.5f; }));
    hands.wait(1.5);
    const float apart = player(0).motion.position.x - player(1).motion.position.x;
    CHECK(aim_at(hands.scene(), 0b11, half).zoom == Approx(widest_zoom).margin(0.05));
    CHECK(apart < 2 * half.x);
    CHECK(seats_in_view(hands.scene(), half) == 0b11);
    hands.run_right(false);

    pad.reset();
    REQUIRE(hands.until([&] { return !player(1).voter; }));
    CHECK(hands.shows("Connect a pad to play"));
    const Vec2 left_at = player(1).motion.position;
    CHECK(hands.until([&] { return length(player(1).motion.position - left_at) > 100; }));

    pad.emplace();
    REQUIRE(hands.until([&] { return player(1).voter; }));
    CHECK(hands.visit().couch().companions.size() == 1);
    pad->tilt(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
    CHECK(hands.until([&] { return player(1).motion.dash_cooldown > 0; }));
    CHECK(player(0).motion.dash_cooldown == 0);
}

TEST_CASE("Pads that knock in the same frame all get seats, as does one that follows at once") {
    Hands hands;
    hands.press(Hands::Down);
    hands.choose("solo");
    hands.reach("set-up");
    std::array<VirtualPad, 3> pads;
    hands.wait(0.2);
    tap_together(hands, {{&pads[0], SDL_CONTROLLER_BUTTON_A}, {&pads[1], SDL_CONTROLLER_BUTTON_A}});
    Couch& couch = hands.visit().couch();
    REQUIRE(couch.companions.size() == 2);
    REQUIRE(hands.until([&] { return hands.visit().session().lobby().seats[2].connected; }));

    // The first player can hear of a seat before its owner does.
    couch.companions.back().has_arrived = false;
    CHECK(couch.has_room(hands.visit().session().lobby()));
    tap_together(hands, {{&pads[2], SDL_CONTROLLER_BUTTON_A}});
    CHECK(couch.companions.size() == 3);
    CHECK_FALSE(couch.has_room(hands.visit().session().lobby()));
}
