#pragma once

#include <cstddef>

namespace throng {

/// Starts loading values into the cache. On a busy server, other rooms push a room out between its ticks.
template <class Value>
void prefetch(const Value* first, std::size_t count = 1) {
    constexpr std::size_t cache_line = 64;
    const auto* bytes = reinterpret_cast<const char*>(first);
    const std::size_t size = count * sizeof(Value);
    for (std::size_t offset = 0; offset < size; offset += cache_line) __builtin_prefetch(bytes + offset);
    if (size > 0) __builtin_prefetch(bytes + size - 1);
    asm volatile(""); // or GCC would find that the function does nothing, and drop its calls
}

} // namespace throng
