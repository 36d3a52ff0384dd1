#include "shared/net/protocol.hpp"

#include <array>

namespace throng {

std::string_view name_of(Farewell farewell) {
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
    static_assert(names.size() == count_of<Farewell>);
    return names.at(index_of(farewell));
}

std::string_view explain(Farewell farewell) {
    switch (farewell) {
    case Farewell::Lost:
        return "The server stopped answering; check your connection and join again to take back your seat.";
    case Farewell::OtherVersion:
        return "The server runs another version of Throng; both sides need the same one.";
    case Farewell::Malformed: return "The server could not read what this game sent; join again.";
    case Farewell::TooSlow: return "Joining took too long; check your connection and try again.";
    case Farewell::Flooding:
        return "This game sent the server too many messages; wait a moment and join again.";
    case Farewell::WrongPassword: return "The password is wrong; ask the host for it.";
    case Farewell::NoSuchRoom: return "No room on this server has that code; check it with the host.";
    case Farewell::RoomFull: return "The room is full; wait for a seat or join another.";
    case Farewell::ServerFull: return "Every room on the server is full; try again later.";
    case Farewell::CheatsOff: return "The sandbox needs a server that allows cheats; start it with --cheats.";
    case Farewell::UnknownSetup:
        return "The server does not have that map, danger level or modifier; choose another.";
    case Farewell::Replaced:
        return "This profile joined from somewhere else; use --data-dir to play as a second one.";
    case Farewell::ShuttingDown: return "The server has shut down; join again once it is back.";
    case Farewell::RoomFailed:
        return "The room ended because of an error on the server; join again for a new one.";
    case Farewell::Kicked: return "You were removed from that room, and keep what you earned; join another.";
    case Farewell::Banned: return "You are banned from this server; ask its host, or play on another.";
    case Farewell::TooManyGuesses:
        return "Too many wrong codes or passwords came from your address; wait a minute and try again.";
    case Farewell::TooManyConnections:
        return "Too many players are connected from your address; ask the host to raise max_per_address.";
    case Farewell::PrivateGame: return "The game there is private; ask its host for an invitation.";
    case Farewell::Draining:
        return "The server is closing and starts no new runs; try again later, or play on another.";
    case Farewell::Busy: return "The server is too busy to take anyone in; try again in a minute.";
    default: return "The server closed the connection; try joining again.";
    }
}

} // namespace throng
