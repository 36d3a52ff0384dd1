#include "server/store/community.hpp"

#include <fmt/format.h>

#include <sstream>

namespace throng {
namespace {

constexpr std::int64_t most_runs_kept = 10000, most_visitors_searched = 50000;

template <class Enum>
Enum named(const auto& names, std::string_view name) {
    return static_cast<Enum>((std::ranges::find(names, name) - names.begin()) % std::ssize(names));
}

} // namespace

AccessLists read_access(Database& database) {
    AccessLists access;
    for (Query rows =
             database.query("SELECT 'bans', target, note, coalesce(reason, ''), coalesce(ends_at, 0) "
                            "FROM bans LEFT JOIN ban_terms USING (target) "
                            "UNION ALL SELECT list, target, name, reason, ends_at FROM access");
         rows.next();)
        if (std::ranges::count(list_names, rows.text(0)) > 0)
            access[named<ListKind>(list_names, rows.text(0))].add(
                rows.text(1), {rows.text(2), rows.text(3), rows.integer(4)});
    return access;
}

void write_access(Database& database, ListKind list, const std::string& target,
                  const std::optional<AccessEntry>& entry) {
    const std::string_view name = list_names[index_of(list)];
    database.transaction([&] {
        if (list != ListKind::Bans) {
            database.run("DELETE FROM access WHERE list = ? AND target = ?", {name, target});
            if (entry)
                database.run("INSERT INTO access VALUES (?, ?, ?, ?, ?)",
                             {name, target, entry->name, entry->reason, entry->ends_at});
            return;
        }
        database.run("DELETE FROM bans WHERE target = ?", {target});
        if (!entry) return;
        database.run("INSERT INTO bans (target, note) VALUES (?, ?)", {target, entry->name});
        database.run("REPLACE INTO ban_terms VALUES (?, ?, ?)", {target, entry->reason, entry->ends_at});
    });
}

void note_visitor(Database& database, const PublicKey& profile, const std::string& name) {
    database.run("INSERT INTO visitors (profile, name) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET name = ?2, "
                 "last_seen = unixepoch()",
                 {profile, name});
}

std::vector<PastVisitor> recent_visitors(Database& database) {
    std::vector<PastVisitor> visitors;
    for (Query rows =
             database.query("SELECT profile, name, last_seen FROM visitors ORDER BY last_seen DESC LIMIT ?",
                            {most_visitors_searched});
         rows.next();)
        visitors.push_back({rows.key(0), rows.text(1), rows.integer(2)});
    return visitors;
}

void write_run(Database& database, const FinishedRun& run) {
    std::string players;
    for (const SeatHolder& player : run.players)
        players += fmt::format("{} {}\n", to_hex(player.profile), player.name);
    database.unsynced_transaction([&] {
        database.run(
            "REPLACE INTO runs (run, room, mode, map, danger, outcome, stage, seconds, players, mods) "
            "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            {as_sql(run.run), run.room, mode_names[index_of(run.mode)], run.map, run.danger,
             outcome_names[index_of(run.outcome)], run.stage, run.seconds, players,
             fmt::format("{}", fmt::join(run.mods, " "))});
        database.run("DELETE FROM runs WHERE number <= (SELECT max(number) FROM runs) - ?", {most_runs_kept});
    });
}

std::vector<PastRun> read_runs(Database& database) {
    std::vector<PastRun> runs;
    for (Query rows = database.query(
             "SELECT run, room, mode, map, danger, outcome, stage, seconds, players, mods, ended_at "
             "FROM runs ORDER BY number DESC");
         rows.next();) {
        FinishedRun run{static_cast<std::uint64_t>(rows.integer(0)),
                        rows.text(1),
                        named<Mode>(mode_names, rows.text(2)),
                        rows.text(3),
                        rows.text(4),
                        named<Outcome>(outcome_names, rows.text(5)),
                        rows.integer(6),
                        rows.integer(7)};
        std::istringstream players(rows.text(8)), mods(rows.text(9));
        for (std::string key, name; players >> key && std::getline(players.ignore(), name);)
            if (PublicKey profile; from_hex(key, profile)) run.players.push_back({profile, name});
        for (std::string id; mods >> id;) run.mods.push_back(id);
        runs.push_back({std::move(run), rows.integer(10)});
    }
    return runs;
}

} // namespace throng
