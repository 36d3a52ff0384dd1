#include "server/rooms/checkpointer.hpp"

namespace throng {

Checkpointer::Checkpointer(const Checkpoint& resumed) : earlier_drafts_(resumed.drafts) {
    for (Seat seat = 0; seat < max_players; ++seat)
        if (resumed.seats[seat]) sequences_[seat] = sequence_of(*resumed.world, seat);
    // The runs of a server resume together, and would otherwise all be due in the same tick for ever.
    // None is due at once, since each has just been saved.
    constexpr int shortest_wait = 5 * ticks_per_second;
    const std::int64_t wait =
        shortest_wait + Random{resumed.run}.below(steps_between_keyframes - shortest_wait);
    if (resumed.is_replayed)
        next_interval_ = wait;
    else
        due_at_ = resumed.step + wait;
}

bool Checkpointer::is_due(const World& world, std::int64_t step) const {
    for (Seat seat = 0; seat < max_players; ++seat)
        if (world.players[seat].present && sequences_[seat] != sequence_of(world, seat)) return true;
    return step >= due_at_;
}

RunSave Checkpointer::save(Checkpoint checkpoint) {
    const World& world = *checkpoint.world;
    due_at_ = checkpoint.step + std::exchange(next_interval_, steps_between_keyframes);
    RunSave save{checkpoint.run, {}, earlier_drafts_, world.content};
    for (Seat seat = 0; seat < max_players; ++seat) {
        if (!checkpoint.seats[seat]) continue;
        const std::int64_t sequence = sequence_of(world, seat);
        if (std::exchange(sequences_[seat], sequence) != sequence && checkpoint.is_paid(world, seat))
            drafts_[seat] = draft_receipt(world, seat, checkpoint.seats[seat]->profile, checkpoint.run);
        if (drafts_[seat]) save.drafts.push_back(*drafts_[seat]);
    }
    if (world.run.phase != Phase::Over) save.checkpoint = std::move(checkpoint);
    return save;
}

void Checkpointer::vacate(Seat seat) {
    if (std::optional<Receipt> draft = std::exchange(drafts_[seat], {}))
        earlier_drafts_.push_back(std::move(*draft));
    sequences_[seat].reset();
}

} // namespace throng
