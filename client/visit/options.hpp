#pragma once

#include "shared/net/carriers/address.hpp"
#include "shared/net/carriers/link_conditions.hpp"
#include "shared/net/messages/lobby.hpp"
#include "shared/platform/process.hpp"

#include <filesystem>
#include <optional>

namespace throng::client {

/// Where a game is played.
struct Venue {
    enum class Kind : std::uint8_t { Solo, Host, Join };
    Kind kind = Kind::Solo;
    Address address; ///< the server to join, or the port to host on
    std::string room;
    std::string password;
    bool resumes = false; ///< the run saved on this computer
    bool rejoins = false; ///< the seat that a server is thought to hold
    bool browses = false; ///< the server's room list comes first
    RoomWish wish = RoomWish::Any;
    std::string public_address; ///< a host's, for invitations; empty takes the one on the local network
    std::optional<std::uint16_t> web_port; ///< a host's
    bool returns = false;                  ///< to a room that may have closed
    bool is_quick_play = false;            ///< the address is known to be a hub's
    // A host's too.
    std::optional<Address> hub;
    bool is_public = false;
    bool map_port = false;
    bool spectates = false;
    std::optional<RunSetup> setup; ///< in place of the command line's
};

/// What the command line asks for.
struct Options {
    std::filesystem::path data_dir;
    std::vector<std::filesystem::path> content; ///< folders and zips of mods
    std::optional<Venue> venue;                 ///< skips the menus
    std::optional<RunSetup> setup;
    std::optional<LinkConditions> link;
    std::string name;
    std::string language; ///< in place of the one in the settings
    std::string bind = "::";
    std::uint16_t port = default_port;
    std::optional<std::uint16_t> web_port;
    std::optional<Address> hub; ///< in place of the one in the settings
    bool is_public = false;
    bool map_port = false;
    std::filesystem::path web_dir;
    std::filesystem::path record;
    bool solo_listens = false; ///< on loopback, since a port was asked for
    Threading threading = Threading::Threads;
    std::vector<Address> lan;     ///< where the join screen asks for servers nearby
    std::filesystem::path replay; ///< to watch at once
    int seats = 1;                ///< at this screen, from the start of each visit
    bool autopilot = false;
    int wait_for_players = 1;
    int width = 0; ///< 0 suits the desktop
    int height = 0;
    std::filesystem::path screenshot;
    double after_seconds = 2;

    /// The player's own mods are off in a contest, so that it is ranked, unless a flag has named some.
    bool contests_have_mods() const { return !content.empty(); }
};

} // namespace throng::client
