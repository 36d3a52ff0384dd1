#include "server/hub/hub.hpp"
#include "server/reach/hub_carrier.hpp"
#include "shared/base/errors.hpp"
#include "shared/base/text.hpp"
#include "shared/net/carriers/invitation.hpp"
#include "shared/net/discovery/public_list.hpp"
#include "shared/net/routing/routed_carrier.hpp"
#include "tests/fuzz/target.hpp"
#include "tests/support/registering.hpp"

// What a hub reads from hosts and guests, and what they read from a hub.
namespace throng::fuzz {
namespace {

using namespace routing;

constexpr Endpoint hub_end{IpAddress::v4(192, 0, 2, 1), 1}, host_end{IpAddress::v4(192, 0, 2, 2), 2},
    guest_end{IpAddress::v4(192, 0, 2, 3), 3};
/// No input can guess a cookie, a secret or a circuit, so this value stands for the one that was last seen.
constexpr std::uint64_t known = 0x4b4b4b4b4b4b4b4b;

struct Known {
    Secret secret = 0;
    Cookie cookie = 0;
    CircuitId circuit = 0;

    void visit(Message& message, const auto& use) {
        std::visit(
            [&](auto& part) {
                if constexpr (requires { part.secret; }) use(part.secret, secret);
                if constexpr (requires { part.cookie; }) use(part.cookie, cookie);
                if constexpr (requires { part.circuit; }) use(part.circuit, circuit);
            },
            message);
    }

    void learn(ByteView bytes) {
        if (std::optional<Message> message = read(bytes))
            visit(*message, [](std::uint64_t sent, std::uint64_t& kept) { kept = sent; });
    }

    Bytes filled(ByteView bytes) {
        if (const std::optional<Frame> frame = read_frame(bytes); frame && frame->circuit == known)
            return write(Frame{circuit, frame->payload});
        std::optional<Message> message = read(bytes);
        if (!message) return {bytes.begin(), bytes.end()};
        visit(*message, [](std::uint64_t& sent, std::uint64_t kept) { sent = sent == known ? kept : sent; });
        static const Identity identity = fixed_identity('1');
        if (auto* request = std::get_if<Register>(&*message); request && request->signature == Signature{})
            request->signature = identity.sign(claim_of(*request));
        return write(*message);
    }
};

void run_hub(ByteView input) {
    static const hub::Config config{.max_hosts = 4, .max_relayed = 2, .max_per_address = 3};
    std::array<Known, 2> ends;
    Datagram heard;
    bool has_proved = false;
    Seconds now = 100;
    const auto send = [&](const Endpoint& to, ByteView bytes) {
        expect(bytes.size() <= max_datagram_bytes, "an answer fits a datagram");
        expect(to == host_end || to == guest_end, "a hub sends only to those who have written to it");
        expect(has_proved || (to == heard.from && bytes.size() <= heard.bytes.size()),
               "a stranger gets no more than it sent");
        ends[to == host_end ? 0 : 1].learn(bytes);
    };
    hub::Hub hub(config, 0, send, 0);
    for_each_packet(input, [&](Channel channel, ByteView packet) {
        Known& end = ends[index_of(channel)];
        has_proved |= end.cookie != 0 && text_of(packet).find("KKKKKKKK") != std::string_view::npos;
        heard = {index_of(channel) == 0 ? host_end : guest_end, end.filled(packet)};
        hub.hear(heard, now);
        hub.update(now += 0.7);
    });
    for (const auto& [id, host] : hub.registry().hosts())
        expect(host->listing.name == clean_text(host->listing.name, 100), "a listed name is clean text");
    try {
        parse_hub_address(text_of(input));
        const Address address = parse_server_address(text_of(input));
        expect(parse_server_address(address.text()) == address, "an address reads back as it was written");
    } catch (const UsageError& error) {
        expect(*error.what() != 0, "a refused address gets a sentence");
    }
}

/// Stands where a socket would.
struct Feed final : Carrier {
    Known seen;
    std::optional<Datagram> next;

