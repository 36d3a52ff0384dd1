#pragma once

#include "shared/base/fields.hpp"

#include <array>
#include <cstdint>
#include <string_view>

namespace throng {

enum class Mode : std::uint8_t { Waves, Horde, Bastion, Sandbox, Count };
inline constexpr std::array<std::string_view, count_of<Mode>> mode_names{"waves", "horde", "bastion",
                                                                         "sandbox"};

/// What a mode's maps are made of.
enum class Ground : std::uint8_t {
    Field, ///< a rectangle with obstacles
    Grid,  ///< one screen of plots, inside a rail
};

/// What the loader needs to know of a mode. The rest is in its descriptor, under shared/sim/modes/.
struct ModeMaps {
    Mode listed_under; ///< another mode's, if it borrows their maps
    Ground ground;
};

inline constexpr std::array<ModeMaps, count_of<Mode>> mode_maps{{{Mode::Waves, Ground::Field},
                                                                 {Mode::Horde, Ground::Field},
                                                                 {Mode::Bastion, Ground::Grid},
                                                                 {Mode::Waves, Ground::Field}}};

inline constexpr float cell_size = 96;
inline constexpr int grid_columns = 19;
inline constexpr int grid_rows = 11;

} // namespace throng
