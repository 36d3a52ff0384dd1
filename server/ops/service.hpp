#pragma once

#include "server/ops/options.hpp"

// What throng-server does with its options. Each throws a sentence on failure.
namespace throng {

/// Until SIGINT or SIGTERM, or until a drain is over.
void serve(const ServerOptions& options);

/// Loads what the options name, and prints each setting and where it came from. It writes and binds nothing.
void check_config(ServerOptions options);

/// Asks the server that these options describe, over HTTP if it has that and else on its game port.
void check_health(const ServerOptions& options);

} // namespace throng
