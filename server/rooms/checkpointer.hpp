#pragma once

#include "server/common/checkpoint.hpp"
#include "shared/sim/state/world.hpp"

namespace throng {

/// Decides when one run gets a checkpoint, and what it has earned by then. Packing the world and signing are
/// the store's work, off the tick.
class Checkpointer {
public:
    Checkpointer() = default;
    explicit Checkpointer(const Checkpoint& resumed);

    static bool is_worth_keeping(const World& world) {
        return !world.descriptor->is_practice && world.tick > 0;
    }

    /// Every half minute, and whenever a player has joined or been paid.
    bool is_due(const World& world, std::int64_t step) const;

    RunSave save(Checkpoint checkpoint);

    /// For a seat that its player has lost, and that another may take.
    void vacate(Seat seat);

private:
    std::int64_t due_at_ = 0; ///< a step
    std::int64_t next_interval_ = steps_between_keyframes;
    std::array<std::optional<std::int64_t>, max_players>
        sequences_; ///< of each present player, when last saved
    std::array<std::optional<Receipt>, max_players> drafts_;
    std::vector<Receipt> earlier_drafts_; ///< of players who have gone, and of a replay; a later save may
                                          ///< overtake the one that had them
};

} // namespace throng
