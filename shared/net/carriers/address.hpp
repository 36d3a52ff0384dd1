#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace throng {

inline constexpr std::uint16_t default_port = 27415;
inline constexpr std::string_view host_name_characters = "abcdefghijklmnopqrstuvwxyz0123456789.-_";

struct Address {
    std::string host;
    std::uint16_t port = default_port;

    std::string text() const {
        return (host.find(':') == std::string::npos ? host : "[" + host + "]") + ":" + std::to_string(port);
    }
    bool operator==(const Address&) const = default;
};

/// Reads HOST[:PORT] as people type and paste it; an IPv6 address needs brackets only before a port. Throws a
/// UsageError that says what is wrong.
Address parse_address(std::string_view typed, std::uint16_t usual_port = default_port);

} // namespace throng
