#pragma once

#include <cstdint>

namespace throng {

/// How often this thread has called `operator new`. A program that calls this has its allocator replaced.
std::uint64_t allocation_count();

} // namespace throng
