#pragma once

namespace throng {

/// Time is handed to whatever needs it, so tests and benchmarks can run faster than the wall clock.
using Seconds = double;

/// Seconds since an arbitrary start. It never jumps.
Seconds steady_now();

/// Takes time in which the whole program stood still off that clock, as a system does for its sleep. Nothing
/// may have read the clock in that time.
void leave_out_time(Seconds slept);

} // namespace throng
