#include "server/ops/hub_service.hpp"

#include "server/hub/hub_server.hpp"
#include "server/ops/health.hpp"
#include "server/ops/json_log.hpp"
#include "server/ops/metrics_page.hpp"
#include "shared/base/log.hpp"
#include "shared/net/discovery/public_list.hpp"
#include "shared/platform/background_output.hpp"
#include "shared/platform/process.hpp"
#include "shared/platform/stop_requests.hpp"

namespace throng {
namespace {

std::string write_hub_metrics(const hub::HubServer& server) {
    static constexpr std::array<std::string_view, count_of<routing::Refusal::Reason>> refusal_names{
        "wait", "no_such_host", "no_game", "full", "too_many_from_address", "id_taken"};
    const hub::Hub& hub = server.hub();
    const hub::Hub::Totals& totals = hub.totals();
    MetricsPage page;
    page.add_process(server.socket().buffer_bytes());
    page.counter("hub_busy_seconds_total", "Time spent on datagrams.").value(server.busy_seconds());
    page.gauge("hub_hosts", "Registered servers and hosting games.").value(hub.registry().hosts().size());
    page.gauge("hub_max_hosts", "The limit on those.").value(server.config().max_hosts);
    page.gauge("hub_listed_hosts", "Those that are public.").value(hub.registry().listed());
    page.gauge("hub_relayed", "Places taken on the relay.").value(hub.circuits().relayed());
    page.gauge("hub_max_relayed", "The limit on those.").value(server.config().max_relayed);
    page.counter("hub_introductions_total", "Calls that a host accepted.").value(totals.introductions);
    page.counter("hub_relayed_datagrams_total", "Passed on, in both directions.")
        .value(totals.relayed_datagrams);
    page.counter("hub_relayed_bytes_total", "Their size, with IP and UDP headers.")
        .value(totals.relayed_bytes);
    page.counter("hub_list_pages_total", "Pages of the public list sent.").value(totals.list_pages);
    page.counter("hub_quick_plays_total", "Guests whom quick play sent to a game.")
        .value(hub.quick_play().seated);
    page.counter("hub_allocations_total", "Rooms that the allocator set aside.")
        .value(hub.quick_play().allocations);
    page.counter("hub_failed_allocations_total", "Requests to it that failed.")
        .value(hub.quick_play().failed_allocations);
    page.counter("hub_refusals_total", "Requests that were answered with a no.")
        .by_reason(totals.refusals, refusal_names);
    page.counter("hub_drops_total", "Datagrams that went no further.")
        .by_reason(totals.drops, hub::drop_names);
    if (server.web()) page.add_web(server.web()->totals());
    return page.text;
}

} // namespace

void serve_hub(const HubOptions& options) {
    survive_surroundings();
    const BackgroundOutput output;
    if (options.log_json) log_as_json();
    const StopRequests stop_requests;
    hub::HubServer server(options.hub, steady_now());
    check_buffers(server.socket());
    SharedStatus status;
    status.post({.metrics = write_hub_metrics(server)});
    std::optional<HealthPort> health;
    if (options.http_port) health.emplace(Address{options.http_bind, *options.http_port}, status);
    server.announce();
    for (Seconds next_status = 0;; server.wait()) {
        const Seconds now = steady_now();
        server.poll(now);
        if (now < next_status) continue;
        next_status = now + SharedStatus::interval;
        if (StopRequests::take_stop()) break;
        if (health) status.post({.metrics = write_hub_metrics(server)});
    }
    log_info("Shutting down; guests on the relay: {}", server.hub().circuits().relayed());
}

void check_hub_config(HubOptions options) {
    if (!options.hub.web_dir.empty()) std::ignore = Site(options.hub.web_dir);
    print_settings(settings_of(options), options.origins);
}

void check_hub_health(const HubOptions& options) {
    report_health("hub", {options.http_bind, options.http_port.value_or(0)},
                  {options.hub.bind, options.hub.port},
                  [](const Address& address) { return fetch_public_list(address).trouble.empty(); });
}

} // namespace throng
