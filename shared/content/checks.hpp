#pragma once

#include "shared/content/loading.hpp"

namespace throng {

/// Reports what no single definition shows: cycles, and the lack of something that every run needs.
void check_whole(Loading& loading);

} // namespace throng
