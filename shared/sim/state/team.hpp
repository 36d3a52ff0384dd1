#pragma once

#include "shared/sim/state/world.hpp"

// Who is in the run, and what they decide together.
namespace throng {

int team_size(const World& world);
int voter_count(const World& world);
float team_average(const World& world, Stat stat);

/// The head start that everyone in the team has bought.
int stages_skipped(const World& world);

/// More than half of the people at the controls.
bool majority_for(const World& world, bool Votes::* vote);

/// Everyone at the controls; with nobody there, every bot.
bool all_ready(const World& world);

bool has_anyone_fallen(const World& world);
bool can_ring_bell(const World& world);

/// Alone, a player counts as their own company, so that nothing is useless.
int allies_near(const World& world, const Player& player);
/// How many players stand within a fixture's radius.
int visitors_at(const World& world, std::size_t fixture_row);
/// Null when no teammate stands within the range.
const Player* nearest_ally(const World& world, const Player& player, float range);
/// Null when all are down.
const Player* nearest_standing(const World& world, Vec2 point);
const Player* random_standing(const World& world, Random& random);

/// Whether a point lies within `margin` of any player's 16:9 view.
bool in_any_view(const World& world, Vec2 point, float margin);

} // namespace throng
