#include "server/hub/hub.hpp"
#include "shared/base/log.hpp"
#include "shared/math/random.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/registering.hpp"

#include <fmt/core.h>

// A hub alone, with senders at any address.
using namespace throng;
using namespace throng::routing;

namespace {

Endpoint at(std::string_view host, std::uint16_t port = 5000) {
    return {IpAddress::parse(host).value(), port};
}

struct Bench {
    hub::Config config;
    Seconds now = 1000;
    std::vector<Datagram> sent; ///< `from` is where each went
    hub::Hub hub{
        config, 0,
        [this](const Endpoint& to, ByteView bytes) { sent.push_back({to, {bytes.begin(), bytes.end()}}); },
        now - 60};

    explicit Bench(hub::Config chosen = {}) : config(std::move(chosen)) { silence_log(); }

    /// All that the hub sends because of it.
    std::vector<Datagram> send(const Endpoint& from, const Bytes& bytes) {
        hub.hear({from, bytes}, now);
        return std::exchange(sent, {});
    }

    template <class Answer>
    Answer ask(const Endpoint& from, const Message& request) {
        const std::vector<Datagram> answers = send(from, write(request));
        REQUIRE(answers.size() == 1);
        const Message answer = read(answers.front().bytes).value();
        REQUIRE(std::holds_alternative<Answer>(answer));
        return std::get<Answer>(answer);
    }

    void wait(Seconds seconds) { hub.update(now += seconds); }
    Cookie cookie(const Endpoint& from) { return ask<Challenge>(from, AskList{}).cookie; }

    Register registration(const Endpoint& from, Listing listing = {}) {
        return signed_registration(Identity::generate(), secure_random(), cookie(from), std::move(listing));
    }

    Register add_host(const Endpoint& from, Listing listing = {}) {
        Register request = registration(from, std::move(listing));
        ask<Registered>(from, request);
        return request;
    }

    CircuitId call(const Endpoint& guest, const Register& host) {
        return ask<Incoming>(guest, Call{1, cookie(guest), host.host_id}).circuit;
    }

    /// Where a frame ends up, not counting a refusal to its sender.
    std::optional<Endpoint> relays(const Endpoint& from, CircuitId circuit, std::size_t bytes = 50) {
        const Bytes frame = write(Frame{circuit, Bytes(bytes, 7)});
        const std::vector<Datagram> out = send(from, frame);
        REQUIRE(out.size() <= 1);
        if (out.empty() || out.front().from == from) return {};
        CHECK(out.front().bytes == frame);
        return out.front().from;
    }

    std::string quick_play(std::vector<std::string> avoided = {}, Secret secret = secure_random()) {
        const Endpoint guest = at("127.0.0.1");
        const Message answer =
            read(send(guest, write(AskGame{secret, cookie(guest), protocol_version, std::move(avoided)}))
                     .at(0)
                     .bytes)
                .value();
        return std::holds_alternative<Game>(answer) ? std::get<Game>(answer).host_id : "none";
    }
};

} // namespace

TEST_CASE("a hub forwards nothing to an end that did not ask") {
    Bench bench;
    const Endpoint home = at("192.0.2.1"), guest = at("198.51.100.1"), stranger = at("203.0.113.1");
    const Register host = bench.add_host(home), other = bench.add_host(stranger);

    // A call from an address that has not been proved reaches no host.
    CHECK(bench.send(guest, write(Call{1, bench.cookie(stranger), host.host_id})).at(0).from == guest);
    CHECK(bench.hub.circuits().all().empty());

    const CircuitId circuit = bench.call(guest, host);
    CHECK_FALSE(bench.relays(guest, circuit));
    CHECK_FALSE(bench.relays(home, circuit));
    CHECK(bench.send(stranger, write(Accept{other.secret, circuit})).empty());
    CHECK(bench.send(stranger, write(Accept{host.secret, circuit})).empty());
    CHECK(bench.send(home, write(Accept{other.secret, circuit})).empty());
    CHECK_FALSE(bench.relays(guest, circuit));

    CHECK(bench.ask<Introduction>(home, Accept{host.secret, circuit}).relays);
    CHECK(bench.relays(guest, circuit) == home);
    CHECK(bench.relays(home, circuit) == guest);
    CHECK_FALSE(bench.relays(guest, circuit + 1));
    CHECK_FALSE(bench.relays(stranger, circuit));
    CHECK_FALSE(bench.relays(at("198.51.100.1", 5001), circuit));

    SECTION("or has stopped asking") {
        for (int second = 0; second < 14; second += 2) {
            bench.ask<Registered>(home, host);
            bench.relays(home, circuit);
            bench.wait(2);
        }
    }
    SECTION("or has left") {
        bench.send(stranger, write(Unregister{host.secret, host.host_id}));
        CHECK(bench.relays(guest, circuit) == home);
        bench.send(home, write(Unregister{host.secret, host.host_id}));
    }
    CHECK_FALSE(bench.relays(home, circuit));
    CHECK_FALSE(bench.relays(guest, circuit));
}

