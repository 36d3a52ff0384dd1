#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "shared/base/fields.hpp"
#include "shared/content/named.hpp"

namespace throng {

/// What can meet in a body and react. The first five are statuses, and the rest happen to it.
enum class Reagent : std::uint8_t { Burn, Chill, Shock, Poison, Oil, HeavyHit, Knockback, Death, Count };

inline constexpr std::size_t status_count = index_of(Reagent::HeavyHit);

inline constexpr std::array<std::string_view, count_of<Reagent>> reagent_names{
    "burn", "chill", "shock", "poison", "oil", "heavy_hit", "knockback", "death"};

/// A bit for each `Reagent`.
using Reagents = std::uint32_t;

constexpr Reagents bit_of(Reagent reagent) {
    return 1U << index_of(reagent);
}

inline constexpr Reagents all_statuses = (1U << status_count) - 1;

/// It starts in a body that has all it `needs`, and travels from there to the bodies that touch.
struct ReactionDef : Named {
    Reagents needs = 0;
    Reagents consumes = 0;
    Reagents through = 0;      ///< what a body must have to carry the front
    float reach = 12;          ///< the widest gap that it crosses
    float fade = 0.1f;         ///< the share of its strength that each step costs
    float seconds = 0.05f;     ///< for a step
    int branches = 3;          ///< the most bodies that one passes it on to
    DefIndex ability = no_def; ///< what it does to each
};

} // namespace throng
