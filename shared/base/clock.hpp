#pragma once

#include <cstdint>
#include <string>

namespace throng {

/// Time is handed to whatever needs it, so tests and benchmarks can run faster than the wall clock.
using Seconds = double;

/// Seconds since an arbitrary start. It never jumps.
Seconds steady_now();

/// Takes time in which the whole program stood still off that clock, as a system does for its sleep. Nothing
/// may have read the clock in that time.
void leave_out_time(Seconds slept);

/// Seconds since 1970, for what outlasts the process.
std::int64_t unix_now();

/// "2027-01-31 18:05 UTC".
std::string utc_text(std::int64_t unix_seconds);

} // namespace throng
