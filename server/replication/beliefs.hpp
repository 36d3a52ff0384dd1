#pragma once

#include "server/replication/picture.hpp"

namespace throng {

/// The part of the world that one client is shown.
struct Viewport {
    Vec2 eye{};
    Vec2 half_size{};
    std::span<const Vec2> players; ///< if there are several; otherwise the one is at the eye

    float distance_to_player(Vec2 point) const {
        float least = distance(point, players.empty() ? eye : players.front());
        for (const Vec2 player : players) least = std::min(least, distance(point, player));
        return least;
    }
};

/// What is done for near bodies on a link that loses datagrams.
struct Insurance {
    bool puts_first = false;
    bool repeats = false;
};

/// An entry that a client should be sent.
struct Candidate {
    static constexpr int most_urgent = 63;

    std::uint16_t slot = 0;
    Section section;
    std::uint8_t urgency = 0;
    bool goes_first = false;
    bool is_repeated = false; ///< in the next snapshot
    std::uint16_t hit = 0;    ///< of a wound, its place in the picture's
};

/// The fastest that this processor runs.
Compare* best_comparison();

/// What one client will have of the bodies once everything in flight has arrived, and what it is owed.
class Beliefs {
public:
    /// `content` is what the client has as it begins. It goes on reading snapshots by that, whatever is
    /// reloaded.
    Beliefs(SharedContent content, Compare* compare) : content_(std::move(content)), compare_(compare) {}

    /// Starts loading the first of what `nominate` will read.
    void prefetch_start() const;

    /// Adds whatever is due, in order of layer and slot.
    void nominate(const Picture& picture, const Viewport& viewport, Insurance insurance,
                  std::vector<Candidate>& due);

    /// Fills the entry in, and from then on believes that the client has it.
    void tell(const Picture& picture, Vec2 origin, const Candidate& candidate, Entry& entry);

    /// For an entry that the client never got.
    void doubt(const Candidate& lost);
    /// For a flow that it never got.
    void doubt_all_enemies();

    /// Call after the snapshot that carries it.
    void follow(Flow flow, Tick now);

    bool has(const Picture::Hit& hit) const;
    /// As of the last nomination.
    int enemies() const { return enemies_; }

private:
    /// What all of one nomination shares.
    struct Round {
        const Picture& picture;
        Viewport viewport;
        Insurance insurance;
        std::vector<Candidate>& due;
    };

    void nominate_layer(const Round& round, Layer layer);
    void nominate_body(const Round& round, Layer layer, std::uint32_t slot, const Comparison& found);
    Grade grade_of(const BodyBlock& bodies, std::uint32_t lane, bool is_near, bool is_first) const;

    SharedContent content_;
    Compare* compare_;
    std::array<std::vector<BeliefBlock>, count_of<Layer>> layers_;
    Flow flow_;
    int enemies_ = 0;
};

} // namespace throng
