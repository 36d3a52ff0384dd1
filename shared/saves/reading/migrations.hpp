#pragma once

#include "shared/saves/reading/json_reader.hpp"

namespace throng {

/// Turns the world of a keyframe in an earlier format, from 1 on, into one in today's.
void migrate_world(Json& world, int format);

} // namespace throng
