#pragma once

#include "client/connection/input_sender.hpp"
#include "client/connection/prediction.hpp"
#include "client/connection/session_options.hpp"
#include "client/connection/tick_clock.hpp"
#include "shared/net/snapshot/replica.hpp"

namespace throng {

/// A client's side of one run: it turns snapshots and controls into a scene and input packets.
class RunClient {
public:
    RunClient(const SharedContent& content, const RunStart& start, const std::vector<Seat>& seats);

    /// Whether the first snapshot has come.
    bool started() const { return clock_.started(); }

    void receive(ByteView datagram, Seconds now, SessionStats& stats, std::vector<Event>& events);

    /// Plays the ticks that have come due, and returns what to send if it is time to.
    std::optional<InputPacket> update(Seconds now, std::span<const Controls> controls,
                                      std::vector<Event>& events);

    /// The `companions` share the screen, so their players are drawn where they predict them.
    void fill(Scene& scene, Seat self, std::span<const RunClient* const> companions = {}) const;

    const Replica& replica() const { return replica_; }
    const Header& last_snapshot() const { return snapshot_; }
    Seconds last_heard() const { return last_heard_; }
    /// The newest for which input has been made.
    Tick predicted_tick() const { return own_.front().prediction.tick(); }

private:
    struct Sighting {
        Tick tick;
        std::array<Vec2, max_players> positions;
    };

    /// A seat that this client drives.
    struct OwnSeat {
        Seat seat;
        Prediction prediction;
        Controls controls;
    };

    double run_time_at(double tick) const;
    Vec2 position_at(Seat seat, double tick) const;
    Vec2 drawn_position(const OwnSeat& own) const;
    void predict(std::size_t index, std::vector<Event>& events);
    template <class Traits>
    void fill_bodies(Scene& scene, std::span<const Seat> predicted) const;

    Arena arena_;
    Replica replica_;
    TickClock clock_;
    InputSender sender_;
    std::vector<OwnSeat> own_; ///< all predicted to the same tick
    Header snapshot_;
    Tick newest_input_received_ = 0;
    std::deque<Sighting> sightings_;

    Seconds last_update_ = 0;
    Seconds last_heard_ = 0;
};

} // namespace throng
