#pragma once

#include "shared/base/fields.hpp"
#include "shared/base/rate_limit.hpp"

#include <array>
#include <atomic>
#include <chrono>

// What a TCP connection may do. docs/operating.md states them.
namespace throng {

struct WebLimits {
    /// For a request's headers, and for a reply beyond its time at the slowest rate.
    std::chrono::milliseconds patience{10'000};
    /// A WebSocket is closed after this long without a message, a finished write or a player. ENet pings
    /// twice a second.
    std::chrono::milliseconds longest_silence{15'000};
    std::size_t header_bytes = 16 << 10;
    std::size_t slowest_bytes_per_second = 16 << 10;
    std::size_t message_bytes = 1400;
    /// The burst is what a player sends through a stall of ten seconds.
    RateLimit messages{300, 1500};
    std::size_t connections = 64;
    std::size_t per_address = 64;
};

/// Why a connection was cut.
enum class WebCut : std::uint8_t { Slow, Silent, Oversized, Malformed, Flooding, Crowded, Count };
inline constexpr std::array<std::string_view, count_of<WebCut>> web_cut_names{
    "slow", "silent", "oversized", "malformed", "flooding", "crowded"};

/// Any thread may read them.
struct WebTotals {
    std::atomic<std::size_t> connections = 0;
    std::atomic<std::size_t> sockets = 0; ///< those of the connections that are WebSockets
    std::atomic<std::uint64_t> requests = 0;
    std::array<std::atomic<std::uint64_t>, count_of<WebCut>> cuts{};
};

} // namespace throng
