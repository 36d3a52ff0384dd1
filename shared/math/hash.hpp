#pragma once

#include <cstdint>
#include <string_view>

namespace throng {

/// The same on every platform. Not for secrets.
std::uint64_t hash_bytes(std::string_view bytes, std::uint64_t seed = 0);

} // namespace throng