TEST_CASE("a hub never answers an unproven address with more than it was sent, or anyone else for it") {
    Bench bench;
    const Register host = bench.add_host(at("192.0.2.1"), {.name = "Listed", .other_seats = 4});
    Bytes dialling(52), other_version = write(AskList{});
    dialling[0] = 0x8f, dialling[1] = 0xff;
    ++other_version[2];
    const std::vector<Bytes> samples{
        write(Register{}), write(host),      write(Call{}),  write(Call{1, 2, host.host_id}),
        write(AskList{}),  write(AskGame{}), write(Probe{}), write(Frame{1, Bytes(8)}),
        dialling,          other_version};
    const Endpoint stranger = at("203.0.113.1");
    Random random{1};
    for (const Bytes& sample : samples) {
        CHECK(bench.send(stranger, sample).size() == 1);
        for (std::size_t size = 1; size <= sample.size(); ++size) {
            Bytes changed = sample;
            random.chance(0.5f) ? changed.resize(size) : void(changed[size - 1] = random.below(256));
            for (const Datagram& answer : bench.send(stranger, changed)) {
                REQUIRE(answer.from == stranger);
                REQUIRE(answer.bytes.size() <= changed.size());
            }
        }
    }
    Bytes notice = version_notice();
    CHECK(bench.send(stranger, other_version).at(0).bytes == notice);
    ++notice[2];
    CHECK(bench.send(stranger, notice).empty()); // or two hubs would answer each other for ever
}

TEST_CASE("only the holder of a key has its id, and only while it repeats itself") {
    Bench bench;
    const Endpoint home = at("192.0.2.1"), thief = at("203.0.113.1");
    const Register host = bench.add_host(home);
    Register copied = host, renamed = bench.registration(thief);
    bench.ask<Challenge>(thief, copied);
    copied.cookie = bench.cookie(thief);
    CHECK(bench.send(thief, write(copied)).empty());
    const Identity thiefs = Identity::generate();
    renamed.host_id = host.host_id;
    renamed.key = thiefs.public_key();
    renamed.signature = thiefs.sign(claim_of(renamed));
    CHECK(bench.send(thief, write(renamed)).empty());
    CHECK(bench.hub.registry().find(host.host_id)->is_at(home));

    for (int times = 0; times < 10; ++times) {
        bench.wait(15);
        bench.ask<Registered>(home, host);
    }
    bench.wait(25);
    CHECK(bench.ask<Refusal>(thief, Call{1, bench.cookie(thief), host.host_id}).reason ==
          Refusal::Reason::NoSuchHost);
    bench.ask<Challenge>(home, host);
}

TEST_CASE("a hub counts an IPv6 network as one address, and keeps to its limits") {
    Bench bench({.max_hosts = 4, .max_relayed = 1, .relay_kilobytes = 100, .max_per_address = 2});
    const Endpoint home = at("2001:db8:0:1::1");
    const Register host = bench.add_host(home);
    bench.add_host(at("2001:db8:0:1::2"));
    const auto refusal = [&](std::string_view address) {
        return bench.ask<Refusal>(at(address), bench.registration(at(address))).reason;
    };
    CHECK(refusal("2001:db8:0:1:ffff::3") == Refusal::Reason::TooManyFromAddress);
    bench.add_host(at("2001:db8:0:2::1"));
    bench.add_host(at("192.0.2.1"));
    CHECK(refusal("192.0.2.2") == Refusal::Reason::Full);

    const Endpoint first = at("2001:db8:5::1"), second = at("2001:db8:5::2"), third = at("2001:db8:5::3");
    const CircuitId circuit = bench.call(first, host), unrelayed = bench.call(second, host);
    CHECK(bench.call(first, host) == circuit);
    CHECK(bench.ask<Refusal>(third, Call{1, bench.cookie(third), host.host_id}).reason ==
          Refusal::Reason::TooManyFromAddress);
    CHECK(bench.ask<Introduction>(home, Accept{host.secret, circuit}).relays);
    CHECK_FALSE(bench.ask<Introduction>(home, Accept{host.secret, unrelayed}).relays);
    CHECK_FALSE(bench.relays(second, unrelayed));

    // Ten seconds at 1,000 kB/s each way, in datagrams of 1,000 bytes on the wire.
    int down = 0, up = 0;
    for (int count = 0; count < 10000; ++count, bench.now += 0.001) {
        constexpr std::size_t payload = 1000 - Frame::header_bytes - ip_and_udp_bytes;
        down += bench.relays(home, circuit, payload) ? 1 : 0;
        up += bench.relays(first, circuit, payload) ? 1 : 0;
    }
    CHECK(down == Approx(200 + 10 * 100).margin(3));
    CHECK(up == Approx(200 + 10 * 25).margin(3));
}

