#include "server/web/http_server.hpp"
#include "server/web/socket_queues.hpp"
#include "tests/ops/helpers.hpp"
#include "tests/ops/tcp.hpp"

using namespace throng;

namespace {

/// The real server with short patience, and the test in the game's place.
struct Listener {
    explicit Listener(const WebLimits& limits = {})
        : server("a test", {"127.0.0.1", 0},
                 {.answer =
                      [](const HttpRequest& request) {
                          return HttpReply::text(200,
                                                 std::string(request.path == "/large" ? 32 << 20 : 1, 'x'));
                      },
                  .sockets = &sockets,
                  .limits = limits}) {}

    std::optional<Datagram> next() {
        std::optional<Datagram> datagram;
        keeps_at([&] { return (datagram = sockets.receive()).has_value(); });
        return datagram;
    }

    static bool keeps_at(const std::function<bool()>& attempt) {
        for (const Seconds deadline = steady_now() + 20; steady_now() < deadline;
             std::this_thread::sleep_for(std::chrono::milliseconds(2)))
            if (attempt()) return true;
        return false;
    }

    /// Whether one connection, and for no other reason, is cut while the test does that over and over.
    bool cuts(WebCut reason, const std::function<void()>& meanwhile = [] {}) const {
        const WebTotals& totals = server.totals();
        keeps_at([&] {
            meanwhile();
            return totals.connections == 0 &&
                   std::ranges::any_of(totals.cuts, [](const auto& count) { return count > 0; });
        });
        return totals.connections == 0 && totals.cuts[index_of(reason)] == 1;
    }

    SocketQueues sockets;
    HttpServer server;
};

constexpr auto moment = std::chrono::milliseconds(300);

} // namespace

TEST_CASE("an HTTP connection is cut for trickling, for not reading, and for what is too large or not HTTP") {
    const bool is_hasty = GENERATE(true, false);
    const Listener listener(is_hasty ? WebLimits{.patience = moment, .slowest_bytes_per_second = 1 << 30}
                                     : WebLimits{});
    Tcp tcp(listener.server.port());
    if (is_hasty) {
        SECTION("trickling") {
            tcp.say("GET / HTTP/1.1\r\nA: ");
            CHECK(listener.cuts(WebCut::Slow, [&] { tcp.say("a"); }));
        }
        SECTION("not reading") {
            tcp.say("GET /large HTTP/1.1\r\n\r\n");
            CHECK(listener.cuts(WebCut::Slow));
        }
        SECTION("keeping it open after two answers, which is no offence") {
            tcp.say("GET / HTTP/1.1\r\n\r\nGET / HTTP/1.1\r\n\r\n");
            CHECK(tcp.rest().rfind("HTTP/1.1 200") > 0);
            CHECK(listener.server.totals().cuts[index_of(WebCut::Slow)] == 0);
        }
        return;
    }
    SECTION("headers") {
        tcp.say("GET / HTTP/1.1\r\nCookie: " + std::string(17 << 10, 'c'));
        CHECK(listener.cuts(WebCut::Oversized));
    }
    SECTION("a body") {
        tcp.say("POST / HTTP/1.1\r\nContent-Length: 1000000000\r\n\r\n");
        CHECK(listener.cuts(WebCut::Oversized));
        CHECK(tcp.rest().starts_with("HTTP/1.1 413"));
    }
    SECTION("TLS") {
        tcp.say("\x16\x03\x01\x02 hello\r\n\r\n");
        CHECK(listener.cuts(WebCut::Malformed));
        CHECK(mentions(tcp.rest(), "try an http:// address"));
    }
}

TEST_CASE("a WebSocket carries datagrams of up to 1,400 bytes, and is cut for anything else") {
    Listener listener;
    Tcp tcp(listener.server.port());
    tcp.upgrade();
    tcp.send_frame(std::string(1400, 'd'));
    const Datagram first = listener.next().value();
    CHECK(first.bytes == Bytes(1400, 'd'));
    listener.sockets.send(first.from, Bytes(300, 'a'));
    CHECK(Listener::keeps_at([&] { return tcp.take_frame() == Bytes(300, 'a'); }));

    SECTION("too large") {
        tcp.send_frame(std::string(1401, 'd'));
        CHECK(listener.cuts(WebCut::Oversized, [&] { tcp.listen(0); }));
    }
    SECTION("text") {
        tcp.send_frame("hello", Tcp::Text);
        CHECK(listener.cuts(WebCut::Malformed));
    }
    SECTION("a flood") {
        const Tcp::Opcode opcode = GENERATE(Tcp::Binary, Tcp::Ping);
        const auto burst = [&] {
            for (int i = 0; i < 100; ++i) tcp.send_frame("x", opcode);
            tcp.listen(0);
        };
        CHECK(listener.cuts(WebCut::Flooding, burst));
    }
    // The game hears of the end, after no more than a queue's worth.
    int waiting = 0;
    while (!listener.next().value().is_end()) ++waiting;
    CHECK(waiting <= 256);
}

TEST_CASE("a WebSocket is cut when it falls silent, has no player, or does not read") {
    Listener listener({.longest_silence = 3 * moment, .messages = {1e6, 1e6}});
    Tcp tcp(listener.server.port());
    tcp.upgrade();
    tcp.send_frame("x");
    const Endpoint socket = listener.next().value().from;
    SECTION("the browser") {
        CHECK(listener.cuts(WebCut::Silent, [&] {
            listener.sockets.vouch_for(socket);
            listener.sockets.send(socket, Bytes(1));
            tcp.listen(0);
        }));
    }
    SECTION("it has no player, however much is said") {
        CHECK(listener.cuts(WebCut::Silent, [&] {
            tcp.send_frame("x");
            listener.sockets.send(socket, Bytes(1));
            tcp.listen(0);
        }));
    }
    SECTION("not reading") {
        const auto burst = [&] {
            listener.sockets.vouch_for(socket);
            for (int i = 0; i < 100; ++i) listener.sockets.send(socket, Bytes(1200));
            tcp.send_frame("x");
        };
        CHECK(listener.cuts(WebCut::Slow, burst));
    }
}

TEST_CASE("an address at its limit loses its idle connections and never its players") {
    Listener listener({.connections = 4, .per_address = 2});
    const auto play = [&](Tcp& tcp) {
        tcp.upgrade();
        tcp.send_frame("x");
        const Endpoint socket = listener.next().value().from;
        listener.sockets.vouch_for(socket);
        listener.sockets.send(socket, Bytes(1));
        return Listener::keeps_at([&] { return tcp.take_frame().has_value(); });
    };
    Tcp idle(listener.server.port()), first(listener.server.port());
    REQUIRE(play(first));
    Tcp second(listener.server.port());
    REQUIRE(play(second));
    CHECK(idle.rest().empty());
    CHECK(Tcp(listener.server.port()).rest().empty());
    Tcp neighbour(listener.server.port(), 2);
    CHECK(play(neighbour));
    CHECK(listener.server.totals().sockets == 3);
}

TEST_CASE("sockets take turns, so that one with a backlog holds no other up") {
    SocketQueues queues;
    const Endpoint busy = queues.open({}, [] {}), quiet = queues.open({}, [] {});
    for (int i = 0; i < 100; ++i) queues.add_incoming(busy, Bytes(1));
    queues.add_incoming(quiet, Bytes(1));
    CHECK(queues.receive()->from == busy);
    CHECK(queues.receive()->from == quiet);
}
