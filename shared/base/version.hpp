#pragma once

#include <string_view>

namespace throng {

std::string_view game_version();

} // namespace throng
