#include "server/store/checkpoints.hpp"

#include "shared/content/load.hpp"
#include "shared/saves/keyframe.hpp"
#include <fmt/format.h>

namespace throng {
namespace {

void write_content(Database& database, const Content& content) {
    const std::int64_t fingerprint = as_sql(content.fingerprint);
    if (database.integer("SELECT count(*) FROM content_files WHERE fingerprint = ?", {fingerprint}) > 0)
        return;
    std::int64_t position = 0;
    for (const ContentFile& file : content.files)
        database.run("INSERT INTO content_files (fingerprint, position, name, text) VALUES (?, ?, ?, ?)",
                     {fingerprint, position++, file.name, file.text});
}

SharedContent read_content(Database& database, std::int64_t fingerprint) {
    std::vector<ContentFile> files;
    for (Query rows = database.query(
             "SELECT name, text FROM content_files WHERE fingerprint = ? ORDER BY position", {fingerprint});
         rows.next();)
        files.push_back({rows.text(0), rows.text(1)});
    return load_content(std::move(files));
}

Checkpoint read_checkpoint(Database& database, const Query& row, const SharedContent& current) {
    Checkpoint checkpoint{static_cast<std::uint64_t>(row.integer(0)), row.text(1)};
    std::string text = row.text(4);
    // Menus read a database without migrating it, so the table may be asked for only if it is needed.
    if (text.empty())
        if (Query packed = database.query("SELECT step, keyframe FROM checkpoint_keyframes WHERE run = ?",
                                          {row.integer(0)});
            packed.next()) {
            checkpoint.step = packed.integer(0);
            text = packed.text(1);
        }
    if (checksum_of(text, checkpoint.step) != row.integer(3)) throw Failure(tr_later("It is damaged."));
    const bool is_current = row.integer(2) == as_sql(current->fingerprint);
    checkpoint.world = std::make_shared<World>(
        load_world(is_current ? current : read_content(database, row.integer(2)), text));
    for (Query seats = database.query("SELECT seat, profile, name FROM checkpoint_seats WHERE run = ?",
                                      {row.integer(0)});
         seats.next();)
        checkpoint.seats.at(seats.integer(0)) = {seats.key(1), seats.text(2)};
    checkpoint.is_private = row.integer(5) != 0;
    checkpoint.allows_spectators =
        database.integer("PRAGMA user_version") < 3 ||
        database.integer("SELECT count(*) FROM checkpoint_unwatched WHERE run = ?", {row.integer(0)}) == 0;
    for (Query kicks = database.query("SELECT profile FROM checkpoint_kicks WHERE run = ?", {row.integer(0)});
         kicks.next();)
        checkpoint.kicked.push_back(kicks.key(0));
    if (!checkpoint.seats_its_players()) throw std::runtime_error("Its seats and its players differ.");
    return checkpoint;
}

} // namespace

void write_checkpoint(Database& database, const Checkpoint& checkpoint, std::string_view keyframe) {
    const Content& content = *checkpoint.world->content;
    write_content(database, content);
    database.run("DELETE FROM checkpoint_steps WHERE run = ? AND first_step < ?",
                 {as_sql(checkpoint.run), checkpoint.step});
    database.run("REPLACE INTO checkpoints (run, room, content, checksum, world, is_private) VALUES (?, ?, "
                 "?, ?, '', ?)",
                 {as_sql(checkpoint.run), checkpoint.room, as_sql(content.fingerprint),
                  checksum_of(keyframe, checkpoint.step), std::int64_t{checkpoint.is_private}});
    database.run("REPLACE INTO checkpoint_keyframes (run, step, keyframe) VALUES (?, ?, ?)",
                 {as_sql(checkpoint.run), checkpoint.step, as_blob(keyframe)});
    if (!checkpoint.allows_spectators)
        database.run("REPLACE INTO checkpoint_unwatched (run) VALUES (?)", {as_sql(checkpoint.run)});
    for (const PublicKey& profile : checkpoint.kicked)
        database.run("REPLACE INTO checkpoint_kicks (run, profile) VALUES (?, ?)",
                     {as_sql(checkpoint.run), profile});
    for (Seat seat = 0; seat < max_players; ++seat)
        if (const std::optional<SeatHolder>& holder = checkpoint.seats[seat])
            database.run("REPLACE INTO checkpoint_seats (run, seat, profile, name) VALUES (?, ?, ?, ?)",
                         {as_sql(checkpoint.run), std::int64_t{seat}, holder->profile, holder->name});
}

void delete_checkpoint(Database& database, std::uint64_t run) {
    database.run("DELETE FROM checkpoints WHERE run = ?", {as_sql(run)});
    database.run("DELETE FROM checkpoint_steps WHERE run = ?", {as_sql(run)});
    database.run("DELETE FROM content_files WHERE fingerprint NOT IN (SELECT content FROM checkpoints)");
}

SavedRuns read_checkpoints(Database& database, const SharedContent& current, std::size_t most,
                           const std::optional<PublicKey>& seating) {
    SavedRuns saved;
    for (Query rows = database.query(
             "SELECT run, room, content, checksum, world, is_private FROM checkpoints WHERE ? OR run IN "
             "(SELECT run FROM checkpoint_seats WHERE profile = ?) ORDER BY saved_at DESC",
             {std::int64_t{!seating}, seating.value_or(PublicKey{})});
         saved.runs.size() < most && rows.next();) {
        try {
            saved.runs.push_back(read_checkpoint(database, rows, current));
        } catch (const std::exception& error) {
            saved.warnings.push_back(tr_later(
                "Run {run} in {file} cannot be resumed; its players keep what its stages paid. {cause}",
                fmt::format("{:016x}", static_cast<std::uint64_t>(rows.integer(0))), database.path(),
                sentence_of(error)));
        }
    }
    return saved;
}

SavedRuns find_saved_run(const std::filesystem::path& data_dir, const PublicKey& profile) try {
    Database database(data_dir / server_database_file, Database::Access::Read);
    return read_checkpoints(database, built_in_content(), 1, profile);
} catch (const DatabaseError&) {
    return {};
}

} // namespace throng
