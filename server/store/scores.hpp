#pragma once

#include "shared/saves/boards.hpp"
#include "shared/storage/database.hpp"

namespace throng {

/// Says `Known` of a run that is there, and `Outscored` if the profile has a better one or the board is full
/// of them.
Verdict add_score(Database& database, const Score& score, const PublicKey& profile);
Board read_board(Database& database, Contest contest);

/// The open contests', for a game's menus. They are empty if they cannot be read.
std::vector<Board> find_boards(const std::filesystem::path& data_dir);

} // namespace throng
