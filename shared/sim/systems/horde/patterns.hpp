#pragma once

#include "shared/content/enemies.hpp"
#include "shared/sim/state/horde.hpp"

// The shapes of formations, and how each moves.
namespace throng {

/// Far enough to be off screen in any direction.
inline constexpr float formation_entry_radius = 1230;
inline constexpr float formation_half_span = 900;

bool is_round(Pattern pattern);

/// Gives it its members. A straight one marches along `heading`, with its gap `offset` to the side of its
/// centre.
void arrange(const FormationDef& def, Formation& formation, Vec2 heading, float offset);

Vec2 place_of(const FormationDef& def, const Formation& formation, const Marcher& marcher, float seconds);
/// Whether a round pattern has closed on it.
bool has_vanished(const FormationDef& def, const Marcher& marcher, float seconds);
float seconds_to_cross(const FormationDef& def);

} // namespace throng
