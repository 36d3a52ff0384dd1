#pragma once

#include "client/connection/input_sender.hpp"
#include "client/connection/server_link.hpp"

namespace throng {

/// As much of a client as the server can tell: an encrypted connection, an input frame every tick, every
/// snapshot acknowledged, cards picked and shops left. It decodes only snapshots' headers and walks a fixed
/// path, so hundreds fit on one core.
class LightClient {
public:
    /// With a room to watch, it only counts what it is sent.
    LightClient(const Identity& identity, std::uint16_t port, int number, std::string watched = {});

    bool is_stalled = false;

    /// Call 60 times a second. Throws if the connection ends.
    void frame(Seconds now);

    std::uint64_t snapshots() const { return snapshots_; }
    std::uint64_t log_bytes() const { return log_bytes_; }
    Tick newest_tick() const { return snapshot_tick_; }

private:
    void send(const ClientMessage& message) { link_.send(Channel::Reliable, encode(message)); }
    void hear(const ServerMessage& message);
    void hear_snapshot(ByteView datagram, Seconds now);
    void send_input(Seconds now);

    Identity identity_;
    ServerLink link_;
    int number_;
    std::string watched_;
    std::uint64_t log_bytes_ = 0;
    Seat seat_ = 0;
    InputSender sender_{0, 1};
    Tick input_tick_ = 0;
    Arrivals arrivals_;
    Tick snapshot_tick_ = 0;
    Seconds snapshot_at_ = 0;
    Seconds next_ready_ = 0;
    std::uint64_t snapshots_ = 0;
};

} // namespace throng
