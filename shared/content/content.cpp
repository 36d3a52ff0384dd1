#include "shared/content/content.hpp"

namespace throng {
namespace {

template <class Def>
bool same_ids(const std::vector<Def>& before, const std::vector<Def>& after) {
    return std::ranges::equal(before, after, {}, &Def::id, &Def::id);
}

} // namespace

bool has_same_tables(const Content& before, const Content& after) {
    const auto all_match = [&](auto... tables) { return (same_ids(before.*tables, after.*tables) && ...); };
    return all_match(&Content::abilities, &Content::weapons, &Content::items, &Content::upgrades,
                     &Content::classes, &Content::characters, &Content::enemies, &Content::elites,
                     &Content::formations, &Content::hazards, &Content::dangers, &Content::modifiers,
                     &Content::maps, &Content::permanents, &Content::challenges);
}

} // namespace throng
