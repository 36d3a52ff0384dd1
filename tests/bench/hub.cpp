#include "tests/bench/benchmarks.hpp"
#include "tests/bench/machine.hpp"
#include "tests/bench/mid_game.hpp"
#include "tests/bench/relay_load.hpp"
#include "tests/support/registering.hpp"
#include "tests/support/rig.hpp"
#include "tests/support/scrape.hpp"

#include <netinet/in.h>

#include <thread>

// A real `throng-server hub` on one core relays for players on another, and then a bare forwarder does.
namespace throng {
namespace {

constexpr IpAddress loopback = IpAddress::v4(127, 0, 0, 1);

/// From a guest and to it, as real clients in a real room of mid-game Waves have them.
std::pair<DatagramRate, DatagramRate> mid_game_flows() {
    constexpr Seconds seconds = 15;
    const Scratch data;
    const std::vector<Identity> players = save_as_rooms({mid_game_worlds(5).back()}, data.path());
    Rig rig({.port = 0, .data_dir = data.path()});
    for (const Identity& player : players) rig.connect({}, player).piloted = true;
    rig.run_for(3);
    const Traffic before = rig.server->transport().traffic();
    rig.run_for(seconds);
    const Traffic after = rig.server->transport().traffic();
    const auto flow = [](std::uint64_t datagrams, std::uint64_t bytes) {
        return DatagramRate{static_cast<double>(datagrams) / seconds / max_players,
                            static_cast<double>(bytes) / static_cast<double>(datagrams) - ip_and_udp_bytes};
    };
    return {flow(after.datagrams_in - before.datagrams_in, after.bytes_in - before.bytes_in),
            flow(after.datagrams_out - before.datagrams_out, after.bytes_out - before.bytes_out)};
}

template <class Answer>
std::optional<Answer> await(const UdpSocket& socket) {
    std::array<std::uint8_t, max_datagram_bytes> buffer{};
    for (socket.wait(0.2); const auto received = socket.receive(buffer); socket.wait(0.2))
        if (const auto message = routing::read(std::span(buffer).first(received->size));
            message && std::holds_alternative<Answer>(*message))
            return std::get<Answer>(*message);
    return {};
}

/// The answer may come to another socket.
template <class Answer>
Answer ask(const UdpSocket& socket, const SocketAddress& hub, const routing::Message& request,
           const UdpSocket& answered, const IpAddress& from = {}) {
    for (int tries = 0; tries < 20; ++tries) {
        socket.send(hub, write(request), from);
        if (const std::optional<Answer> answer = await<Answer>(answered)) return *answer;
    }
    throw std::runtime_error("The hub did not answer.");
}

/// Registered hosts, which go on repeating themselves as real ones do.
class Hosts {
public:
    explicit Hosts(const SocketAddress& hub) : hub_(hub) {}

    const routing::Register& add(const UdpSocket& socket, const IpAddress& from = {}) {
        const routing::Cookie cookie =
            ask<routing::Challenge>(socket, hub_, routing::AskList{}, socket, from).cookie;
        last_ =
            signed_registration(Identity::generate(), secure_random(), cookie,
                                {.name = fmt::format("The public server of player number {}", hosts_.size()),
                                 .game_version = "0.1.0",
                                 .modes = {"waves", "horde"},
                                 .max_rooms = 16,
                                 .other_seats = 64});
        last_.addresses = {{IpAddress::v4(192, 168, 1, 20), default_port},
                           {*IpAddress::parse("2001:db8::20"), default_port}};
        ask<routing::Registered>(socket, hub_, last_, socket, from);
        hosts_.push_back({&socket, from, write(last_)});
        return last_;
    }

    void repeat(Seconds now) {
        const Seconds interval = routing::refresh_interval / static_cast<double>(hosts_.size());
        for (due_ = std::max(due_, now - 10 * interval); due_ <= now; due_ += interval) {
            const Host& host = hosts_[next_++ % hosts_.size()];
            host.socket->send(hub_, host.request, host.from);
        }
    }

private:
    struct Host {
        const UdpSocket* socket;
        IpAddress from;
        Bytes request;
    };

