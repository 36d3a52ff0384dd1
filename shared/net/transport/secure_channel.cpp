#include "shared/net/transport/secure_channel.hpp"

#include <sodium.h>

#include <algorithm>

namespace throng {
namespace {

constexpr std::size_t counter_bytes = 4;
static_assert(counter_bytes + crypto_aead_chacha20poly1305_ietf_ABYTES == sealing_bytes);

using Nonce = std::array<std::uint8_t, crypto_aead_chacha20poly1305_ietf_NPUBBYTES>;

Nonce nonce_for(Channel channel, std::uint32_t counter) {
    Nonce nonce{};
    for (std::size_t i = 0; i < counter_bytes; ++i) nonce[i] = static_cast<std::uint8_t>(counter >> 8 * i);
    nonce[counter_bytes] = static_cast<std::uint8_t>(channel);
    return nonce;
}

void append(Bytes& bytes, ByteView more) {
    std::ranges::copy(more, std::back_inserter(bytes));
}

template <std::size_t size>
void take_front(ByteView& message, std::array<std::uint8_t, size>& into) {
    if (message.size() < size) throw ProtocolError("a short handshake");
    std::ranges::copy(message.first(size), into.begin());
    message = message.subspan(size);
}

} // namespace

Bytes SecureChannel::seal(Channel channel, ByteView plain) {
    const std::uint32_t counter = ++sent_[index_of(channel)];
    if (counter == 0) throw ProtocolError("a connection too old to go on safely");
    const Nonce nonce = nonce_for(channel, counter);
    Bytes sealed(plain.size() + sealing_bytes);
    std::copy_n(nonce.begin(), counter_bytes, sealed.begin());
    crypto_aead_chacha20poly1305_ietf_encrypt(sealed.data() + counter_bytes, nullptr, plain.data(),
                                              plain.size(), nullptr, 0, nullptr, nonce.data(),
                                              sending_key_.data());
    return sealed;
}

std::optional<Bytes> SecureChannel::open(Channel channel, ByteView sealed) {
    if (sealed.size() <= sealing_bytes) throw ProtocolError("a short packet");
    std::uint32_t counter = 0;
    for (std::size_t i = 0; i < counter_bytes; ++i) counter |= std::uint32_t{sealed[i]} << 8 * i;
    ReplayWindow& window = windows_.at(index_of(channel));
    if (counter <= window.newest &&
        (window.newest - counter >= window.seen.size() || window.seen[window.newest - counter]))
        return {};

    Bytes plain(sealed.size() - sealing_bytes);
    if (crypto_aead_chacha20poly1305_ietf_decrypt(
            plain.data(), nullptr, nullptr, sealed.data() + counter_bytes, sealed.size() - counter_bytes,
            nullptr, 0, nonce_for(channel, counter).data(), receiving_key_.data()) != 0)
        throw ProtocolError("a packet that fails authentication");
    if (counter > window.newest) {
        window.seen <<= counter - window.newest;
        window.newest = counter;
    }
    window.seen.set(window.newest - counter);
    return plain;
}

routing::MoveKey SecureChannel::move_key() const {
    // In an order that both ends agree on.
    Bytes both;
    append(both, std::min(receiving_key_, sending_key_));
    append(both, std::max(receiving_key_, sending_key_));
    return routing::MoveKey(both);
}

Handshake::Handshake(ChannelEnd role, const Identity& identity)
    : role_(role), identity_(&identity), own_{identity.public_key()} {
    crypto_kx_keypair(own_.one_time.data(), one_time_secret_.data());
}

Bytes Handshake::hello() const {
    Bytes bytes;
    append(bytes, own_.identity);
    append(bytes, own_.one_time);
    return bytes;
}

Bytes Handshake::transcript(ChannelEnd signer) const {
    const std::string label = "throng handshake " + std::to_string(protocol_version) +
                              (signer == ChannelEnd::Client ? " client" : " server");
    Bytes bytes(label.begin(), label.end());
    for (const Hello* side :
         role_ == ChannelEnd::Client ? std::array{&own_, &peer_} : std::array{&peer_, &own_}) {
        append(bytes, side->identity);
        append(bytes, side->one_time);
    }
    return bytes;
}

Bytes Handshake::receive(ByteView message) {
    const bool first = !greeted_;
    greeted_ = true;
    if (first) {
        take_front(message, peer_.identity);
        take_front(message, peer_.one_time);
    }
    const bool expects_proof = role_ == ChannelEnd::Client || !first;
    Signature proof{};
    if (expects_proof) take_front(message, proof);
    if (!message.empty() || done_) throw ProtocolError("a long handshake");
    if (expects_proof &&
        !verify(peer_.identity,
                transcript(role_ == ChannelEnd::Client ? ChannelEnd::Server : ChannelEnd::Client), proof))
        throw ProtocolError("a false proof of identity");
    done_ = expects_proof;

    Bytes answer = first && role_ == ChannelEnd::Server ? hello() : Bytes{};
    if (first) append(answer, identity_->sign(transcript(role_)));
    return answer;
}

SecureChannel Handshake::channel() const {
    SessionKey receiving{};
    SessionKey sending{};
    const auto derive =
        role_ == ChannelEnd::Client ? crypto_kx_client_session_keys : crypto_kx_server_session_keys;
    if (derive(receiving.data(), sending.data(), own_.one_time.data(), one_time_secret_.data(),
               peer_.one_time.data()) != 0)
        throw ProtocolError("a weak one-time key");
    return {receiving, sending};
}

} // namespace throng
