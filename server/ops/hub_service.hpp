#pragma once

#include "server/ops/options.hpp"

// What `throng-server hub` does with its options, as service.hpp does for a server.
namespace throng {

void serve_hub(const HubOptions& options);
void check_hub_config(HubOptions options);
void check_hub_health(const HubOptions& options);

} // namespace throng
