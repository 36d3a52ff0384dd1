#pragma once

#include "server/replication/picture.hpp"
#include "server/replication/send_budget.hpp"

#include <deque>

namespace throng {

/// Keeps one viewer's replica close to the world. It sends a body's track once, and again only when the body
/// has drifted from it, has changed, or the datagram was lost.
class Replicator {
public:
    explicit Replicator(std::uint8_t epoch) : epoch_(epoch) {}

    void set_view(const SetView& view);
    void acknowledge(const Acknowledgement& acknowledgement, Tick now);

    /// One snapshot, as datagrams. `events` are the cosmetic ones since the last.
    std::vector<Bytes> replicate(const Picture& picture, const InputReport& input,
                                 std::span<const Event> events);

private:
    /// What the client will have of a block of slots, once everything in flight has arrived.
    struct Beliefs {
        FloatLanes x, y, vx, vy;
        IntLanes time, digest, occupant;
        IntLanes sends_owed; ///< after a loss, or as insurance against one
        IntLanes snapshots_waited;
    };

    /// What the client is known to have of a slot.
    struct Base {
        Track track;
        Sequence last_sent_in = 0;
    };

    struct Comparison {
        FloatLanes distance_squared, tolerance, drift_squared;
        IntLanes in_view;
        IntLanes continues; ///< in view, and the body that the client has
        IntLanes is_news;
        IntLanes is_due;
    };

    struct Sent {
        Sequence sequence;
        Tick tick;
        std::optional<Records> records;
        std::vector<TrackUpdate> updates;
    };

    struct Candidate {
        float urgency;
        std::uint32_t slot;
        Layer layer;
        bool in_view;
        bool coarse;
        std::uint8_t repeats_owed;
    };

    Comparison compare(const Picture::Block& bodies, const Beliefs& beliefs, Tick time) const;
    void nominate(const Picture& picture, Layer layer, std::uint32_t slot, const Comparison& found);
    void find_candidates(const Picture& picture, Layer layer);
    void keep_affordable(float bytes);
    std::vector<Event> visible_events(std::span<const Event> events) const;
    bool is_backed_up(Tick now) const;
    TrackUpdate update_for(const Picture& picture, const Candidate& candidate) const;
    void believe(const Picture& picture, const TrackUpdate& update, int sends_owed);
    void settle(const Sent& sent, bool lost);

    std::uint8_t epoch_;
    Seat followed_ = 0;
    bool is_over_stream_ = false;
    Vec2 eye_{};
    Vec2 view_{};
    float window_half_width_ = view_half_size.x;
    SendBudget budget_;
    float bytes_per_update_ = 6;

    Sequence last_sequence_ = 0;
    Sequence newest_heard_ = 0;
    Sequence base_ = 0;
    Records base_records_;
    std::array<std::vector<Base>, count_of<Layer>> bases_;
    std::array<std::vector<Beliefs>, count_of<Layer>> beliefs_;
    std::deque<Sent> in_flight_;
    std::vector<Candidate> candidates_;
};

} // namespace throng
