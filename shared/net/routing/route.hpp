#pragma once

#include "shared/base/fields.hpp"

#include <array>
#include <cstdint>

namespace throng {

/// How a guest's datagrams reach a host, the best first.
enum class Route : std::uint8_t { Local, Direct, Punched, Relayed, Count };

/// For scripts, to which the local network is one more direct route.
inline constexpr std::array<std::string_view, count_of<Route>> route_names{"direct", "direct", "punched",
                                                                           "relayed"};

} // namespace throng
