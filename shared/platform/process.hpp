#pragma once

#include <cstdint>
#include <vector>

namespace throng {

/// Whether work that may wait gets a thread, or is done when its owner is polled.
enum class Threading : std::uint8_t { Threads, Polled };

/// The signals that ask a server to stop, and those that ask it to drain.
std::vector<int> stop_signals();
std::vector<int> drain_signals();

/// Writing to a connection that has closed then fails, instead of ending the process.
void ignore_broken_pipes();

/// Lets other threads go first on a busy core, without starving this one.
void lower_thread_priority();

std::int64_t resident_bytes();

} // namespace throng
