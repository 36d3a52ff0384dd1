#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

struct XXH64_state_s;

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
    std::shared_ptr<XXH64_state_s> state_;
};

} // namespace throng
