#pragma once

#include "shared/view/scene.hpp"

// How the autopilot defends a base.
namespace throng {

/// What it spends on.
enum class Doctrine : std::uint8_t {
    Balanced,
    Ramming, ///< blocks and speed
    Turrets,
};

/// A pull toward the attackers that are nearest to the base.
Vec2 toward_breach(const Scene& scene, Vec2 base, float reach);

/// Nothing while it saves up.
std::optional<Command> choose_works(const Content& content, const Scene& scene, Doctrine doctrine);

} // namespace throng
