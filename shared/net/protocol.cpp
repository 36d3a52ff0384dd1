#include "shared/net/protocol.hpp"

#include <array>

namespace throng {

std::string_view name_of(DisconnectReason reason) {
    static constexpr auto names = std::to_array<std::string_view>({"lost",
                                                                   "goodbye",
                                                                   "other_version",
                                                                   "malformed",
                                                                   "too_slow",
                                                                   "flooding",
                                                                   "wrong_password",
                                                                   "no_such_room",
                                                                   "room_full",
                                                                   "server_full",
                                                                   "cheats_off",
                                                                   "unknown_setup",
                                                                   "replaced",
                                                                   "shutting_down",
                                                                   "room_failed",
                                                                   "kicked",
                                                                   "banned",
                                                                   "too_many_guesses",
                                                                   "too_many_connections",
                                                                   "private_game",
                                                                   "draining",
                                                                   "busy"});
    static_assert(names.size() == count_of<DisconnectReason>);
    return names.at(index_of(reason));
}

std::string_view explain(DisconnectReason reason) {
    switch (reason) {
    case DisconnectReason::Lost:
        return "The server stopped answering; check your connection and join again to take back your seat.";
    case DisconnectReason::OtherVersion:
        return "The server runs another version of Throng; both sides need the same one.";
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
        return "This profile joined from somewhere else; use --data-dir to play as a second one.";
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
    default: return "The server closed the connection; try joining again.";
    }
}

} // namespace throng
