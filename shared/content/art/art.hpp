#pragma once

#include "shared/content/art/drawing.hpp"
#include "shared/content/art/sounds.hpp"
#include "shared/content/art/style.hpp"

#include <map>
#include <memory>
#include <string>

// What the game looks and sounds like. The rules never read it.
namespace throng {

/// The tables of assets/looks/. All but `Shot` and `Sign` are keyed by a definition's `look`.
enum class Family : std::uint8_t {
    Weapon,
    Item,
    Upgrade,
    Class,
    Character,
    Enemy,
    Elite,
    Hazard,
    Modifier,
    Fixture,
    Map,  ///< its drawing marks its landmarks, and with its hue its scattered obstacles
    Fork, ///< a badge for its weapon's icon
    Augment,
    Reaction,
    Tag,
    Event,
    Terrain,
    Shot,
    Sign,
    Count
};

inline constexpr std::array<std::string_view, count_of<Family>> family_names{
    "weapon", "item", "upgrade", "class",    "character", "enemy", "elite",   "hazard", "modifier", "fixture",
    "map",    "fork", "augment", "reaction", "tag",       "event", "terrain", "shot",   "sign"};

/// The name of the family in which a kind of definition has its looks.
inline std::string_view family_of_section(std::string_view section) {
    return section == "evolution" ? "weapon" : section == "boss" ? "enemy" : section;
}

inline constexpr int widest_picture = 512;

/// docs/modding.md has each key.
struct LookDef {
    Silhouette drawing;
    Asset picture;           ///< in place of the drawing
    std::uint64_t shape = 0; ///< the same for two that have the same of either
    Hue hue = Hue::Steel;
    Fill fill{Fill::Linear, Fill::Mix};
    float spin = 0;
    std::string shot, sound;
    float kick = -1;
    std::array<int, 2> paint{};
    FloorDef floor;
    Hue tide = Hue::Crimson;
    std::vector<std::string> marks;
};

template <class Def>
using ByName = std::map<std::string, Def, std::less<>>;

struct Art {
    std::array<ByName<LookDef>, count_of<Family>> looks; ///< each family has an `unknown`
    ByName<SoundDef> sounds;
    ByName<Timbre> instruments;
    ByName<ThemeDef> themes; ///< with one named `run`
};

const std::shared_ptr<const Art>& built_in_art();

/// For finding a file that another names. It ignores letter case, and which way the slashes lean.
std::string asset_key(std::string_view naming_file, std::string_view name);

} // namespace throng
