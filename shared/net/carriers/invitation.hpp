#pragma once

#include "shared/net/carriers/address.hpp"
#include "shared/platform/process.hpp"

#include <optional>

namespace throng {

inline constexpr std::size_t max_pasted_characters = 4000;

/// Where the browser game is.
struct PageUrl {
    bool is_secure = false;
    Address address;
    std::string folder = "/"; ///< it begins and ends with a slash

    std::string text() const;
    bool operator==(const PageUrl&) const = default;
};

/// Reads http[s]://HOST[:PORT][/FOLDER]. Throws a UsageError.
PageUrl parse_page_url(std::string_view typed);

/// A server, and perhaps a room on it.
struct Invitation {
    Address address;
    std::string room;
    std::optional<PageUrl> page;
    bool is_hubs_page = false; ///< and not the server's own

    std::string text() const { return "throng://" + address.text() + (room.empty() ? "" : "/" + room); }
    std::string browser_link() const;
    /// What a player sends to a friend: both of those, if there is a page.
    std::string message() const;
    bool operator==(const Invitation&) const = default;
};

/// Reads [throng://][ID@]HOST[:PORT][/CODE] or a browser link, also out of the middle of a pasted message. Of
/// a message with both it takes the one that this program can dial. The game guesses from a browser link that
/// the two ports have one number, as they usually do, and a browser guesses the same the other way round.
/// Throws a UsageError.
Invitation parse_invitation(std::string_view typed, std::uint16_t usual_port = default_port,
                            bool for_browser = in_browser);

/// Reads HOST[:PORT], or takes the hub from an invitation or from the address of the hub's page. Throws a
/// UsageError.
Address parse_hub_address(std::string_view typed, bool for_browser = in_browser);

/// A room's code as the server spells it: capitals, with no spaces or hyphens.
std::string tidy_room_code(std::string_view typed);

} // namespace throng
