#pragma once

#include "shared/base/translation.hpp"

#include <cstdint>
#include <string>
#include <string_view>

namespace throng {

inline constexpr std::uint16_t default_port = 27415;
inline constexpr std::string_view host_name_characters = "abcdefghijklmnopqrstuvwxyz0123456789.-_";
inline constexpr std::size_t longest_host_name = 253; ///< as in DNS

/// A host's id has this many hex digits from its key, and more only if another server has that key too.
inline constexpr std::size_t host_id_digits = 28, host_id_extra_digits = 6;

struct Address {
    std::string host;
    std::uint16_t port = default_port;
    /// If there is one, `host` and `port` are a hub's, which knows the server by this.
    std::string host_id;

    std::string text() const {
        return (host_id.empty() ? "" : host_id + "@") +
               (host.find(':') == std::string::npos ? host : "[" + host + "]") + ":" + std::to_string(port);
    }
    Address without_id() const { return {host, port}; }
    /// For a player to read, who has no use for an id.
    std::string label() const { return host_id.empty() ? text() : tr("a game at the hub {hub}", host); }
    bool operator==(const Address&) const = default;
};

bool is_host_id(std::string_view text);

/// Throws a UsageError for an address of more than `longest` bytes, which would be another one if cut short.
void check_address_length(std::string_view text, std::size_t longest = 1000);

/// Reads HOST[:PORT] as people type and paste it; an IPv6 address needs brackets only before a port. Throws a
/// UsageError that says what is wrong.
Address parse_address(std::string_view typed, std::uint16_t usual_port = default_port);

/// The same, and also ID@HUB[:PORT].
Address parse_server_address(std::string_view typed, std::uint16_t usual_port = default_port);

} // namespace throng
