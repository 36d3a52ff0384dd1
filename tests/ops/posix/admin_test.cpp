#include "shared/storage/profile.hpp"
#include "tests/ops/helpers.hpp"
#include "tests/support/mods.hpp"
#include "tests/support/scrape.hpp"

#include <fmt/format.h>

#include <fstream>
#include <sys/stat.h>
#include <unistd.h>

using namespace throng;

namespace fs = std::filesystem;

namespace {

enum class Way : std::uint8_t { Game, Console, Rcon };

/// A server with a settings file and a mod, and the three ways to command it.
struct Community {
    explicit Community(Way chosen) : way(chosen) {
        REQUIRE(mkfifo(pipe.c_str(), 0600) == 0);
        console.open(pipe, std::ios::in | std::ios::out);
        write_named_mod(home.path() / "mods", "cheap", "[weapon.bolt]\nprice = 7");
        configure("");
        deployment.emplace(Words{"--config", home.path() / "server.toml"}, std::vector<std::string>{}, pipe);
        admin = &deployment->join("Admin", {}, key);
    }

    void configure(const std::string& more) const {
        write_file_atomically(home.path() / "server.toml",
                              fmt::format("rcon_port = 0\nrcon_password = 'sesame'\nhttp_port = 0\nlog_file "
                                          "= 'throng.log'\ncontent = 'mods'\nadmins = ['{}']\n{}",
                                          to_hex(key.public_key()), more));
    }

    Words rcon(const std::string& password) const {
        return {
            "throng-tool", "rcon",
            "--connect",   fmt::format("127.0.0.1:{}", deployment->server->port_logged_after("RCON is on")),
            "--password",  password};
    }

    void expect(const std::string& line, std::string_view part) {
        used.insert(line.substr(0, line.find(' ')));
        const std::size_t before = deployment->server->output().size();
        std::string reply;
        if (way == Way::Rcon) reply = deployment->output_of(rcon("sesame") + Words{line});
        if (way == Way::Console) console << line << '\n' << std::flush;
        if (way == Way::Game) admin->say("/" + line);
        const bool has_come = deployment->until([&] {
            if (way == Way::Console) reply = deployment->server->output().substr(before);
            for (const std::vector<std::string>& lines : admin->take_replies())
                reply += fmt::format("{}", fmt::join(lines, "\n"));
            return mentions(reply, part);
        });
        INFO(line << " -> " << reply);
        REQUIRE(has_come);
    }

    bool is_told(Session& session, std::string_view part) {
        return deployment->until([&] {
            return std::ranges::any_of(session.take_notices(),
                                       [&](const std::string& text) { return mentions(text, part); }) ||
                   std::ranges::any_of(session.chat().entries(), [&](const Chat::Entry& entry) {
                       return mentions(entry.line.text, part);
                   });
        });
    }

    double metric(const std::string& name) const {
        return scrape(deployment->server->port_logged_after("HTTP is on")).at(name);
    }

    Way way;
    Scratch home;
    fs::path pipe = home.path() / "console";
    std::fstream console;
    Identity key = Identity::generate();
    std::optional<Deployment> deployment;
    Session* admin = nullptr;
    std::set<std::string> used;
};

std::set<std::string> all_commands(Community& community) {
    std::istringstream help(community.deployment->output_of(community.rcon("sesame") + Words{"help"}));
    std::set<std::string> names;
    for (std::string line; std::getline(help, line);) names.insert(line.substr(0, line.find(' ')));
    return names;
}

} // namespace

