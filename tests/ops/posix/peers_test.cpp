#include "client/connection/wording.hpp"
#include "shared/content/toml_text.hpp"
#include "shared/net/protocol.hpp"
#include "shared/report/report.hpp"
#include "tests/ops/helpers.hpp"
#include "tests/support/mods.hpp"
#include "tests/support/scrape.hpp"

#include <regex>

// Other people's programs against the real server. `tools/setup peers` installs them.
using namespace throng;

namespace {

std::string peer(const std::string& path) {
    return THRONG_SOURCE_DIR "/build/peers/" + path;
}

/// Logs in with each password in turn, and then sends the commands. Returns a list of all that was answered.
Report rcon(Deployment& deployment, const Report& passwords, const Report& commands) {
    constexpr const char* script = R"(
        const [library, port, passwords, commands] = process.argv.slice(1);
        (async () => {
            const answers = [];
            let client;
            for (const password of JSON.parse(passwords))
                client = await require(library).Rcon.connect({host: "127.0.0.1", port: Number(port), password, timeout: 15000})
                    .catch(error => void answers.push(error.message));
            for (const command of JSON.parse(commands)) answers.push(await client.send(command));
            await client?.end();
            console.log(JSON.stringify(answers));
        })();)";
    return Report::parse(
        deployment.output_of({"/usr/bin/env", "node", "-e", script, peer("node_modules/rcon-client"),
                              std::to_string(deployment.server->port_logged_after("RCON is on")),
                              passwords.dump(), commands.dump()}));
}

} // namespace

TEST_CASE("gamedig reads the server's name, counts and players") {
    Deployment deployment({"--name", "Fête \"du\" soir", "--password", "sesame", "--max-rooms", "5"});
    Session& leader = deployment.join("Žofie", "sesame");
    deployment.join("Кира", "sesame");
    leader.set_bot(3, true);
    REQUIRE(deployment.until([&] { return leader.lobby().seats[3].bot; }));
    const Report state = Report::parse(
        deployment.output_of({peer("node_modules/.bin/gamedig"), "--type", "protocol-valve",
                              "--givenPortOnly", "127.0.0.1:" + std::to_string(deployment.port)}));
    INFO(state.dump());
    CHECK(state.at("name") == "Fête \"du\" soir");
    CHECK(state.at("password") == true);
    CHECK(state.at("numplayers") == 3);
    CHECK(state.at("maxplayers") == 20);
    std::set<std::string> names;
    for (const Report& player : state.at("players")) names.insert(player.at("name").get<std::string>());
    CHECK(names == std::set<std::string>{"Žofie", "Кира"});
    CHECK(state.at("bots").size() == 1);
}

TEST_CASE("rcon-client runs the first release's commands") {
    Deployment deployment({"--rcon-port", "0"}, {"THRONG_RCON_PASSWORD=open sesame"});
    Session& stayer = deployment.join("Stayer");
    Session& kicked = deployment.join("Кира; drain");
    Session& banned = deployment.join("Two Words");
    const std::string key = to_hex(deployment.players.back().identity.public_key());
    const Report answers =
        rcon(deployment, {"wrong", "open sesame"},
             {"STATUS", "rooms", "players", "kick кира; DRAIN", "ban \"two words\"", "ban 203.0.113.7/24",
              "unban " + key.substr(0, 16), "bans", "backup nightly.db", "backup ../throng.db", "kick nobody",
              "dance", "help", "say Back in %d {}"});
    INFO(answers.dump());
    CHECK(answers.at(0) == "Authentication failed");
    CHECK(mentions(answers.at(1), "players: 3 connected"));
    CHECK(mentions(answers.at(2), stayer.lobby().code + " public"));
    CHECK(mentions(answers.at(3), key.substr(0, 16)));
    CHECK(answers.at(5) == "Banned " + key + " (Two Words); players removed: 1.");
    CHECK(answers.at(7) == "Unbanned " + key + ".");
    CHECK(answers.at(8) == "203.0.113.0/24");
    CHECK(std::filesystem::file_size(deployment.data.path() / "backups/nightly.db") > 0);
    CHECK(mentions(answers.at(10), "plain file name"));
    CHECK(answers.at(11) == "No player here is 'nobody'; players lists them.");
    CHECK(answers.at(12) == "There is no such command; help lists them.");
    CHECK(mentions(answers.at(13), "drain"));
    CHECK(deployment.until([&] { return stayer.chat().entries().back().line.text == "Back in %d {}"; }));
    CHECK(kicked.failure().english() == explain(DisconnectReason::Kicked));
    CHECK(banned.failure().english() == explain(DisconnectReason::Banned));

    CHECK(mentions(rcon(deployment, {"open sesame"}, {"drain"}).at(0), "Draining"));
    deployment.players.clear();
    REQUIRE(deployment.until([&] { return deployment.server->has_ended(); }));
    CHECK(deployment.server->wait() == 0);
}

TEST_CASE("after five failed RCON logins even the right password must wait") {
    Deployment deployment({"--rcon-port", "0", "--rcon-password", "right"});
    CHECK(rcon(deployment, {"1", "2", "3", "4", "5", "right"}, Report::array()).size() == 6);
}