    Endpoint local() const override { return {}; }
    void send(const Endpoint& /*to*/, ByteView bytes) override { seen.learn(bytes); }
    std::optional<Datagram> receive() override { return std::exchange(next, std::nullopt); }
};

void trust_hub(ByteView input) {
    static const Identity identity = fixed_identity('1');
    const Address address{"192.0.2.1", 1};
    std::vector<Feed*> feeds;
    const auto feed = [&] {
        auto carrier = std::make_unique<Feed>();
        feeds.push_back(carrier.get());
        return carrier;
    };
    Seconds now = 100;
    RoutedCarrier invited(feed(),
                          {{address.host, address.port, host_id_of(identity.public_key())}, {hub_end}}, now),
        dialling(feed(), {.address = address, .dialled = {hub_end}, .takes_any_game = true}, now);
    HubCarrier host(feed(), address, identity, false);
    PublicListQuery query(address, {hub_end}, feed(), now);
    const auto step = [&] {
        now += 0.05;
        for (Carrier* carrier : std::array<Carrier*, 3>{&invited, &dialling, &host}) {
            carrier->advance(now);
            while (const std::optional<Datagram> datagram = carrier->receive())
                carrier->send(datagram->from, datagram->bytes);
        }
        query.update(now);
    };
    step();
    for_each_packet(input, [&](Channel channel, ByteView packet) {
        for (Feed* each : feeds)
            each->next = {index_of(channel) == 0 ? hub_end : host_end, each->seen.filled(packet)};
        step();
    });
    for (const PublicServer& server : query.list().servers)
        expect(server.listing.name == clean_text(server.listing.name, 100) &&
                   is_host_id(server.address.host_id),
               "a list holds only clean text");
    const std::string& id = dialling.destination().address.host_id;
    expect(id.empty() || is_host_id(id), "quick play leads to a real id");
}

Bytes in_turn(std::initializer_list<std::pair<int, Bytes>> packets) {
    Bytes input;
    for (const auto& [end, packet] : packets) append_packet(input, static_cast<Channel>(end), packet);
    return input;
}

const Listing sample_listing{.name = "Fête", .modes = {"waves"}, .mods = {"hail"}, .waiting_seats = 2};

std::vector<Bytes> hub_seeds() {
    Register host = signed_registration(fixed_identity('1'), 5, known, sample_listing);
    host.signature = {};
    const Bytes frame = write(Frame{known, Bytes(20)});
    return {in_turn({{0, write(AskList{})},
                     {1, write(AskList{})},
                     {0, write(host)},
                     {1, write(AskList{1, known})},
                     {1, write(AskGame{1, known})},
                     {1, write(Call{1, known, host.host_id})},
                     {0, write(Accept{5, known})},
                     {1, frame},
                     {0, frame},
                     {0, write(Unregister{5, host.host_id})},
                     {1, write(Probe{})}}),
            copy_of(host.host_id + "@[2001:db8::1]:27415"),
            copy_of("https://hub.example.com/?connect&host=" + host.host_id + "&room=ABCD2345")};
}

std::vector<Bytes> route_seeds() {
    const std::string id = host_id_of(fixed_identity('1').public_key());
    const SocketAddress host{host_end.host, host_end.port};
    return {in_turn({{0, write(IsHub{})},
                     {0, write(Challenge{known, 7})},
                     {0, write(Registered{known, 80, "https://a.example/"})},
                     {0, write(ListPage{known, 0, 1, {{id, host, sample_listing}}})},
                     {0, write(Game{known, id})},
                     {0, write(Incoming{known, 9, host})},
                     {0, write(Introduction{known, 9, true, {host}})},
                     {1, write(Punch{9})},
                     {1, write(ProbeAnswer{})},
                     {0, write(Frame{9, Bytes(20)})},
                     {1, write(Move{})},
                     {0, write(Hangup{9, true})},
                     {0, write(Refusal{known, Refusal::Reason::IdTaken})}}),
            in_turn({{0, write(IsHub{})}, {0, write(Game{known, "", {host}})}, {1, Bytes(20, 1)}})};
}

} // namespace

const Target hub_port{"hub", run_hub, hub_seeds};
const Target routes{"routes", trust_hub, route_seeds};

} // namespace throng::fuzz
