#include "server/store/scores.hpp"

#include "server/common/player_name.hpp"

#include <sstream>

namespace throng {

Verdict add_score(Database& database, const Score& score, const PublicKey& profile) {
    const std::string_view period = period_names[index_of(score.contest.period)];
    const std::int64_t day = score.contest.day;
    constexpr auto places = static_cast<std::int64_t>(max_scores_on_a_board);
    if (database.integer("SELECT count(*) FROM scores WHERE period = ? AND day = ? AND ending = ?",
                         {period, day, as_sql(score.ending)}) > 0)
        return Verdict::Known;
    if (database.integer("SELECT count(*) >= ?5 OR total(profile = ?4) > 0 FROM scores WHERE period = ?1 AND "
                         "day = ?2 AND score >= ?3",
                         {period, day, score.score, profile, places}) != 0)
        return Verdict::Outscored;

    std::string names;
    for (const std::string& name : score.names) names += name_for_player(name) + "\n";
    database.run("REPLACE INTO scores (period, day, profile, names, score, stage, seconds, won, was_sent, "
                 "ending) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                 {period, day, profile, names, score.score, std::int64_t{score.stage},
                  std::int64_t{score.seconds}, std::int64_t{score.won}, std::int64_t{score.was_sent},
                  as_sql(score.ending)});
    database.run("DELETE FROM scores WHERE rowid IN (SELECT rowid FROM scores WHERE period = ? AND day = ? "
                 "ORDER BY score DESC, rowid LIMIT -1 OFFSET ?)",
                 {period, day, places});
    return Verdict::Accepted;
}

Board read_board(Database& database, Contest contest) {
    Board board{contest};
    for (Query rows = database.query("SELECT names, score, stage, seconds, won, was_sent FROM scores WHERE "
                                     "period = ? AND day = ? ORDER BY score DESC, rowid",
                                     {period_names[index_of(contest.period)], std::int64_t{contest.day}});
         rows.next();) {
        Score& score = board.scores.emplace_back(Score{contest,
                                                       {},
                                                       rows.integer(1),
                                                       static_cast<std::int32_t>(rows.integer(2)),
                                                       static_cast<std::int32_t>(rows.integer(3)),
                                                       rows.integer(4) != 0,
                                                       rows.integer(5) != 0});
        std::istringstream names(rows.text(0));
        for (std::string name; std::getline(names, name);) score.names.push_back(name);
    }
    return board;
}

std::vector<Board> find_boards(const std::filesystem::path& data_dir) {
    std::vector<Board> boards;
    for (const Contest contest : open_contests()) boards.push_back({contest});
    try {
        Database database(data_dir / server_database_file, Database::Access::Read);
        for (Board& board : boards) board = read_board(database, board.contest);
    } catch (const DatabaseError&) {
        return boards; // nothing has been played here yet, or the title screen has named the cause
    }
    return boards;
}

} // namespace throng
