#pragma once

namespace throng {

/// While one lives, a request to stop no longer ends the process, which can then save first. On Linux that is
/// SIGINT or SIGTERM. On Windows it is Ctrl+C, closing the console, taskkill, signing out or shutting down.
class StopRequests {
public:
    StopRequests();
    ~StopRequests();
    StopRequests(const StopRequests&) = delete;
    StopRequests& operator=(const StopRequests&) = delete;

    /// Each is true once for a request.
    static bool take_stop();
    /// SIGUSR1, which Windows has nothing like.
    static bool take_drain();
    /// SIGHUP, likewise. It is heard only after `hear_reloads`, and from then on never ends the process.
    static bool take_reload();
    static void hear_reloads();
};

} // namespace throng
