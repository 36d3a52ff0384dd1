#include "server/ops/metrics.hpp"

#include "server/web/web_port.hpp"
#include "shared/base/version.hpp"
#include "shared/platform/process.hpp"

#include <fmt/core.h>

#include <ctime>

namespace throng {
namespace {

struct Page {
    std::string text;
    std::string_view name;

    Page& begin(std::string_view metric, std::string_view type, std::string_view help) {
        name = metric;
        text += fmt::format("# HELP throng_{0} {1}\n# TYPE throng_{0} {2}\n", name, help, type);
        return *this;
    }
    Page& counter(std::string_view metric, std::string_view help) { return begin(metric, "counter", help); }
    Page& gauge(std::string_view metric, std::string_view help) { return begin(metric, "gauge", help); }

    /// `suffix` follows the name: labels, or a histogram's part.
    template <class Number>
    Page& value(Number number, std::string_view suffix = {}) {
        text += fmt::format("throng_{}{} {}\n", name, suffix, number);
        return *this;
    }
};

void write_ticks(Page& page, const TickTimes& ticks) {
    page.begin("tick_duration_seconds", "histogram", "Time for one tick of all rooms, with sending.");
    std::uint64_t count = 0;
    for (std::size_t i = 0; i < ticks.counts.size(); ++i)
        page.value(count += ticks.counts[i], i < TickTimes::bounds.size()
                                                 ? fmt::format(R"(_bucket{{le="{}"}})", TickTimes::bounds[i])
                                                 : R"(_bucket{le="+Inf"})");
    page.value(ticks.sum, "_sum").value(count, "_count");
    page.counter("late_ticks_total", "Ticks that ended after the next was due.").value(ticks.late);
    page.counter("skipped_ticks_total", "Ticks given up after a stall of over 0.2 s.").value(ticks.skipped);
}

void write_web(Page& page, const WebTotals& totals) {
    page.gauge("web_connections", "Open on the web port.").value(totals.connections.load());
    page.gauge("web_sockets", "Those that are browsers' WebSockets.").value(totals.sockets.load());
    page.counter("web_requests_total", "HTTP requests to the web port.").value(totals.requests.load());
    page.counter("web_cuts_total", "Connections to the web port that passed a limit.");
    for (std::size_t reason = 0; reason < count_of<WebCut>; ++reason)
        page.value(totals.cuts[reason].load(), fmt::format(R"({{reason="{}"}})", web_cut_names[reason]));
}

} // namespace

void TickTimes::note(const TickTiming& tick) {
    if (tick.idle) return;
    ++counts[std::ranges::lower_bound(bounds, tick.took) - bounds.begin()];
    sum += tick.took;
    late += tick.late ? 1 : 0;
    skipped += tick.skipped;
}

std::string write_metrics(Server& server, const TickTimes& ticks, std::uint64_t failed_rcon_logins) {
    const Census census = server.census();
    const Server::Totals& totals = server.totals();
    const Gateway& gateway = server.gateway();
    const Traffic& traffic = server.transport().traffic();
    Page page;
    page.gauge("build_info", "The versions of the server and its protocol.")
        .value(1, fmt::format(R"({{version="{}",protocol="{}"}})", game_version(), protocol_version));
    write_ticks(page, ticks);
    page.gauge("rooms", "Open rooms.").value(census.rooms);
    page.gauge("slow_rooms", "Rooms that are ticked apart, so that they hold no other up.")
        .value(census.slow_rooms);
    page.counter("skipped_room_ticks_total", "Ticks that such rooms have given up.")
        .value(totals.skipped_room_ticks);
    page.gauge("max_rooms", "The limit on rooms.").value(server.config().max_rooms);
    page.gauge("runs", "Rooms in a run.").value(census.runs);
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
    page.counter("lost_snapshot_datagrams_total", "Those that clients reported lost.")
        .value(totals.datagrams_lost);
    page.counter("refusals_total", "Connections that the server refused or ended.");
    for (std::size_t reason = index_of(DisconnectReason::OtherVersion); reason < count_of<DisconnectReason>;
         ++reason)
        page.value(gateway.disconnects()[reason],
                   fmt::format(R"({{reason="{}"}})", name_of(static_cast<DisconnectReason>(reason))));
    page.counter("dropped_handshakes_total", "Requests to connect past the rate limits.")
        .value(gateway.handshakes_dropped());
    if (server.web()) write_web(page, server.web()->totals());
    page.counter("queries_total", "A2S queries answered.").value(server.queries().answered());
    page.counter("failed_rcon_logins_total", "RCON logins refused.").value(failed_rcon_logins);
    page.counter("room_failures_total", "Rooms closed by an error.").value(totals.room_failures);
    page.counter("store_errors_total", "Database jobs that failed, each try counted.")
        .value(server.store().errors());
    page.gauge("store_warnings", "Things that were saved and are not being used; the log names them.")
        .value(server.warnings().size());
    page.gauge("socket_buffer_bytes", "What the system has granted the game port.")
        .value(server.socket()->buffer_bytes());
    page.gauge("store_backlog", "Database jobs waiting.").value(server.store().backlog());
    page.gauge("resident_memory_bytes", "The process's resident memory.").value(resident_bytes());
    page.counter("cpu_seconds_total", "The process's processor time.")
        .value(static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
    return page.text;
}

} // namespace throng
