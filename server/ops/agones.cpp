#include "server/ops/agones.hpp"

#include "server/ops/http.hpp"
#include "shared/base/errors.hpp"
#include "shared/base/log.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <charconv>

namespace throng {
namespace {

constexpr auto report_interval = std::chrono::milliseconds(250);
/// Agones wants one every 5 s unless the Fleet says otherwise.
constexpr Seconds health_interval = 2;
/// The sidecar takes up to a second to pass a change on, and an allocation may be under way by then.
constexpr Seconds counter_settling = 3;

std::string sidecar_text(const nlohmann::json& answer, const char* path) {
    const nlohmann::json::json_pointer pointer(path);
    return answer.contains(pointer) && answer.at(pointer).is_string() ? answer.at(pointer).get<std::string>()
                                                                      : "";
}

/// Agones writes its 64-bit numbers as strings. One that is too large for any server is cut down.
std::optional<int> sidecar_number(const nlohmann::json& answer, const char* path) {
    const std::string text = sidecar_text(answer, path);
    std::uint64_t number = 0;
    if (std::from_chars(text.data(), text.data() + text.size(), number).ec != std::errc{}) return {};
    return static_cast<int>(std::min<std::uint64_t>(number, 100'000));
}

} // namespace

int RoomTally::correction(int count, int capacity, int rooms, Seconds now) {
    for (; count_ < count; ++count_) deadlines_.push_back(now + grace_);
    // Which guests opened a room is not known, so it is taken to be those who were expected first.
    for (; rooms_ < rooms && !deadlines_.empty(); ++rooms_) deadlines_.pop_front();
    while (!deadlines_.empty() && deadlines_.front() <= now) deadlines_.pop_front();
    count_ = count;
    rooms_ = rooms;
    return std::min(rooms + static_cast<int>(deadlines_.size()), capacity) - count;
}

Address sidecar_address() try {
    const char* port = std::getenv("AGONES_SDK_HTTP_PORT");
    return parse_address(std::string("127.0.0.1:") + (port && *port ? port : "9358"));
} catch (const UsageError& error) {
    throw UsageError(std::string("AGONES_SDK_HTTP_PORT cannot be used. ") + error.what());
}

Agones::Agones(const SharedStatus& shared_status, Seconds empty_seconds, Address sidecar, Seconds grace)
    : shared_status_(&shared_status), sidecar_(std::move(sidecar)), empty_seconds_(empty_seconds),
      tally_(grace), thread_([this] { work(); }) {}

std::optional<std::string> Agones::call(const std::string& method, const std::string& path,
                                        const std::string& json) {
    HttpAnswer answer =
        method == "GET" ? http_get(sidecar_, path) : http_send_json(sidecar_, method, path, json);
    const std::string name = method + " " + path;
    if (answer.status == 200) {
        failing_.erase(name);
        return std::move(answer.body);
    }
    if (failing_.insert(name).second)
        log_warning("The Agones sidecar at {} did not take {}", sidecar_.text(), name);
    return {};
}

bool Agones::tell(const std::string& state) {
    if (!call("POST", "/" + state, "{}")) return false;
    log_info("Told Agones: {}", state);
    return true;
}

bool Agones::read_game_server(Seconds now) {
    const std::optional<std::string> body = call("GET", "/gameserver");
    if (!body) return false;
    const auto server = nlohmann::json::parse(*body, nullptr, false);
    allocated_ = allocated_ || sidecar_text(server, "/status/state") == "Allocated";
    // Asking for a Counter that the Fleet lacks gives the same status as any other failure.
    has_counter_ = server.contains(nlohmann::json::json_pointer("/status/counters/rooms"));
    const std::string allocation =
        sidecar_text(server, "/object_meta/annotations/agones.dev~1last-allocated");
    // A Counter with no capacity cannot show a reservation that came just as it was closed.
    if (std::exchange(last_allocation_, allocation) != allocation)
        last_used_ = std::max(last_used_, now + (has_counter_ && is_unused(now) ? tally_.grace() : 0));
    return true;
}

bool Agones::is_unused(Seconds now) const {
    return now - last_used_ > empty_seconds_ && !tally_.expects_guests(now);
}

/// Only the Counter's own route shows the changes that the sidecar has yet to pass on, and it takes one
/// field in a call.
void Agones::keep_counter(int rooms, int capacity, Seconds now) {
    // Agones is moving Counters from its beta API to the stable one.
    if (counter_route_.empty())
        counter_route_ = http_get(sidecar_, "/counters/rooms").status == 200 ? "/counters/rooms"
                                                                             : "/v1beta1/counters/rooms";
    const auto counter = nlohmann::json::parse(call("GET", counter_route_).value_or(""), nullptr, false);
    const std::optional<int> count = sidecar_number(counter, "/count");
    if (!count) return counter_route_.clear();
    const auto change = [&](const char* field, int value) {
        return call("PATCH", counter_route_, nlohmann::json{{field, std::to_string(value)}}.dump())
            .has_value();
    };
    const int correction = tally_.correction(*count, capacity, rooms, now);
    if (sidecar_number(counter, "/capacity") != capacity) {
        change("capacity", capacity);
    } else if (correction != 0 && change("countDiff", correction)) {
        // Setting the count would undo an allocation made since it was read.
        tally_.note_corrected(correction);
    }
}

void Agones::publish_host(const std::string& host_id) {
    if (host_id.empty() || host_id == published_host_) return;
    const nlohmann::json annotation{{"key", "throng-host"}, {"value", host_id}};
    if (call("PUT", "/metadata/annotation",
             annotation.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)))
        published_host_ = host_id;
}

/// Whatever fails is tried again at the next call, since the sidecar may start after the server.
void Agones::report() {
    // Before the Counter is read, so that a room is never seen sooner than its reservation.
    const SharedStatus::Note note = shared_status_->read();
    const Seconds now = steady_now();
    if (!allocated_ || note.rooms > 0) last_used_ = now;
    const bool answers = read_game_server(now);
    // With no capacity it is not allocated again, so nobody is sent to a server that is about to exit.
    if (answers && has_counter_)
        keep_counter(note.rooms, note.draining || is_unused(now) ? 0 : note.max_rooms, now);
    if (!is_unused(now)) last_open_ = now;
    spent_ = is_unused(now) && (!has_counter_ || now - last_open_ > counter_settling);
    if (answers) publish_host(note.host_id);

    ready_ = ready_ || tell("ready");
    if (!ready_) return;
    // A Ready server may be deleted to scale down, so one that players found by themselves says that it is in
    // use.
    if (!allocated_ && note.rooms > 0) allocated_ = tell("allocate");
    if (now >= next_health_ && note.is_fresh() && call("POST", "/health", "{}"))
        next_health_ = now + health_interval;
}

void Agones::work() {
    do report();
    while (stop_.sleep_for(report_interval));
    tell("shutdown");
}

} // namespace throng
