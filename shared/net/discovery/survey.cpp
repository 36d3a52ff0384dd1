#include "shared/net/discovery/survey.hpp"

#include "shared/net/carriers/udp_carrier.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace throng {
namespace {

constexpr std::size_t most_servers = 256;
constexpr int lan_ports = 4;
constexpr int tries = 2;

struct Candidate {
    Endpoint endpoint;
    Seconds asked;
};

void greet(UdpCarrier& carrier, Endpoint target) {
    if (target.host != all_nodes) return carrier.send(target, write_query({}));
    // Once for each network, and from an address that can be answered without naming that network.
    std::set<IpAddress> networks;
    for (const IpAddress& own : lan_addresses_of_computer())
        if (!own.is_v4() && networks.insert(own.prefix(64)).second) {
            target.asked_at = own;
            carrier.send(target, write_query({}));
        }
}

} // namespace

std::vector<Address> lan_addresses(std::uint16_t first_port) {
    std::vector<IpAddress> hosts = broadcast_addresses();
    hosts.insert(hosts.end(), {all_nodes, IpAddress::v4(127, 0, 0, 1)});
    std::vector<Address> addresses;
    for (int port = first_port; port < first_port + lan_ports && port <= 0xffff; ++port)
        for (const IpAddress& host : hosts)
            addresses.push_back({host.text(), static_cast<std::uint16_t>(port)});
    return addresses;
}

std::vector<FoundServer> survey(const std::vector<Endpoint>& targets, Seconds patience) {
    const std::unique_ptr<UdpCarrier> carrier = UdpCarrier::reaching(targets);
    std::vector<FoundServer> found;
    std::vector<Candidate> candidates;
    const auto has_answered = [&](Endpoint endpoint) {
        return std::ranges::count(found, endpoint, &FoundServer::endpoint) > 0;
    };
    const auto hear = [&](const Datagram& datagram) {
        if (has_answered(datagram.from)) return;
        const auto answer = read_answer(datagram.bytes);
        const auto candidate = std::ranges::find(candidates, datagram.from, &Candidate::endpoint);
        if (const auto* info = std::get_if<ServerInfo>(&answer); info && candidate != candidates.end())
            found.push_back({datagram.from, *info,
                             static_cast<int>(std::ceil((steady_now() - candidate->asked) * 1000))});
        // Only one challenge a try is answered, so that nobody can bounce traffic off this socket.
        if (const auto* challenge = std::get_if<QueryChallenge>(&answer);
            challenge && candidate == candidates.end() && candidates.size() + found.size() < most_servers) {
            candidates.push_back({datagram.from, steady_now()});
            carrier->send(datagram.from, write_query({.challenge = challenge->value}));
        }
    };

    const Seconds started = steady_now();
    for (int attempt = 1; attempt <= tries; ++attempt) {
        std::erase_if(candidates,
                      [&](const Candidate& old) { return steady_now() - old.asked > patience / 4; });
        for (const Endpoint& target : targets)
            if (!has_answered(target)) greet(*carrier, target);
        const Seconds deadline = started + patience * attempt / tries;
        for (Seconds now = steady_now(); now < deadline && !std::ranges::all_of(targets, has_answered);
             now = steady_now()) {
            carrier->socket().wait(deadline - now);
            if (const auto datagram = carrier->receive()) hear(*datagram);
        }
    }
    return found;
}

std::vector<FoundServer> without_repeats(std::vector<FoundServer> found) {
    std::ranges::sort(found, {}, [](const FoundServer& server) {
        return std::tuple(server.info.name, server.info.instance, server.endpoint.is_on_this_computer(),
                          !server.endpoint.host.is_v4(), server.endpoint.host);
    });
    const auto repeats =
        std::ranges::unique(found, {}, [](const FoundServer& server) { return server.info.instance; });
    found.erase(repeats.begin(), repeats.end());
    return found;
}

} // namespace throng
