#pragma once

#include "shared/content/art/drawing.hpp"

namespace throng::client {

/// Signed distances to the whole body and to its shaded, light and inked areas; negative inside.
std::array<float, 4> distances_at(const Silhouette& silhouette, Vec2 point);

} // namespace throng::client
