#include "shared/sim/modes/mode.hpp"

#include "shared/sim/players/leveling.hpp"

namespace throng {

void ModeRules::reward_kill(World& world, const Enemy& /*enemy*/, Vec2 /*position*/, float xp) const {
    earn_xp(world, xp);
}

const ModeRules& mode_of(const World& world) {
    static const std::array<const ModeRules*, count_of<Mode>> modes{&waves_rules(), &horde_rules(),
                                                                    &bastion_rules(), &sandbox_rules()};
    return *modes[index_of(world.setup.mode)];
}

void enter_phase(World& world, Phase phase, float seconds) {
    world.run.phase = phase;
    world.run.phase_started = world.time;
    world.run.phase_ends = seconds > 0 ? world.time + to_ticks(seconds) : 0;
    world.run.can_call_early = false;
    for (Player& player : world.players) player.votes.ready = player.votes.call_early = false;
}

void end_run(World& world, Outcome outcome) {
    world.run.outcome = world.run.won ? Outcome::Victory : outcome;
    enter_phase(world, Phase::Over);
}

} // namespace throng
