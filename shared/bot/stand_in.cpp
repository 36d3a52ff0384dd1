#include "shared/bot/stand_in.hpp"

#include "shared/view/observe.hpp"

namespace throng {

void StandIn::play(const World& world, Seat seat, TickInput& input) {
    const Player& player = world.players[seat];
    controls_.pressed = 0;
    // Seats think on different ticks, to spread the work.
    if (player.present && (world.tick + seat) % ticks_between_thoughts == 0) {
        observe(world, seat, scene_, Detail::ForAutopilot);
        controls_ = autopilot_.steer(*world.content, scene_, player.kit);
        TeamKits kits{};
        std::ranges::transform(world.players, kits.begin(), [](const Player& member) { return &member.kit; });
        if (const std::optional<Command> command = autopilot_.choose(*world.content, scene_, kits))
            input.commands.push_back({seat, *command});
    }
    input.frames[seat] = frame_of(controls_);
}

} // namespace throng
