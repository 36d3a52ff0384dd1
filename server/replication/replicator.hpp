#pragma once

#include "server/replication/picture.hpp"
#include "server/replication/send_budget.hpp"

#include <deque>

namespace throng {

/// Keeps one client's replica close to the world. It sends a body's track once, and again only when the body
/// has drifted from it, has changed, or the datagram was lost.
class Replicator {
public:
    Replicator(std::uint8_t epoch, Seat seat) : epoch_(epoch), seat_(seat) {}

    void set_view_half_width(float world_pixels);
    void acknowledge(const Acknowledgement& acknowledgement, Tick now);

    /// One snapshot, as datagrams. `events` are the cosmetic ones since the last.
    std::vector<Bytes> replicate(const Picture& picture, const InputReport& input,
                                 std::span<const Event> events);

private:
    /// What the client will have once everything in flight has arrived.
    struct Belief {
        Track track;
        Sequence sent_in = 0;
        std::uint16_t snapshots_waited = 0;
        std::uint8_t repeats_owed = 0;
        bool lost = false;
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

    void find_candidates(const Picture& picture, Layer layer);
    void keep_affordable(float bytes);
    std::vector<Event> visible_events(std::span<const Event> events) const;
    TrackUpdate update_for(const Picture& picture, const Candidate& candidate) const;
    void settle(const Sent& sent, bool lost);

    std::uint8_t epoch_;
    Seat seat_;
    Vec2 eye_{};
    Vec2 view_{};
    float window_half_width_ = view_half_size.x;
    SendBudget budget_;
    float bytes_per_update_ = 6;

    Sequence last_sequence_ = 0;
    Sequence newest_heard_ = 0;
    Sequence base_ = 0;
    Records base_records_;
    std::array<std::vector<Track>, count_of<Layer>> base_tracks_;
    std::array<std::vector<Belief>, count_of<Layer>> beliefs_;
    std::deque<Sent> in_flight_;
    std::vector<Candidate> candidates_;
};

} // namespace throng