    SocketAddress hub_;
    routing::Register last_;
    std::vector<Host> hosts_;
    std::size_t next_ = 0;
    Seconds due_ = 0;
};

/// The least that a relay can do: a frame's circuit is an index, and there is no check of any kind. Like a
/// busy hub it never sleeps. Returns the time that it spent on datagrams.
Seconds forward_barely(const UdpSocket& socket, const std::vector<RelayLoad::Guest>& guests,
                       const std::stop_token& stop) {
    std::vector<std::array<in_port_t, 2>> ports(guests.size());
    std::ranges::transform(guests, ports.begin(), [](const RelayLoad::Guest& guest) {
        return std::array{htons(guest.socket->local().port), htons(guest.host->local().port)};
    });
    std::array<std::uint8_t, max_datagram_bytes> buffer{};
    Seconds busy = 0;
    while (!stop.stop_requested()) {
        const Seconds started = steady_now();
        sockaddr_in peer{};
        socklen_t length = sizeof peer;
        auto* address = reinterpret_cast<sockaddr*>(&peer);
        const ssize_t size = recvfrom(socket.handle(), buffer.data(), buffer.size(), 0, address, &length);
        if (size < 0) continue;
        const auto [guest, host] = ports[buffer[1] | buffer[2] << 8];
        peer.sin_port = peer.sin_port == guest ? host : guest;
        sendto(socket.handle(), buffer.data(), size, 0, address, length);
        busy += steady_now() - started;
    }
    return busy;
}

double lost_share(const RelayLoad::Result& result) {
    return 1 - static_cast<double>(result.delays_ms.size()) / static_cast<double>(result.sent);
}

} // namespace

Report bench_hub(const HubBenchOptions& options) {
    const auto [up, down] = mid_game_flows();
    // The first core has the system's housekeeping, whose stalls would be taken for the relay's.
    const auto [load_core, relay_core] = two_cores();
    pin_to(relay_core);
    std::optional<Process> process(
        std::in_place, Words{"throng-server", "hub", "--bind", "127.0.0.1", "--port", "0", "--http-port", "0",
                             "--max-hosts", "100000", "--max-relayed", std::to_string(options.players)});
    pin_to(load_core);
    const SocketAddress hub{loopback, process->listening_port()};
    const std::uint16_t http_port = process->port_logged_after("HTTP is on");
    const double idle_bytes = peak_resident_bytes(*process);

    fmt::print(stderr, "Registering {} hosts\n", options.hosts);
    // One socket stands for them all, each at an address of its own on loopback. Nobody reads its answers
    // later.
    const UdpSocket crowd({IpAddress::v4(0, 0, 0, 0)});
    Hosts hosts(hub);
    for (int i = 0; i < options.hosts; ++i) {
        hosts.add(crowd, IpAddress::v4(127, 1, i / 250, 1 + i % 250));
        hosts.repeat(steady_now());
    }
    const routing::Cookie cookie = ask<routing::Challenge>(crowd, hub, routing::AskList{}, crowd).cookie;
    ask<routing::ListPage>(crowd, hub, routing::AskList{1, cookie}, crowd);
    const double hosts_bytes = peak_resident_bytes(*process);

    RelayLoad load(options.players);
    routing::Register host;
    for (std::size_t i = 0; i < load.guests.size(); ++i) {
        RelayLoad::Guest& guest = load.guests[i];
        if (i % max_players == 0) host = hosts.add(*guest.host);
        const routing::Call call{
            1, ask<routing::Challenge>(*guest.socket, hub, routing::AskList{}, *guest.socket).cookie,
            host.host_id};
        guest.circuit = ask<routing::Incoming>(*guest.socket, hub, call, *guest.host).circuit;
        ask<routing::Introduction>(*guest.host, hub, routing::Accept{host.secret, guest.circuit},
                                   *guest.socket);
        hosts.repeat(steady_now());
    }

    fmt::print(stderr, "Relaying {} players for {:g} s, through the hub and then a bare forwarder\n",
               options.players, options.seconds);
    auto others = [&, next_list = Seconds{}](Seconds now) mutable {
        hosts.repeat(now);
        if (now < next_list) return;
        next_list = now + 0.01;
        crowd.send(hub, write(routing::AskList{1, cookie}));
    };
    const Scrape before = scrape(http_port);
    const RelayLoad::Result relayed = load.run(hub, up, down, options.seconds, others);
    const Scrape after = scrape(http_port);
    const double peak_bytes = peak_resident_bytes(*process);
    process.reset();

    for (routing::CircuitId index = 0; RelayLoad::Guest & guest : load.guests) guest.circuit = index++;
    const UdpSocket bare({loopback});
    Seconds bare_seconds = 0;
    std::jthread forwarder([&, core = relay_core](const std::stop_token& stop) {
        pin_to(core);
        bare_seconds = forward_barely(bare, load.guests, stop);
    });
    const RelayLoad::Result forwarded = load.run(bare.local(), up, down, options.seconds, [](Seconds) {});
    forwarder = {};

    const auto gain_per_second = [&](const char* name) {
        return (after.at(name) - before.at(name)) / relayed.seconds;
    };
    return {{"players", after.at("hub_relayed")},
            {"hosts", after.at("hub_hosts")},
            {"datagrams_per_player_per_s", up.datagrams_per_s + down.datagrams_per_s},
            {"datagrams_per_s", static_cast<double>(relayed.sent) / relayed.seconds},
            {"relayed_bytes_per_s", gain_per_second("hub_relayed_bytes_total")},
            {"added_p50_ms", percentile(relayed.delays_ms, 0.5)},
            {"added_p99_ms", percentile(relayed.delays_ms, 0.99)},
            {"loss_rate", lost_share(relayed)},
            {"busy_share", gain_per_second("hub_busy_seconds_total")},
            {"cpu_share", gain_per_second("cpu_seconds_total")},
            {"baseline_p50_ms", percentile(forwarded.delays_ms, 0.5)},
            {"baseline_p99_ms", percentile(forwarded.delays_ms, 0.99)},
            {"baseline_loss_rate", lost_share(forwarded)},
            {"baseline_busy_share", bare_seconds / forwarded.seconds},
            {"idle_rss_bytes", idle_bytes},
            {"rss_bytes_with_hosts", hosts_bytes},
            {"rss_bytes", peak_bytes}};
}

} // namespace throng
