#pragma once

#include "shared/base/fields.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace throng {

/// An address of either IP version. One of version 4 is kept in its IPv6 form, ::ffff:a.b.c.d.
struct IpAddress {
    static constexpr int bits = 128;
    static constexpr int v4_prefix_bits = 96;

    std::array<std::uint8_t, bits / 8> bytes{};
    THRONG_FIELDS(bytes)

    static constexpr IpAddress v4(std::uint8_t a, std::uint8_t b, std::uint8_t c, std::uint8_t d) {
        return {{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff, a, b, c, d}};
    }

    /// Digits only: no name is looked up.
    static std::optional<IpAddress> parse(std::string_view text);
    std::string text() const;

    /// With every bit after the first `count` cleared.
    constexpr IpAddress prefix(int count) const {
        IpAddress kept = *this;
        for (std::uint8_t& byte : kept.bytes) {
            if (count < 8) byte &= static_cast<std::uint8_t>(count > 0 ? 0xff << (8 - count) : 0);
            count -= 8;
        }
        return kept;
    }

    constexpr bool is_v4() const { return prefix(v4_prefix_bits) == v4(0, 0, 0, 0); }
    /// Whether it is in the block a.b.0.0/count of version 4.
    constexpr bool is_in(std::uint8_t a, std::uint8_t b, int count) const {
        return prefix(v4_prefix_bits + count) == v4(a, b, 0, 0);
    }
    constexpr bool is_loopback() const {
        return is_v4() ? bytes[v4_prefix_bits / 8] == 127
                       : prefix(bits - 1) == IpAddress{} && bytes.back() == 1;
    }

    constexpr bool is_multicast() const {
        return is_v4() ? bytes[v4_prefix_bits / 8] >= 224 : bytes[0] == 0xff;
    }
    constexpr bool is_link_local() const { return prefix(10) == IpAddress{{0xfe, 0x80}}; } ///< of IPv6
    /// It stands for every address of its version.
    constexpr bool is_unspecified() const { return *this == IpAddress{} || *this == v4(0, 0, 0, 0); }
    /// It means something only within a home or a provider's network.
    constexpr bool is_private() const {
        if (!is_v4()) return is_loopback() || (bytes[0] & 0xfe) == 0xfc || is_link_local();
        return is_in(10, 0, 8) || is_in(127, 0, 8) || is_in(172, 16, 12) || is_in(192, 168, 16) ||
               is_in(169, 254, 16) || is_in(100, 64, 10);
    }

    auto operator<=>(const IpAddress&) const = default;
};

/// The first address of each version that the name has, with that of version 4 first. It may block for long.
std::vector<IpAddress> look_up_host(const std::string& name);

/// This computer's addresses on its local networks, the likeliest first. Those of IPv6 that hold only on one
/// link are left out, since they are no use without its name.
std::vector<IpAddress> lan_addresses_of_computer();

/// The first of those, of version 4 if there is one, or else loopback.
IpAddress lan_address();

/// ::, or 0.0.0.0 on a system that has been started without IPv6.
IpAddress every_address();

/// Where to send a datagram for every computer on the local IPv4 networks.
std::vector<IpAddress> broadcast_addresses();

/// The same for IPv6. The address that it is sent from picks the network.
inline constexpr IpAddress all_nodes{{0xff, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1}};

} // namespace throng
