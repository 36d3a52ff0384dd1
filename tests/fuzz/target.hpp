#pragma once

#include "shared/net/protocol.hpp"
#include "shared/progress/identity.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

namespace throng::fuzz {

struct Target {
    std::string_view name;
    void (*run)(ByteView input);
    std::vector<Bytes> (*seeds)();
    bool is_text = false; ///< its numbers are also mutated as numbers
};

extern const Target hub_port, routes, handshake, a2s, rcon, web_port, messages, inputs, snapshots, session,
    content, mod_zip, art, content_pieces, checkpoint, packed_keyframe, saved_steps, input_log, submission,
    profile, allocator, catalogue;

inline void expect(bool holds, const char* promise) {
    if (holds) return;
    std::fprintf(stderr, "It does not hold that %s.\n", promise);
    std::abort();
}

inline std::string_view text_of(ByteView bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline Bytes copy_of(std::string_view text) {
    return {text.begin(), text.end()};
}

/// The same in every run, so that an input means the same too.
inline Identity fixed_identity(char digit) {
    const std::string sample = Identity::generate().secret_text();
    return Identity::from_secret_text(sample.substr(0, sample.size() - 64) + std::string(64, digit)).value();
}

// An input of several packets has a mark before each, which a mutation is unlikely to disturb, and then a
// byte for its channel.
inline constexpr std::string_view packet_mark = "\xa5PKT";

inline void append_packet(Bytes& input, Channel channel, ByteView packet) {
    std::ranges::copy(bytes_of(packet_mark), std::back_inserter(input));
    input.push_back(static_cast<std::uint8_t>(channel));
    std::ranges::copy(packet, std::back_inserter(input));
}

template <class Take>
void for_each_packet(ByteView input, Take take) {
    constexpr int most_packets = 100;
    std::string_view rest = text_of(input);
    for (int count = 0; !rest.empty() && count < most_packets; ++count) {
        const std::size_t end = std::min(rest.find(packet_mark), rest.size());
        if (end > 1) take(static_cast<Channel>(rest[0] & 1), bytes_of(rest.substr(1, end - 1)));
        rest.remove_prefix(std::min(end + packet_mark.size(), rest.size()));
    }
}

} // namespace throng::fuzz
