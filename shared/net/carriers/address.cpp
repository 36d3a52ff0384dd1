#include "shared/net/carriers/address.hpp"

#include "shared/base/errors.hpp"
#include "shared/base/text.hpp"

#include <algorithm>
#include <charconv>

namespace throng {
namespace {

constexpr std::size_t longest_address = 260;
constexpr std::size_t longest_pasted_message = 1000;
constexpr std::size_t longest_room_code = 32;

} // namespace

Address parse_address(std::string_view typed, std::uint16_t usual_port) {
    const std::string text = folded_text(typed, longest_address);
    if (text.starts_with('[') || std::ranges::count(text, ':') > 1)
        throw UsageError("IPv6 addresses are not supported; use an IPv4 address or a host name.");

    const std::size_t colon = text.find(':');
    Address address{std::string(trimmed(std::string_view(text).substr(0, colon))), usual_port};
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

Invitation parse_invitation(std::string_view typed, std::uint16_t usual_port) {
    constexpr std::string_view scheme = "throng://";
    const std::string folded = folded_text(typed, longest_pasted_message);
    std::string_view text = folded;
    if (const std::size_t start = text.find(scheme); start != std::string_view::npos) {
        text = trimmed(text.substr(start + scheme.size()));
        text = text.substr(0, text.find_first_of(" >)\"'`,!?")); // the rest is the message around it
        while (text.ends_with('.')) text.remove_suffix(1);
    } else if (text.find("://") != std::string_view::npos) {
        throw UsageError("That is not an invitation to Throng; one begins with throng://.");
    }
    const std::size_t slash = std::min(text.find('/'), text.size());
    return {parse_address(text.substr(0, slash), usual_port), tidy_room_code(text.substr(slash))};
}

std::string tidy_room_code(std::string_view typed) {
    std::string code;
    for (const char letter : folded_text(typed, longest_room_code))
        if (letter != ' ' && letter != '-' && letter != '/')
            code += letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
    return code;
}

} // namespace throng
