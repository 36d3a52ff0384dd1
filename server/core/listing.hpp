#pragma once

#include "server/rooms/room_directory.hpp"
#include "shared/net/routing/messages.hpp"

namespace throng {

/// What a server tells its hub. One that is not public says only which protocol it speaks.
routing::Listing listing_of(const ServerConfig& config, const RoomDirectory& directory, bool is_draining);

} // namespace throng
