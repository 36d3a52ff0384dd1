#pragma once

#include "shared/net/snapshot/arrivals.hpp"

namespace throng {

/// The states of one thing that the server may still code against, oldest first.
template <class State>
class History {
public:
    const State& as_of(Sequence sequence) const {
        static const State nothing{};
        const auto later = std::ranges::upper_bound(versions_, sequence, {}, &Version::sequence);
        return later == versions_.begin() ? nothing : std::prev(later)->state;
    }

    /// True when it is the newest.
    bool add(Sequence sequence, const State& state, Sequence oldest_base) {
        const auto needed = std::ranges::upper_bound(versions_, oldest_base, {}, &Version::sequence);
        if (needed != versions_.begin()) versions_.erase(versions_.begin(), std::prev(needed));
        const auto added = versions_.insert(
            std::ranges::upper_bound(versions_, sequence, {}, &Version::sequence), {sequence, state});
        return std::next(added) == versions_.end();
    }

private:
    struct Version {
        Sequence sequence;
        State state;
    };
    std::vector<Version> versions_;
};

struct ReplicaBody {
    Track track;
    PackedTraits traits;
    bool alive = false;
    float smoothing_ticks = 1;
    Vec2 correction{};    ///< what the last correction would have made it jump by
    double corrected = 0; ///< when that was, in run time
    double appeared = 0;

    /// Where to draw it: on its track, less whatever of the jump is still being hidden.
    Vec2 drawn_at(double run_time) const {
        const auto age = static_cast<float>(run_time - corrected);
        return track.position_at(run_time) + correction * std::clamp(1 - age / smoothing_ticks, 0.f, 1.f);
    }

    /// As it is stored, and not yet placed in the world.
    template <class Traits>
    Body<Traits> as_seen_at(double run_time, std::uint32_t slot) const {
        Body<Traits> body{body_id(slot, traits.generation()), drawn_at(run_time), track.velocity_at(run_time),
                          traits.as<Traits>()};
        if constexpr (Traits::layer == Layer::Enemies)
            if (track.gait == Gait::Tumbling && track.age_at(run_time) < tumble_seconds_to_stop)
                body.traits.status |= Tumbling;
        return body;
    }
};

/// A client's copy of what the server has shown it.
class Replica {
public:
    Replica(SharedContent content, std::uint8_t epoch) : content_(std::move(content)), epoch_(epoch) {}

    struct Snapshot {
        Header header;
        InputReport input;
    };

    /// Takes one datagram. One that a later snapshot has overtaken counts as lost. `view_time` is the run
    /// time on screen, from which corrections are smoothed. Returns the snapshot if this opens one. Throws a
    /// ProtocolError.
    std::optional<Snapshot> receive(ByteView bytes, Seconds now, double view_time,
                                    std::vector<Event>& events);

    Arrivals& arrivals() { return arrivals_; }
    const Records& records() const { return records_; }

    /// By slot; only those that are alive exist.
    const std::vector<ReplicaBody>& bodies(Layer layer) const { return bodies_[index_of(layer)]; }

private:
    /// What the entries of one datagram share.
    struct Delivery {
        const Header& header;
        const Section& section;
        double view_time;
        std::vector<Event>& events;
    };

    void follow_new_flow();
    void apply(const Entry& entry, const Delivery& delivery);
    static void end(ReplicaBody& body, std::uint32_t slot, const Delivery& delivery);
    void retrack(ReplicaBody& body, const Entry& entry, const Delivery& delivery);

    SharedContent content_;
    std::uint8_t epoch_;
    Arrivals arrivals_;
    Header newest_;
    Records records_;
    History<Records> record_history_;
    std::array<std::vector<ReplicaBody>, count_of<Layer>> bodies_;
    Flow flow_;
    Flow new_flow_; ///< it counts once its own snapshot is over
};

/// Whether the event names only seats and definitions that exist.
bool fits_content(const Content& content, const Event& event);

} // namespace throng
