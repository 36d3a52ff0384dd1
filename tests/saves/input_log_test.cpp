#include "shared/base/gzip.hpp"
#include "shared/platform/files.hpp"
#include "shared/report/report.hpp"
#include "shared/saves/keyframe.hpp"
#include "shared/saves/reading/packed_columns.hpp"
#include "shared/saves/reading/replay.hpp"
#include "shared/sim/step/step.hpp"
#include "tests/net/company.hpp"
#include "tests/support/process.hpp"
#include <fmt/core.h>

using namespace throng;

namespace {

struct Played {
    int exit_code;
    Report report;
    std::string errors;
};

Played run_tool(const Words& words) {
    Process tool(Words{"throng-tool", "--json"} + words);
    const int exit_code = tool.wait();
    return {exit_code, Report::parse(tool.output(), nullptr, false), tool.errors()};
}

std::vector<Report> lines_of(const std::filesystem::path& log) {
    const std::string bytes = read_file(log, max_input_log_bytes);
    std::vector<Report> lines;
    for (std::string_view rest = bytes; !rest.empty();) {
        const std::string line = take_log_line(rest);
        lines.push_back(is_packed(line) ? Report{{"keyframe", Report::binary({line.begin(), line.end()})}}
                                        : Report::parse(line));
    }
    return lines;
}

void write_lines(const std::filesystem::path& log, const std::vector<Report>& lines) {
    std::string bytes;
    for (const Report& line : lines)
        bytes += gzip(line.contains("keyframe") ? std::string(line["keyframe"].get_binary().begin(),
                                                              line["keyframe"].get_binary().end())
                                                : line.dump());
    write_file_atomically(log, bytes);
}

std::multiset<std::string> orders_in(const std::filesystem::path& log) {
    std::multiset<std::string> found;
    for (const Report& line : lines_of(log))
        for (const Report& orders : line.value("orders", Report::array())) {
            for (const char* key : {"joins", "content", "retires"})
                if (orders.contains(key)) found.insert(key);
            for (const Report& command : orders.value("commands", Report::array()))
                found.insert(command.at("action").get<std::string>());
        }
    return found;
}

std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder) {
    return {std::filesystem::directory_iterator(folder), {}};
}

} // namespace

TEST_CASE("a served game over a lossy link replays from its log to the same hash") {
    const Scratch logs, mods;
    write_file_atomically(mods.path() / "mod.toml", "[rules]\nstart_gold = 60");
    Rig rig({.content = {mods.path()}, .cheats = true, .rejoin_seconds = 2, .record = logs.path()});
    const SessionOptions lossy{.link = parse_link_conditions("rtt=150,jitter=20,loss=5,dup=1")};
    const auto join = [&](const Identity& identity) -> RigClient& {
        SessionOptions options = lossy;
        options.room = code_of(rig.clients.front());
        RigClient& client = rig.connect(options, identity);
        client.piloted = true;
        REQUIRE(rig.run_until([&] { return client.is(SessionState::Playing); }));
        return client;
    };
    rig.start_run(3, lossy);
    for (RigClient& client : rig.clients) client.piloted = true;
    Session& leader = rig.clients.front().session;
    const World& world = rig.server->rooms().front().room().run()->world();
    rig.run_for(5);

    const Identity fourth = Identity::generate();
    RigClient& late = join(fourth);
    rig.run_for(5);
    rig.disconnect(late);
    rig.run_for(5);
    join(fourth);
    REQUIRE(rig.run_until([&] { return world.run.stage == 3; }, 150));

    leader.send({.action = Action::CheatSpawn, .value = 40});
    leader.send({.action = Action::CheatTune, .index = 0, .value = 900});
    write_file_atomically(mods.path() / "mod.toml", "[rules]\npickup_speed = 1500");
    leader.reload_content();
    rig.run_for(3);
    leader.kick(fourth.public_key());
    rig.run_for(3);

    // With everyone gone the run stands still, and then the server retires it.
    rig.clients.clear();
    REQUIRE(rig.run_until([&] { return rig.server->census().connected == 0; }));
    World expected = world;
    step(expected, {.retires = true, .advances = false});
    REQUIRE(rig.run_until([&] { return rig.server->rooms().empty(); }));

    const std::filesystem::path log = files_in(logs.path()).at(0);
    const std::multiset<std::string> orders = orders_in(log);
    CHECK(orders.count("joins") == 2);
    for (const char* order : {"buy", "pick_card", "cheat_spawn", "cheat_tune", "content", "leave", "retires"})
        CHECK(orders.contains(order));
    const Played replay = run_tool({"replay", log});
    INFO(replay.errors);
    CHECK(replay.exit_code == 0);
    CHECK(replay.report["exact"] == true);
    CHECK(replay.report["outcome"] == "retired");
    CHECK(replay.report["ticks"] == expected.tick);
    CHECK(replay.report["state_hash"] == fmt::format("{:016x}", state_hash(expected)));
}

