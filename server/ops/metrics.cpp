#include "server/ops/metrics.hpp"

#include "server/ops/metrics_page.hpp"
#include "server/web/web_port.hpp"

namespace throng {
namespace {

void write_ticks(MetricsPage& page, const TickTimes& ticks) {
    page.histogram("tick_duration_seconds", "Time for one tick of all rooms, with sending.", ticks.durations);
    page.counter("late_ticks_total", "Ticks that ended after the next was due.").value(ticks.late);
    page.counter("skipped_ticks_total", "Ticks given up after a stall of over 0.2 s.").value(ticks.skipped);
}

void write_runs(MetricsPage& page, const Server::Totals& totals) {
    page.counter("finished_runs_total", "Runs that have ended.");
    for (std::size_t mode = 0; mode < count_of<Mode>; ++mode)
        for (std::size_t outcome = index_of(Outcome::Victory); outcome < count_of<Outcome>; ++outcome)
            page.value(
                totals.finished_runs[mode][outcome],
                fmt::format(R"({{mode="{}",outcome="{}"}})", mode_names[mode], outcome_names[outcome]));
}

} // namespace

void TickTimes::note(const TickTiming& tick) {
    if (tick.idle) return;
    durations.note(tick.took);
    late += tick.late ? 1 : 0;
    skipped += tick.skipped;
}

std::string write_metrics(Server& server, const TickTimes& ticks, std::uint64_t failed_rcon_logins,
                          bool has_reload_failed) {
    const Census census = server.census();
    const Server::Totals& totals = server.totals();
    const Gateway& gateway = server.gateway();
    const Traffic& traffic = server.transport().traffic();
    MetricsPage page;
    page.add_process(server.socket()->buffer_bytes());
    write_ticks(page, ticks);
    page.gauge("rooms", "Open rooms.").value(census.rooms);
    page.gauge("slow_rooms", "Rooms that are ticked apart, so that they hold no other up.")
        .value(census.slow_rooms);
    page.counter("skipped_room_ticks_total", "Ticks that such rooms have given up.")
        .value(totals.skipped_room_ticks);
    page.gauge("max_rooms", "The limit on rooms.").value(server.config().max_rooms);
    page.gauge("runs", "Rooms in a run.").value(census.runs);
    write_runs(page, totals);
    page.histogram("round_trip_seconds", "Each player's round trip, taken once a second.",
                   totals.round_trips);
    page.gauge("players", "Connected players.").value(census.connected);
    page.gauge("held_seats", "Seats held for players who are away.").value(census.away);
    page.gauge("bots", "Seats filled by bots.").value(census.bots);
    page.gauge("connections", "Connections, with those that have not logged in.")
        .value(gateway.connections());
    page.gauge("draining", "1 once the server takes no new players.").value(server.is_draining() ? 1 : 0);
    page.counter("logins_total", "Players let in.").value(totals.logins);
    page.counter("received_bytes_total", "From players and queries, with IP and UDP headers.")
        .value(traffic.bytes_in);
    page.counter("sent_bytes_total", "To players, with IP and UDP headers.").value(traffic.bytes_out);
    page.counter("snapshot_datagrams_total", "Snapshot datagrams sent.").value(totals.datagrams_sent);
    page.counter("lost_snapshot_datagrams_total",
                 "Those that clients reported lost. One that was sent twice counts only if both were.")
        .value(totals.datagrams_lost);
    page.counter("refusals_total", "Connections that the server refused or ended.");
    for (std::size_t reason = index_of(DisconnectReason::OtherVersion); reason < count_of<DisconnectReason>;
         ++reason)
        page.value(gateway.disconnects()[reason],
                   fmt::format(R"({{reason="{}"}})", name_of(static_cast<DisconnectReason>(reason))));
    page.counter("dropped_handshakes_total", "Requests to connect past the rate limits.")
        .value(gateway.handshakes_dropped());
    if (server.web()) page.add_web(server.web()->totals());
    if (server.config().hub)
        page.gauge("registered", "1 while its hub has it.").value(server.reach().is_registered() ? 1 : 0);
    page.counter("queries_total", "A2S queries answered.").value(server.queries().answered());
    page.counter("failed_rcon_logins_total", "RCON logins refused.").value(failed_rcon_logins);
    page.counter("room_failures_total", "Rooms closed by an error.").value(totals.room_failures);
    page.counter("store_errors_total", "Database jobs that failed, each try counted.")
        .value(server.store().errors());
    page.gauge("store_warnings", "Things that were saved and are not being used; the log names them.")
        .value(server.warnings().size());
    page.gauge("store_backlog", "Database jobs waiting.").value(server.store().backlog());
    page.gauge("last_backup_time_seconds",
               "When the latest backup was written, in Unix time; 0 if there is none.")
        .value(server.backups().last_written());
    page.gauge("backup_interval_seconds", "Between scheduled backups; 0 if none are.")
        .value(60 * server.config().backup_minutes);
    page.gauge("reload_failed", "1 if the last reload kept the old settings and mods.")
        .value(has_reload_failed ? 1 : 0);
    return page.text;
}

} // namespace throng
