#pragma once

#include "shared/base/clock.hpp"
#include "shared/net/carriers/endpoint.hpp"
#include "shared/net/protocol.hpp"
#include "shared/platform/sockets.hpp"
#include "shared/progress/identity.hpp"

#include <variant>

// The datagrams by which hosts, guests and hubs find ways to each other. They share a port with ENet's, and
// begin with a byte that none of those has. docs/protocol.md tells the story.
namespace throng::routing {

/// Of these messages alone, so that one hub serves games of several versions.
inline constexpr std::uint8_t version = 1;

inline constexpr std::size_t max_addresses = 8; ///< of one host
inline constexpr std::size_t max_listed = 500;
inline constexpr std::size_t max_avoided = 3;
/// A host repeats its registration this often.
inline constexpr Seconds refresh_interval = 5;

/// A hub gives it to an address, and only the address's owner can therefore repeat it.
using Cookie = std::uint64_t;
/// Each asker makes one up, and the hub's answers repeat it, so that nobody off the path can forge them.
using Secret = std::uint64_t;
/// One guest's way through a hub to one host.
using CircuitId = std::uint64_t;

/// What the public list says of a server. A host sends one without text if it is not public.
struct Listing {
    std::string name;
    std::string game_version;
    std::vector<std::string> modes; ///< of its public rooms
    std::vector<std::string> mods;
    std::uint32_t protocol = protocol_version;
    std::uint16_t people = 0;
    std::uint16_t rooms = 0;
    std::uint16_t max_rooms = 0;
    std::uint16_t waiting_seats = 0; ///< free, in public rooms that have not started
    std::uint16_t other_seats = 0;   ///< in public rooms that have, and in rooms that could be opened
    std::uint16_t hub_ping_ms = 0;
    bool has_password = false;
    THRONG_FIELDS(name, game_version, modes, mods, protocol, people, rooms, max_rooms, waiting_seats,
                  other_seats, hub_ping_ms, has_password)
    bool operator==(const Listing&) const = default;

