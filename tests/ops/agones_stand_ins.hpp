#pragma once

#include "shared/net/carriers/address.hpp"
#include "shared/platform/ip_address.hpp"

#include <httplib.h>
#undef near // a macro of windows.h, and a field of the world
#include <nlohmann/json.hpp>

#include <algorithm>
#include <filesystem>
#include <optional>

// Stand-ins for the REST APIs of Agones. The real ones ignore a field that they do not know, which would hide
// a misspelling, so these refuse it.
namespace throng {

/// An HTTP server on loopback. Make it the last member, so that it stops before what its handlers use.
class StandInServer {
public:
    explicit StandInServer(std::unique_ptr<httplib::Server> server)
        : server_(std::move(server)), port_(server_->bind_to_any_port("127.0.0.1")) {
        if (port_ <= 0) throw std::runtime_error("A stand-in cannot listen.");
        thread_ = std::jthread([this] { server_->listen_after_bind(); });
        while (!server_->is_running()) std::this_thread::yield();
    }
    ~StandInServer() { server_->stop(); }
    StandInServer(const StandInServer&) = delete;
    StandInServer& operator=(const StandInServer&) = delete;

    Address address() const { return {"127.0.0.1", static_cast<std::uint16_t>(port_)}; }

private:
    std::unique_ptr<httplib::Server> server_;
    int port_;
    std::jthread thread_;
};

namespace stand_in {

using nlohmann::json;

struct Refusal : std::runtime_error {
    Refusal(int http_status, const std::string& message) : runtime_error(message), status(http_status) {}
    int status;
};

inline json with_fields(const json& object, std::initializer_list<std::string_view> known) {
    if (!object.is_object()) throw Refusal(400, "not an object: " + object.dump());
    for (const auto& field : object.items())
        if (std::ranges::find(known, field.key()) == known.end())
            throw Refusal(400, "unknown field " + field.key());
    return object;
}

inline std::string one_of(const json& object, const char* key, std::initializer_list<const char*> values) {
    std::string value = object.value(key, *values.begin());
    if (std::ranges::find(values, value) == values.end()) throw Refusal(400, "unknown value " + value);
    return value;
}

/// A 64-bit number may come as a string too.
inline int number(const json& object, const char* key) {
    const json value = object.value(key, json(0));
    return value.is_string() ? std::stoi(value.get<std::string>()) : value.get<int>();
}

inline httplib::Server::Handler handler(std::function<json(const json&, const httplib::Request&)> answer) {
    return [answer = std::move(answer)](const httplib::Request& request, httplib::Response& response) {
        json body;
        try {
            const bool has_body = request.method != "GET";
            if (has_body && request.get_header_value("Content-Type") != "application/json")
                throw Refusal(400, "not JSON");
            body = answer(has_body ? json::parse(request.body) : json(), request);
        } catch (const std::exception& error) {
            const auto* refusal = dynamic_cast<const Refusal*>(&error);
            response.status = refusal ? refusal->status : 400;
            body = {{"message", error.what()}};
        }
        response.set_content(body.dump(), "application/json");
    };
}

} // namespace stand_in

struct SidecarOptions {
    std::optional<int> capacity = 40; ///< of the `rooms` Counter, if the Fleet has one
    std::string fleet = "throng";
    std::string name_space = "default";
    std::string counter_api = "/v1beta1";
};

/// One pod's sidecar, and the GameServer behind it.
class Sidecar {
public:
    struct Counter {
        int count = 0;
        int capacity = 0;
        bool operator==(const Counter&) const = default;
    };

    explicit Sidecar(SidecarOptions chosen = {}) : options(std::move(chosen)), http_(routes()) {}

    Address address() const { return http_.address(); }
    std::string variable() const { return "AGONES_SDK_HTTP_PORT=" + std::to_string(address().port); }

    std::string state() const { return copy_of(state_); }
    Counter rooms() const { return copy_of(rooms_); }
    std::map<std::string, std::string> annotations() const { return copy_of(annotations_); }

    /// Of ready, health, allocate, shutdown, annotation, read counter and write counter.
    std::ptrdiff_t count(const std::string& call) const { return std::ranges::count(copy_of(calls_), call); }

    /// The calls that changed its state, in order.
    std::string story() const { return copy_of(story_); }

    /// What the cluster does for a matchmaker.
    void allocate(int more_rooms) {
        const std::lock_guard lock(mutex_);
        state_ = "Allocated";
        annotations_["agones.dev/last-allocated"] = std::to_string(++allocations_);
        rooms_.count = std::clamp(rooms_.count + more_rooms, 0, rooms_.capacity);
    }

