#include "shared/net/address.hpp"

#include "shared/base/errors.hpp"
#include "shared/base/text.hpp"

#include <algorithm>
#include <charconv>

namespace throng {

Address parse_address(std::string_view typed) {
    constexpr std::size_t longest_address = 260;
    const std::string text = lower_case(clean_text(typed, longest_address));
    if (text.starts_with('[') || std::ranges::count(text, ':') > 1)
        throw UsageError("IPv6 addresses are not supported; use an IPv4 address or a host name.");

    const std::size_t colon = text.find(':');
    Address address{std::string(trimmed(std::string_view(text).substr(0, colon)))};
    if (address.host.empty()) throw UsageError("The address is empty; type one such as 192.168.1.20:27415.");
    if (address.host.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-_") != std::string::npos)
        throw UsageError("'" + address.host +
                         "' is not an address: use only Latin letters, digits, dots and hyphens.");
    if (colon == std::string::npos) return address;

    const std::string_view port = trimmed(std::string_view(text).substr(colon + 1));
    const auto [end, error] = std::from_chars(port.data(), port.data() + port.size(), address.port);
    if (error != std::errc{} || end != port.data() + port.size() || address.port == 0)
        throw UsageError("The port '" + std::string(port) + "' is not a number from 1 to 65535.");
    return address;
}

} // namespace throng
