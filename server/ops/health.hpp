#pragma once

#include "server/ops/shared_status.hpp"
#include "server/web/http_message.hpp"

namespace throng {

/// For /healthz, /readyz and /metrics.
HttpReply answer_probe(const SharedStatus::Note& note, const HttpRequest& request);

} // namespace throng