    /// It runs once, between the server's reading of the Counter and its next change to it.
    void before_next_write(std::function<void()> act) {
        const std::lock_guard lock(mutex_);
        before_write_ = std::move(act);
    }

    const SidecarOptions options;

private:
    using json = nlohmann::json;

    template <class Value>
    Value copy_of(const Value& value) const {
        const std::lock_guard lock(mutex_);
        return value;
    }

    std::unique_ptr<httplib::Server> routes() {
        const auto locked = [this](auto answer) {
            return stand_in::handler([this, answer](const json& body, const httplib::Request& request) {
                const std::lock_guard lock(mutex_);
                return (this->*answer)(body, request.matches[1]);
            });
        };
        auto server = std::make_unique<httplib::Server>();
        server->Post("/(ready|health|allocate|shutdown)", locked(&Sidecar::change_state));
        server->Get("/(gameserver)", locked(&Sidecar::game_server));
        server->Put("/metadata/(annotation)", locked(&Sidecar::annotate));
        server->Get(options.counter_api + "/counters/(.+)", locked(&Sidecar::read_counter));
        server->Patch(options.counter_api + "/counters/(.+)", locked(&Sidecar::write_counter));
        return server;
    }

    json change_state(const json& body, const std::string& call) {
        stand_in::with_fields(body, {});
        if (refusals_left_-- > 0) throw stand_in::Refusal(503, "starting");
        calls_.push_back(call);
        if (call != "health") story_ += call + " ";
        if (call == "ready") state_ = "Ready";
        if (call == "allocate") allocate(0);
        if (call == "shutdown") state_ = "Shutdown";
        return json::object();
    }

    json counter() const {
        return {{"count", std::to_string(rooms_.count)}, {"capacity", std::to_string(rooms_.capacity)}};
    }

    json game_server(const json&, const std::string&) {
        return {{"object_meta", {{"annotations", annotations_}}},
                {"status",
                 {{"state", state_},
                  {"counters", options.capacity ? json{{"rooms", counter()}} : json::object()}}}};
    }

    json annotate(const json& body, const std::string& call) {
        stand_in::with_fields(body, {"key", "value"});
        calls_.push_back(call);
        annotations_["agones.dev/sdk-" + body.value("key", "")] = body.value("value", "");
        return json::object();
    }

    void note_counter_call(const std::string& call, const std::string& name) {
        calls_.push_back(call);
        if (name != "rooms" || !options.capacity) throw stand_in::Refusal(500, "no such counter");
    }

    json read_counter(const json&, const std::string& name) {
        note_counter_call("read counter", name);
        return counter();
    }

    json write_counter(const json& body, const std::string& name) {
        note_counter_call("write counter", name);
        if (stand_in::with_fields(body, {"count", "capacity", "countDiff"}).size() != 1)
            throw stand_in::Refusal(500, "one change at a time");
        if (before_write_) std::exchange(before_write_, nullptr)();
        Counter next = rooms_;
        if (body.contains("capacity")) next.capacity = stand_in::number(body, "capacity");
        next.count =
            body.contains("count") ? stand_in::number(body, "count") : std::min(next.count, next.capacity);
        next.count += stand_in::number(body, "countDiff");
        if (next.count < 0 || next.count > next.capacity) throw stand_in::Refusal(500, "out of range");
        rooms_ = next;
        return counter();
    }

    mutable std::recursive_mutex mutex_;
    int refusals_left_ = 2; ///< as if it were still starting
    int allocations_ = 0;
    std::string state_ = "Scheduled";
    Counter rooms_{0, options.capacity.value_or(0)};
    std::map<std::string, std::string> annotations_;
    std::vector<std::string> calls_;
    std::string story_;
    std::function<void()> before_write_;
    StandInServer http_;
};

/// The allocator service, for servers that share one node.
class AllocatorStandIn {
public:
    /// Give it an httplib::SSLServer for TLS.
    explicit AllocatorStandIn(std::unique_ptr<httplib::Server> server = std::make_unique<httplib::Server>())
        : http_(with_route(std::move(server))) {}

    Address address() const { return http_.address(); }
    std::string url() const { return "http://" + address().text(); }

    /// The sidecar must outlive this. The host may be a name.
    void add(Sidecar& sidecar, const Address& game) {
        const std::lock_guard lock(mutex_);
        pods_.push_back({&sidecar, game});
    }

    /// How many it has granted.
    int allocations() const { return allocations_; }

private:
    using json = nlohmann::json;

