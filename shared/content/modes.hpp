#pragma once

#include "shared/base/fields.hpp"

#include <array>
#include <cstdint>
#include <string_view>

namespace throng {

enum class Mode : std::uint8_t { Waves, Horde, Bastion, Sandbox, Count };
inline constexpr std::array<std::string_view, count_of<Mode>> mode_names{"waves", "horde", "bastion",
                                                                         "sandbox"};

/// How players read of a mode.
struct ModeWords {
    std::string_view title;
    std::string_view stage; ///< what one of its stages is called
    std::string_view pitch;
};

inline const ModeWords& words_of(Mode mode) {
    static constexpr std::array<ModeWords, count_of<Mode>> words{
        {{"Waves", "Wave", "Twenty short waves, with a shop after each."},
         {"Horde", "Minute", "Twenty unbroken minutes, then a boss. Scout the map for help."},
         {"Bastion", "Beat", "Hold the base for eighteen beats, with a train and what you build."},
         {"Sandbox", "Stage", "A horde of any size, around players who cannot die."}}};
    return words[index_of(mode)];
}

} // namespace throng
