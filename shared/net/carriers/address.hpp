#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace throng {

inline constexpr std::uint16_t default_port = 27415;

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

inline constexpr std::size_t max_pasted_characters = 4000;

/// A server, and perhaps a room on it.
struct Invitation {
    Address address;
    std::string room;

    std::string text() const { return "throng://" + address.text() + (room.empty() ? "" : "/" + room); }
    bool operator==(const Invitation&) const = default;
};

/// Reads [throng://]HOST[:PORT][/CODE], also out of the middle of a pasted message. Throws a UsageError.
Invitation parse_invitation(std::string_view typed, std::uint16_t usual_port = default_port);

/// A room's code as the server spells it: capitals, with no spaces or hyphens.
std::string tidy_room_code(std::string_view typed);

} // namespace throng
