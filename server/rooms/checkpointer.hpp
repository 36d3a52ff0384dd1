#pragma once

#include "server/common/checkpoint.hpp"
#include "shared/sim/state/world.hpp"

namespace throng {

/// Decides when one run is saved, and what it has earned by then. It only copies the world: turning that into
/// text and signing are the store's work, off the tick.
class Checkpointer {
public:
    /// Every few seconds, and whenever a player has joined or been paid.
    bool is_due(const World& world) const;

    /// `checkpoint` has all but the world. Nothing for a run that is not worth keeping.
    std::optional<RunSave> save(const World& world, Checkpoint checkpoint);

    /// For a seat that its player has lost, and that another may take.
    void vacate(Seat seat);

private:
    Tick saved_at_ = 0;
    std::array<std::optional<std::int64_t>, max_players>
        sequences_; ///< of each present player, when last saved
    std::array<std::optional<Receipt>, max_players> drafts_;
    std::vector<Receipt> drafts_of_the_gone_; ///< a later save may overtake the one that had them
};

} // namespace throng
