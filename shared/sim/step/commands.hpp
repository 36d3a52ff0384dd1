#pragma once

#include "shared/sim/state/world.hpp"

namespace throng {

/// Does what the command asks if the rules allow it, and nothing otherwise.
/// Who may send cheats and the server's own commands is for the server to check.
void obey(World& world, Player& player, const Command& command);

} // namespace throng
