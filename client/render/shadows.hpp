#pragma once

#include "client/render/shapes.hpp"

namespace throng::client {

/// Replaces `casters` with those of the crowd whose shadows can show. Deep inside, other bodies lie over
/// them.
void find_shadow_casters(const std::vector<Shape>& crowd, const View& view, std::vector<Shape>& casters);

} // namespace throng::client