TEST_CASE("a host's private addresses are told only to guests in the same home") {
    Bench bench;
    const Endpoint home = at("192.0.2.1", 40000);
    Register host = bench.registration(home);
    const SocketAddress inside{at("192.168.1.20").host, default_port},
        v6{at("2001:db8::20").host, default_port};
    const SocketAddress seen{home.host, home.port}, forwarded{home.host, default_port};
    host.addresses = {inside, v6};
    bench.ask<Registered>(home, host);
    const auto told = [&](const Endpoint& guest) {
        return bench.ask<Introduction>(home, Accept{host.secret, bench.call(guest, host)}).addresses;
    };
    CHECK(told(at("192.0.2.1", 40001)) == std::vector{seen, inside, v6, forwarded});
    CHECK(told(at("198.51.100.1")) == std::vector{seen, v6, forwarded});
}

TEST_CASE("the list has the public hosts, as text, in pages that fit a datagram") {
    Bench bench;
    const Endpoint here = at("127.0.0.1");
    std::string long_text;
    for (int count = 0; count < 50; ++count) long_text += "𐍈";
    bench.add_host(here);
    bench.add_host(here,
                   {.name = "\x1b[2J'; DROP\r\n\u202e%n##<b>\xff", .mods = {"a\nb"}, .waiting_seats = 1});
    bench.add_host(here, {.name = long_text,
                          .game_version = long_text,
                          .modes = {"a", "b", "c", "d", "e", "f", "g"},
                          .mods = {long_text, long_text},
                          .other_seats = 1});
    for (std::size_t count = 0; count < max_listed; ++count, bench.now += 0.001)
        bench.add_host(here, {.name = fmt::format("Server {}", count)});

    std::vector<ListEntry> entries;
    for (std::uint16_t number = 0, pages = 1; number < pages; ++number) {
        const auto page = bench.ask<ListPage>(here, AskList{1, bench.cookie(here), number});
        CHECK(write(page).size() + ip_and_udp_bytes <= max_datagram_bytes);
        pages = page.pages;
        entries.insert(entries.end(), page.entries.begin(), page.entries.end());
    }
    REQUIRE(entries.size() == max_listed);
    CHECK(entries[0].listing.name.starts_with("[2J'; DROP%n##<b>"));
    CHECK(entries[0].listing.name.find('\xff') == std::string::npos);
    CHECK(entries[0].listing.mods == std::vector<std::string>{"ab"});
    CHECK(entries[1].listing.name.size() == 4 * 48);
    CHECK(entries[1].listing.modes.size() == 6);
    CHECK(std::ranges::none_of(entries, [](const ListEntry& entry) { return entry.listing.name.empty(); }));
}

TEST_CASE("quick play fills the room that lacks fewest, and then opens others four at a time") {
    Bench bench;
    const Endpoint here = at("127.0.0.1");
    bench.add_host(here, {.other_seats = 4});
    bench.add_host(here, {.name = "Locked", .waiting_seats = 1, .has_password = true});
    bench.add_host(here, {.name = "Newer", .protocol = protocol_version + 1, .waiting_seats = 1});
    const std::string empty = bench.add_host(here, {.name = "Empty", .other_seats = 4}).host_id,
                      two = bench.add_host(here, {.name = "Lacks two", .waiting_seats = 2}).host_id,
                      one = bench.add_host(here, {.name = "Lacks one", .waiting_seats = 1}).host_id;
    CHECK(bench.quick_play({}, 7) == one);
    CHECK(bench.quick_play({}, 7) == one);
    CHECK(bench.quick_play() == two);
    CHECK(bench.quick_play({two}) == empty);
    CHECK(bench.quick_play() == two);
    for (int seat = 0; seat < 3; ++seat) CHECK(bench.quick_play() == empty);
    CHECK(bench.quick_play() == "none");
}
