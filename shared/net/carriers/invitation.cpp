#include "shared/net/carriers/invitation.hpp"

#include "shared/base/errors.hpp"
#include "shared/base/text.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace throng {
namespace {

constexpr std::string_view invitation_scheme = "throng://";
constexpr std::size_t longest_room_code = 32;
constexpr std::size_t longest_page_url = 400;
constexpr std::uint16_t http_port = 80, https_port = 443;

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

std::string code_starting(std::string_view text) {
    return tidy_room_code(text.substr(0, text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-")));
}

/// `text` follows the scheme, and runs on into whatever surrounded the invitation.
Invitation read_link(std::string_view text, std::uint16_t usual_port) {
    if (const std::size_t mark = text.find_first_not_of(host_name_characters);
        mark != std::string_view::npos && text[mark] == '@' && mark > 0) {
        const std::string_view id = text.substr(0, mark), hub = text.substr(mark + 1);
        Invitation found = read_link(hub.substr(0, hub.find('@')), usual_port);
        found.address = parse_server_address(std::string(id) + "@" + found.address.text());
        return found;
    }
    const std::size_t brackets = text.starts_with('[') ? text.find(']') + 1 : 0;
    std::size_t end =
        std::min(text.find_first_not_of(std::string(host_name_characters) + ":", brackets), text.size());
    // Letters of another script within the name are a mistake to report, and not where the name ends.
    const std::size_t word_end = std::min(text.find_first_of(" /", end), text.size());
    if (end < word_end && !is_ascii(text[end]) &&
        (end == 0 || text.substr(end, word_end - end).find('.') < word_end - end - 1))
        end = word_end;
    std::string_view address = text.substr(0, end), code = text.substr(end);
    if (!code.starts_with('/'))
        return {parse_address(address.substr(0, address.find_last_not_of(".-_:") + 1), usual_port)};
    return {parse_address(address, usual_port), code_starting(code.substr(1))};
}

/// `text` begins with "http", and may be no link, or one to some other page.
std::optional<Invitation> read_browser_link(std::string_view text, std::uint16_t usual_port,
                                            bool for_browser) {
    text = text.substr(0, text.find_first_of(" )>\"'|"));
    const std::size_t mark = text.find('?');
    if (mark == std::string_view::npos || !(text.starts_with("http://") || text.starts_with("https://")))
        return {};
    const std::string query = "&" + std::string(text.substr(mark + 1));
    const std::size_t flag = query.find("&connect"), room = query.find("&room=");
    if (flag == std::string::npos) return {};
    const std::string_view after_flag = std::string_view(query).substr(flag + 8);
    if (!after_flag.empty() && is_letter_or_digit(after_flag.front())) return {};

    const PageUrl page = parse_page_url(text.substr(0, mark));
    Invitation found{page.address, room == std::string::npos ? "" : code_starting(query.substr(room + 6))};
    // A page on a static host names the server.
    if (const std::string_view value = after_flag.substr(0, after_flag.find('&'));
        value.size() > 1 && value[0] == '=')
        found.address = read_link(value.substr(1), usual_port).address;
    if (const std::size_t host = query.find("&host="); host != std::string::npos) {
        const std::string_view id = std::string_view(query).substr(host + 6);
        found.address = parse_server_address(
            std::string(id.substr(0, std::ranges::find_if_not(id, is_letter_or_digit) - id.begin())) + "@" +
            found.address.without_id().text());
    }
    if (!for_browser && (found.address.port == http_port || found.address.port == https_port))
        found.address.port = usual_port;
    return found;
}

/// A chat's markup often has it twice, as a link and as its label.
template <class Read>
std::optional<Invitation> only_one(std::string_view text, std::string_view opening, Read read) {
    std::optional<Invitation> found;
    for (std::size_t start = 0; (start = text.find(opening, start)) != std::string::npos; ++start) {
        const std::optional<Invitation> next = read(text.substr(start));
        if (found && next && found != next)
            throw UsageError(
                tr_later("That holds more than one invitation; copy only the one that you want."));
        if (next) found = next;
    }
    return found;
}

} // namespace

std::string PageUrl::text() const {
    std::string place = address.text();
    if (address.port == (is_secure ? https_port : http_port)) place.erase(place.rfind(':'));
    return (is_secure ? "https://" : "http://") + place + folder;
}

PageUrl parse_page_url(std::string_view typed) {
    check_address_length(typed);
    const std::string clean = clean_text(typed, typed.size()), lower = lower_case(clean);
    PageUrl url{.is_secure = lower.starts_with("https://")};
    if (!url.is_secure && !lower.starts_with("http://"))
        throw UsageError(tr_later("A page's address begins with http:// or https://."));
    const std::string_view rest = std::string_view(clean).substr(lower.find("//") + 2);
    const std::size_t slash = std::min(rest.find('/'), rest.size());
    url.address = parse_address(rest.substr(0, slash), url.is_secure ? https_port : http_port);
    url.folder = rest.substr(slash);
    if (lower_case(url.folder).find_first_not_of(std::string(host_name_characters) + "/~%") !=
        std::string::npos)
        throw UsageError(tr_later(
            "A page's address ends with its folder, which has only Latin letters, digits and -._~%."));
    if (url.folder.ends_with("/index.html")) url.folder.erase(url.folder.rfind('/'));
    if (!url.folder.ends_with('/')) url.folder += '/';
    check_address_length(url.text(), longest_page_url);
    return url;
}

std::string Invitation::browser_link() const {
    if (!page) return "";
    return page->text() + "?connect" + (is_hubs_page ? "&host=" + address.host_id : "") +
           (room.empty() ? "" : "&room=" + room);
}

std::string Invitation::message() const {
    // Translators: keep a plain space on each side of both links, so that a chat finds where they end.
    return page ? tr("{link} or, in the game, {invitation}", browser_link(), text()) : text();
}

Invitation parse_invitation(std::string_view typed, std::uint16_t usual_port, bool for_browser) {
    const std::string folded = folded_text(on_one_line(typed), max_pasted_characters);
    for (const bool of_browser : {for_browser, !for_browser})
        if (const auto found =
                only_one(folded, of_browser ? "http" : invitation_scheme, [&](std::string_view rest) {
                    return of_browser ? read_browser_link(rest, usual_port, for_browser)
                                      : read_link(trimmed(rest.substr(invitation_scheme.size())), usual_port);
                }))
            return *found;
    if (folded.find("://") != std::string::npos)
        throw UsageError(tr_later(
            "That is not an invitation to Throng; one begins with throng://, or has ?connect in it."));
    const std::string_view text = unwrapped(folded);
    const std::size_t slash = std::min(text.find('/'), text.size());
    return {parse_server_address(text.substr(0, slash), usual_port), tidy_room_code(text.substr(slash))};
}

Address parse_hub_address(std::string_view typed, bool for_browser) {
    std::string text = folded_text(typed, max_pasted_characters);
    if ((text.starts_with("http://") || text.starts_with("https://")) && text.find('?') == std::string::npos)
        text += "?connect";
    return parse_invitation(text, default_port, for_browser).address.without_id();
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
