#pragma once

#include "shared/net/protocol.hpp"
#include "shared/net/routing/move_key.hpp"
#include "shared/progress/identity.hpp"

#include <bitset>
#include <optional>

namespace throng {

using SessionKey = std::array<std::uint8_t, 32>;

/// Authenticated encryption, with a key for each direction and a counter for each channel.
class SecureChannel {
public:
    SecureChannel(const SessionKey& receiving, const SessionKey& sending)
        : receiving_key_(receiving), sending_key_(sending) {}

    Bytes seal(Channel channel, ByteView plain);

    /// Nothing for a packet seen before or too old to tell. Throws a ProtocolError for a forged one.
    std::optional<Bytes> open(Channel channel, ByteView sealed);

    routing::MoveKey move_key() const;

private:
    struct ReplayWindow {
        std::uint32_t newest = 0;
        std::bitset<512> seen; ///< bit n is counter `newest - n`
    };

    SessionKey receiving_key_;
    SessionKey sending_key_;
    std::array<std::uint32_t, count_of<Channel>> sent_{};
    std::array<ReplayWindow, count_of<Channel>> windows_{};
};

/// Three messages: the client's hello, the server's hello and proof, the client's proof. Each proof signs the
/// protocol version, the signer's role, both identities and both one-time keys, so it is no use elsewhere.
/// A bad message throws a ProtocolError.
class Handshake {
public:
    enum class ChannelEnd : std::uint8_t { Client, Server };

    /// The identity must outlive the handshake.
    Handshake(ChannelEnd role, const Identity& identity);

    /// What a client sends first.
    Bytes hello() const;

    /// Takes the other side's next message and returns the answer, which may be empty.
    Bytes receive(ByteView message);

    bool done() const { return done_; }

    /// These two hold once it is done.
    const PublicKey& peer_key() const { return peer_.identity; }
    SecureChannel channel() const;

private:
    struct Hello {
        PublicKey identity{};
        PublicKey one_time{};
    };

    Bytes transcript(ChannelEnd signer) const;

    ChannelEnd role_;
    const Identity* identity_;
    Hello own_;
    Hello peer_;
    SessionKey one_time_secret_{};
    bool greeted_ = false;
    bool done_ = false;
};

} // namespace throng
