#pragma once

#include "server/ops/options.hpp"

// What throng-server does with its options. Each throws a sentence on failure.
namespace throng {

/// Until it is told to stop, or a drain is over. `read` gives the options, at first and for each reload.
void serve(const std::function<ServerOptions()>& read);

/// Loads what the options name, and prints each setting and where it came from. It writes and binds nothing.
void check_config(ServerOptions options);

/// Asks the server that these options describe, over HTTP if it has that and else on its game port.
void check_health(const ServerOptions& options);

} // namespace throng
