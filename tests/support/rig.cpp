#include "tests/support/rig.hpp"
#include "shared/base/log.hpp"

namespace throng {

Rig::Rig(ServerConfig server_config) : config(std::move(server_config)) {
    silence_log();
    set_transport_clock(now(), true);
    if (config.bind == ServerConfig{}.bind) config.bind = "127.0.0.1";
    config.reports_step_time = false;
    if (config.port == default_port) config.port = 0;
    if (config.data_dir.empty()) config.data_dir = scratch.path();
    config.port = server.emplace(config).port();
}

RigClient& Rig::connect(SessionOptions options, const Identity& identity) {
    if (options.server.host.empty()) options.server = {config.bind, config.port};
    if (options.name.empty()) options.name = "Client " + std::to_string(clients.size() + 1);
    return clients.emplace_back(options, identity, now(), clients.size() + 1);
}

void Rig::disconnect(const RigClient& client) {
    clients.remove_if([&](const RigClient& other) { return &other == &client; });
}

void Rig::start_run(int players, SessionOptions options) {
    if (!options.setup) options.setup = RunSetup{.seed = 1};
    const auto all_reach = [&](SessionState state) {
        if (!run_until([&] {
                return std::ranges::all_of(clients,
                                           [&](const RigClient& client) { return client.is(state); });
            }))
            throw std::runtime_error("The run did not start. " + clients.back().session.failure().english());
    };
    for (int i = 0; i < players; ++i) {
        connect(options);
        all_reach(SessionState::Lobby);
    }
    for (RigClient& client : clients) client.session.choose(0, true);
    all_reach(SessionState::Playing);
}

bool Rig::frame() {
    const bool ticks = ++frames_ % frames_per_tick == 0;
    set_transport_clock(now(), true);
    if (each_frame) each_frame(now());
    if (server) ticks ? server->tick(now()) : server->poll(now());
    if (server) server->wait_for_store();
    for (RigClient& client : clients) {
        if (client.stalled) continue;
        client.session.update(now(),
                              client.piloted ? client.pilot.drive(client.session, now()) : client.controls);
        client.controls.pressed = 0;
    }
    return ticks;
}

void Rig::run_for(Seconds seconds) {
    run_until([] { return false; }, seconds);
}

bool Rig::run_until(const std::function<bool()>& condition, Seconds patience) {
    for (const Seconds deadline = now() + patience; !condition(); frame())
        if (now() >= deadline) return false;
    return true;
}

} // namespace throng
