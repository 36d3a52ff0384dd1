#include "server/ops/agones.hpp"

#include "server/ops/http.hpp"
#include "shared/base/errors.hpp"
#include "shared/base/log.hpp"

#include <nlohmann/json.hpp>

#include <condition_variable>

namespace throng {
namespace {

constexpr auto report_interval = std::chrono::milliseconds(250);
/// Agones wants one every 5 s unless the Fleet says otherwise.
constexpr Seconds health_interval = 2;

Address sidecar_address() try {
    const char* port = std::getenv("AGONES_SDK_HTTP_PORT");
    return parse_address(std::string("127.0.0.1:") + (port && *port ? port : "9358"));
} catch (const UsageError& error) {
    throw UsageError(std::string("AGONES_SDK_HTTP_PORT cannot be used. ") + error.what());
}

} // namespace

Agones::Agones(const SharedStatus& shared_status, Seconds empty_seconds)
    : shared_status_(&shared_status), sidecar_(sidecar_address()), empty_seconds_(empty_seconds),
      thread_([this](const std::stop_token& stop) { work(stop); }) {}

bool Agones::post(const std::string& path) {
    const bool taken = http_post_json(sidecar_, path, "{}").status == 200;
    if (std::exchange(reachable_, taken) && !taken)
        log_warning("The Agones sidecar at {} did not take {}", sidecar_.text(), path);
    if (taken && path != "/health") log_info("Told Agones: {}", path.substr(1));
    return taken;
}

bool Agones::was_allocated_by_cluster() const {
    const auto server = nlohmann::json::parse(http_get(sidecar_, "/gameserver").body, nullptr, false);
    const nlohmann::json::json_pointer state("/status/state");
    return server.contains(state) && server.at(state) == "Allocated";
}

/// Whatever fails is tried again at the next call, since the sidecar may start after the server.
void Agones::report() {
    const SharedStatus::Note note = shared_status_->read();
    const Seconds now = steady_now();
    ready_ = ready_ || post("/ready");
    if (!ready_) return;
    if (!allocated_ || note.rooms > 0) last_used_ = now;
    spent_ = spent_ || now - last_used_ > empty_seconds_;
    // A Ready server may be deleted to scale down, so one that players found by themselves says that it is in
    // use.
    if (!allocated_ && note.rooms > 0) {
        allocated_ = post("/allocate");
    } else if (now >= next_health_ && note.is_fresh() && post("/health")) {
        next_health_ = now + health_interval;
        allocated_ = allocated_ || was_allocated_by_cluster();
    }
}

void Agones::work(const std::stop_token& stop) {
    std::mutex mutex;
    std::condition_variable_any woken;
    for (std::unique_lock lock(mutex); !stop.stop_requested();) {
        report();
        woken.wait_for(lock, stop, report_interval, [] { return false; });
    }
    post("/shutdown");
}

} // namespace throng
