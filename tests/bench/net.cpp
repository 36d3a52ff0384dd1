#include "tests/bench/benchmarks.hpp"
#include "tests/support/builds.hpp"
#include "tests/support/link_meter.hpp"

namespace throng {

Report bench_net(const NetOptions& options) {

    const LinkConditions link = parse_link_conditions(options.net_sim);
    Rig rig;
    rig.start_run(max_players,
                  {.setup = RunSetup{.mode = Mode::Sandbox, .seed = 1, .sandbox_enemies = options.enemies},
                   .link = link});
    for (RigClient& client : rig.clients) client.piloted = true;
    if (options.maxed) max_out_sandbox(rig.world());
    rig.run_for(settling_seconds);

    const LinkFigures figures = measure_links(rig, link, options.seconds);
    const JoiningTimes joining = measure_late_join(rig, link);
    return {{"enemies", options.enemies},
            {"enemies_in_view", figures.enemies_in_view},
            {"kills_per_s", figures.kills_per_second},
            {"wire_bytes_per_s", figures.wire_bytes_per_second},
            {"baseline_bytes_per_s", figures.baseline_bytes_per_second},
            {"times_below_baseline", figures.baseline_bytes_per_second / figures.wire_bytes_per_second},
            {"largest_datagram", figures.largest_datagram},
            {"near_error_p99_px", figures.near_error_p99_px},
            {"view_error_p99_px", figures.view_error_p99_px},
            {"hits", figures.hits},
            {"phantom_hit_rate", figures.phantom_hit_rate},
            {"missed_hit_rate", figures.missed_hit_rate},
            {"corrected_snapshot_rate", figures.corrected_snapshot_rate},
            {"client_sent_bytes_per_s", figures.input.sent_bytes_per_second},
            {"client_sent_datagrams_per_s", figures.input.sent_datagrams_per_second},
            {"input_delay_ms", figures.input.delay_ms},
            {"clamped_view_rate", figures.input.clamped_view_rate},
            {"late_join_s", joining.in_all},
            {"late_join_after_first_snapshot_s", joining.of_snapshots}};
}

} // namespace throng
