#include "shared/net/carriers/address.hpp"

#include "shared/base/errors.hpp"
#include "shared/base/text.hpp"
#include "shared/platform/ip_address.hpp"
#include <utility>

#include <algorithm>
#include <charconv>

namespace throng {
namespace {

constexpr std::size_t longest_address = 260;
constexpr std::string_view invitation_scheme = "throng://";
constexpr std::string_view name_characters = "abcdefghijklmnopqrstuvwxyz0123456789.-_";
constexpr std::size_t longest_room_code = 32;

std::string read_name(std::string_view text) {
    if (text.empty()) throw UsageError("The address is empty; type one such as 192.168.1.20:27415.");
    if (text.find_first_not_of(name_characters) != std::string::npos)
        throw UsageError("'" + std::string(text) +
                         "' is not an address: use only Latin letters, digits, dots and hyphens.");
    return std::string(text);
}

/// In its usual spelling, so that one server is not remembered under two.
std::string read_ipv6(std::string_view text) {
    const bool has_brackets = text.starts_with('[') && text.ends_with(']');
    const std::optional<IpAddress> address =
        IpAddress::parse(has_brackets ? trimmed(text.substr(1, text.size() - 2)) : text);
    if (!address)
        throw UsageError("'" + std::string(text) +
                         "' is not an IPv6 address; one with a port looks like [2001:db8::1]:27415.");
    return address->text();
}

bool is_ascii(char letter) {
    return static_cast<unsigned char>(letter) < 0x80;
}

bool is_letter_or_digit(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9');
}

/// Without the quotes, brackets and marks of emphasis that people and chats put round a word.
std::string_view unwrapped(std::string_view text) {
    static constexpr auto marks =
        std::to_array<std::string_view>({" ", "*", "_", "~", "|", "`", "'", "\"", "<", ">",  "(",  ")",
                                         ",", "!", "‘", "’", "“", "”", "„", "«",  "»", "「", "」", "。"});
    for (std::size_t before = 0; std::exchange(before, text.size()) != text.size();)
        for (const std::string_view mark : marks) {
            if (text.starts_with(mark)) text.remove_prefix(mark.size());
            if (text.ends_with(mark)) text.remove_suffix(mark.size());
        }
    return text;
}

/// `text` follows the scheme, and runs on into whatever surrounded the invitation.
Invitation read_link(std::string_view text, std::uint16_t usual_port) {
    const std::size_t brackets = text.starts_with('[') ? text.find(']') + 1 : 0;
    std::size_t end =
        std::min(text.find_first_not_of(std::string(name_characters) + ":", brackets), text.size());
    // Letters of another script within the name are a mistake to report, and not where the name ends.
    const std::size_t word_end = std::min(text.find_first_of(" /", end), text.size());
    if (end < word_end && !is_ascii(text[end]) &&
        (end == 0 || text.substr(end, word_end - end).find('.') < word_end - end - 1))
        end = word_end;
    std::string_view address = text.substr(0, end), code = text.substr(end);
    if (!code.starts_with('/'))
        return {parse_address(address.substr(0, address.find_last_not_of(".-_:") + 1), usual_port)};
    code.remove_prefix(1);
    const auto* const code_end =
        std::ranges::find_if(code, [](char letter) { return !is_letter_or_digit(letter) && letter != '-'; });
    return {parse_address(address, usual_port), tidy_room_code({code.begin(), code_end})};
}

} // namespace

Address parse_address(std::string_view typed, std::uint16_t usual_port) {
    const std::string text = folded_text(typed, longest_address);
    const bool is_ipv6 = text.starts_with('[') || std::ranges::count(text, ':') > 1;
    const std::size_t colon = text.find(':', is_ipv6 ? text.find(']') : 0);
    const std::string_view host = trimmed(std::string_view(text).substr(0, colon));
    Address address{is_ipv6 ? read_ipv6(host) : read_name(host), usual_port};
    if (colon == std::string::npos) return address;

    const std::string_view port = trimmed(std::string_view(text).substr(colon + 1));
    const auto [end, error] = std::from_chars(port.data(), port.data() + port.size(), address.port);
    if (error != std::errc{} || end != port.data() + port.size() || address.port == 0)
        throw UsageError("The port '" + std::string(port) + "' is not a number from 1 to 65535.");
    return address;
}

Invitation parse_invitation(std::string_view typed, std::uint16_t usual_port) {
    const std::string folded = folded_text(on_one_line(typed), max_pasted_characters);
    std::optional<Invitation> found;
    // A chat's markup often has it twice, as a link and as its label.
    for (std::size_t start = 0; (start = folded.find(invitation_scheme, start)) != std::string::npos;) {
        const Invitation next = read_link(
            trimmed(std::string_view(folded).substr(start += invitation_scheme.size())), usual_port);
        if (found.value_or(next) != next)
            throw UsageError("That holds more than one invitation; copy only the one that you want.");
        found = next;
    }
    if (found) return *found;
    if (folded.find("://") != std::string::npos)
        throw UsageError("That is not an invitation to Throng; one begins with throng://.");
    const std::string_view text = unwrapped(folded);
    const std::size_t slash = std::min(text.find('/'), text.size());
    return {parse_address(text.substr(0, slash), usual_port), tidy_room_code(text.substr(slash))};
}

std::string tidy_room_code(std::string_view typed) {
    const std::string folded = folded_text(typed, longest_room_code);
    std::string code;
    for (const char letter : unwrapped(folded))
        if (is_letter_or_digit(letter) || !is_ascii(letter))
            code += letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
    return code;
}

} // namespace throng