    /// Cuts its texts and lists to their limits, and makes them safe to show and log.
    void clean();
};

// To a hub. Those with a cookie get a Challenge, and nothing else, until that is right.

struct Register {
    Secret secret = 0;
    Cookie cookie = 0;
    std::string host_id;
    PublicKey key{};
    Signature signature{};  ///< of `claim_of` the three above the key
    std::uint16_t port = 0; ///< its own, which its router may forward
    std::vector<SocketAddress> addresses;
    Listing listing;
    THRONG_FIELDS(secret, cookie, host_id, key, signature, port, addresses, listing)
};

struct Unregister {
    Secret secret = 0;
    std::string host_id;
    THRONG_FIELDS(secret, host_id)
};

/// A host's yes to an Incoming.
struct Accept {
    Secret secret = 0;
    CircuitId circuit = 0;
    THRONG_FIELDS(secret, circuit)
};

struct Call {
    Secret secret = 0;
    Cookie cookie = 0;
    std::string host_id;
    THRONG_FIELDS(secret, cookie, host_id)
};

struct AskList {
    Secret secret = 0;
    Cookie cookie = 0;
    std::uint16_t page = 0;
    THRONG_FIELDS(secret, cookie, page)
};

/// Quick play.
struct AskGame {
    Secret secret = 0;
    Cookie cookie = 0;
    std::uint32_t protocol = protocol_version;
    std::vector<std::string> avoided; ///< ids, or else addresses, that have failed this guest
    THRONG_FIELDS(secret, cookie, protocol, avoided)
};

// From a hub.

struct Challenge {
    Secret secret = 0;
    Cookie cookie = 0;
    THRONG_FIELDS(secret, cookie)
};

/// To a game that has dialled a hub as if it were a server.
struct IsHub {};

struct Refusal {
    enum class Reason : std::uint8_t {
        Wait, ///< it has only just started, or is asking its allocator
        NoSuchHost,
        NoGame,
        Full,
        TooManyFromAddress,
        IdTaken, ///< by a newer server with the same key
        Count
    };
    Secret secret = 0;
    Reason reason = Reason::Wait;
    THRONG_FIELDS(secret, reason)
};

struct Registered {
    Secret secret = 0;
    std::uint16_t web_port = 0; ///< 0 unless it gives out the browser game
    std::string web_url;        ///< if the page is not simply at that port
    THRONG_FIELDS(secret, web_port, web_url)
};

struct Incoming {
    Secret secret = 0;
    CircuitId circuit = 0;
    SocketAddress guest;
    bool is_browser = false;
    THRONG_FIELDS(secret, circuit, guest, is_browser)
};

struct Introduction {
    Secret secret = 0;
    CircuitId circuit = 0;
    bool relays = false;
    std::vector<SocketAddress> addresses;
    THRONG_FIELDS(secret, circuit, relays, addresses)
};

/// The hub has no such circuit for this sender. A guest sends one too, for a circuit that it is done with.
struct Hangup {
    CircuitId circuit = 0;
    bool has_guest_gone = false; ///< its socket has closed
    THRONG_FIELDS(circuit, has_guest_gone)
};

struct ListEntry {
    std::string host_id;
    SocketAddress address; ///< for a ping
    Listing listing;
    THRONG_FIELDS(host_id, address, listing)
};

struct ListPage {
    Secret secret = 0;
    std::uint16_t page = 0;
    std::uint16_t pages = 0;
    std::vector<ListEntry> entries;
    THRONG_FIELDS(secret, page, pages, entries)
};

/// A host of this hub, or else a server at these addresses.
struct Game {
    Secret secret = 0;
    std::string host_id;
    std::vector<SocketAddress> addresses;
    THRONG_FIELDS(secret, host_id, addresses)
};

// Between a guest and a host, by any way.

/// From a host. It opens the host's router to the guest.
struct Punch {
    CircuitId circuit = 0;
    THRONG_FIELDS(circuit)
};

struct Probe {
    std::uint64_t nonce = 0;
    std::string host_id;       ///< any server answers if it is empty
    std::uint32_t padding = 0; ///< so that the answer is no longer
    THRONG_FIELDS(nonce, host_id, padding)
};

struct ProbeAnswer {
    std::uint64_t nonce = 0;
    std::uint32_t proof = 0; ///< of the address that the probe came from
    THRONG_FIELDS(nonce, proof)
};

/// From a guest: this is where its connection is from now on. A host agrees by sending it back, signed anew.
struct Move {
    std::uint64_t ticket = 0; ///< names the connection
    std::uint32_t serial = 0;
    std::uint64_t nonce = 0; ///< of the way
    std::uint32_t proof = 0;
    std::array<std::uint8_t, 16> tag{};
    THRONG_FIELDS(ticket, serial, nonce, proof, tag)
};

using Message =
    std::variant<Register, Unregister, Accept, Call, AskList, AskGame, Challenge, IsHub, Refusal, Registered,
                 Incoming, Introduction, Hangup, ListPage, Game, Punch, Probe, ProbeAnswer, Move>;

/// Of any version.
bool is_message(ByteView datagram);
bool is_of_other_version(ByteView datagram);
/// The answer to one of another version, which every version reads alike and none answers.
Bytes version_notice();

Bytes write(const Message& message);
/// Nothing for a datagram that is not exactly one message of this version.
std::optional<Message> read(ByteView datagram);

/// A datagram of the game's on its way through a hub, which passes it on as it is.
struct Frame {
    static constexpr std::size_t header_bytes = 9;
    CircuitId circuit = 0;
    ByteView payload;
};

Bytes write(const Frame& frame);
std::optional<Frame> read_frame(ByteView datagram);

/// What a host signs.
Bytes claim_of(const Register& registration);

/// Any id that begins with this belongs to the key.
std::string host_id_of(const PublicKey& key);

} // namespace throng::routing
