#include "client/connection/wording.hpp"

#include "client/connection/server_link.hpp"
#include "shared/base/joining.hpp"
#include "shared/base/text.hpp"
#include "shared/net/messages/lobby.hpp"
#include "shared/net/messages/messages.hpp"
#include "shared/platform/process.hpp"
#include "shared/progress/entitlements.hpp"
#include "shared/text/stock_names.hpp"

#include <sstream>

namespace throng {

namespace {

constexpr std::size_t max_problem_characters = 300;

Sentence explain_ban(std::int64_t seconds) {
    constexpr std::int64_t minute = 60, hour = 3600, day = 24 * hour;
    const auto in = [&](std::int64_t unit) { return (seconds - 1) / unit + 1; };
    if (seconds > 2 * day)
        return tr_later_n("You are banned from this server for {count} more day.",
                          "You are banned from this server for {count} more days.", in(day));
    if (seconds > 2 * hour)
        return tr_later_n("You are banned from this server for {count} more hour.",
                          "You are banned from this server for {count} more hours.", in(hour));
    return tr_later_n("You are banned from this server for {count} more minute.",
                      "You are banned from this server for {count} more minutes.", in(minute));
}

MsgId hub_cause(const routing::Destination& destination, const routing::Attempts& attempts) {
    using enum routing::Refusal::Reason;
    if (attempts.has_hub_other_version)
        return msgid("The hub at {address} runs a version of Throng that this one cannot talk to; update the "
                     "game, or use another hub.");
    if (!attempts.has_hub_answered)
        return msgid("The hub at {address} does not answer, so no route could be tried. Check your "
                     "connection, or ask the host for their own address.");
    if (attempts.refusal == Full)
        return msgid("The hub at {address} is too busy to take anyone in; try again in a minute.");
    if (attempts.refusal == TooManyFromAddress)
        return msgid(
            "The hub at {address} has had too many players from your address; try again in a minute.");
    if (attempts.refusal == Wait)
        return msgid(
            "The hub at {address} is still starting, or waiting for a server; try again in a moment.");
    if (destination.address.host_id.empty())
        return msgid("The hub at {address} has no game with a free seat. Try again soon, or host one and "
                     "list it publicly.");
    if (attempts.refusal)
        return msgid("The hub at {address} does not know that game. It may have closed; ask its host for a "
                     "new invitation.");
    return msgid("The hub at {address} knows that game, but its host does not answer; ask them to check "
                 "their connection.");
}

Sentence explain_routes(const routing::Attempts& attempts, bool is_browser) {
    if (is_browser && !attempts.had_relay)
        return tr_later("A browser needs the hub's relay, which has no place free; try later, or use the "
                        "installed game.");
    Sentence routes;
    const auto add = [&](bool was_tried, const Sentence& route) {
        if (was_tried) routes = routes.empty() ? route : tr_later("{first}, {next}", routes, route);
    };
    add(attempts.tried_local, tr_later("the local network"));
    add(attempts.tried_v4, "IPv4");
    add(attempts.tried_v6, "IPv6");
    add(attempts.tried_v4 || attempts.tried_v6, tr_later("a punched hole"));
    add(attempts.had_relay, tr_later("the hub's relay"));
    return followed_by(tr_later("No route leads to the host. Tried: {routes}.", routes),
                       attempts.had_relay
                           ? tr_later("A firewall may be dropping the game's traffic; try another network.")
                           : tr_later("The hub's relay has no place free, so try later, or ask the host to "
                                      "have their router open the port."));
}

} // namespace

Sentence explain(DisconnectReason reason) {
    switch (reason) {
    case DisconnectReason::Lost:
        return tr_later(
            "The server stopped answering; check your connection and join again to take back your seat.");
    case DisconnectReason::OtherVersion:
        return in_browser
                   ? tr_later("The server runs another version of Throng. Reload this page, or ask the host "
                              "for the server's own browser link.")
                   : tr_later("The server runs another version of Throng; both sides need the same one.");
    case DisconnectReason::Malformed:
        return tr_later("The server could not read what this game sent; join again.");
    case DisconnectReason::TooSlow:
        return tr_later("Joining took too long; check your connection and try again.");
    case DisconnectReason::Flooding:
        return tr_later("This game sent the server too many messages; wait a moment and join again.");
    case DisconnectReason::WrongPassword: return tr_later("The password is wrong; ask the host for it.");
    case DisconnectReason::NoSuchRoom:
        return tr_later("No room on this server has that code; check it with the host.");
    case DisconnectReason::RoomFull: return tr_later("The room is full; wait for a seat or join another.");
    case DisconnectReason::ServerFull: return tr_later("Every room on the server is full; try again later.");
    case DisconnectReason::CheatsOff:
        return tr_later("The sandbox needs a server that allows cheats; start it with --cheats.");
    case DisconnectReason::UnknownSetup:
        return tr_later("The server does not have that map, danger level or modifier; choose another.");
    case DisconnectReason::Replaced:
        return in_browser
                   ? tr_later("This profile joined from somewhere else; use a private window to play as a "
                              "second one.")
                   : tr_later(
                         "This profile joined from somewhere else; use --data-dir to play as a second one.");
    case DisconnectReason::ShuttingDown:
        return tr_later("The server has shut down; join again once it is back.");
    case DisconnectReason::RoomFailed:
        return tr_later("The room ended because of an error on the server; join again for a new one.");
    case DisconnectReason::Kicked:
        return tr_later("You were removed from that room, and keep what you earned; join another.");
    case DisconnectReason::Banned:
        return tr_later("You are banned from this server; ask its host, or play on another.");
    case DisconnectReason::TooManyGuesses:
        return tr_later(
            "Too many wrong codes or passwords came from your address; wait a minute and try again.");
    case DisconnectReason::TooManyConnections:
        return tr_later(
            "Too many players are connected from your address; ask the host to raise max_per_address.");
    case DisconnectReason::PrivateGame:
        return tr_later("The game there is private; ask its host for an invitation.");
    case DisconnectReason::Draining:
        return tr_later("The server is closing and starts no new runs; try again later, or play on another.");
    case DisconnectReason::Busy:
        return tr_later("The server is too busy to take anyone in; try again in a minute.");
    case DisconnectReason::RoomClosed:
        return tr_later("Everyone has left that room, so it has closed; watch another.");
    case DisconnectReason::NoSpectators:
        return tr_later("Spectators are not allowed there; join as a player, or watch another room.");
    case DisconnectReason::TooManySpectators:
        return tr_later("There is no place for another spectator; try again later.");
    case DisconnectReason::NothingToWatch:
        return tr_later("That server has no public room to watch; ask a player for an invitation.");
    case DisconnectReason::NotAllowed:
        return tr_later("Only those on its allow list can join this server; ask its host to add you.");
    default: return tr_later("The server closed the connection; try joining again.");
    }
}

Sentence explain(const LinkClosed& closed, const BanTerms& ban, const PublicKey& player) {
    if (closed.reason == DisconnectReason::NotAllowed)
        return followed_by(closed.sentence, tr_later("Your key begins {key}.", short_key(player)));
    if (closed.reason != DisconnectReason::Banned) return closed.sentence;
    const std::string reason = clean_text(ban.reason, max_reason_characters);
    return followed_by(ban.seconds_left > 0 ? explain_ban(ban.seconds_left) : closed.sentence,
                       reason.empty() ? Sentence() : tr_later("The reason given: {reason}", reason));
}

Sentence explain(const ProtocolError& error) {
    // Translators: {detail} is technical, and stays in English.
    return tr_later("The server sent something that the game cannot use ({detail}); try joining again.",
                    error.what());
}

std::vector<std::string> lines_of(const CommandReply& reply) {
    std::vector<std::string> lines;
    std::istringstream text(reply.text.substr(0, max_reply_bytes));
    for (std::string line; std::getline(text, line);) lines.push_back(clean_text(line, max_reply_bytes));
    return lines;
}

Sentence explain_silence(const routing::Destination& destination, const routing::Attempts& attempts) {
    const Address& address = destination.address;
    const bool is_browser = destination.dialled.front().kind == Endpoint::Kind::WebSocket;
    if (attempts.has_host_accepted) return explain_routes(attempts, is_browser);
    if (!address.host_id.empty() || destination.quick_play_hub == address || attempts.has_hub_other_version)
        return tr_later(hub_cause(destination, attempts), address.without_id().text());
    if (attempts.has_met_hub && !destination.quick_play_hub)
        return tr_later("{address} is a hub, which has no rooms or password of its own; ask the host for the "
                        "whole invitation.",
                        address.text());
    if (is_browser)
        return tr_later("No Throng server answers at {address}; check that it is running, and ask its host "
                        "for its browser link.",
                        address.text());
    return followed_by(
        destination.dialled.size() > 1
            ? tr_later("No Throng server answers at {address}, by IPv4 or IPv6; check the address, and that "
                       "its UDP port is open.",
                       address.text())
            : tr_later(
                  "No Throng server answers at {address}; check the address, and that its UDP port is open.",
                  address.text()),
        tr_later("A host who cannot open it can use a hub."));
}

std::string explain(const Content& content, const Notice& notice) {
    using enum Notice::Code;
    const auto shown = [](const std::string& name) {
        return shown_player_name(clean_text(name, max_name_characters));
    };
    const std::string name = shown(notice.subject);
    switch (notice.code) {
    case Locked:
        if (!challenge_for(content, notice.unlock))
            throw ProtocolError("a lock that its content does not have");
        return explain_lock(content, notice.unlock);
    case CheatsOff: return explain(DisconnectReason::CheatsOff).text();
    case CannotSave:
        return tr("The server cannot save at the moment, so tell its host. What you earn is kept on your "
                  "computer.");
    case RoomIsSlow: return tr("This fight is more than the server can keep up with, so it runs slowly.");
    case Reloaded: return tr("The content was reloaded.");
    case ReloadedForNextRun:
        return tr("The content was reloaded. This run goes on as it was, and the next one takes it up.");
    case NotAdmin:
        return tr("A line that begins with a slash is a command, which only admins can give. Your key begins "
                  "{key}.",
                  name);
    case Muted: return tr("Not sent: an admin has muted you.");
    case ModsChanged: return tr("This room's mods have changed.");
    case ReloadFailed: return clean_text(notice.subject, max_problem_characters);
    case NoLongerRanked: return tr("The autopilot has had a part in this run, so it will not be ranked.");
    case ClosingAfterRun: return tr("The server closes after this run.");
    case Closing: return tr("The server is closing.");
    case ChatTooFast: return tr("Not sent: wait a moment between messages.");
    case Joined: return tr("{name} joined.", name);
    case Watching: return tr("{name} is watching.", name);
    case Returned: return tr("{name} is back.", name);
    case Away: return tr("{name} is away; the autopilot holds the seat.", name);
    case Left: return tr("{name} left.", name);
    case Removed: return tr("{name} was removed.", name);
    case Renamed: return tr("{name} is now {new_name}.", name, shown(notice.other));
    case Count: break;
    }
    return {};
}

} // namespace throng
