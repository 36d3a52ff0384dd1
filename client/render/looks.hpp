#pragma once

#include "client/render/atlas.hpp"
#include "shared/base/translation.hpp"
#include "shared/content/ability.hpp"
#include "shared/content/art/art.hpp"
#include "shared/content/content.hpp"

#include <map>

namespace throng::client {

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
    FloorDef floor;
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

    /// No look that it gave before stays valid, and the renderer must load the atlas again. Returns a
    /// sentence for each picture that cannot be shown.
    std::vector<Sentence> use(std::shared_ptr<const Art> art);
    const std::shared_ptr<const Art>& art() const { return art_; }

    /// Null if there is none of that name.
    const Look* find(Family family, std::string_view name) const;

    /// Falls back on the family's `unknown`.
    const Look& of(Family family, std::string_view name) const;
    const Look& sign(std::string_view name) const { return of(Family::Sign, name); }

    /// In whichever family has it; null if none does.
    const Look* of_any(std::string_view name) const;
    /// The look of the ability's owner, with its delivery's filling any gaps.
    AttackLook attack(const AbilityDef& ability) const;

    const Atlas& atlas() const { return atlas_; }
    std::vector<Cell> bake_wanted_letters() { return atlas_.bake_wanted_letters(); }

    using Table = std::map<std::string, Look, std::less<>>;
    const Table& table(Family family) const { return tables_[index_of(family)]; }

private:
    using Cells = std::map<std::uint64_t, Cell>; ///< by shape

    Cell bake(const LookDef& def, std::vector<Sentence>& troubles);
    Look look_for(const LookDef& def) const;

    std::shared_ptr<const Art> art_;
    Atlas atlas_;
    Cells cells_;
    int built_in_cells_ = atlas_.cells();
    std::array<Table, count_of<Family>> tables_;
};

} // namespace throng::client
