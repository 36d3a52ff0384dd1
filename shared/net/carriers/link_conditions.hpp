#pragma once

#include <string_view>

namespace throng {

/// What --net-sim does to a client's datagrams, in each direction.
struct LinkConditions {
    double rtt_ms = 0;
    double jitter_ms = 0; ///< each one-way delay varies by up to half of this, either way
    double loss_percent = 0;
    double duplicate_percent = 0;
    double kilobits_per_second = 0; ///< 0 is unlimited
    double mtu_bytes = 0;           ///< a longer datagram is dropped; 0 is unlimited
    double rebind_seconds = 0;      ///< the source port changes this long into each connection; 0 is never
};

/// Reads "rtt=150,jitter=20,loss=5,dup=1,kbit=128,mtu=1280,rebind=30", any part optional. Throws a
/// UsageError.
LinkConditions parse_link_conditions(std::string_view text);

} // namespace throng
