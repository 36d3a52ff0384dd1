#pragma once

#include "server/hub/hub_server.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/rig.hpp"

namespace throng {

/// What one guest takes for the hub. It is to the real one what a router would be, and can change what
/// passes.
struct GoBetween {
    explicit GoBetween(const Endpoint& real, const std::string& own = "127.0.0.1")
        : hub(real), outside(UdpCarrier::listen({own, 0})) {}

    Endpoint hub;
    std::unique_ptr<UdpCarrier> inside = UdpCarrier::listen({"127.0.0.1", 0}), outside;
    Endpoint guest;
    bool hides_host = true; ///< so that only the relay is left
    std::string other_host; ///< calls go to this one instead
    std::vector<Bytes> relayed;

    Address address_of(const std::string& id) const { return {"127.0.0.1", inside->local().port, id}; }

    Bytes changed(ByteView bytes) {
        if (const auto frame = routing::read_frame(bytes)) {
            const Bytes& payload = relayed.emplace_back(changed(frame->payload));
            return write(routing::Frame{frame->circuit, payload});
        }
        std::optional<routing::Message> message = routing::read(bytes);
        if (!message) return {bytes.begin(), bytes.end()};
        if (auto* introduction = std::get_if<routing::Introduction>(&*message); introduction && hides_host)
            introduction->addresses.clear();
        if (auto* call = std::get_if<routing::Call>(&*message); call && !other_host.empty())
            call->host_id = other_host;
        if (auto* probe = std::get_if<routing::Probe>(&*message)) probe->host_id.clear();
        return write(*message);
    }

    void pass() {
        while (const std::optional<Datagram> datagram = inside->receive()) {
            guest = datagram->from;
            outside->send(hub, changed(datagram->bytes));
        }
        while (const std::optional<Datagram> datagram = outside->receive())
            if (datagram->from == hub) inside->send(guest, changed(datagram->bytes));
    }
};

/// A rig whose server is registered at a real hub.
struct HubRig {
    explicit HubRig(ServerConfig config = {}, hub::Config chosen = {})
        : hub_config(on_loopback(std::move(chosen))), hub(std::in_place, hub_config, 0),
          rig(with_hub(std::move(config))) {
        hub_config.port = hub->config().port;
        rig.each_frame = [this](Seconds now) {
            for (GoBetween& between : betweens) between.pass();
            for (Server& other : others) other.tick(now);
            if (hub) hub->poll(now);
        };
        REQUIRE(rig.run_until([&] { return rig.server->reach().is_registered(); }));
    }

    static hub::Config on_loopback(hub::Config config) {
        config.bind = "127.0.0.1";
        config.port = 0;
        return config;
    }

    ServerConfig with_hub(ServerConfig config) {
        config.hub = Address{"127.0.0.1", hub->config().port};
        return config;
    }

    Address hub_address() const { return {"127.0.0.1", hub_config.port}; }
    Address invited() const { return {"127.0.0.1", hub_config.port, rig.server->reach().host_id()}; }
    GoBetween& add_between(const std::string& own = "127.0.0.1") {
        return betweens.emplace_back(resolve(hub_address()), own);
    }

    Server& add_server(ServerConfig config) {
        config.bind = "127.0.0.1";
        config.port = 0;
        config.data_dir = folders.emplace_back().path();
        Server& server = others.emplace_back(with_hub(std::move(config)));
        REQUIRE(rig.run_until([&] { return server.reach().is_registered(); }));
        return server;
    }

    /// Returns once the guest is in or has failed.
    RigClient& join(const SessionOptions& options) {
        RigClient& guest = rig.connect(options);
        REQUIRE(rig.run_until([&] { return !guest.is(SessionState::Connecting); }));
        return guest;
    }

    RigClient& join_relayed(GoBetween& between) {
        return join({.server = between.address_of(invited().host_id)});
    }

    void start_run() {
        for (RigClient& guest : rig.clients) guest.session.choose(0, true);
        REQUIRE(rig.run_until([&] { return rig.clients.back().is(SessionState::Playing); }));
        for (Player& player : rig.world().players) player.god = true;
        rig.run_for(1);
    }

    /// The longest that the guest goes without a snapshot.
    Seconds longest_gap(const RigClient& guest, Seconds seconds) {
        Seconds longest = 0;
        rig.run_until(
            [&] {
                longest = std::max(longest, guest.session.stats().silence_seconds);
                return false;
            },
            seconds);
        return longest;
    }

    hub::Config hub_config;
    std::optional<hub::HubServer> hub;
    std::list<GoBetween> betweens;
    std::list<Scratch> folders;
    Rig rig;
    std::list<Server> others;
};

inline bool says(const RigClient& guest, std::string_view words) {
    return guest.session.failure().english().find(words) != std::string::npos;
}

} // namespace throng
