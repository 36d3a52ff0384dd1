#pragma once

#include "shared/math/random.hpp"
#include "shared/net/carriers/carrier.hpp"
#include "shared/net/carriers/link_conditions.hpp"
#include <functional>
#include <map>
#include <memory>

namespace throng {

/// Wraps any carrier, and delays, drops, repeats and throttles its datagrams in both directions.
class ImpairedCarrier final : public Carrier {
public:
    /// `open` makes the carrier within, and another when the conditions ask for a new port.
    ImpairedCarrier(std::function<std::unique_ptr<Carrier>()> open, const LinkConditions& conditions,
                    std::uint64_t seed, Seconds now);

    /// Lets everything out at once, so that a goodbye is not lost with it.
    ~ImpairedCarrier() override;
    ImpairedCarrier(const ImpairedCarrier&) = delete;
    ImpairedCarrier& operator=(const ImpairedCarrier&) = delete;

    Endpoint local() const override { return within_->local(); }
    void send(const Endpoint& to, ByteView bytes) override;
    std::optional<Datagram> receive() override;
    void advance(Seconds now) override;

    std::uint64_t bytes_in() const { return inbound_.bytes; } ///< on the wire, lost ones included
    std::size_t largest_datagram() const { return largest_datagram_; }

private:
    struct Direction {
        std::multimap<Seconds, std::pair<Endpoint, Bytes>> in_flight; ///< by when each is due
        Seconds busy_until = 0;
        std::uint64_t bytes = 0;
    };

    void take_in(Direction& direction, const Endpoint& other_end, ByteView bytes);
    void let_out(Seconds until);

    std::function<std::unique_ptr<Carrier>()> open_;
    std::unique_ptr<Carrier> within_;
    LinkConditions conditions_;
    Random random_;
    Seconds now_;
    std::optional<Seconds> rebinds_at_;
    Direction outbound_;
    Direction inbound_;
    std::size_t largest_datagram_ = 0;
};

} // namespace throng
