#include "tests/support/allocations.hpp"

#include <cstdlib>
#include <new>

namespace {

thread_local std::uint64_t allocations = 0;

} // namespace

std::uint64_t throng::allocation_count() {
    return allocations;
}

// Weak, since a sanitizer brings its own.
[[gnu::weak]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    ++allocations;
    return std::malloc(size == 0 ? 1 : size);
}

[[gnu::weak]] void* operator new(std::size_t size) {
    if (void* memory = operator new(size, std::nothrow)) return memory;
    throw std::bad_alloc();
}

[[gnu::weak]] void operator delete(void* memory) noexcept {
    std::free(memory);
}

[[gnu::weak]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}
