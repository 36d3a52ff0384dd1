#pragma once

#include <cstdint>
#include <functional>

namespace throng {

/// A page has one thread, no sockets but WebSockets, and no files but its own.
#ifdef __EMSCRIPTEN__
inline constexpr bool in_browser = true;
#else
inline constexpr bool in_browser = false;
#endif

/// Whether work that may wait gets a thread, or is done when its owner is polled.
enum class Threading : std::uint8_t { Threads, Polled };

/// A closed terminal or pipe, or a limit on the size of files, then fails a write instead of ending the
/// process.
void survive_surroundings();

/// Does the work in a process of its own, which has no terminal and outlives this one. Windows does it in
/// this one, which nothing waits for there.
void run_detached(const std::function<void()>& work);

/// Lets other threads go first on a busy core, without starving this one.
void lower_thread_priority();

/// Raises the limit on open files and sockets, and returns how many of the `wanted` it allows.
std::size_t allow_open_files(std::size_t wanted);

std::int64_t resident_bytes();
/// Used so far, by all of the process's threads.
double processor_seconds();

} // namespace throng
