#pragma once

#include "shared/base/fields.hpp"

#include <array>
#include <cstdint>
#include <string_view>

namespace throng {

enum class Mode : std::uint8_t { Waves, Sandbox, Count };
inline constexpr std::array<std::string_view, count_of<Mode>> mode_names{"waves", "sandbox"};

} // namespace throng
