#include "server/rooms/recorder.hpp"

namespace throng {
namespace {

/// Half of the most that a crash may cost, which leaves the other half for the disk.
constexpr Tick ticks_between_checkpoints = 5 * ticks_per_second;

} // namespace

bool Recorder::is_due(const World& world) const {
    for (Seat seat = 0; seat < max_players; ++seat)
        if (world.players[seat].present && sequences_[seat] != sequence_of(world, seat)) return true;
    return world.tick - recorded_at_ >= ticks_between_checkpoints;
}

std::optional<RunRecord> Recorder::record(const World& world, Checkpoint checkpoint) {
    recorded_at_ = world.tick;
    RunRecord record{checkpoint.run, {}, drafts_of_the_gone_};
    for (Seat seat = 0; seat < max_players; ++seat) {
        if (!checkpoint.seats[seat]) continue;
        const std::int64_t sequence = sequence_of(world, seat);
        // From the first cheat on, the last honest receipt stands.
        if (std::exchange(sequences_[seat], sequence) != sequence && sequence > 0 && !world.run.cheated &&
            !checkpoint.seats[seat]->is_bot())
            drafts_[seat] = draft_receipt(world, seat, checkpoint.seats[seat]->profile, checkpoint.run);
        if (drafts_[seat]) record.drafts.push_back(*drafts_[seat]);
    }
    if (world.descriptor->is_practice || world.tick == 0) return {};
    if (world.run.phase != Phase::Over) {
        checkpoint.world = std::make_shared<World>(world);
        record.checkpoint = std::move(checkpoint);
    }
    return record;
}

void Recorder::vacate(Seat seat) {
    if (std::optional<Receipt> draft = std::exchange(drafts_[seat], {}))
        drafts_of_the_gone_.push_back(std::move(*draft));
    sequences_[seat].reset();
}

} // namespace throng
