#include "client/connection/chat.hpp"
#include "client/connection/wording.hpp"
#include "server/core/listen_server.hpp"
#include "shared/net/protocol.hpp"
#include "tests/client/hands.hpp"

using namespace throng;
using namespace throng::client;

namespace {

/// A server on loopback, and another player on it who is kept connected while the hands wait.
struct Party {
    explicit Party(const std::string& password = {})
        : server({.bind = "127.0.0.1", .port = 0, .data_dir = data.path(), .password = password}),
          hands({.lan = {address}}) {}

    bool until(const std::function<bool()>& holds) {
        return hands.until([&] {
            if (other) other->update(steady_now(), {});
            const auto lock =
                hands.game->context().visit ? hands.visit().lock() : std::unique_lock<std::mutex>();
            return holds();
        });
    }

    void bring_other(const std::string& room = {}, const std::string& password = {}) {
        other.emplace(SessionOptions{address, "Other", password, room}, Identity::generate(), steady_now());
        REQUIRE(until([&] { return other->state() == SessionState::Lobby; }));
    }

    bool other_hears(std::string_view text) {
        return until([&] {
            return !other->chat().entries().empty() && other->chat().entries().back().line.text == text;
        });
    }

    void type(const char* text) {
        hands.wait(0.2);
        SDL_Event event{};
        event.type = SDL_TEXTINPUT;
        SDL_strlcpy(event.text.text, text, sizeof event.text.text);
        SDL_PushEvent(&event);
        hands.wait(0.1);
        hands.press(Hands::Confirm);
    }

    /// Steps toward a widget that is not there until the server has answered.
    void choose_when_listed(const std::string& widget) {
        REQUIRE(hands.until([&] {
            hands.press(Hands::Right);
            return hands.ui().focus() == widget;
        }));
        hands.press(Hands::Confirm);
    }

    Scratch data;
    ListenServer server;
    Address address{"127.0.0.1", server.port()};
    Hands hands;
    std::optional<Session> other;
};

} // namespace

TEST_CASE("A gamepad alone finds a server, opens a private room, adds a bot, chats and kicks") {
    Party party;
    Hands& hands = party.hands;
    hands.plug_in_pad();
    hands.choose("join");
    hands.reach("join");
    party.choose_when_listed("nearby " + party.address.text());
    hands.reach("rooms");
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
    CHECK(party.until([&] { return party.other->failure() == explain(DisconnectReason::Kicked); }));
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
