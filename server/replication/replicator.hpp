#pragma once

#include "server/replication/beliefs.hpp"
#include "server/replication/send_budget.hpp"

#include <deque>

namespace throng {

/// Keeps one viewer's replica close to the world. It sends a body's track once, and again only when the body
/// has drifted from it, has changed, or the datagram was lost.
class Replicator {
public:
    Replicator(SharedContent content, std::uint8_t epoch, Compare* compare = best_comparison())
        : epoch_(epoch), beliefs_(std::move(content), compare) {}

    void set_view(const SetView& view);
    void acknowledge(const Acknowledgement& acknowledgement, Tick now);

    /// For a message that shares the link.
    void make_room_for(const Bytes& message) { budget_.spend(message.size() + sealing_bytes + 6); }

    struct Snapshot {
        std::vector<Bytes> datagrams;
        bool echoes_first = false; ///< it should be sent twice
    };

    /// `events` are the cosmetic ones since the last.
    Snapshot replicate(const Picture& picture, const InputReport& input, std::span<const Event> events);

private:
    struct Sent {
        Sequence sequence;
        Tick tick;
        std::shared_ptr<const Records> records; ///< if it had an opening
        std::size_t entries = 0;
        bool has_flow = false;
    };

    void aim(const Picture& picture);
    bool follows(Seat seat) const { return seat < max_players && view_.also_follows >> seat & 1; }
    void settle(const Sent& sent, std::span<const Candidate> entries, bool lost);
    bool is_backed_up(Tick now) const;
    std::vector<Event> visible_events(std::span<const Event> events) const;
    void nominate_hits(const Picture& picture, bool puts_last_blows_first);
    float keep_affordable(float bytes);
    void sort_into_sections();
    Flow flow_if_due(const Picture& picture);
    std::span<Candidate> fill(DatagramWriter& writer, const Picture& picture, std::span<Candidate> waiting,
                              std::size_t bytes_for_far);

    std::uint8_t epoch_;
    SetView view_;
    std::vector<Vec2> followed_places_;
    Viewport viewport_;
    SendBudget budget_;
    float size_factor_ = 1; ///< by which entries have outgrown their estimates
    int wounds_allowed_ = 0;

    Beliefs beliefs_;
    int snapshots_until_flow_ = 0;
    bool flow_was_lost_ = false;

    std::optional<Tick> last_loss_;
    Sequence last_sequence_ = 0;
    Sequence newest_heard_ = 0;
    Sequence base_ = 0;
    std::shared_ptr<const Records> base_records_ = std::make_shared<Records>();
    std::deque<Sent> in_flight_;
    std::vector<Candidate> entries_in_flight_;
    std::vector<Candidate> candidates_, spare_;
};

} // namespace throng
