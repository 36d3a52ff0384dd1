#pragma once

#include "client/visit/options.hpp"

#include <string_view>

namespace throng::client {

/// For a game that was started from an icon, where nobody sees standard error. The box outlives the program,
/// so that a script still gets its exit code at once. Call it while no window is open.
void show_error_box(const Sentence& sentences, const Options& options);

} // namespace throng::client
