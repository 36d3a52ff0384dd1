#pragma once

#include "client/visit/options.hpp"

namespace throng::client {

/// Empty when only help or the version was asked for. Throws a UsageError.
std::optional<Options> read_options(int argc, char** argv);

} // namespace throng::client
