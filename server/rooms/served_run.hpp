#pragma once

#include "server/common/mailbox.hpp"
#include "server/replication/replicator.hpp"
#include "server/rooms/input_buffer.hpp"
#include "shared/bot/stand_in.hpp"

namespace throng {

/// One run in a room: the world, and whoever or whatever drives each seat in it.
class ServedRun {
public:
    ServedRun(SharedContent content, const RunSetup& setup, std::uint64_t run_id);

    /// Goes on with a saved run, the autopilot in every seat.
    ServedRun(World world, std::uint64_t run_id);

    /// Puts a character into the run at the next tick. The autopilot drives it until a client is attached.
    void enter(const Join& joining);
    bool has_entered(Seat seat) const { return drivers_[seat].has_value(); }

    /// `epoch` must differ from that of the connection's previous run.
    void attach(Seat seat, ConnectionId connection, std::uint8_t epoch, Outbox& outbox);
    void detach(Seat seat);

    /// Takes the character out of the run at once, so that the seat can be entered again before the next
    /// tick.
    void remove(Seat seat);

    void receive(Seat seat, const InputPacket& packet, Outbox& outbox);
    void order(Seat seat, const Command& command);
    void set_view_half_width(Seat seat, float world_pixels);

    void retune(SharedContent content) { apply({.content = std::move(content), .advances = false}); }

    void tick(Outbox& outbox);

    /// Ends the run as it stands.
    void retire();

    bool is_over() const { return world_.run.phase == Phase::Over; }
    std::uint64_t run_id() const { return run_id_; }
    const World& world() const { return world_; }

private:
    struct Viewer {
        ConnectionId connection;
        std::uint8_t epoch;
        Replicator replicator;
        InputBuffer inputs;
        bool knows_kits = false;
        Tick silent_ticks = 0;
        Sequence datagrams_sent = 0;
        Sequence loss_counted_to = 0;
    };

    struct Driver {
        StandIn stand_in;
        std::optional<Viewer> viewer;
    };

    Viewer* viewer_at(Seat seat);
    /// Every change to the world goes through here.
    void apply(const TickInput& input);
    void seat_stand_in(Seat seat);
    void drive(Seat seat);
    void send_snapshots(Outbox& outbox);

    std::uint64_t run_id_;
    World world_;
    TickInput input_;
    std::array<std::optional<Driver>, max_players> drivers_;
    std::array<Kit, max_players> kits_sent_;
    std::vector<Event> cosmetics_;
    Announcements announcements_;
    int step_microseconds_ = 0;
};

} // namespace throng
