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
    Vec2 correction{};    ///< what the last correction would have made it jump by
    double corrected = 0; ///< when that was, in run time
    float smoothing_ticks = 1;
    double appeared = 0;

    /// Where to draw it: on its track, less whatever of the jump is still being hidden.
    Vec2 drawn_at(double run_time) const;
};

/// A client's copy of what the server has shown it.
class Replica {
public:
    Replica(SharedContent content, std::uint8_t epoch) : content_(std::move(content)), epoch_(epoch) {}

    struct Snapshot {
        Header header;
        InputReport input;
    };

    /// Takes one datagram, in any order. `view_time` is the run time on screen, from which corrections are
    /// smoothed. Returns the snapshot if this opens one newer than any before. Throws a ProtocolError.
    std::optional<Snapshot> receive(ByteView bytes, Seconds now, double view_time,
                                    std::vector<Event>& events);

    Arrivals& arrivals() { return arrivals_; }
    const Records& records() const { return records_; }

    /// By slot; only those whose track is alive exist.
    const std::vector<ReplicaBody>& bodies(Layer layer) const { return bodies_[index_of(layer)]; }

private:
    void apply(const TrackUpdate& update, double view_time, std::vector<Event>& events);

    SharedContent content_;
    std::uint8_t epoch_;
    Arrivals arrivals_;
    Records records_;
    History<Records> record_history_;
    std::array<std::vector<ReplicaBody>, count_of<Layer>> bodies_;
    std::array<std::vector<History<Track>>, count_of<Layer>> histories_;
    std::vector<TrackUpdate> updates_;
};

/// Whether the event names only seats and definitions that exist.
bool fits_content(const Content& content, const Event& event);

} // namespace throng
