#pragma once

#include "client/connection/chat.hpp"
#include "server/core/listen_server.hpp"
#include "tests/client/hands.hpp"

namespace throng::client {

/// A server on loopback, and another player on it who is kept connected whatever the hands do.
struct Party {
    explicit Party(const std::string& password = {}, std::string_view mod = {})
        : server({.bind = "127.0.0.1",
                  .port = 0,
                  .data_dir = data.path(),
                  .password = password,
                  .content = std::vector(mod.empty() ? 0 : 1, write_mod(mod))}),
          hands({.lan = {address}}) {
        hands.after_frame = [this] {
            if (other) other->update(steady_now(), {});
        };
    }

    bool until(const std::function<bool()>& holds) {
        return hands.until([&] {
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
        Hands::send_text(SDL_TEXTINPUT, text);
        hands.wait(0.1);
        hands.press(Hands::Confirm);
    }

    /// For a widget that is not there until the server has answered.
    void choose_when_listed(const std::string& widget) {
        REQUIRE(hands.until(
            [&] { return std::ranges::count(hands.ui().widgets(), widget, &Canvas::Named::name) > 0; }));
        hands.select(widget);
    }

    /// From the title to the server's room list.
    void browse_rooms() {
        hands.choose("join");
        hands.reach("join");
        choose_when_listed("nearby " + address.text());
        hands.reach("rooms");
    }

    std::filesystem::path write_mod(std::string_view mod) const {
        if (mod.empty()) return {};
        write_file_atomically(data.path() / "mod/mod.toml", mod);
        return data.path() / "mod";
    }

    Scratch data;
    ListenServer server;
    Address address{"127.0.0.1", server.port()};
    Hands hands;
    std::optional<Session> other;
};

} // namespace throng::client
