#pragma once

#include "shared/base/translation.hpp"
#include "shared/platform/sockets.hpp"

#include <memory>

namespace throng {

/// Has the home's router forward ports to this computer, by NAT-PMP or UPnP, from a thread of its own.
class PortMapper {
public:
    struct Mapping {
        enum class State : std::uint8_t { Asking, Mapped, Failed };
        State state = State::Asking;
        SocketAddress outside;                 ///< the router's address and the UDP port that it granted
        std::optional<std::uint16_t> tcp_port; ///< outside; none if the router granted only the UDP port
        Sentence trouble;                      ///< with what to do, when Failed
    };

    /// The ports are those that this program has bound.
    PortMapper(std::uint16_t udp_port, std::optional<std::uint16_t> tcp_port);
    /// Removes the mappings, and waits at most two seconds for that.
    ~PortMapper();
    PortMapper(const PortMapper&) = delete;
    PortMapper& operator=(const PortMapper&) = delete;

    /// It can change at any time, since leases are renewed and failures are tried again.
    Mapping mapping() const;

private:
    class Worker;
    std::shared_ptr<Worker> worker_; ///< shared with the thread, which a silent router can keep for longer
};

} // namespace throng
