#include "shared/sim/step/commands.hpp"

#include "shared/content/builds.hpp"
#include "shared/content/enemies.hpp"
#include "shared/sim/state/team.hpp"
#include "shared/sim/systems/fixtures/purchases.hpp"
#include "shared/sim/systems/horde/director.hpp"
#include "shared/sim/systems/players/equipment.hpp"
#include "shared/sim/systems/players/hands.hpp"
#include "shared/sim/systems/players/joining.hpp"
#include "shared/sim/systems/players/shop.hpp"
#include "shared/sim/systems/stages/bell.hpp"

namespace throng {
namespace {

constexpr Tick ticks_between_pings = 30;

void ping(World& world, Player& player, Vec2 point) {
    if (world.tick < player.ping_ready_at) return;
    player.ping_ready_at = world.tick + ticks_between_pings;
    world.emit({.type = EventType::Pinged,
                .seat = world.seat_of(player),
                .position = clamped(point, world.arena.half_size)});
}

void toggle_weapon(World& world, Player& player, DefIndex weapon) {
    if (weapon >= world.content->weapons.size()) return;
    std::vector<Holding>& weapons = player.kit.build.weapons;
    if (std::erase_if(weapons, [&](const Holding& held) { return held.def == weapon; }) == 0)
        weapons.push_back({weapon, world.content->weapons[weapon].recipe ? max_weapon_level : 1});
    refit(world, player);
    refresh_hand(world, player);
}

void tune(World& world, const Command& command) {
    if (command.index >= rule_infos().size()) return;
    const RuleInfo& rule = rule_infos()[command.index];
    rule.in(world.rules) = std::clamp(command.value, rule.least, rule.most);
}

void spawn_many(World& world, DefIndex kind, float count) {
    if (kind >= world.content->enemies.size()) return;
    for (int left = rounded(std::clamp<float>(count, 0, max_enemies)); left > 0; --left)
        spawn_off_screen(world, kind);
}

} // namespace

void obey(World& world, Player& player, const Command& command) {
    if (!player.present) return;
    if (is_cheat(command.action)) world.run.cheated = true;
    const bool on = command.index != 0;
    switch (command.action) {
    case Action::PickCard:
    case Action::BanishCard:
    case Action::RerollCards:
    case Action::PassCard:
    case Action::SkipCards: use_hand(world, player, command); break;
    case Action::Buy:
    case Action::ToggleLock:
    case Action::RerollShop:
    case Action::Sell: use_shop(world, player, command); break;
    case Action::Ready: player.votes.ready = on; break;
    case Action::VotePause: player.votes.pause = on; break;
    case Action::VoteRetire: player.votes.retire = on; break;
    case Action::VoteCallEarly: player.votes.call_early = on; break;
    case Action::QuickTimeEvents: player.wants_quick_time = on; break;
    case Action::Ping: ping(world, player, command.point); break;
    case Action::RingBell: ring_bell(world, player); break;
    case Action::GiveGold:
    case Action::GiveItem: give(world, player, command); break;
    case Action::Construct:
    case Action::Repair:
    case Action::Demolish:
    case Action::AddCar:
    case Action::AddBlock:
    case Action::LevelCar:
    case Action::SpeedUp: make_purchase(world, player, command); break;
    case Action::SetVoter:
        player.voter = on;
        player.votes = {};
        break;
    case Action::Leave: leave(world, player); break;
    case Action::NoteAutopilot: world.run.assisted = true; break;
    case Action::CheatSpawn: spawn_many(world, command.index, command.value); break;
    case Action::CheatSkipWaves: world.mode->jump_stages(world, std::min<int>(command.index, 20)); break;
    case Action::CheatGodMode: player.god = on; break;
    case Action::CheatToggleWeapon: toggle_weapon(world, player, command.index); break;
    case Action::CheatTune: tune(world, command); break;
    case Action::Count: break;
    }
}

} // namespace throng
