#pragma once

#include "shared/base/clock.hpp"
#include "shared/base/errors.hpp"
#include "shared/platform/ip_address.hpp"

#include <memory>
#include <stdexcept>

namespace throng {

/// One port that a router forwards to this computer, or is asked to.
struct PortLease {
    enum class Protocol : std::uint8_t { Udp, Tcp };
    enum class Term : std::uint8_t {
        None,      ///< not granted
        Limited,   ///< for `seconds`
        Permanent, ///< until it is removed
        Borrowed,  ///< someone else has already forwarded it here, so it is left as it is
    };
    /// Short, because a program that crashes leaves its ports open for this long.
    static constexpr int wanted_seconds = 600;

    Protocol protocol = Protocol::Udp;
    std::uint16_t inside = 0;
    std::uint16_t outside = 0;
    Term term = Term::None;
    Seconds seconds = wanted_seconds;

    const char* protocol_name() const { return protocol == Protocol::Udp ? "UDP" : "TCP"; }
};

struct RouterError : Failure {
    using Failure::Failure;
};

/// A router that has answered in one of the protocols. Every call may block for seconds.
class Router {
public:
    virtual ~Router() = default;

    virtual std::string_view protocol_name() const = 0;
    /// None if it says that it has none. Throws a RouterError.
    virtual std::optional<IpAddress> outside_address() = 0;
    /// Takes or renews the lease, on another outside port if need be. Throws a RouterError.
    virtual PortLease map(PortLease wanted) = 0;
    /// Whether the router has said that the mapping is gone.
    virtual bool unmap(const PortLease& lease) = 0;
};

/// Each gives null if no router answers.
std::unique_ptr<Router> find_nat_pmp_router();
std::unique_ptr<Router> find_upnp_router();

} // namespace throng
