#pragma once

#include "shared/view/read_body.hpp"
#include "shared/view/scene.hpp"
#include "shared/view/summary.hpp"

// Reads a world as players may see it. Snapshots and the server's own autopilot both start here.
namespace throng {

enum class Detail : std::uint8_t {
    Full,
    ForAutopilot, ///< without the chaff that it would not look at
};

RunView view_of_run(const World& world);
PlayerView view_of_player(const World& world, const Player& player);

/// Fills the scene with what the player can see.
void observe(const World& world, Seat seat, Scene& scene, Detail detail = Detail::Full);

RunSummary summarise(const World& world);

} // namespace throng