TEST_CASE("a run that outlives its server has a log for each part, and both replay") {
    const Scratch logs;
    Rig rig({.record = logs.path()});
    rig.start_run(1, {.setup = RunSetup{.mode = Mode::Horde, .seed = 1}});
    rig.clients.front().piloted = true;
    std::set<std::uint64_t> hashes;
    for (int part = 0; part < 2; ++part) {
        if (!rig.server) rig.server.emplace(rig.config);
        rig.run_for(12);
        hashes.insert(state_hash(rig.world()));
        rig.server.reset();
    }
    REQUIRE(hashes.size() == 2);
    for (const std::filesystem::path& log : files_in(logs.path())) {
        Replay replay(read_file(log, max_input_log_bytes));
        while (replay.advance()) {
        }
        CHECK(replay.is_exact());
        hashes.erase(state_hash(replay.world()));
    }
    CHECK(hashes.empty());
}

TEST_CASE("a recorded simulation replays, and a log that is not whole says so") {
    const Scratch scratch;
    const std::filesystem::path log = scratch.path() / "run.replay";
    const Played simulated =
        run_tool({"simulate", "--mode", "horde", "--players", "2", "--max-ticks", "4000", "--record", log});
    REQUIRE(simulated.exit_code == 0);
    std::vector<Report> lines = lines_of(log);
    const auto replay = [&] { return run_tool({"replay", log}); };
    const auto alter_an_input = [&] {
        lines.at(4)["frames"][0]["move_x"][3] = lines.at(4)["frames"][0]["move_x"][3] > 0 ? -100 : 100;
    };

    SECTION("as it is") {
        Report expected = simulated.report;
        expected["exact"] = true;
        CHECK(replay().report == expected);
    }
    SECTION("with one input altered") {
        alter_an_input();
        write_lines(log, lines);
        const Played played = replay();
        CHECK(played.exit_code == 1);
        CHECK(played.report["exact"] == false);
        CHECK(played.errors == "The replay disagrees with the log's hash at tick 3600.\n");
    }
    SECTION("under other rules it starts afresh at each keyframe") {
        alter_an_input();
        lines[0]["rules_version"] = rules_version - 1;
        write_lines(log, lines);
        const Played played = replay();
        CHECK(played.exit_code == 0);
        CHECK(played.report["exact"] == false);
        for (const char* key : {"ticks", "kills", "builds"})
            CHECK(played.report[key] == simulated.report[key]);
    }
    SECTION("cut short") {
        lines.pop_back();
        write_lines(log, lines);
        std::filesystem::resize_file(log, std::filesystem::file_size(log) - 100);
        const Played played = replay();
        CHECK(played.exit_code == 1);
        CHECK(played.report["ticks"] == 3600);
        CHECK(played.errors == "Only 3600 ticks could be played. The log is damaged or cut short.\n");
    }
    SECTION("from a newer version") {
        lines[0]["input_log_format"] = input_log_format + 1;
        write_lines(log, lines);
        CHECK(replay().errors.ends_with("It was recorded by a newer version of Throng.\n"));
    }
    SECTION("another kind of file is neither played nor replaced") {
        write_file_atomically(log, "notes");
        CHECK(replay().errors.ends_with("It is not an input log of Throng's.\n"));
        CHECK(run_tool({"simulate", "--record", log}).exit_code == 2);
        CHECK(read_file(log, 100) == "notes");
    }
}

TEST_CASE("a stored log of format 1 plays to its end, exactly for as long as the rules are its own") {
    Replay replay(
        read_file(THRONG_SOURCE_DIR "/tests/saves/fixtures/input-log-1.replay", max_input_log_bytes));
    while (replay.advance()) {
    }
    CHECK(replay.damage().empty());
    CHECK(replay.world().tick == 2400);
    CHECK(replay.is_exact() == replay.has_these_rules());
}
