#pragma once

#include "shared/content/enemies.hpp"
#include "shared/sim/state/world.hpp"
#include "shared/view/scene.hpp"
#include "shared/view/summary.hpp"

// Reads a world as players may see it. Snapshots and the server's own autopilot both start here.
namespace throng {

RunView view_of_run(const World& world);
PlayerView view_of_player(const World& world, const Player& player);

std::size_t slot_count(const World& world, Layer layer);

/// Every slot in use, and `Handle::none` for each body just removed.
std::span<const std::uint32_t> slots_by_row(const World& world, Layer layer);

/// The body in a slot, with an attached zone's position as it is stored. False when the slot is empty;
/// `body.traits` then still tell how an enemy there died.
template <class Traits>
bool read_body(const World& world, std::uint32_t slot, Body<Traits>& body);

/// Bosses, and the fixtures that the team has found.
template <class Traits>
bool is_seen_from_anywhere(const Content& content, const Traits& traits) {
    if constexpr (Traits::layer == Layer::Enemies) return content.enemies[traits.kind].boss;
    if constexpr (Traits::layer == Layer::Fixtures) return (traits.status & Found) != 0;
    return false;
}

/// Fills the scene with what the player can see.
void observe(const World& world, Seat seat, Scene& scene);

RunSummary summarise(const World& world);

} // namespace throng
