#pragma once

#include "shared/net/carriers/address.hpp"
#include "shared/net/carriers/memory_carrier.hpp"
#include "shared/platform/process.hpp"
#include "shared/progress/identity.hpp"
#include "shared/sim/state/units.hpp"

#include <filesystem>
#include <vector>

namespace throng {

/// Whose receipts a server counts, besides its own.
enum class TrustSetting : std::uint8_t { All, Listed };

struct ServerConfig {
    std::string bind = "::";
    std::uint16_t port = default_port; ///< 0 takes any free one
    std::filesystem::path data_dir;
    std::string name = "Throng server";
    std::string password;
    int max_rooms = 16;
    std::vector<std::filesystem::path> content; ///< folders and zips of the mods that a room starts with
    bool cheats = false;
    TrustSetting trust = TrustSetting::All;
    std::vector<PublicKey> trusted_keys;
    bool unlock_all = false;        ///< everyone may use what challenges would open
    int rejoin_seconds = 120;       ///< a run with nobody connected stands still this long, and then pays out
    bool resume_runs = true;        ///< as many as there are rooms; the rest stay saved
    std::filesystem::path key_file; ///< one that exists, in place of the data directory's
    std::string public_address;     ///< for invitations
    std::optional<PublicKey> owner; ///< a player who hosts, and so leads whenever present
    int threads = 1;                ///< that tick rooms, the main one included
    int max_per_address = 16;       ///< connections
    /// Addresses that many players share. Only the limit on wrong guesses applies to them.
    std::vector<std::string> shared_addresses{"127.0.0.1"};
    int max_spectators = 64;      ///< in all rooms together
    bool takes_logs = true;       ///< of runs played elsewhere, for its boards
    std::filesystem::path record; ///< a folder for input logs; empty keeps none

    std::vector<std::filesystem::path> optional_content; ///< of those that a room may turn on
    bool fixed_mods = false;                             ///< no room may turn one of `content` off
    std::string motd;                                    ///< a few lines
    std::vector<PublicKey> admins;                       ///< besides those in the database
    bool allow_list = false;                             ///< only admins and those on it get in
    std::filesystem::path backup_dir;                    ///< empty is `backups` in the data directory
    int backup_minutes = 0; ///< between those that it writes unasked; 0 writes none
    int backups_kept = 7;   ///< of those

    std::optional<Address> hub;
    bool is_public = false;  ///< on the hub's list
    bool shares_key = false; ///< with the other servers of a fleet
    bool map_port = false;
    std::string usual_address; ///< for invitations, if there is no public one and no mapping

    std::optional<std::uint16_t> web_port; ///< TCP, for browsers; off without one, and 0 takes any free one
    std::string web_bind;                  ///< empty is the same as `bind`
    std::filesystem::path web_dir;         ///< empty is the page that came with the program
    std::string web_url;                   ///< for invitations
    std::vector<std::string> trusted_proxies; ///< addresses and blocks

    std::size_t most_visitors() const {
        return static_cast<std::size_t>(max_rooms) * max_players + static_cast<std::size_t>(max_spectators);
    }
    const std::string& web_host() const { return web_bind.empty() ? bind : web_bind; }

    int max_database_megabytes = 4096; ///< past it, receipts from elsewhere are not taken
    /// A slow room is ticked on a thread of its own. That follows the wall clock, so it does not suit a
    /// faster one.
    bool sets_slow_rooms_apart = false;
    /// Snapshots say how long a step took. Without that, the same visit makes the same traffic on any
    /// machine.
    bool reports_step_time = true;

    // For a server in the game's own process.
    bool plays_unsaved = false; ///< if the data directory cannot be used
    std::shared_ptr<MemoryNetwork> memory;
    bool listens = true; ///< on UDP
    Threading threading = Threading::Threads;
};

} // namespace throng
