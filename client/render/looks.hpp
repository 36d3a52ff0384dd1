#pragma once

#include "client/render/atlas.hpp"
#include "shared/content/ability.hpp"
#include "shared/content/content.hpp"

#include <map>

namespace throng::client {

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

struct Look {
    Cell cell = 0;
    Hue hue = Hue::Steel;
    Fill fill{Fill::Linear, Fill::Mix};
    float spin = 0;             ///< radians a second; 0 faces the way it moves
    const Look* shot = nullptr; ///< what its projectiles, orbitals, props and summons look like
    std::string sound;
    float kick = -1; ///< of the camera when it fires; negative leaves it to the delivery
    Swatch paint;    ///< a terrain's own colours, which are the same in both palettes

    // A map's.
    FloorStyle floor;
    Hue tide = Hue::Crimson;
    std::vector<const Look*> marks; ///< strewn over its floor
};

/// How the client shows and sounds one ability.
struct AttackLook {
    const Look* body = nullptr;
    Hue hue = Hue::Blue;
    Fill fill;
    std::string_view sound;
    float kick = 0;
};

class Looks {
public:
    Looks();
    Looks(const Looks&) = delete;
    Looks& operator=(const Looks&) = delete;

    /// Null for a look that only a mod knows.
    const Look* find(Family family, std::string_view name) const;

    /// Falls back on the family's `unknown`.
    const Look& of(Family family, std::string_view name) const;
    const Look& sign(std::string_view name) const { return of(Family::Sign, name); }

    /// In whichever family has it; null if none does.
    const Look* of_any(std::string_view name) const;
    /// The look of the ability's owner, with its delivery's filling any gaps.
    AttackLook attack(const AbilityDef& ability) const;

    const Atlas& atlas() const { return atlas_; }

    using Table = std::map<std::string, Look, std::less<>>;
    const Table& table(Family family) const { return tables_[index_of(family)]; }

private:
    Atlas atlas_;
    std::array<Table, count_of<Family>> tables_;
};

} // namespace throng::client
