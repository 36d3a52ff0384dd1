#include "shared/platform/stop_requests.hpp"

#include <atomic>
#include <csignal>

namespace throng {
namespace {

std::atomic<bool> is_stop_asked, is_drain_asked, is_reload_asked;

void handle_requests(void (*handler)(int)) {
    for (const int signal : {SIGINT, SIGTERM, SIGUSR1}) std::signal(signal, handler);
}

} // namespace

StopRequests::StopRequests() {
    handle_requests([](int signal) { (signal == SIGUSR1 ? is_drain_asked : is_stop_asked) = true; });
}

StopRequests::~StopRequests() {
    handle_requests(SIG_DFL);
}

bool StopRequests::take_stop() {
    return is_stop_asked.exchange(false);
}

void StopRequests::hear_reloads() {
    std::signal(SIGHUP, [](int) { is_reload_asked = true; });
}

bool StopRequests::take_reload() {
    return is_reload_asked.exchange(false);
}

bool StopRequests::take_drain() {
    return is_drain_asked.exchange(false);
}

} // namespace throng
