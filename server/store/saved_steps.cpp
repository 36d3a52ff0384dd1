#include "server/store/saved_steps.hpp"

#include "server/store/checkpoints.hpp"
#include "shared/saves/reading/packed_reader.hpp"
#include "shared/sim/step/step.hpp"

namespace throng {
namespace {

/// Steps pile up only while keyframes cannot be written.
constexpr std::int64_t most_replayed_steps = 20 * steps_between_keyframes;

} // namespace

std::string pack_steps(const SavedSteps& steps) {
    StoredSteps stored{saved_steps_format, rules_version,           steps.steps,
                       steps.spot_check,   steps.seats.has_value(), {},
                       steps.kicked};
    for (Seat seat = 0; steps.seats && seat < max_players; ++seat)
        if (const std::optional<SeatHolder>& holder = (*steps.seats)[seat])
            stored.seats.push_back({seat, holder->profile, holder->name});
    return encode_steps(stored);
}

SavedSteps unpack_steps(std::string_view bytes) {
    Column record = parse_packed(bytes);
    StoredSteps stored;
    read_field(record, "format", stored.format);
    read_field(record, "rules_version", stored.rules_version);
    if (stored.format > saved_steps_format)
        throw std::runtime_error("They were saved by a newer version of Throng.");
    if (stored.format < 1) refuse_value("format");
    if (stored.rules_version != rules_version)
        throw std::runtime_error("They were played under other rules.");
    read_packed(record, stored);

    SavedSteps steps{.steps = std::move(stored.steps),
                     .spot_check = stored.spot_check,
                     .kicked = std::move(stored.kicked)};
    if (stored.has_seats) steps.seats.emplace();
    for (StoredSeat& holder : stored.seats) {
        if (!steps.seats || holder.seat >= max_players) refuse_value("seats");
        (*steps.seats)[holder.seat] = {holder.profile, std::move(holder.name)};
    }
    return steps;
}

void write_steps(Database& database, std::span<const SavedSteps> all) {
    Query insert = database.query(
        "REPLACE INTO checkpoint_steps (run, first_step, checksum, steps) VALUES (?, ?, ?, ?)");
    for (const SavedSteps& steps : all) {
        const std::string bytes = pack_steps(steps);
        insert.run(
            {as_sql(steps.run), steps.first_step, checksum_of(bytes, steps.first_step), as_blob(bytes)});
    }
}

LoggedRun read_log(Database& database, Checkpoint checkpoint) {
    LoggedRun logged{std::move(checkpoint)};
    const std::uint64_t run = logged.checkpoint.run;
    const std::int64_t start = logged.checkpoint.step;
    try {
        Query rows = database.query("SELECT first_step, checksum, steps FROM checkpoint_steps "
                                    "WHERE run = ? AND first_step >= ? ORDER BY first_step",
                                    {as_sql(run), start});
        for (std::int64_t next = start; rows.next(); next += std::ssize(logged.log.back().steps)) {
            const std::string bytes = rows.text(2);
            if (rows.integer(0) != next) throw std::runtime_error("Some are missing.");
            if (rows.integer(1) != checksum_of(bytes, next)) throw std::runtime_error("They are damaged.");
            if (next - start > most_replayed_steps) throw std::runtime_error("There are too many.");
            SavedSteps& steps = logged.log.emplace_back(unpack_steps(bytes));
            steps.run = run;
            steps.first_step = next;
        }
    } catch (const std::runtime_error& error) {
        logged.trouble = error.what();
    }
    return logged;
}

std::int64_t begin_replay(Database& database, std::uint64_t run) {
    const std::int64_t earlier =
        database.integer("SELECT attempts FROM checkpoint_replays WHERE run = ?", {as_sql(run)});
    database.unsynced_transaction([&] {
        database.run("INSERT INTO checkpoint_replays (run, attempts) VALUES (?, 1) "
                     "ON CONFLICT DO UPDATE SET attempts = attempts + 1",
                     {as_sql(run)});
    });
    return earlier;
}

void end_replay(Database& database, std::uint64_t run) {
    database.run("DELETE FROM checkpoint_replays WHERE run = ?", {as_sql(run)});
}

void drop_later_steps(Database& database, const Checkpoint& checkpoint) {
    database.run("DELETE FROM checkpoint_steps WHERE run = ? AND first_step >= ?",
                 {as_sql(checkpoint.run), checkpoint.step});
}

void drop_stray_steps(Database& database) {
    database.run("DELETE FROM checkpoint_steps WHERE run NOT IN (SELECT run FROM checkpoints)");
}

} // namespace throng
