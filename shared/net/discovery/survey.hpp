#pragma once

#include "shared/base/clock.hpp"
#include "shared/net/carriers/endpoint.hpp"
#include "shared/net/discovery/query.hpp"

namespace throng {

struct FoundServer {
    Endpoint endpoint;
    ServerInfo info;
    int ping_ms = 0;
};

/// The default port and the next three, as broadcast and multicast addresses and on this computer.
std::vector<Address> lan_addresses(std::uint16_t first_port = default_port);

/// Asks who is at these addresses, which may be broadcast ones. It blocks until all have answered or the time
/// is up. A server that answers at several addresses is listed for each.
std::vector<FoundServer> survey(const std::vector<Endpoint>& targets, Seconds patience);

/// One entry for each server, by name, at an address that others could use too if it has one.
std::vector<FoundServer> without_repeats(std::vector<FoundServer> found);

} // namespace throng
