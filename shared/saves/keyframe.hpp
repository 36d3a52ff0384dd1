#pragma once

#include "shared/base/text.hpp"
#include "shared/saves/packed.hpp"
#include "shared/sim/state/world.hpp"
#include <string>
#include <string_view>

namespace throng {

// A keyframe is a world as named fields, in JSON or packed. docs/storage.md describes it, and what needs a
// migration.

inline constexpr int keyframe_format = 2;

/// As JSON, whole or in parts.
std::string save_world(const World& world);
void save_world(const World& world, const TextSink& sink);

/// Many times smaller and quicker.
std::string pack_world(const World& world, Packing packing = Packing::Quick);

/// Without the step's working memory. It is all the work that a keyframe needs of the tick's thread. If
/// nothing else holds the `earlier` copy, its memory is used again, which is several times as quick as new.
std::shared_ptr<const World> copy_world(const World& world, std::shared_ptr<const World> earlier = {});

/// Covers every field that influences the run, and is the same on every platform. It is the hash of the
/// world's part of a keyframe in JSON, so a new field changes it only once that field leaves its default.
std::uint64_t state_hash(const World& world);

/// Quick enough for a tick. It covers only a few fields, which soon differ in a run that has gone another
/// way. Logs store it, so it may change only with the rules version.
std::uint64_t spot_check(const World& world);

/// Reads either kind of keyframe, of this or any earlier format, under the content that it was saved with.
/// Throws a sentence if it is not that.
World load_world(SharedContent content, std::string_view saved);

} // namespace throng