TEST_CASE("every command works from the game, the console and RCON") {
    Community community(GENERATE(Way::Game, Way::Console, Way::Rcon));
    Deployment& deployment = *community.deployment;
    const std::set<std::string> commands = all_commands(community);
    Session &guest = deployment.join("Two Words"), &pest = deployment.join("Pest");
    const std::string pests_key = to_hex(deployment.players.back().identity.public_key());

    community.expect("help", "Saves every run, and exits");
    community.expect("status", "players: 3 connected");
    community.expect("rooms", guest.lobby().code + " public");
    community.expect("players", "ms Two Words");
    community.expect("mods", "Mod cheap 1.2 (cheap)");
    community.expect("say Back in %d {}", "Said to 3 players.");
    CHECK(community.is_told(guest, "Back in %d {}"));

    community.expect("mute pest for 1h because noise", "Muted " + pests_key);
    pest.say("unheard");
    CHECK(community.is_told(pest, "an admin has muted you"));
    community.expect("mutes", "UTC because noise");
    community.expect("unmute pest", "Unmuted");
    pest.say("heard again");
    CHECK(community.is_told(guest, "heard again"));
    CHECK(std::ranges::none_of(guest.chat().entries(),
                               [](const Chat::Entry& entry) { return entry.line.text == "unheard"; }));

    community.expect("kick pest", "Kicked Pest");
    CHECK(deployment.until([&] { return pest.failure_reason() == DisconnectReason::Kicked; }));
    community.expect("ban pest for 7d because rude", "Banned " + pests_key);
    community.expect("bans", "UTC because rude");
    community.expect("unban pest", "Unbanned " + pests_key);
    community.expect("allow pest", "Allowed " + pests_key);
    community.expect("allowed", pests_key + " Pest");
    community.expect("disallow pest", "Disallowed " + pests_key);

    community.expect("admin two words", "Made an admin of");
    community.expect("admins", "by the setting admins");
    guest.say("/status");
    CHECK(deployment.until([&] { return !guest.take_replies().empty(); }));
    community.expect("unadmin two words", "Took admin rights from");
    guest.say("/status");
    CHECK(community.is_told(guest, "only admins can give"));

    const auto start_run = [&] {
        for (Session* player : {community.admin, &guest}) player->choose(0, true);
        REQUIRE(deployment.until([&] {
            return guest.state() == SessionState::Playing &&
                   community.admin->state() == SessionState::Playing;
        }));
    };
    start_run();
    for (Session* player : {community.admin, &guest}) player->send({Action::VoteRetire, 1});
    REQUIRE(deployment.until([&] { return guest.results().has_value(); }));
    // A command goes ahead of the writes that are waiting for the disk. The metrics lag, so the backlog
    // counts only once they show the run.
    REQUIRE(deployment.until([&] {
        return community.metric(R"(finished_runs_total{mode="waves",outcome="retired"})") == 1 &&
               community.metric("store_backlog") == 0;
    }));
    community.expect("history", "retired at stage 1");
    community.expect("backup now.db", "Wrote ");
    CHECK(deployment.until([&] {
        return community.metric("last_backup_time_seconds") >= community.metric("start_time_seconds");
    }));
    CHECK(deployment.until([&] { return community.metric("round_trip_seconds_count") > 0; }));
    community.expect("reload", "Reloaded the settings and 1 mods.");

    start_run();
    community.expect("drain", "Draining");
    CHECK(deployment.join("Late").failure_reason() == DisconnectReason::Draining);
    community.expect("stop", "Stopping; runs to save: 1.");
    REQUIRE(deployment.until([&] { return deployment.server->has_ended(); }));
    CHECK(deployment.server->wait() == 0);
    CHECK(community.used == commands);
    const std::string log = read_file(community.home.path() / "throng.log", 1 << 20);
    CHECK(mentions(log, "Kicked Pest"));
    CHECK(mentions(log, "(by the admin " + short_key(community.key.public_key())) ==
          (community.way == Way::Game));
}

TEST_CASE("every command is refused to a player who is no admin, and to RCON without the password") {
    Community community(Way::Rcon);
    Deployment& deployment = *community.deployment;
    Session& impostor = deployment.join("Admin");
    const std::set<std::string> commands = all_commands(community);
    CHECK(commands.size() == 24);
    for (const std::string& command : commands) {
        INFO(command);
        for (const std::string& argument : {std::string(), " " + short_key(community.key.public_key())}) {
            impostor.say(fmt::format("/{}{}", command, argument));
            REQUIRE(community.is_told(impostor, "only admins can give"));
        }
    }
    CHECK(impostor.take_replies().empty());
    CHECK_FALSE(mentions(deployment.server->output(), "by the admin"));
    for (const std::string& command : commands) {
        Process guess(community.rcon("Sesame") + Words{command});
        REQUIRE(deployment.until([&] { return guess.has_ended(); }));
        CHECK(guess.wait() == 1);
        CHECK(guess.output().empty());
    }
    CHECK(community.admin->state() == SessionState::Lobby);
    CHECK(community.metric("draining") == 0);
}

