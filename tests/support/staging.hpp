#pragma once

#include "server/rooms/room.hpp"

namespace throng {

/// A served run's world, for a test to set a scene in. The run's input log no longer replays afterwards.
inline World& staged_world(const ServedRun& run) {
    return const_cast<World&>(run.world());
}

} // namespace throng
