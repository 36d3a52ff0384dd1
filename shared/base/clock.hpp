#pragma once

namespace throng {

/// Time is handed to whatever needs it, so tests and benchmarks can run faster than the wall clock.
using Seconds = double;

/// Seconds since an arbitrary start. It never jumps.
Seconds steady_now();

} // namespace throng
