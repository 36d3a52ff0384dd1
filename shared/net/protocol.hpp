#pragma once

#include "shared/base/fields.hpp"

#include <cstdint>
#include <span>
#include <stdexcept>
#include <string_view>
#include <vector>

namespace throng {

/// Both ends must have the same. Raise it with any change to a message, a snapshot or the movement function.
inline constexpr std::uint32_t protocol_version = 12;

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

enum class Channel : std::uint8_t { Reliable, Unreliable, Count };

inline constexpr std::size_t max_datagram_bytes = 1200; ///< on the wire
inline constexpr std::size_t ip_and_udp_bytes = 28;
inline constexpr std::size_t sealing_bytes = 20; ///< a counter and a tag
/// ENet would split a longer packet, and make it reliable.
inline constexpr std::size_t max_unreliable_payload_bytes =
    max_datagram_bytes - ip_and_udp_bytes - 28 - sealing_bytes;
inline constexpr std::size_t max_client_message_bytes = 16 << 10;
inline constexpr std::size_t max_server_message_bytes = 2 << 20;

/// Why a connection ended. The numbers travel in ENet's disconnect, so that any version can read them:
/// add to the end only.
enum class DisconnectReason : std::uint8_t {
    Lost,
    Goodbye,
    OtherVersion,
    Malformed,
    TooSlow,
    Flooding,
    WrongPassword,
    NoSuchRoom,
    RoomFull,
    ServerFull,
    CheatsOff,
    UnknownSetup,
    Replaced,
    ShuttingDown,
    RoomFailed,
    Kicked,
    Banned,
    TooManyGuesses,
    TooManyConnections,
    PrivateGame,
    Draining,
    Busy,
    RoomClosed,
    NoSpectators,
    TooManySpectators,
    NothingToWatch,
    NotAllowed,
    Count
};

/// For logs and metrics, such as "wrong_password".
std::string_view name_of(DisconnectReason reason);

/// The other end sent something that no honest program sends.
struct ProtocolError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

} // namespace throng
