#include "server/ops/agones.hpp"
#include "server/ops/allocator.hpp"
#include "tests/ops/agones_stand_ins.hpp"
#include "tests/ops/helpers.hpp"

using namespace throng;

namespace {

bool comes_true(const std::function<bool()>& holds) {
    for (const Seconds deadline = steady_now() + 20; !holds();) {
        if (steady_now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    return true;
}

/// The reporting thread alone, with a status that the test posts.
struct ReportingPod {
    explicit ReportingPod(Seconds empty_seconds, Seconds grace, SidecarOptions options = {})
        : sidecar(std::move(options)) {
        post(0);
        agones.emplace(status, empty_seconds, sidecar.address(), grace);
        REQUIRE(comes_true([&] { return sidecar.state() == "Ready"; }));
    }

    void post(int rooms, bool draining = false, const std::string& host_id = {}) {
        status.post({.draining = draining, .rooms = rooms, .max_rooms = 5, .host_id = host_id});
    }

    /// Once it has made a whole report since this was called.
    Sidecar::Counter settled() {
        REQUIRE(comes_true([&, before = sidecar.count("read counter")] {
            return sidecar.count("read counter") > before + 2;
        }));
        return sidecar.rooms();
    }

    Sidecar sidecar;
    SharedStatus status;
    std::optional<Agones> agones;
};

} // namespace

TEST_CASE(
    "under Agones a server with no Counter is ready, healthy, allocated while used, and then shuts down") {
    Sidecar sidecar({.capacity = {}});
    Deployment deployment({"--agones", "--agones-empty-seconds", "1"}, {sidecar.variable()});
    const auto await_health = [&] {
        return deployment.until(
            [&, before = sidecar.count("health")] { return sidecar.count("health") > before; });
    };
    REQUIRE(await_health());
    CHECK(sidecar.story() == "ready ");
    std::string story = "ready shutdown ";

    SECTION("players find it by themselves, and leave") {
        REQUIRE(await_health()); // a Ready one waits for ever
        deployment.join("Player");
        REQUIRE(deployment.until([&] { return sidecar.count("allocate") > 0; }));
        REQUIRE(await_health());
        CHECK(sidecar.story() == "ready allocate ");
        deployment.players.clear();
        story = "ready allocate shutdown ";
    }
    SECTION("the cluster allocates it, and nobody comes") {
        sidecar.allocate(0);
    }
    SECTION("its pod is deleted") {
        deployment.server->ask_to_stop();
    }
    REQUIRE(deployment.until([&] { return deployment.server->has_ended(); }));
    CHECK(deployment.server->wait() == 0);
    CHECK(sidecar.story() == story);
    CHECK(sidecar.count("read counter") + sidecar.count("write counter") == 0);
    // Only of the stand-in's slow start.
    const std::string log = deployment.server->output();
    CHECK(mentions(log, "did not take POST /ready"));
    CHECK(log.find("did not take") == log.rfind("did not take"));
}

TEST_CASE("Agones's count is the open rooms and those that are set aside") {
    RoomTally tally;
    int count = 0;
    const auto count_after = [&](Seconds now, int rooms) {
        const int correction = tally.correction(count, 4, rooms, now);
        tally.note_corrected(correction);
        return count += correction;
    };
    CHECK(count_after(0, 1) == 1);
    ++count;
    CHECK(count_after(1, 1) == 2);

    SECTION("each reservation has its own time") {
        ++count;
        CHECK(count_after(15, 1) == 3);
        CHECK(count_after(20.9, 1) == 3);
        CHECK(count_after(21.1, 1) == 2);
        CHECK(tally.expects_guests(34.9));
        CHECK(count_after(35.1, 1) == 1);
        CHECK_FALSE(tally.expects_guests(35.1));
    }
    SECTION("a room that opens takes its reservation's place, and frees it on closing") {
        CHECK(count_after(2, 2) == 2);
        CHECK(count_after(3, 1) == 1);
        ++count;
        CHECK(count_after(4, 2) == 2);
        CHECK_FALSE(tally.expects_guests(4));
    }
    SECTION("a room that closes is freed at once, and the reservation stays") {
        CHECK(count_after(2, 0) == 1);
        CHECK(count_after(22, 0) == 0);
    }
    SECTION("a change that the sidecar did not take is made again") {
        CHECK(tally.correction(count, 4, 3, 2) == 1);
        CHECK(count_after(3, 3) == 3);
        CHECK_FALSE(tally.expects_guests(3));
    }
    SECTION("it stays within the capacity") {
        CHECK(count_after(2, 9) == 4);
        CHECK(count_after(3, 2) == 2);
    }
}

TEST_CASE("a server keeps Agones's Counter through either API, and loses no allocation that crosses its own "
          "change") {
    ReportingPod pod(60, 60, {.counter_api = GENERATE("/v1beta1", "")});
    CHECK(pod.sidecar.rooms() == Sidecar::Counter{0, 5});
    pod.post(2);
    CHECK(pod.settled().count == 2);
    pod.sidecar.before_next_write([&] { pod.sidecar.allocate(1); });
    pod.post(1);
    CHECK(pod.settled().count == 2);
    CHECK(pod.sidecar.count("write counter") == 3);
    pod.post(1, true);
    CHECK(pod.settled().capacity == 0);
}

TEST_CASE("a server tells Agones each name that its hub gives it, once") {
    ReportingPod pod(60, 60);
    CHECK(pod.sidecar.annotations().empty());
    for (const std::string id : {"first", "second"}) {
        pod.post(0, false, id);
        pod.settled();
        CHECK(pod.sidecar.annotations()["agones.dev/sdk-throng-host"] == id);
    }
    CHECK(pod.sidecar.count("annotation") == 2);
}

TEST_CASE("a server that Agones has allocated again waits for its guests, and closes its Counter before it "
          "is spent") {
    constexpr Seconds grace = 4.5; // longer than an empty server would take to be spent
    ReportingPod pod(0.5, grace);
    pod.post(1);
    REQUIRE(pod.settled().count == 1);
    Seconds allocated = 0;

    SECTION("as its last room closes") {
        allocated = steady_now();
        pod.sidecar.allocate(1);
        pod.post(0);
        CHECK(pod.settled() == Sidecar::Counter{1, 5});
    }
    SECTION("by an allocator that had not yet seen its Counter close") {
        pod.post(0);
        REQUIRE(comes_true([&] { return pod.sidecar.rooms().capacity == 0; }));
        allocated = steady_now();
        pod.sidecar.allocate(1);
        CHECK(pod.settled().capacity == 5);
    }
    REQUIRE(comes_true([&] { return pod.sidecar.rooms().capacity == 0; }));
    CHECK(steady_now() - allocated >= grace);
    CHECK_FALSE(pod.agones->is_spent());
    CHECK(comes_true([&] { return pod.agones->is_spent(); }));
}

TEST_CASE("a real server's rooms are counted for Agones's allocator, until it drains") {
    Sidecar sidecar;
    Deployment deployment({"--agones", "--max-rooms", "2"}, {sidecar.variable()});
    AllocatorStandIn cluster;
    cluster.add(sidecar, {"127.0.0.1", deployment.port});
    const AgonesAllocator allocator({.url = cluster.url()});
    const auto settled_count = [&] {
        REQUIRE(deployment.until([&, before = sidecar.count("read counter")] {
            return sidecar.count("read counter") > before + 3;
        }));
        return sidecar.rooms().count;
    };
    REQUIRE(deployment.until([&] { return sidecar.state() == "Ready"; }));
    CHECK(sidecar.rooms() == Sidecar::Counter{0, 2});

    CHECK(allocator.allocate().addresses.at(0).port == deployment.port);
    CHECK(settled_count() == 1);
    REQUIRE(deployment.join("Guest").state() == SessionState::Lobby);
    CHECK(settled_count() == 1);
    CHECK(sidecar.story() == "ready ");

    SECTION("the room closes") {
        deployment.players.clear();
        CHECK(deployment.until([&] { return sidecar.rooms() == Sidecar::Counter{0, 2}; }, 10));
    }
#ifndef _WIN32
    SECTION("it drains") {
        kill(deployment.server->id(), SIGUSR1);
        REQUIRE(deployment.until([&] { return sidecar.rooms().capacity == 0; }));
        CHECK(sidecar.state() == "Allocated");
        CHECK_THROWS_AS(allocator.allocate(), std::runtime_error);
    }
#endif
    CHECK(cluster.allocations() == 1);
}
