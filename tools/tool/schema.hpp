#pragma once

#include "shared/report/report.hpp"

namespace throng {

/// A JSON Schema (draft 7) of a content file, made from what the loader reads.
Report content_schema();

} // namespace throng
