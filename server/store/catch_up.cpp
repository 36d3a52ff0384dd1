#include "server/store/catch_up.hpp"

#include "shared/saves/keyframe.hpp"
#include "shared/saves/reading/logged_inputs.hpp"
#include "shared/sim/step/step.hpp"

namespace throng {
namespace {

/// A server drafts receipts wherever it notes the seats, and may have been killed before it stored them.
void take_seats(Checkpoint& checkpoint, const SavedSteps& steps) {
    if (!steps.seats) return;
    checkpoint.seats = *steps.seats;
    checkpoint.kicked = steps.kicked;
    const World& world = *checkpoint.world;
    for (Seat seat = 0; seat < max_players; ++seat) {
        if (!world.players[seat].present || !checkpoint.is_paid(world, seat)) continue;
        const PublicKey& profile = checkpoint.seats[seat]->profile;
        const auto is_as_late = [&](const Receipt& draft) {
            return draft.profile == profile && draft.sequence >= sequence_of(world, seat);
        };
        if (std::ranges::none_of(checkpoint.drafts, is_as_late))
            checkpoint.drafts.push_back(draft_receipt(world, seat, profile, checkpoint.run));
    }
}

/// If it throws, `played` is how many parts of the log were sound.
Checkpoint play_log(const LoggedRun& run, std::size_t& played, const std::atomic<bool>& is_stopping) {
    const auto world = std::make_shared<World>(*run.checkpoint.world);
    Checkpoint checkpoint = run.checkpoint;
    checkpoint.world = world;
    checkpoint.is_replayed = true;
    for (; played < run.log.size() && !is_stopping; ++played) {
        const SavedSteps& steps = run.log[played];
        for (const TickInput& input : inputs_of(*world->content, steps.steps)) step(*world, input);
        checkpoint.step += std::ssize(steps.steps);
        take_seats(checkpoint, steps);
        if (spot_check(*world) != steps.spot_check || !checkpoint.seats_its_players())
            throw std::runtime_error("They do not lead where they first did.");
    }
    world->memory = {};
    return checkpoint;
}

} // namespace

void catch_up(LoggedRun& run, const std::atomic<bool>& is_stopping) {
    while (!run.log.empty()) {
        std::size_t played = 0;
        try {
            run.checkpoint = play_log(run, played, is_stopping);
            run.log.clear();
        } catch (const std::exception& error) {
            // That world is spoiled, so the sound parts are played again.
            run.trouble = error.what();
            run.log.resize(std::min(played, run.log.size() - 1));
        }
    }
}

} // namespace throng
