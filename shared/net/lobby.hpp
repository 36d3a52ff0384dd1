#pragma once

#include "shared/sim/input.hpp"

namespace throng {

inline constexpr std::size_t max_name_characters = 20;

struct LobbySeat {
    bool taken = false;
    bool connected = false; ///< if not, the autopilot holds the seat
    bool ready = false;
    std::string name;
    DefIndex character = 0;
    std::int32_t ping_ms = 0;
    THRONG_FIELDS(taken, connected, ready, name, character, ping_ms)
    bool operator==(const LobbySeat&) const = default;
};

/// A room as its members see it, before, during and between runs. A run starts when all are ready.
struct Lobby {
    std::string server_name;
    std::string code;
    Seat leader = 0;
    bool cheats_allowed = false;
    RunSetup setup;
    std::array<LobbySeat, max_players> seats;
    THRONG_FIELDS(server_name, code, leader, cheats_allowed, setup, seats)
    bool operator==(const Lobby&) const = default;
};

} // namespace throng
