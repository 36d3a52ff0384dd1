#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

namespace throng {

/// The same on every platform. Not for secrets.
std::uint64_t hash_bytes(std::string_view bytes, std::uint64_t seed = 0);

/// Gives what `hash_bytes` would for all the parts together.
class Hasher {
public:
    Hasher();
    void add(std::string_view bytes);
    std::uint64_t hash() const;

private:
    std::shared_ptr<void> state_; ///< xxHash names its type differently when it is inlined
};

} // namespace throng
