#pragma once

#include "shared/base/clock.hpp"
#include "shared/net/carriers/endpoint.hpp"
#include "shared/net/protocol.hpp"
#include <optional>

namespace throng {

struct Datagram {
    Endpoint from;
    Bytes bytes;

    /// A socket that has closed says so with an empty one, after all its others.
    bool is_end() const { return bytes.empty() && from.kind == Endpoint::Kind::WebSocket; }
};

/// Moves datagrams to and from one kind of endpoint. It may lose, repeat or reorder them, and never waits.
class Carrier {
public:
    virtual ~Carrier() = default;

    virtual Endpoint local() const = 0;
    virtual void send(const Endpoint& to, ByteView bytes) = 0;
    virtual std::optional<Datagram> receive() = 0;

    /// What is sent between these two may wait for the second, and leave together.
    virtual void begin_batch() {}
    virtual void end_batch() {}

    /// A server says this once a second of each player, for a carrier that has only so many places.
    virtual void vouch_for(const Endpoint& /*player*/) {}

    /// Tells it the time. Call it before each round of `receive`.
    virtual void advance(Seconds /*now*/) {}
};

} // namespace throng
