#include "shared/net/routing/messages.hpp"

#include "shared/base/text.hpp"
#include "shared/net/messages/wire.hpp"

#include <fmt/core.h>
#include <sodium.h>

namespace throng::routing {
namespace {

// To ENet both would mean a compressed datagram, which the game never sends.
constexpr std::uint8_t message_mark = 0x7f, frame_mark = 0x7e;
constexpr std::size_t header_bytes = 3;

// With these, the longest listing fits a datagram.
constexpr std::size_t most_modes = 6, most_mods = 3;
constexpr std::size_t max_mode_characters = 12, max_mod_characters = 24, max_version_characters = 16;

void clean_all(std::vector<std::string>& texts, std::size_t most, std::size_t max_characters) {
    texts.resize(std::min(texts.size(), most));
    texts.shrink_to_fit();
    for (std::string& text : texts) text = clean_text(text, max_characters);
}

} // namespace

void Listing::clean() {
    name = clean_text(name, max_server_name_characters);
    game_version = clean_text(game_version, max_version_characters);
    clean_all(modes, most_modes, max_mode_characters);
    clean_all(mods, most_mods, max_mod_characters);
}

Bytes version_notice() {
    return {message_mark, 'T', version};
}

bool is_message(ByteView datagram) {
    return datagram.size() >= header_bytes && datagram[0] == message_mark && datagram[1] == 'T';
}

bool is_of_other_version(ByteView datagram) {
    return is_message(datagram) && datagram[2] != version;
}

Bytes write(const Message& message) {
    Bytes datagram = version_notice();
    std::ranges::copy(encode(message), std::back_inserter(datagram));
    return datagram;
}

std::optional<Message> read(ByteView datagram) try {
    if (!is_message(datagram) || is_of_other_version(datagram) || datagram.size() > max_datagram_bytes)
        return {};
    return decode<Message>(datagram.subspan(header_bytes));
} catch (const ProtocolError&) {
    return {};
}

Bytes write(const Frame& frame) {
    Bytes datagram(Frame::header_bytes + frame.payload.size(), frame_mark);
    for (std::size_t i = 1; i < Frame::header_bytes; ++i)
        datagram[i] = static_cast<std::uint8_t>(frame.circuit >> 8 * (i - 1));
    std::ranges::copy(frame.payload, datagram.begin() + Frame::header_bytes);
    return datagram;
}

std::optional<Frame> read_frame(ByteView datagram) {
    if (datagram.size() <= Frame::header_bytes || datagram.size() > max_datagram_bytes ||
        datagram[0] != frame_mark)
        return {};
    Frame frame{.payload = datagram.subspan(Frame::header_bytes)};
    for (std::size_t i = 1; i < Frame::header_bytes; ++i)
        frame.circuit |= CircuitId{datagram[i]} << 8 * (i - 1);
    return frame;
}

Bytes claim_of(const Register& registration) {
    const std::string claim = fmt::format("throng hub registration {} {:x} {:x} {}", version,
                                          registration.secret, registration.cookie, registration.host_id);
    return {claim.begin(), claim.end()};
}

std::string host_id_of(const PublicKey& key) {
    std::array<std::uint8_t, crypto_generichash_BYTES> hash{};
    crypto_generichash(hash.data(), hash.size(), key.data(), key.size(), nullptr, 0);
    return to_hex(hash).substr(0, host_id_digits);
}

} // namespace throng::routing
