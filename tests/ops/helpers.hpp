#pragma once

#include "client/connection/chat.hpp"
#include "client/connection/pilot.hpp"
#include "shared/platform/files.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

#include <functional>
#include <list>
#include <thread>

namespace throng {

/// A real throng-server on loopback, and players on the wall clock.
struct Deployment {
    struct Player {
        Identity identity;
        Session session;
        explicit Player(const SessionOptions& options, const Identity& key = Identity::generate())
            : identity(key), session(options, identity, steady_now()) {}
    };

    explicit Deployment(const Words& flags = {}, const std::vector<std::string>& variables = {},
                        const std::filesystem::path& input = no_input) {
        const Words command{"throng-server", "--bind", "127.0.0.1", "--port", "0", "--data-dir", data.path()};
        port = server.emplace(command + flags, variables, input).listening_port();
    }

    bool until(const std::function<bool()>& holds, Seconds patience = 20) {
        for (const Seconds deadline = steady_now() + patience; !holds();) {
            if (steady_now() > deadline) return false;
            for (Player& player : players) player.session.update(steady_now(), {});
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
        }
        return true;
    }

    /// Returns once the server has let the player in or refused them.
    Session& join(const std::string& name, const std::string& password = {},
                  const Identity& identity = Identity::generate()) {
        Session& session =
            players.emplace_back(SessionOptions{{"127.0.0.1", port}, name, password}, identity).session;
        REQUIRE(until([&] { return session.state() != SessionState::Connecting; }));
        return session;
    }

    /// Runs another program to its end, and keeps the players connected meanwhile.
    std::string output_of(const Words& command, const std::filesystem::path& input = no_input) {
        Process process(command, {}, input);
        until([&] { return process.has_ended(); });
        const int code = process.kill();
        INFO(process.output() << process.errors());
        REQUIRE(code == 0);
        return process.output();
    }

    Scratch data;
    std::optional<Process> server;
    std::uint16_t port = 0;
    std::list<Player> players;
};

} // namespace throng
