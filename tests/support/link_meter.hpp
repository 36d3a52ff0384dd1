#pragma once

#include "tests/support/input_meter.hpp"

namespace throng {

/// docs/performance.md says how each is measured.
struct LinkFigures {
    double enemies_in_view = 0; ///< the mean for the player who sees fewest
    double kills_per_second = 0;
    double wire_bytes_per_second = 0;     ///< to the client that gets most
    double baseline_bytes_per_second = 0; ///< to the same client
    std::size_t largest_datagram = 0;
    double near_error_p99_px = 0;
    double view_error_p99_px = 0;
    int hits = 0;
    double phantom_hit_rate = 0;
    double missed_hit_rate = 0;
    double corrected_snapshot_rate = 0;
    InputFigures input;
};

/// Plays on in a run whose clients all use `link`, comparing what they have and see with the server.
LinkFigures measure_links(Rig& rig, const LinkConditions& link, Seconds seconds);

/// How long a newcomer waits for the crowd, from connecting and from the first snapshot.
struct JoiningTimes {
    Seconds in_all = 0;
    Seconds of_snapshots = 0;
};

/// The last client leaves and comes back, and is timed until it lacks under a thousandth of the enemies in
/// view.
JoiningTimes measure_late_join(Rig& rig, const LinkConditions& link);

} // namespace throng
