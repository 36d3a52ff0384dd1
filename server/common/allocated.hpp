#pragma once

#include "shared/platform/sockets.hpp"

#include <string>
#include <vector>

namespace throng {

/// A server of a fleet, on which one more room has been set aside.
struct Allocated {
    std::vector<SocketAddress> addresses; ///< of its game port, at most one of each IP version
    std::string host_id;                  ///< what its hub knows it by; empty if it has none
};

} // namespace throng
