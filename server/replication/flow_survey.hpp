#pragma once

#include "server/replication/picture.hpp"

namespace throng {

/// The mean velocity of the enemies round each node, over a rectangle.
Flow survey_flow(const Picture& picture, Vec2 centre, Vec2 half_size);

} // namespace throng
