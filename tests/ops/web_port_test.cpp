#include "client/connection/wording.hpp"
#include "shared/base/gzip.hpp"
#include "shared/report/report.hpp"
#include "shared/text/contests.hpp"
#include "tests/ops/helpers.hpp"
#include "tests/ops/tcp.hpp"
#include "tests/support/played_log.hpp"
#include "tests/support/scrape.hpp"

#include <fmt/core.h>

using namespace throng;

namespace {

const std::string front_page(3000, 'p');

struct WebDeployment {
    explicit WebDeployment(const Words& flags = {}, const std::filesystem::path& input = no_input) {
        const std::filesystem::path site = folder.path() / "a site";
        write_file_atomically(site / "index.html", front_page);
        write_file_atomically(site / "0123456789abcdef/throng.wasm", "tiny");
        write_file_atomically(site / ".git/config", "secret");
        write_file_atomically(folder.path() / "server.key", "secret");
#ifndef _WIN32 // it needs symbolic links
        std::filesystem::create_symlink("../server.key", site / "leak.txt");
        std::filesystem::create_directory_symlink("..", site / "up");
#endif
        const Words web_flags{"--web-port", "0", "--web-dir", site, "--http-port", "0"};
        port = deployment.emplace(flags + web_flags, std::vector<std::string>{}, input)
                   .server->port_logged_after("web port is on");
        http_port = deployment->server->port_logged_after("HTTP is on");
    }

    Session& join_as_browser(std::uint8_t from = 1, const std::string& headers = {}, Tcp** socket = nullptr) {
        const auto open = [from, headers, socket](const Address& address) {
            auto carrier = std::make_unique<SocketCarrier>(address.port, from, headers);
            if (socket) *socket = &carrier->tcp;
            return carrier;
        };
        Session& session = deployment->players
                               .emplace_back(SessionOptions{
                                   .server = {"127.0.0.1", port}, .name = "Browser", .open_socket = open})
                               .session;
        REQUIRE(deployment->until([&] { return session.state() != SessionState::Connecting; }));
        return session;
    }

    bool measures(const std::string& metric, double value) {
        return deployment->until([&] { return scrape(http_port).at(metric) == value; });
    }

    Scratch folder;
    std::optional<Deployment> deployment;
    std::uint16_t port = 0, http_port = 0;
};

std::string body_of(const std::string& answer) {
    return answer.substr(answer.find("\r\n\r\n") + 4);
}

} // namespace

