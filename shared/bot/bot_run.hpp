#pragma once

#include "shared/bot/stand_in.hpp"
#include "shared/sim/step/step.hpp"

namespace throng {

/// A run played by bots alone, with no network.
class BotRun {
public:
    enum class Skill : std::uint8_t {
        Skilled,
        Idle,     ///< stands still and buys nothing
        Drifting, ///< holds one direction through each stage, and buys nothing
    };

    BotRun(SharedContent content, const RunSetup& setup, std::vector<Join> team, Skill skill = Skill::Skilled,
           const Habits& habits = {});

    /// The bots' input for the next step, to which a caller may add.
    TickInput& next_input();

    void advance() { step(world, next_input()); }

    /// Until the run is over or `world.tick` reaches the limit.
    void play_until(Tick tick);

    World world;

private:
    std::vector<Join> team_;
    Skill skill_;
    std::vector<StandIn> bots_;
    TickInput input_;
};

/// Players whose characters follow from the seed, so that a range of seeds covers them all evenly.
std::vector<Join> team_for_seed(const Content& content, int players, std::uint64_t seed);

} // namespace throng
