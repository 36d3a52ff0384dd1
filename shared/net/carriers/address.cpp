#include "shared/net/carriers/address.hpp"

#include "shared/base/errors.hpp"
#include "shared/base/text.hpp"
#include "shared/platform/ip_address.hpp"

#include <algorithm>
#include <charconv>

namespace throng {
namespace {

std::string folded_address(std::string_view typed) {
    check_address_length(typed);
    return folded_text(typed, typed.size());
}

std::string read_name(std::string_view text) {
    if (text.empty())
        throw UsageError(tr_later("The address is empty; type one such as 192.168.1.20:27415."));
    check_address_length(text, longest_host_name);
    if (text.find_first_not_of(host_name_characters) != std::string::npos)
        throw UsageError(
            tr_later("'{text}' is not an address: use only Latin letters, digits, dots and hyphens.", text));
    return std::string(text);
}

/// In its usual spelling, so that one server is not remembered under two.
std::string read_ipv6(std::string_view text) {
    const bool has_brackets = text.starts_with('[') && text.ends_with(']');
    const std::optional<IpAddress> address =
        IpAddress::parse(has_brackets ? trimmed(text.substr(1, text.size() - 2)) : text);
    if (!address)
        throw UsageError(tr_later(
            "'{text}' is not an IPv6 address; one with a port looks like [2001:db8::1]:27415.", text));
    return address->text();
}

} // namespace

void check_address_length(std::string_view text, std::size_t longest) {
    if (trimmed(text).size() > longest) throw UsageError(tr_later("That is too long for an address."));
}

Address parse_address(std::string_view typed, std::uint16_t usual_port) {
    const std::string text = folded_address(typed);
    const bool is_ipv6 = text.starts_with('[') || std::ranges::count(text, ':') > 1;
    const std::size_t colon = text.find(':', is_ipv6 ? text.find(']') : 0);
    const std::string_view host = trimmed(std::string_view(text).substr(0, colon));
    Address address{is_ipv6 ? read_ipv6(host) : read_name(host), usual_port};
    if (colon == std::string::npos) return address;

    const std::string_view port = trimmed(std::string_view(text).substr(colon + 1));
    const auto [end, error] = std::from_chars(port.data(), port.data() + port.size(), address.port);
    if (error != std::errc{} || end != port.data() + port.size() || address.port == 0)
        throw UsageError(tr_later("The port '{text}' is not a number from 1 to 65535.", port));
    return address;
}

bool is_host_id(std::string_view text) {
    return (text.size() == host_id_digits || text.size() == host_id_digits + host_id_extra_digits) &&
           text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

Address parse_server_address(std::string_view typed, std::uint16_t usual_port) {
    const std::string text = folded_address(typed);
    const std::size_t mark = text.find('@');
    if (mark == std::string::npos) return parse_address(text, usual_port);
    Address address = parse_address(text.substr(mark + 1), usual_port);
    address.host_id = trimmed(std::string_view(text).substr(0, mark));
    if (!is_host_id(address.host_id))
        throw UsageError(
            tr_later("The part before the @ is not a game's id; copy the whole invitation again."));
    return address;
}

} // namespace throng