    struct Pod {
        Sidecar* sidecar;
        Address game;
    };

    std::unique_ptr<httplib::Server> with_route(std::unique_ptr<httplib::Server> server) {
        server->Post(
            "/gameserverallocation",
            stand_in::handler([this](const json& body, const httplib::Request&) { return allocate(body); }));
        return server;
    }

    static int spare_rooms(const Pod& pod) {
        const Sidecar::Counter rooms = pod.sidecar->rooms();
        return rooms.capacity - rooms.count;
    }

    static bool matches(const json& selector, const Pod& pod) {
        using namespace stand_in;
        with_fields(selector, {"matchLabels", "gameServerState", "counters"});
        const bool in_use = one_of(selector, "gameServerState", {"READY", "ALLOCATED"}) == "ALLOCATED";
        bool holds = pod.sidecar->state() == (in_use ? "Allocated" : "Ready");
        const json labels = selector.value("matchLabels", json::object());
        for (const auto& label : labels.items())
            holds &= label.key() == "agones.dev/fleet" && label.value() == pod.sidecar->options.fleet;
        const json counters = selector.value("counters", json::object());
        for (const auto& counter : counters.items()) {
            const json limits =
                with_fields(counter.value(), {"minCount", "maxCount", "minAvailable", "maxAvailable"});
            const auto within = [&](int value, const char* least, const char* most) {
                return value >= number(limits, least) &&
                       (number(limits, most) == 0 || value <= number(limits, most));
            };
            holds &= counter.key() == "rooms" && pod.sidecar->options.capacity &&
                     within(pod.sidecar->rooms().count, "minCount", "maxCount") &&
                     within(spare_rooms(pod), "minAvailable", "maxAvailable");
        }
        return holds;
    }

    static int rooms_added_by(const json& actions) {
        using namespace stand_in;
        if (!with_fields(actions, {"rooms"}).contains("rooms")) return 0;
        const json action = with_fields(actions["rooms"], {"action", "amount"});
        if (!action.contains("action") || number(action, "amount") <= 0) throw Refusal(400, "half an action");
        return number(action, "amount") *
               (one_of(action, "action", {"Increment", "Decrement"}) == "Increment" ? 1 : -1);
    }

    std::vector<Pod> in_order_of(const json& priorities) const {
        using namespace stand_in;
        int direction = 0;
        for (const json& priority : priorities) {
            with_fields(priority, {"type", "key", "order"});
            const bool ascends = one_of(priority, "order", {"Ascending", "Descending"}) == "Ascending";
            if (one_of(priority, "type", {"Counter", "List"}) == "Counter" &&
                priority.value("key", "") == "rooms" && direction == 0)
                direction = ascends ? 1 : -1;
        }
        std::multimap<int, Pod> ranked;
        for (const Pod& pod : pods_) ranked.emplace(direction * spare_rooms(pod), pod);
        std::vector<Pod> pods(ranked.size());
        std::ranges::transform(ranked, pods.begin(), [](const auto& entry) { return entry.second; });
        return pods;
    }

    static json describe(const Pod& pod) {
        const char* type = IpAddress::parse(pod.game.host) ? "ExternalIP" : "ExternalDNS";
        return {{"address", pod.game.host},
                {"addresses", json::array({{{"type", type}, {"address", pod.game.host}}})},
                {"ports", json::array({{{"name", "game"}, {"port", pod.game.port}}})},
                {"metadata", {{"annotations", pod.sidecar->annotations()}}}};
    }

    json allocate(const json& request) {
        using namespace stand_in;
        with_fields(request, {"namespace", "scheduling", "gameServerSelectors", "priorities", "counters"});
        one_of(request, "scheduling", {"Packed", "Distributed"});
        const int more_rooms = rooms_added_by(request.value("counters", json::object()));
        const std::lock_guard lock(mutex_);
        const std::vector<Pod> pods = in_order_of(request.value("priorities", json::array()));
        for (const json& selector : request.value("gameServerSelectors", json::array({json::object()})))
            for (const Pod& pod : pods)
                if (matches(selector, pod) &&
                    pod.sidecar->options.name_space == request.value("namespace", "")) {
                    pod.sidecar->allocate(more_rooms);
                    ++allocations_;
                    return describe(pod);
                }
        throw Refusal(429, "nothing matches");
    }

    std::mutex mutex_;
    std::vector<Pod> pods_;
    std::atomic<int> allocations_ = 0;
    StandInServer http_;
};

} // namespace throng
