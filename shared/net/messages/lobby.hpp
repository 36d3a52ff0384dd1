#pragma once

#include "shared/progress/identity.hpp"
#include "shared/sim/state/input.hpp"

namespace throng {

inline constexpr std::size_t max_name_characters = 20;
inline constexpr std::size_t max_server_name_characters = 48;
inline constexpr std::size_t max_password_characters = 64;
inline constexpr std::size_t max_chat_characters = 120;
inline constexpr std::size_t max_reason_characters = 80; ///< of a ban
/// RCON clients read only a reply's first frame.
inline constexpr std::size_t max_reply_bytes = 3500;
inline constexpr std::size_t max_rooms_listed = 200;
inline constexpr std::size_t max_spectators = 16; ///< in one room

struct LobbySeat {
    bool taken = false;
    bool connected = false; ///< if not, the autopilot holds the seat
    bool ready = false;
    bool bot = false; ///< it fills the seat until a player wants it
    std::string name;
    PublicKey profile{};
    DefIndex character = 0;
    std::int32_t ping_ms = 0;
    THRONG_FIELDS(taken, connected, ready, bot, name, profile, character, ping_ms)
    bool operator==(const LobbySeat&) const = default;

    bool has_person() const { return taken && !bot; }
};

/// How others reach a server, for invitations.
struct ServerAddresses {
    std::string public_address; ///< empty when the one that was dialled will do
    std::uint16_t port = 0;     ///< UDP, which a browser has not dialled
    std::uint16_t web_port = 0; ///< 0 unless the server gives out the browser game
    std::string web_url;        ///< if the page is not simply at that port
    std::string through_hub;    ///< ID@HUB:PORT, while it is registered there
    std::string hub_page;       ///< if that hub gives out the browser game
    THRONG_FIELDS(public_address, port, web_port, web_url, through_hub, hub_page)
    bool operator==(const ServerAddresses&) const = default;
};

/// A room as its members see it, before, during and between runs.
struct Lobby {
    std::string server_name;
    ServerAddresses addresses;
    std::string code;
    bool is_private = false; ///< left out of the room list and of quick join
    Seat leader = 0;
    bool cheats_allowed = false;
    RunSetup setup;
    std::array<LobbySeat, max_players> seats;
    bool is_in_run = false;
    std::uint8_t starts_in =
        0; ///< seconds until a run starts without those who are not ready; 0 if none will
    bool allows_spectators = true;
    std::uint8_t spectators = 0;
    THRONG_FIELDS(server_name, addresses, code, is_private, leader, cheats_allowed, setup, seats, is_in_run,
                  starts_in, allows_spectators, spectators)
    bool operator==(const Lobby&) const = default;
};

/// Where a player who gives no code wants to sit.
enum class RoomWish : std::uint8_t { Any, NewPublic, NewPrivate, Count };

struct ChatLine {
    enum class Kind : std::uint8_t {
        Player,
        Host, ///< whoever runs the server
        News, ///< a notice, as the client words it
        Count
    };
    Kind kind = Kind::Player;
    Seat seat = 0; ///< this and the next two are a player's
    PublicKey profile{};
    std::string name;
    std::string text;
    THRONG_FIELDS(kind, seat, profile, name, text)
};

/// A public room, for someone who does not have the server's content.
struct RoomListing {
    std::string code;
    std::string leader;
    Mode mode = Mode::Waves;
    std::string map;
    std::uint8_t danger = 0;
    std::uint8_t people = 0;
    std::uint8_t bots = 0;
    std::int32_t stage = 0; ///< 0 in the lobby
    bool allows_spectators = true;
    Contest contest;
    std::vector<std::string> mods; ///< their names
    THRONG_FIELDS(code, leader, mode, map, danger, people, bots, stage, allows_spectators, contest, mods)
};

struct RoomList {
    std::string server_name;
    std::int32_t open_rooms = 0; ///< private ones too
    std::int32_t max_rooms = 0;
    bool holds_seat = false;        ///< for the one who asked, who goes back to it on any join
    std::vector<RoomListing> rooms; ///< those easiest to join first
    THRONG_FIELDS(server_name, open_rooms, max_rooms, holds_seat, rooms)
};

} // namespace throng
