#include "server/store/checkpoints.hpp"
#include "shared/base/errors.hpp"
#include "shared/bot/stand_in.hpp"
#include "shared/content/load.hpp"
#include "shared/saves/keyframe.hpp"
#include "shared/sim/step/step.hpp"

#include <fmt/format.h>

namespace {

using namespace throng;

/// It is saved and loaded again on the way, as a server that restarts would.
void play_to_the_end(World& world) {
    constexpr Tick ticks_between_saves = 100 * ticks_per_second, longest_run = 3600 * ticks_per_second;
    std::array<StandIn, max_players> bots;
    while (world.run.phase != Phase::Over) {
        if (world.tick > longest_run) throw std::runtime_error("The run does not end.");
        if (world.tick % ticks_between_saves == 0) world = load_world(world.content, pack_world(world));
        TickInput input;
        for (Seat seat = 0; seat < max_players; ++seat) bots[seat].play(world, seat, input);
        step(world, input);
    }
}

template <class AnyWorld>
void show_additions(const AnyWorld& world) {
    if constexpr (requires { world.tide; })
        fmt::print(stderr, "The new rule is {} and the new field {}.\n", world.rules.tide_seconds,
                   world.tide);
}

} // namespace

/// Plays on with the run in each of the named databases, and prints how it ended.
int main(int argc, char** argv) {
    return run_reporting_errors([&] {
        for (const std::filesystem::path file : std::span(argv + 1, argv + argc)) {
            Database database(file, Database::Access::Read);
            World world = *read_checkpoints(database, built_in_content(), 1).runs.at(0).world;
            show_additions(world);
            play_to_the_end(world);
            fmt::print("{}: {} in stage {}, {:016x}\n", file.stem().string(),
                       outcome_names[index_of(world.run.outcome)], world.run.stage, state_hash(world));
        }
        return 0;
    });
}
