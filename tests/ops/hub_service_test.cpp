#include "tests/ops/agones_stand_ins.hpp"
#include "tests/ops/helpers.hpp"
#include "tests/support/scrape.hpp"

using namespace throng;

namespace {

struct RealHub {
    explicit RealHub(const Words& flags = {}, const std::vector<std::string>& variables = {})
        : process(Words{"throng-server", "hub", "--bind", "127.0.0.1", "--port", "0", "--http-port", "0"} +
                      flags,
                  variables) {}

    Process process;
    std::uint16_t port = process.listening_port();
    std::uint16_t http_port = process.port_logged_after("HTTP is on");
    std::string address = Address{"127.0.0.1", port}.text();
};

std::string invitation_of(Deployment& deployment) {
    REQUIRE(deployment.until([&] { return mentions(deployment.server->output(), "throng://"); }));
    const std::string log = deployment.server->output();
    const std::size_t start = log.find("throng://");
    return log.substr(start, log.find_first_of("\r\n", start) - start);
}

} // namespace

TEST_CASE("a hub lists a server, lets bots in by its invitation, and has health, metrics and a log") {
    RealHub hub({"--log-json"}, {"THRONG_MAX_RELAYED=7"});
    const std::string name = R"(<b>"%s" {} ## Fête\)";
    Deployment deployment({"--hub", hub.address, "--public", "--name", name, "--max-rooms", "2"});
    const std::string invitation = invitation_of(deployment);

    const auto bots = nlohmann::json::parse(deployment.output_of(
        {"throng-tool", "bots", "--connect", invitation, "--count", "1", "--seconds", "2", "--json"}));
    CHECK(bots["bots"][0]["route"] == "direct");
    CHECK(bots["bots"][0]["bytes_out"] > 1000);
    const auto listed = nlohmann::json::parse(
        deployment.output_of({"throng-tool", "servers", "--hub", hub.address, "--json"}))["servers"];
    REQUIRE(listed.size() == 1);
    CHECK(listed[0]["name"] == name);
    CHECK(listed[0]["max_rooms"] == 2);
    CHECK("throng://" + listed[0]["address"].get<std::string>() == invitation);

    const Scrape metrics = scrape(hub.http_port);
    CHECK(metrics.at("hub_hosts") == 1);
    CHECK(metrics.at("hub_max_relayed") == 7);
    CHECK(metrics.at("hub_introductions_total") == 1);
    CHECK_FALSE(mentions(http_get({"127.0.0.1", hub.http_port}, "/metrics").body, "Fête"));
    const Words health{"throng-server", "hub", "health", "--bind", "127.0.0.1"};
    CHECK(Process(health + Words{"--port", std::to_string(hub.port)}).wait() == 0);
    CHECK(Process(health + Words{"--http-port", std::to_string(hub.http_port)}).wait() == 0);

    CHECK(deployment.server->stop() == 0);
    CHECK(deployment.until([&] { return scrape(hub.http_port).at("hub_hosts") == 0; }, 5));
    CHECK(hub.process.stop() == 0);
    CHECK(Process(health + Words{"--http-port", std::to_string(hub.http_port)}).wait() == 1);
    std::istringstream lines(hub.process.output());
    for (std::string line; std::getline(lines, line);) CHECK(nlohmann::json::parse(line).contains("message"));
}

TEST_CASE("a mistake in the settings of a hub, or for one, is named") {
    const Scratch folder;
    write_file_atomically(folder.path() / "hub.toml", "\ufeffMax-Hosts = 5\r\n");
    Process valid({"throng-server", "hub", "check-config", folder.path() / "hub.toml"});
    CHECK(valid.wait() == 0);
    CHECK(mentions(valid.output(), "hub.toml:1"));
    for (const auto& [words, cause] : std::vector<std::pair<Words, std::string>>{
             {{"hub", "check-config", "--max-rooms", "3"},
              "--max-rooms is a server's setting, and not a hub's."},
             {{"hub", "check-config", "--allocator-fleet", "a"},
              "--allocator-fleet has no effect without allocator."},
             {{"hub", "check-config", "--allocator", "ftp://a"}, "llocator"},
             {{"check-config", "--public"}, "--public has no effect without hub."},
             {{"check-config", "--hub", "a b"}, "--hub cannot be used."}}) {
        Process process(Words{"throng-server"} + words);
        CHECK(process.wait() == 2);
        INFO(process.errors());
        CHECK(mentions(process.errors(), cause));
    }
}

TEST_CASE("twelve quick-play guests fill three rooms on one server of a fleet") {
    std::array<Sidecar, 2> sidecars;
    AllocatorStandIn allocator;
    const RealHub hub({"--allocator", allocator.url()});
    const bool are_registered = GENERATE(true, false);
    const bool come_together = GENERATE(true, false);
    std::list<Deployment> pods;
    for (Sidecar& sidecar : sidecars) {
        Deployment& pod = pods.emplace_back(Words{"--agones", "--max-rooms", "40"} +
                                                (are_registered ? Words{"--hub", hub.address} : Words{}),
                                            std::vector{sidecar.variable()});
        allocator.add(sidecar, {"127.0.0.1", pod.port});
        REQUIRE(pod.until(
            [&] { return sidecar.state() == "Ready" && sidecar.annotations().empty() != are_registered; }));
    }

    Deployment& lab = pods.front();
    const auto are_in = [&] {
        return std::ranges::all_of(
            lab.players, [](const auto& guest) { return guest.session.state() == SessionState::Lobby; });
    };
    for (int guest = 0; guest < 12; ++guest) {
        lab.players.emplace_back(SessionOptions{{"127.0.0.1", hub.port}});
        if (!come_together) REQUIRE(lab.until(are_in));
    }
    REQUIRE(lab.until(are_in));
    std::map<std::string, int> rooms;
    for (const Deployment::Player& guest : lab.players) {
        ++rooms[guest.session.lobby().code];
        CHECK(guest.session.server() == lab.players.front().session.server());
        CHECK(guest.session.server().host_id.empty() != are_registered);
    }
    CHECK(rooms.size() == 3);
    for (const auto& [code, guests] : rooms) CHECK(guests == 4);
    CHECK(allocator.allocations() == 3);
    const auto reads = sidecars[0].count("read counter") + 2;
    CHECK(lab.until([&] { return sidecars[0].count("read counter") >= reads; }));
    CHECK(sidecars[0].rooms() == Sidecar::Counter{3, 40});
    CHECK(sidecars[1].state() == "Ready");
}
