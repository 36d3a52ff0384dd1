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
                                                                   "busy",
                                                                   "room_closed",
                                                                   "no_spectators",
                                                                   "too_many_spectators",
                                                                   "nothing_to_watch",
                                                                   "not_allowed"});
    static_assert(names.size() == count_of<DisconnectReason>);
    return names.at(index_of(reason));
}

} // namespace throng
