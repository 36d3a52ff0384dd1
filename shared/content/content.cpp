#include "shared/content/content.hpp"

#include "shared/content/ability.hpp"
#include "shared/content/builds.hpp"
#include "shared/content/challenges.hpp"
#include "shared/content/enemies.hpp"
#include "shared/content/fixtures.hpp"
#include "shared/content/maps.hpp"

namespace throng {
namespace {

template <class Def>
bool same_ids(const std::vector<Def>& before, const std::vector<Def>& after) {
    return std::ranges::equal(before, after, {}, &Def::id, &Def::id);
}

} // namespace

Content::Content() = default;
Content::Content(const Content&) = default;
Content::Content(Content&&) noexcept = default;
Content::~Content() = default;

std::vector<Manifest> Content::mods() const {
    std::vector<Manifest> found;
    for (const ContentPart& part : parts)
        if (!part.mod.id.empty()) found.push_back(part.mod);
    return found;
}

bool has_same_tables(const Content& before, const Content& after) {
    const auto all_match = [&](auto... tables) { return (same_ids(before.*tables, after.*tables) && ...); };
    return std::ranges::equal(before.weapons, after.weapons, {}, &WeaponDef::forks, &WeaponDef::forks) &&
           std::ranges::equal(before.maps, after.maps, {}, &MapDef::mode, &MapDef::mode) &&
           all_match(&Content::abilities, &Content::weapons, &Content::items, &Content::upgrades,
                     &Content::classes, &Content::characters, &Content::enemies, &Content::elites,
                     &Content::formations, &Content::hazards, &Content::dangers, &Content::modifiers,
                     &Content::maps, &Content::fixtures, &Content::permanents, &Content::challenges,
                     &Content::forks, &Content::augments, &Content::tags, &Content::stacks,
                     &Content::reactions, &Content::raids, &Content::terrain, &Content::events);
}

std::vector<DefIndex> maps_for(const Content& content, Mode mode) {
    std::vector<DefIndex> maps;
    for (std::size_t i = 0; i < content.maps.size(); ++i)
        if (content.maps[i].mode == mode_maps[index_of(mode)].listed_under)
            maps.push_back(static_cast<DefIndex>(i));
    return maps;
}

} // namespace throng
