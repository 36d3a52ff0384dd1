#pragma once

#include "server/replication/audience.hpp"
#include "server/replication/run_feed.hpp"
#include "server/rooms/input_buffer.hpp"
#include "shared/bot/stand_in.hpp"
#include "shared/saves/writing/run_journal.hpp"

namespace throng {

/// One run in a room: the world, what drives each seat in it, and who watches.
class ServedRun {
public:
    ServedRun(const World& world, std::uint64_t run_id, bool keeps_log = false);
    /// The autopilot takes every seat that is in it.
    ServedRun(const Checkpoint& saved, bool keeps_log);

    /// Puts a character into the run at the next tick. The autopilot drives it until a connection does.
    void enter(const Join& joining);
    bool has_entered(Seat seat) const { return stand_ins_[seat].has_value(); }

    /// Takes the character out of the run at once, so that the seat can be entered again before the next
    /// tick.
    void remove(Seat seat);

    /// Shows the connection the run, and lets it drive these seats, which have entered. `epoch` must differ
    /// from that of its previous run.
    void attach(ConnectionId connection, std::uint8_t epoch, const std::vector<Seat>& seats,
                const SetView& view, Outbox& outbox);
    /// Sends it the run's input log, from which a spectator sees the run.
    void feed(ConnectionId connection, bool is_spectator);
    void detach(ConnectionId connection);
    /// False if that changes nothing.
    bool set_away(ConnectionId connection, bool is_away);
    bool is_attached(ConnectionId connection) const {
        return audience_.includes(connection) || feed_.includes(connection);
    }

    void receive(ConnectionId connection, const InputPacket& packet, Outbox& outbox);
    void set_view(ConnectionId connection, const SetView& view) { audience_.set_view(connection, view); }
    void order(const SeatCommand& command) { input_.commands.push_back(command); }
    void receive(PackedKeyframe keyframe);
    /// Takes a contest off the boards.
    void note_autopilot();
    void retune(SharedContent content) { apply({.content = std::move(content), .advances = false}); }
    void tick(Outbox& outbox, bool reports_step_time = true);

    /// Ends the run as it stands.
    void retire() { apply({.retires = true, .advances = false}); }

    /// Call once a tick. Hands over what is complete of the input log, or with `all`, everything so far.
    void post_log(Outbox& outbox, bool all = false);

    /// Those since the last call, if there are any and the run is of a kind that is saved.
    std::optional<SavedSteps> take_steps();
    /// A copy of the world. The input log gets a keyframe from it too, so that one copy serves both.
    std::shared_ptr<const World> take_keyframe();
    std::int64_t steps() const { return steps_; }

    bool is_over() const { return world_.run.phase == Phase::Over; }
    std::uint64_t run_id() const { return run_id_; }
    const World& world() const { return world_; }

private:
    /// A connection that drives at least one seat.
    struct Driver {
        ConnectionId connection;
        std::uint8_t epoch;
        std::vector<Seat> seats;
        std::vector<InputBuffer> inputs; ///< for each of those
        Tick silent_ticks = 0;
        bool is_away = false;
    };

    /// Null if there is none.
    Driver* driver_on(ConnectionId connection);
    /// Every change to the world goes through here.
    void apply(const TickInput& input);
    void seat_stand_in(Seat seat);
    void gather_frames();
    InputReport take_report(ConnectionId connection);

    std::uint64_t run_id_;
    World world_;
    std::int64_t steps_;
    RecentSteps unsaved_;
    std::weak_ptr<const World> copy_;        ///< of the world as it stands
    std::shared_ptr<const World> huge_copy_; ///< kept for its memory
    std::string log_name_;
    std::unique_ptr<RunJournal> journal_;
    std::optional<InputLog> log_;
    TickInput input_;
    std::array<std::optional<StandIn>, max_players> stand_ins_; ///< one for every seat that has entered
    std::vector<Driver> drivers_;
    Audience audience_;
    RunFeed feed_;
    Tick ticks_stood_in_ = 0;
};

} // namespace throng
