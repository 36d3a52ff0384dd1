#pragma once

#include <functional>

#include "shared/sim/state/world.hpp"

// How cards, wares and a chest's rewards are drawn.

namespace throng {

/// One of all that this player can be offered, in proportion to `weight` and leaning toward the build's tags.
/// Its `def` is no_def when every weight is 0.
Offer draw_offer(World& world, Player& player, const std::function<float(const Offer&)>& weight);
/// The chance of an item's tier in this stage, with the player's luck.
float tier_chance(const World& world, const Player& player, std::size_t tier);
/// Nobody chose it, so it must not be a bad trade.
bool is_free_of_drawbacks(const Content& content, const Offer& offer);

} // namespace throng
