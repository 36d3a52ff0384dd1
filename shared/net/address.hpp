#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace throng {

inline constexpr std::uint16_t default_port = 27415;

struct Address {
    std::string host;
    std::uint16_t port = default_port;

    std::string text() const { return host + ":" + std::to_string(port); }
    bool operator==(const Address&) const = default;
};

/// Reads HOST[:PORT] as people type and paste it. Throws a UsageError that says what is wrong.
Address parse_address(std::string_view typed);

} // namespace throng
