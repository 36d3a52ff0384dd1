#pragma once

#include "shared/base/translation.hpp"

// The names that the game gives out by itself. They travel and are stored in English, where scripts read
// them, and each player is shown them in their own language.

namespace throng {

inline constexpr MsgId unnamed_player = msgid("Player"), guest_player = msgid("Guest"),
                       unnamed_server = msgid("Throng server");

std::string bot_name(std::size_t seat);
std::string unnamed_profile_name(std::string_view key);
std::string hosted_game_name(std::string_view owner);

/// Any name that somebody has chosen stays as it is.
std::string shown_player_name(std::string_view name);
std::string shown_server_name(std::string_view name);

} // namespace throng
