#pragma once

#include "shared/content/builds.hpp"
#include "shared/sim/state/build.hpp"

namespace throng {

/// Calls `visit(perk, level, weapon)` for everything in a build. `weapon` is no_def for what is not one.
template <class Visit>
void for_each_perk(const Content& content, const Build& build, Visit visit) {
    visit(content.characters[build.character].perk, 1, no_def);
    for (const Holding& held : build.weapons) visit(content.weapons[held.def].perk, held.level, held.def);
    for (const Holding& held : build.items) visit(content.items[held.def].perk, held.level, no_def);
    for (const Holding& held : build.upgrades) visit(content.upgrades[held.def].perk, held.level, no_def);
    for (const Holding& held : build.permanents) visit(content.permanents[held.def].perk, held.level, no_def);
    for (std::size_t index = 0; index < content.classes.size(); ++index) {
        const int count = class_count(content, build, static_cast<DefIndex>(index));
        for (std::size_t set = 0; set < set_sizes.size(); ++set)
            if (count >= set_sizes[set]) visit(content.classes[index].bonuses[set], 1, no_def);
    }
}

/// Whether the build has the weapon or something it evolved into.
bool holds_weapon_line(const Content& content, const Build& build, DefIndex weapon);

/// Whether the build has the weapon at its last level and the upgrade or item. A duo's partner is not
/// checked.
bool has_own_parts(const Content& content, const Build& build, const Recipe& recipe);

} // namespace throng
