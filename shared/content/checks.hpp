#pragma once

#include "shared/content/loading.hpp"

namespace throng {

/// Reports what no single definition shows: cycles, and the lack of something that every run needs.
void check_whole(Loading& loading);

/// For content that has passed.
void pass_looks_down(Content& content);

} // namespace throng
