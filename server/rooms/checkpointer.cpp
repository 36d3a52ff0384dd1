#include "server/rooms/checkpointer.hpp"

namespace throng {
namespace {

/// Half of the most that a crash may cost, which leaves the other half for the disk.
constexpr Tick ticks_between_checkpoints = 5 * ticks_per_second;

} // namespace

bool Checkpointer::is_due(const World& world) const {
    for (Seat seat = 0; seat < max_players; ++seat)
        if (world.players[seat].present && sequences_[seat] != sequence_of(world, seat)) return true;
    return world.tick - saved_at_ >= ticks_between_checkpoints;
}

std::optional<RunSave> Checkpointer::save(const World& world, Checkpoint checkpoint) {
    saved_at_ = world.tick;
    RunSave save{checkpoint.run, {}, drafts_of_the_gone_};
    for (Seat seat = 0; seat < max_players; ++seat) {
        if (!checkpoint.seats[seat]) continue;
        const std::int64_t sequence = sequence_of(world, seat);
        // From the first cheat on, the last honest receipt stands.
        if (std::exchange(sequences_[seat], sequence) != sequence && sequence > 0 && !world.run.cheated &&
            checkpoint.earns(seat))
            drafts_[seat] = draft_receipt(world, seat, checkpoint.seats[seat]->profile, checkpoint.run);
        if (drafts_[seat]) save.drafts.push_back(*drafts_[seat]);
    }
    if (world.descriptor->is_practice || world.tick == 0) return {};
    if (world.run.phase != Phase::Over) {
        checkpoint.world = std::make_shared<World>(world);
        save.checkpoint = std::move(checkpoint);
    }
    return save;
}

void Checkpointer::vacate(Seat seat) {
    if (std::optional<Receipt> draft = std::exchange(drafts_[seat], {}))
        drafts_of_the_gone_.push_back(std::move(*draft));
    sequences_[seat].reset();
}

} // namespace throng
