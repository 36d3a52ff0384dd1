#pragma once

#include "shared/net/carriers/carrier.hpp"
#include <functional>
#include <memory>
#include <unordered_map>
#include <unordered_set>

namespace throng {

struct Traffic {
    std::uint64_t bytes_in = 0; ///< with IP and UDP headers
    std::uint64_t bytes_out = 0;
    std::uint64_t datagrams_in = 0;
    std::uint64_t datagrams_out = 0;
};

/// Stands between one ENet host and its carriers. It takes the place of ENet's socket functions, and gives
/// ENet a number for each endpoint where that expects an IPv4 address.
class EnetBridge {
public:
    using Handle = std::uint32_t;

    /// While one lives, this thread's calls into ENet use the bridge.
    class InUse {
    public:
        explicit InUse(EnetBridge& bridge);
        ~InUse();
        InUse(const InUse&) = delete;
        InUse& operator=(const InUse&) = delete;

    private:
        EnetBridge* before_;
    };

    /// At most one carrier for each kind of endpoint.
    explicit EnetBridge(std::vector<std::unique_ptr<Carrier>> carriers);

    /// Sees each datagram first, and says whether ENet should. `is_known` if its sender has a handle.
    std::function<bool(const Datagram&, bool is_known)> admits;

    Handle handle_for(const Endpoint& endpoint);
    const Endpoint& endpoint_of(Handle handle) const { return endpoints_.at(handle); }
    std::size_t handles() const { return endpoints_.size(); }
    /// What is sent to the handle goes there from now on. It is still heard from the place before, so that
    /// nothing on its way is lost.
    void move(Handle handle, const Endpoint& to);
    /// For a newcomer at a place that another connection has moved from.
    void forget_earlier_place(const Endpoint& endpoint);
    void keep_only(const std::unordered_set<Handle>& handles);

    void send(const Endpoint& to, ByteView bytes);
    void begin_batch();
    void end_batch();
    void vouch_for(const Endpoint& player);
    void advance(Seconds now);

    /// Whether ENet has called the bridge in place of its own sockets. One linked with -Bsymbolic does not.
    bool has_been_called = false;
    bool has_run_dry = false; ///< ENet's last read found nothing
    Traffic traffic;
    std::vector<Handle> ended; ///< those whose sockets have closed; the caller takes them

    /// The next datagram that is admitted.
    std::optional<Datagram> receive();

private:
    struct Lane {
        Endpoint::Kind kind;
        std::unique_ptr<Carrier> carrier;
    };

    std::optional<Handle> known_handle(const Endpoint& endpoint) const;

    std::vector<Lane> lanes_;
    std::unordered_map<Endpoint, Handle, EndpointHash> handles_;
    std::unordered_map<Handle, Endpoint> endpoints_;
    std::unordered_map<Handle, Endpoint> earlier_; ///< of those that have moved
    Handle last_handle_ = 0;
};

/// Overrides ENet's clock for the whole process, for tests and benchmarks that outrun the wall clock.
/// If it `stands_still` until the next call, a busy machine changes nothing that ENet sees.
void set_transport_clock(Seconds now, bool stands_still = false);

} // namespace throng