TEST_CASE("a reload during a run drops nobody, and a bad edit keeps the old settings and mods and says why") {
    Community community(Way::Rcon);
    Deployment& deployment = *community.deployment;
    Session& player = *community.admin;
    player.choose(0, true);
    const auto plays_on = [&] {
        const std::uint64_t before = player.stats().snapshots;
        return deployment.until([&] { return player.stats().snapshots > before + 3; }) &&
               player.stats().reconnects == 0 && player.content()->weapons[0].price == 7;
    };
    REQUIRE(plays_on());
    const std::uint64_t run = player.run_id();

    community.configure("name = 'New name'\nmax_room = 3");
    community.expect("reload", "server.toml:8: max_room is not a setting");
    community.configure("name = 'New name'\nmotd = 'New day'\nthreads = 3");
    write_named_mod(community.home.path() / "mods", "cheap", "[weapon.bolt]\nprice = 0");
    community.expect("reload",
                     "stay as they were.\nmods/cheap/a.toml:2: 'price' must be from 1 to 10000, not 0.");
    community.expect("status", "name: Throng server");
    CHECK(deployment.until([&] { return community.metric("reload_failed") == 1; }));
    CHECK(plays_on());

    write_named_mod(community.home.path() / "mods", "cheap", "[weapon.bolt]\nprice = 8");
    fs::copy(example_mod("night_owl"), community.home.path() / "mods/night_owl");
    kill(deployment.server->id(), SIGHUP);
    CHECK(deployment.until([&] {
        return mentions(deployment.server->output(),
                        "Reloaded the settings and 2 mods. These need a restart: threads.");
    }));
    CHECK(deployment.until(
        [&] { return community.metric("reload_failed") == 0 && player.lobby().server_name == "New name"; }));
    CHECK(plays_on());
    CHECK(player.run_id() == run);
    Session& newcomer = deployment.join("Newcomer");
    CHECK(newcomer.content()->weapons[0].price == 8);
    CHECK(community.is_told(newcomer, "New day"));

    player.send({Action::VoteRetire, 1});
    REQUIRE(deployment.until([&] { return player.results().has_value(); }));
    player.choose(0, true);
    CHECK(deployment.until(
        [&] { return player.state() == SessionState::Playing && player.content()->mods().size() == 2; }));
}

TEST_CASE("one command rebuilds a server on an empty directory, for the user that it runs as") {
    const Scratch scratch;
    const fs::path backup = scratch.path() / "backup.db", data = scratch.path() / "data",
                   program = scratch.path() / "throng-server";
    const Identity player = Identity::generate();
    std::optional<PublicKey> server_key;
    std::int64_t points = 0;
    {
        Deployment first(
            {"--content",
             write_named_mod(scratch.path(), "quick",
                             "[rules]\ncombat_seconds_first = 1\n[danger.0]\nreward = 5\nenemy_damage = 0")});
        Session& session = first.join("Player", {}, player);
        session.choose(0, true);
        REQUIRE(first.until([&] { return session.profile().career().points > 0; }));
        session.send({Action::VoteRetire, 1});
        // Not the results, which do not wait for the disk as the last receipt does.
        REQUIRE(first.until([&] { return session.profile().history().at(0)->outcome == "retired"; }));
        points = session.profile().career().points;
        server_key = session.server_key();
        first.output_of({"throng-server", "backup", backup, "--data-dir", first.data.path()});
    }
    CHECK((fs::status(backup).permissions() & (fs::perms::group_all | fs::perms::others_all)) ==
          fs::perms::none);

    // Only root can be somebody else.
    constexpr uid_t service = 10001;
    const Words as_service = geteuid() == 0 ? Words{"/usr/bin/setpriv", "--reuid=10001", "--regid=10001",
                                                    "--clear-groups", program}
                                            : Words{program};
    fs::copy(THRONG_BIN_DIR "/throng-server", program);
    fs::create_directory(data);
    const bool is_by_service = GENERATE(true, false);
    for (const fs::path& path : {data, is_by_service ? backup : data})
        if (geteuid() == 0) REQUIRE(chown(path.c_str(), service, service) == 0);
    REQUIRE(
        Process((is_by_service ? as_service : Words{program}) + Words{"restore", backup, "--data-dir", data})
            .wait() == 0);

    Process server(as_service + Words{"--bind", "127.0.0.1", "--port", "0", "--data-dir", data});
    Session session({{"127.0.0.1", server.listening_port()}}, player, steady_now());
    while (session.state() == SessionState::Connecting) session.update(steady_now(), {});
    CHECK(session.server_key() == server_key);
    CHECK(session.lifetime_points() == points);
    CHECK(server.stop() == 0);
    CHECK_FALSE(mentions(server.output(), "was missing"));
}
