#include "client/connection/wording.hpp"

#include "client/connection/server_link.hpp"
#include "shared/base/text.hpp"
#include "shared/net/messages/lobby.hpp"
#include "shared/net/messages/messages.hpp"
#include "shared/platform/process.hpp"
#include "shared/progress/entitlements.hpp"

#include <fmt/format.h>
#include <sstream>

namespace throng {

namespace {

constexpr std::size_t max_problem_characters = 300;

std::string time_left_text(std::int64_t seconds) {
    constexpr std::int64_t hour = 3600, day = 24 * hour;
    const auto [unit, length] = seconds > 2 * day    ? std::pair("day", day)
                                : seconds > 2 * hour ? std::pair("hour", hour)
                                                     : std::pair("minute", std::int64_t{60});
    const std::int64_t count = (seconds - 1) / length + 1;
    return fmt::format("{} more {}{}", count, unit, count == 1 ? "" : "s");
}

std::string explain_hub(const routing::Destination& destination, const routing::Attempts& attempts) {
    using enum routing::Refusal::Reason;
    const std::string hub = "The hub at " + destination.address.without_id().text();
    if (attempts.has_hub_other_version)
        return hub +
               " runs a version of Throng that this one cannot talk to; update the game, or use another hub.";
    if (!attempts.has_hub_answered)
        return hub +
               " does not answer, so no route could be tried. Check your connection, or ask the host for "
               "their own address.";
    if (attempts.refusal == Full) return hub + " is too busy to take anyone in; try again in a minute.";
    if (attempts.refusal == TooManyFromAddress)
        return hub + " has had too many players from your address; try again in a minute.";
    if (attempts.refusal == Wait)
        return hub + " is still starting, or waiting for a server; try again in a moment.";
    if (destination.address.host_id.empty())
        return hub + " has no game with a free seat. Try again soon, or host one and list it publicly.";
    if (attempts.refusal)
        return hub + " does not know that game. It may have closed; ask its host for a new invitation.";
    return hub + " knows that game, but its host does not answer; ask them to check their connection.";
}

std::string explain_routes(const routing::Attempts& attempts, bool is_browser) {
    std::vector<std::string_view> routes;
    if (attempts.tried_local) routes.emplace_back("the local network");
    if (attempts.tried_v4) routes.emplace_back("IPv4");
    if (attempts.tried_v6) routes.emplace_back("IPv6");
    if (attempts.tried_v4 || attempts.tried_v6) routes.emplace_back("a punched hole");
    if (attempts.had_relay) routes.emplace_back("the hub's relay");
    const std::string tried = fmt::format("No route leads to the host. Tried: {}. ", fmt::join(routes, ", "));
    if (attempts.had_relay)
        return tried + "A firewall may be dropping the game's traffic; try another network.";
    if (is_browser)
        return "A browser needs the hub's relay, which has no place free; try later, or use the installed "
               "game.";
    return tried + "The hub's relay has no place free, so try later, or ask the host to have their router "
                   "open the port.";
}

} // namespace

std::string_view explain(DisconnectReason reason) {
    switch (reason) {
    case DisconnectReason::Lost:
        return "The server stopped answering; check your connection and join again to take back your seat.";
    case DisconnectReason::OtherVersion:
        return in_browser
                   ? "The server runs another version of Throng. Reload this page, or ask the host for "
                     "the server's own browser link."
                   : "The server runs another version of Throng; both sides need the same one.";
    case DisconnectReason::Malformed: return "The server could not read what this game sent; join again.";
    case DisconnectReason::TooSlow: return "Joining took too long; check your connection and try again.";
    case DisconnectReason::Flooding:
        return "This game sent the server too many messages; wait a moment and join again.";
    case DisconnectReason::WrongPassword: return "The password is wrong; ask the host for it.";
    case DisconnectReason::NoSuchRoom: return "No room on this server has that code; check it with the host.";
    case DisconnectReason::RoomFull: return "The room is full; wait for a seat or join another.";
    case DisconnectReason::ServerFull: return "Every room on the server is full; try again later.";
    case DisconnectReason::CheatsOff:
        return "The sandbox needs a server that allows cheats; start it with --cheats.";
    case DisconnectReason::UnknownSetup:
        return "The server does not have that map, danger level or modifier; choose another.";
    case DisconnectReason::Replaced:
        return in_browser
                   ? "This profile joined from somewhere else; use a private window to play as a second one."
                   : "This profile joined from somewhere else; use --data-dir to play as a second one.";
    case DisconnectReason::ShuttingDown: return "The server has shut down; join again once it is back.";
    case DisconnectReason::RoomFailed:
        return "The room ended because of an error on the server; join again for a new one.";
    case DisconnectReason::Kicked:
        return "You were removed from that room, and keep what you earned; join another.";
    case DisconnectReason::Banned:
        return "You are banned from this server; ask its host, or play on another.";
    case DisconnectReason::TooManyGuesses:
        return "Too many wrong codes or passwords came from your address; wait a minute and try again.";
    case DisconnectReason::TooManyConnections:
        return "Too many players are connected from your address; ask the host to raise max_per_address.";
    case DisconnectReason::PrivateGame: return "The game there is private; ask its host for an invitation.";
    case DisconnectReason::Draining:
        return "The server is closing and starts no new runs; try again later, or play on another.";
    case DisconnectReason::Busy: return "The server is too busy to take anyone in; try again in a minute.";
    case DisconnectReason::RoomClosed: return "Everyone has left that room, so it has closed; watch another.";
    case DisconnectReason::NoSpectators:
        return "Spectators are not allowed there; join as a player, or watch another room.";
    case DisconnectReason::TooManySpectators:
        return "There is no place for another spectator; try again later.";
    case DisconnectReason::NothingToWatch:
        return "That server has no public room to watch; ask a player for an invitation.";
    case DisconnectReason::NotAllowed:
        return "Only those on its allow list can join this server; ask its host to add you.";
    default: return "The server closed the connection; try joining again.";
    }
}

std::string explain(const LinkClosed& closed, const BanTerms& ban, const PublicKey& player) {
    if (closed.reason == DisconnectReason::NotAllowed)
        return fmt::format("{} Your key begins {}.", closed.what(), short_key(player));
    if (closed.reason != DisconnectReason::Banned) return closed.what();
    std::string sentence = ban.seconds_left > 0 ? fmt::format("You are banned from this server for {}.",
                                                              time_left_text(ban.seconds_left))
                                                : closed.what();
    if (const std::string reason = clean_text(ban.reason, max_reason_characters); !reason.empty())
        sentence += " The reason given: " + reason;
    return sentence;
}

std::vector<std::string> lines_of(const CommandReply& reply) {
    std::vector<std::string> lines;
    std::istringstream text(reply.text.substr(0, max_reply_bytes));
    for (std::string line; std::getline(text, line);) lines.push_back(clean_text(line, max_reply_bytes));
    return lines;
}

std::string explain_silence(const routing::Destination& destination, const routing::Attempts& attempts) {
    const Address& address = destination.address;
    const bool is_browser = destination.dialled.front().kind == Endpoint::Kind::WebSocket;
    if (attempts.has_host_accepted) return explain_routes(attempts, is_browser);
    if (!address.host_id.empty() || destination.quick_play_hub == address || attempts.has_hub_other_version)
        return explain_hub(destination, attempts);
    if (attempts.has_met_hub && !destination.quick_play_hub)
        return address.text() +
               " is a hub, which has no rooms or password of its own; ask the host for the whole invitation.";
    if (is_browser)
        return "No Throng server answers at " + address.text() +
               "; check that it is running, and ask its host for its browser link.";
    return fmt::format(
        "No Throng server answers at {}{}; check the address, and that its UDP port is open. A host "
        "who cannot open it can use a hub.",
        address.text(), destination.dialled.size() > 1 ? ", by IPv4 or IPv6" : "");
}

std::string explain(const Content& content, const Notice& notice) {
    using enum Notice::Code;
    const std::string name = clean_text(notice.subject, max_name_characters);
    switch (notice.code) {
    case Locked:
        if (!challenge_for(content, notice.unlock))
            throw ProtocolError("a lock that its content does not have");
        return explain_lock(content, notice.unlock);
    case CheatsOff: return std::string(explain(DisconnectReason::CheatsOff));
    case CannotSave:
        return "The server cannot save at the moment, so tell its host. What you earn is kept on your "
               "computer.";
    case RoomIsSlow: return "This fight is more than the server can keep up with, so it runs slowly.";
    case Reloaded: return "The content was reloaded.";
    case ReloadedForNextRun:
        return "The content was reloaded. This run goes on as it was, and the next one takes it up.";
    case NotAdmin:
        return "A line that begins with a slash is a command, which only admins can give. Your key begins " +
               name + ".";
    case Muted: return "Not sent: an admin has muted you.";
    case ModsChanged: return "This room's mods have changed.";
    case ReloadFailed: return clean_text(notice.subject, max_problem_characters);
    case NoLongerRanked: return "The autopilot has had a part in this run, so it will not be ranked.";
    case ClosingAfterRun: return "The server closes after this run.";
    case Closing: return "The server is closing.";
    case ChatTooFast: return "Not sent: wait a moment between messages.";
    case Joined: return name + " joined.";
    case Watching: return name + " is watching.";
    case Returned: return name + " is back.";
    case Away: return name + " is away; the autopilot holds the seat.";
    case Left: return name + " left.";
    case Removed: return name + " was removed.";
    case Renamed: return name + " is now " + clean_text(notice.other, max_name_characters) + ".";
    case Count: break;
    }
    return {};
}

} // namespace throng
