#include "shared/math/hash.hpp"

#include <new>
#include <xxhash.h>

namespace throng {

std::uint64_t hash_bytes(std::string_view bytes, std::uint64_t seed) {
    return XXH64(bytes.data(), bytes.size(), seed);
}

Hasher::Hasher() : state_(XXH64_createState(), XXH64_freeState) {
    if (!state_) throw std::bad_alloc();
    XXH64_reset(static_cast<XXH64_state_t*>(state_.get()), 0);
}

void Hasher::add(std::string_view bytes) {
    XXH64_update(static_cast<XXH64_state_t*>(state_.get()), bytes.data(), bytes.size());
}

std::uint64_t Hasher::hash() const {
    return XXH64_digest(static_cast<XXH64_state_t*>(state_.get()));
}

} // namespace throng
