#include "client/connection/chat.hpp"
#include "client/connection/wording.hpp"
#include "shared/net/protocol.hpp"
#include "tests/client/party.hpp"

using namespace throng;
using namespace throng::client;

TEST_CASE("A gamepad alone finds a server, opens a private room, adds a bot, chats and kicks") {
    Party party;
    Hands& hands = party.hands;
    hands.plug_in_pad();
    party.browse_rooms();
    hands.choose("private");
    hands.reach("lobby");
    const Lobby& lobby = hands.visit().session().lobby();
    CHECK(lobby.is_private);
    party.bring_other(lobby.code);

    hands.choose("phrase 5", Hands::Left);
    CHECK(party.other_hears("Good game"));
    hands.select("seat 2");
    CHECK(party.until([&] { return party.other->lobby().seats[2].bot; }));
    hands.choose("seat 1", Hands::Left);
    hands.choose("yes", Hands::Left);
    CHECK(party.until([&] { return hands.visit().session().chat().is_muted(lobby.seats[1].profile); }));
    hands.press(Hands::Confirm);
    hands.choose("other", Hands::Left);
    CHECK(party.until([&] { return party.other->failure().english() == explain(DisconnectReason::Kicked); }));
}

TEST_CASE("The keyboard alone pastes an invitation, gives the password, and chats during the run") {
    Party party("sesame");
    Hands& hands = party.hands;
    party.bring_other({}, "sesame");
    const std::string invitation = party.other->invitation().text();
    SDL_SetClipboardText(("Come:\n" + invitation + " !").c_str());
    hands.choose("join");
    hands.reach("join");
    hands.choose("paste");
    hands.choose("go");
    hands.reach("password");
    party.type("sesame");
    hands.reach("lobby");
    party.other->choose(0, true);

    SDL_SetClipboardText("");
    hands.choose("invite", Hands::Up);
    const std::unique_ptr<char, decltype(&SDL_free)> copied(SDL_GetClipboardText(), SDL_free);
    CHECK(copied.get() == invitation);
    hands.tap(SDL_SCANCODE_Y);
    party.type("100% ##ahoj");
    CHECK(party.other_hears("100% ##ahoj"));
    hands.choose("ready", Hands::Right);
    REQUIRE(party.until([&] { return hands.ui().view() == "combat" && hands.ui().view_age() > 0.2f; }));

    hands.press(Hands::Confirm);
    party.type("go left");
    CHECK(party.other_hears("go left"));
    hands.press(Hands::Confirm);
    hands.wait(0.1);
    hands.press(Hands::Back);
    CHECK_FALSE(hands.ui().is_typing_line());
    CHECK(hands.ui().view() == "combat");
}