TEST_CASE("the page is served compressed and cacheable, and nothing outside its folder is") {
    const WebDeployment web({"--name", "\"<Den>\""});
    const std::string plain = http_answer(web.port, "GET /?connect&room=A");
    CHECK(body_of(plain) == front_page);
    CHECK(mentions(plain, "Content-Type: text/html; charset=utf-8\r\n"));
    CHECK(mentions(plain, "Cache-Control: no-cache\r\n"));
    CHECK(body_of(http_answer(web.port, "GET /", "Accept-Encoding: gzip; q=0.0, br;q=1\r\n")) == front_page);
    for (const std::string wanted : {"gzip, deflate, br", "br;q=1, GZIP;q=0.5"}) {
        const std::string packed = http_answer(web.port, "GET /", "Accept-Encoding: " + wanted + "\r\n"),
                          body = body_of(packed);
        std::string_view member = body;
        CHECK(mentions(packed, "Content-Encoding: gzip\r\n"));
        CHECK(take_gzip_member(member, 1 << 16) == front_page);
    }
    const std::string head = http_answer(web.port, "HEAD /index.html");
    CHECK((body_of(head).empty() && mentions(head, "Content-Length: 3000\r\n")));
    const std::string tag = plain.substr(plain.find("ETag: ") + 6, 20);
    CHECK(http_answer(web.port, "GET /", "If-None-Match: " + tag + "\r\n").starts_with("HTTP/1.1 304"));

    const std::string program = http_answer(web.port, "GET /0123456789abcdef/throng.wasm");
    CHECK((mentions(program, "immutable") && mentions(program, "application/wasm") &&
           body_of(program) == "tiny"));
    CHECK(mentions(http_answer(web.port, "GET /server.json"), R"("name":"\"<Den>\"")"));
    for (const std::string path : {"/../server.key", "/%2e%2e/server.key", "/leak.txt", "/up/server.key",
                                   "/.git/config", "//etc/passwd", "/0123456789abcdef/", "/metrics", "*"}) {
        INFO(path);
        CHECK(http_answer(web.port, "GET " + path).starts_with("HTTP/1.1 404"));
    }
    CHECK(http_answer(web.port, "DELETE /").starts_with("HTTP/1.1 405"));
    CHECK(http_answer(web.port, "GET /play").starts_with("HTTP/1.1 400"));
}

TEST_CASE("a web folder that is no page, a taken port and a setting without a port are refused") {
    const WebDeployment web;
    const Scratch empty;
    const auto complaint = [&](const Words& flags, int code) {
        Process server(
            Words{"throng-server", "--bind", "127.0.0.1", "--port", "0", "--data-dir", empty.path()} + flags);
        CHECK(server.wait() == code);
        return server.errors();
    };
    CHECK(mentions(complaint({"--web-port", "0", "--web-dir", empty.path()}, 2),
                   "it has no index.html. tools/build-web"));
    CHECK(complaint({"--web-port", std::to_string(web.port)}, 1) ==
          "Cannot serve browsers on 127.0.0.1:" + std::to_string(web.port) + ": Address already in use.\n");
    CHECK(complaint({"--trusted-proxies", "10.0.0.1"}, 2) ==
          "--trusted-proxies has no effect without web_port.\n");
    CHECK(mentions(complaint({"--web-url", "play.example.com"}, 2), "begins with http:// or https://"));
}

TEST_CASE("browsers share rooms and metrics with everyone else, and are told of a shutdown") {
    WebDeployment web;
    Deployment& deployment = *web.deployment;
    Session &native = deployment.join("Native"), &browser = web.join_as_browser();
    const std::string code = native.lobby().code;
    CHECK(browser.invitation() == native.invitation());
    CHECK(native.invitation().message() ==
          fmt::format("http://127.0.0.1:{0}/?connect&room={2} or, in the game, throng://127.0.0.1:{1}/{2}",
                      web.port, deployment.port, code));
    CHECK((web.measures("players", 2) && web.measures("web_sockets", 1)));

    {
        Tcp tab(web.port);
        CHECK(tab.upgrade() == "HTTP/1.1 101 Switching Protocols");
        CHECK(web.measures("web_sockets", 2));
    }
    CHECK(web.measures("web_sockets", 1));

    native.choose(0, true);
    browser.choose(0, true);
    REQUIRE(deployment.until([&] { return browser.stats().snapshots > 10; }));
    CHECK(browser.run_id() == native.run_id());
    CHECK(deployment.server->stop() == 0);
    CHECK(deployment.until([&] { return browser.reconnecting().has_value(); }));
    CHECK(mentions(browser.take_notices().at(0), "The server has shut down"));
}

TEST_CASE("limits and bans apply to the address that a listed proxy gives, and to no other's word") {
    WebDeployment web({"--trusted-proxies", "127.0.0.2,10.0.0.0/8", "--max-per-address", "1",
                       "--shared-addresses", "192.0.2.1"});
    Deployment& deployment = *web.deployment;
    const std::string crowded = explain(DisconnectReason::TooManyConnections).english();
    deployment.join("Native");
    CHECK(web.join_as_browser(1, "X-Forwarded-For: 203.0.113.5\r\n").failure().english() == crowded);
    CHECK(deployment.until(
        [&] { return mentions(deployment.server->output(), "127.0.0.1 says that it forwards players"); }));

    CHECK(web.join_as_browser(2, "X-Forwarded-For: 203.0.113.5\r\n").state() == SessionState::Lobby);
    CHECK(web.join_as_browser(2, "X-Forwarded-For: 203.0.113.5\r\nx-forwarded-for: [2001:db8::1]:80\r\n")
              .state() == SessionState::Lobby);
    CHECK(web.join_as_browser(2, "X-Forwarded-For: 198.51.100.1, 203.0.113.5:4, 10.1.1.1\r\n")
              .failure()
              .english() == crowded);
    CHECK(mentions(deployment.server->output(), "from 2001:db8::1 (browser)"));
}

TEST_CASE("a banned address cannot come back through a browser") {
    const Scratch scratch;
    write_file_atomically(scratch.path() / "typed", "ban 203.0.113.0/24\n");
    WebDeployment web({"--trusted-proxies", "127.0.0.1"}, scratch.path() / "typed");
    REQUIRE(web.deployment->until([&] { return mentions(web.deployment->server->output(), "Banned 203"); }));
    CHECK(web.join_as_browser(1, "X-Forwarded-For: 203.0.113.5\r\n").failure().english() ==
          explain(DisconnectReason::Banned));
    CHECK(web.join_as_browser(1, "X-Forwarded-For: 203.0.114.5\r\n").state() == SessionState::Lobby);
}

TEST_CASE("connections that trickle keep neither players nor probes out") {
    WebDeployment web;
    std::list<Tcp> tricklers;
    for (int i = 0; i < 400; ++i)
        tricklers.emplace_back(i % 4 == 0 ? web.http_port : web.port, 2 + i % 19).say("GET / HT");
    // Being answered makes no socket a player's.
    for (int i = 0; i < 330; ++i) {
        Tcp& asker = tricklers.emplace_back(web.port, 30 + i % 11);
        asker.upgrade();
        asker.send_frame(std::string("\xff\xff\xff\xffTSource Engine Query") + '\0');
    }
    CHECK(http_get({"127.0.0.1", web.http_port}, "/healthz").status == 200);
    CHECK(web.join_as_browser().state() == SessionState::Lobby);
    CHECK(web.deployment->until(
        [&] { return scrape(web.http_port).at(R"(web_cuts_total{reason="crowded"})") > 0; }));
}

TEST_CASE("a closed socket frees its seat, and its lobby waits for the link that was sent") {
    WebDeployment web({"--max-rooms", "1"});
    Tcp* socket = nullptr;
    const std::string code = web.join_as_browser(1, {}, &socket).lobby().code;
    REQUIRE(web.measures("players", 1));
    socket->hang_up();
    web.deployment->players.clear();
    REQUIRE(web.measures("players", 0));
    const auto join = [&](const std::string& room) -> Session& {
        Session& session =
            web.deployment->players
                .emplace_back(SessionOptions{.server = {"127.0.0.1", web.deployment->port}, .room = room})
                .session;
        REQUIRE(web.deployment->until([&] { return session.state() != SessionState::Connecting; }));
        return session;
    };
    SECTION("a friend follows it") {
        const Session& guest = join(code);
        CHECK((guest.lobby().code == code && guest.lobby().leader == guest.seat()));
    }
    SECTION("a stranger needs the place") {
        const Session& stranger = join("");
        CHECK((stranger.state() == SessionState::Lobby && stranger.lobby().code != code));
    }
}

TEST_CASE("a log that the tool sends is on the boards' page and in their JSON, with its names as text") {
    WebDeployment web({"--name", "<i>Den</i>"});
    PlayedLog log(contest_at(Contest::Period::Weekly), 2, {}, 1200);
    const std::filesystem::path file = web.folder.path() / "моя игра.replay";
    const Words send{"throng-tool", "boards",
                     "--connect",   fmt::format("127.0.0.1:{}", web.deployment->port),
                     "--data-dir",  web.folder.path() / "player",
                     "--send",      file,
                     "--json"};
    ++log.header.label.score;
    write_file_atomically(file, log.file());
    Process refused(send);
    CHECK(refused.wait() == 1);
    CHECK(Report::parse(refused.output())["verdict"] == verdict_names[index_of(Verdict::WrongScore)]);
    CHECK_FALSE(mentions(http_answer(web.port, "GET /boards"), "Ada"));

    --log.header.label.score;
    write_file_atomically(file, log.file());
    Report told = Report::parse(web.deployment->output_of(send));
    CHECK(told["verdict"] == "accepted");
    told.erase("verdict");
    CHECK(Report::parse(body_of(http_answer(web.port, "GET /boards.json"))) == told);
    CHECK(told["boards"][1]["scores"][0]["score"] == log.header.label.score);
    const std::string page = body_of(http_answer(web.port, "GET /boards"));
    CHECK(mentions(page, "&lt;b&gt;Ben&lt;/b&gt;"));
    CHECK(mentions(page, "<h1>&lt;i&gt;Den"));
}
