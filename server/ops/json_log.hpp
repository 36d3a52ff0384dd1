#pragma once

namespace throng {

/// From now on each log line is one JSON object with `time`, `level` and `message`.
void log_as_json();

} // namespace throng
