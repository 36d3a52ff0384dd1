#include "server/ops/metrics_page.hpp"

#include "shared/base/clock.hpp"
#include "shared/base/version.hpp"
#include "shared/net/protocol.hpp"
#include "shared/platform/process.hpp"

namespace throng {

namespace {

const std::int64_t started_at = unix_now();

} // namespace

void MetricsPage::histogram(std::string_view metric, std::string_view help, const Histogram& values) {
    begin(metric, "histogram", help);
    std::uint64_t count = 0;
    for (std::size_t i = 0; i < values.counts.size(); ++i)
        value(count += values.counts[i], i < values.bounds.size()
                                             ? fmt::format(R"(_bucket{{le="{}"}})", values.bounds[i])
                                             : R"(_bucket{le="+Inf"})");
    value(values.sum, "_sum").value(count, "_count");
}

void MetricsPage::add_web(const WebTotals& totals) {
    gauge("web_connections", "Open on the web port.").value(totals.connections.load());
    gauge("web_sockets", "Those that are browsers' WebSockets.").value(totals.sockets.load());
    counter("web_requests_total", "HTTP requests to the web port.").value(totals.requests.load());
    counter("web_cuts_total", "Connections to the web port that passed a limit.")
        .by_reason(totals.cuts, web_cut_names);
}

void MetricsPage::add_process(int socket_buffer_bytes) {
    gauge("build_info", "The versions of the server and its protocol.")
        .value(1, fmt::format(R"({{version="{}",protocol="{}"}})", game_version(), protocol_version));
    gauge("start_time_seconds", "When the process started, in Unix time.").value(started_at);
    gauge("socket_buffer_bytes", "What the system has granted the game port.").value(socket_buffer_bytes);
    gauge("resident_memory_bytes", "The process's resident memory.").value(resident_bytes());
    counter("cpu_seconds_total", "The process's processor time.").value(processor_seconds());
}

} // namespace throng
