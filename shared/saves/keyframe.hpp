#pragma once

#include "shared/sim/state/world.hpp"
#include <string>
#include <string_view>

namespace throng {

// A keyframe is a world as JSON. docs/storage.md describes it, and what needs a migration.

inline constexpr int keyframe_format = 2;

std::string save_world(const World& world);

/// Covers every field that influences the run, and is the same on every platform. It is the hash of the
/// world's part of a keyframe, so a new field changes it only once that field leaves its default.
std::uint64_t state_hash(const World& world);

/// Reads a keyframe of this or any earlier format, under the content that it was saved with. Throws a
/// sentence if it is not that.
World load_world(SharedContent content, std::string_view saved);

} // namespace throng