TEST_CASE("promtool accepts the metrics, which count what happened") {
    Deployment deployment({"--http-port", "0", "--password", "sesame"});
    const std::uint16_t http = deployment.server->port_logged_after("HTTP is on");
    deployment.join("\"} 1\n# HELP", "sesame").choose(0, true);
    deployment.join("Guesser", "wrong");
    REQUIRE(deployment.until([&] { return scrape(http).at("snapshot_datagrams_total") > 0; }));
    const Scrape metrics = scrape(http);
    for (const char* name :
         {"rooms", "runs", "players", "logins_total", R"(refusals_total{reason="wrong_password"})"})
        CHECK(metrics.at(name) == 1);
    for (const char* name : {"tick_duration_seconds_count", "sent_bytes_total", "received_bytes_total"})
        CHECK(metrics.at(name) > 0);
    CHECK(metrics.at("store_errors_total") == 0);

    const std::string page = http_get({"127.0.0.1", http}, "/metrics").body;
    const std::filesystem::path file = deployment.data.path() / "metrics.txt";
    write_file_atomically(file, page);
    CHECK(deployment.output_of({peer("promtool"), "check", "metrics"}, file).empty());
    write_file_atomically(file, page + "throng_undescribed 1\n");
    CHECK(Process({peer("promtool"), "check", "metrics"}, {}, file).wait() != 0);
}

TEST_CASE(
    "promtool sees each alert fire and stay quiet, and all that they and the dashboard ask for is a metric") {
    Deployment deployment({"--http-port", "0", "--web-port", "0", "--hub", "127.0.0.1:9"});
    const std::string cases = THRONG_SOURCE_DIR "/tests/ops/peers/alerts_test.yaml";
    CHECK(mentions(deployment.output_of({peer("promtool"), "test", "rules", cases}), "SUCCESS"));
    const auto each_match = [](const std::string& text, const char* pattern) {
        const std::regex compiled(pattern);
        return std::set<std::string>(std::sregex_token_iterator(text.begin(), text.end(), compiled, 1),
                                     std::sregex_token_iterator());
    };
    const std::string alerts = read_file(THRONG_SOURCE_DIR "/deploy/monitoring/alerts.yaml", 1 << 20),
                      dashboard = read_file(THRONG_SOURCE_DIR "/deploy/monitoring/dashboard.json", 1 << 20);
    CHECK(each_match(alerts, R"(alert: (\w+))") ==
          each_match(read_file(cases, 1 << 20), R"(alertname: (\w+))"));

    const std::set<std::string> served = each_match(
        http_get({"127.0.0.1", deployment.server->port_logged_after("HTTP is on")}, "/metrics").body,
        R"(\n(throng_\w+))");
    for (const std::string& name : each_match(alerts + dashboard, R"((throng_\w+))")) {
        INFO(name);
        CHECK(served.contains(name));
    }
    Report rules = Report::array();
    const Report panels = Report::parse(dashboard).at("panels");
    for (const Report& panel : panels)
        for (const Report& query : panel.at("targets")) {
            const std::string expression = std::regex_replace(query.at("expr").get<std::string>(),
                                                              std::regex(R"(\$__rate_interval)"), "1m");
            CHECK(mentions(expression, "throng_"));
            rules.push_back({{"record", fmt::format("query{}", rules.size())}, {"expr", expression}});
        }
    const std::filesystem::path file = deployment.data.path() / "queries.yaml";
    write_file_atomically(
        file, Report{{"groups", Report::array({{{"name", "dashboard"}, {"rules", rules}}})}}.dump());
    CHECK(mentions(deployment.output_of({peer("promtool"), "check", "rules", file}),
                   fmt::format("{} rules found", rules.size())));
}

TEST_CASE("ajv passes by the schema all that the game and its manual have, and refuses mistakes") {
    constexpr const char* script = R"(
        const [library, schema, files] = process.argv.slice(1).map(require);
        const check = new library({ allErrors: true }).compile(schema);
        console.log(JSON.stringify(files.map(file => (check(file), check.errors?.[0] ?? null))));)";
    const Scratch scratch;
    const std::filesystem::path mod = scratch.path() / "Мой mod", files = scratch.path() / "files.json";
    REQUIRE(Process({"throng-tool", "mod", "new", mod}).wait() == 0);
    std::vector<std::string> texts{"[weapon.a]\nprise = 1", "[weapon.a]\nprice = 0",
                                   "[[item.a.ability]]\ncarrier = 'beem'", "[look.enemy.a]\nhue = 3"};
    const std::size_t mistakes = texts.size();
    const SharedContent content = load_modded_content(std::vector{example_mod(""), mod});
    CHECK(content->warnings.empty());
    for (const ContentFile& file : content->files)
        if (file.name.ends_with(".toml") && !file.name.ends_with("first_ids.toml"))
            texts.push_back(file.text);
    const std::string page = read_file(THRONG_SOURCE_DIR "/docs/modding.md", 1 << 20);
    for (std::size_t at = page.find("```toml\n"); at != std::string::npos;
         at = page.find("```toml\n", at + 1))
        texts.push_back(page.substr(at + 8, page.find("```", at + 8) - at - 8));

    std::ostringstream list;
    for (const std::string& text : texts)
        list << (&text == texts.data() ? "[" : ",") << toml::json_formatter(parse_toml(text));
    write_file_atomically(files, list.str() + "]");
    Process node(
        {"/usr/bin/env", "node", "-e", script, peer("node_modules/ajv"), mod / "throng.schema.json", files});
    const int code = node.wait();
    INFO(node.errors());
    REQUIRE(code == 0);
    const Report errors = Report::parse(node.output());
    for (std::size_t i = 0; i < texts.size(); ++i) {
        INFO(texts[i].substr(0, 200) << errors.at(i).dump());
        CHECK(errors.at(i).is_null() == (i >= mistakes));
    }
}
