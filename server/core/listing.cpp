#include "server/core/listing.hpp"

#include "shared/base/version.hpp"

namespace throng {

routing::Listing listing_of(const ServerConfig& config, const RoomDirectory& directory, bool is_draining) {
    if (!config.is_public || is_draining) return {};
    const Census census = directory.census();
    routing::Listing listing{.name = config.name,
                             .game_version = std::string(game_version()),
                             .people = static_cast<std::uint16_t>(census.connected + census.away),
                             .max_rooms = static_cast<std::uint16_t>(config.max_rooms),
                             .has_password = !config.password.empty()};
    for (const RoomEntry& entry : directory.rooms) {
        if (entry.is_vacant) continue;
        ++listing.rooms;
        const RoomStatus& room = entry.status();
        if (room.lobby.is_private) continue;
        (room.has_run() ? listing.other_seats : listing.waiting_seats) += max_players - entry.profiles.size();
        if (const std::string mode(mode_names[index_of(room.listing.mode)]);
            std::ranges::count(listing.modes, mode) == 0)
            listing.modes.push_back(mode);
    }
    // A reload may have lowered the limit below the rooms that are open.
    listing.other_seats += std::max(listing.max_rooms - listing.rooms, 0) * max_players;
    // One with no manifest has its folder's name.
    for (const Manifest& mod : directory.content()->mods()) listing.mods.push_back(mod.name);
    return listing;
}

} // namespace throng
