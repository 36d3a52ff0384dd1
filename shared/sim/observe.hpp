#pragma once

#include "shared/sim/world.hpp"

// Reads a world as players may see it. Snapshots and the server's own autopilot both start here.
namespace throng {

RunView view_of_run(const World& world);
PlayerView view_of_player(const World& world, const Player& player);

std::size_t slot_count(const World& world, Layer layer);

/// Every slot in use, and `Handle::none` for each body just removed.
std::span<const std::uint32_t> slots_by_row(const World& world, Layer layer);

/// The body in a slot, with an attached zone's position as it is stored. False when the slot is empty;
/// `body.traits` then still tell how an enemy there died.
bool read_body(const World& world, Layer layer, std::uint32_t slot, Body& body);

inline std::uint32_t body_id(std::uint32_t slot, const Traits& traits) {
    return slot + static_cast<std::uint32_t>(traits.generation) * max_slots;
}

/// How far beyond its position a body can be seen.
inline float extent_of(Layer layer, const Traits& traits) {
    constexpr int largest_pickup = 64; // its size is its value, which has no limit
    if (layer == Layer::Fixtures) return 0;
    return static_cast<float>(layer == Layer::Pickups ? std::min(traits.size, largest_pickup)
                                                      : traits.size + traits.length);
}

/// Bosses, and the fixtures that the team has found.
bool is_seen_from_anywhere(const Content& content, Layer layer, const Traits& traits);

/// Fills the scene with what the player can see, in the layers from `first` on.
void observe(const World& world, Seat seat, Scene& scene, Layer first = Layer::Enemies);

RunSummary summarise(const World& world);

} // namespace throng
