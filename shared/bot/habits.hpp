#pragma once

#include <cstdint>

#include "shared/content/named.hpp"

namespace throng {

/// What it spends on when it has a base to defend.
enum class Doctrine : std::uint8_t {
    Balanced,
    Ramming, ///< blocks and speed
    Turrets,
};

/// How the autopilot builds. All but the defaults are for measuring the game's balance.
struct Habits {
    Doctrine doctrine = Doctrine::Balanced;
    bool picks_at_random = false;
    DefIndex tag = no_def; ///< that it drafts by
};

} // namespace throng
