#pragma once

#include "client/effects/camera.hpp"
#include "shared/view/scene.hpp"

// Keeps the players at one screen in its picture. `half` is what the window shows without zooming out.

namespace throng::client {

/// A bit for each of the scene's own seats that the camera holds. It lets go of those whom the autopilot
/// plays, and of the fallen if the others have gone too far.
std::uint8_t seats_in_view(const Scene& scene, Vec2 half);
Aim aim_at(const Scene& scene, std::uint8_t seats, Vec2 half);

/// For each axis: 0 while the player is free, 1 at the tether's end and more past it, signed by the way that
/// it holds them back from.
Vec2 strain_on(const Scene& scene, Seat seat, Vec2 half);
/// It works on the controls, so prediction is as exact as ever and the rules know nothing of it.
Vec2 tethered(Vec2 move, Vec2 strain);

} // namespace throng::client
