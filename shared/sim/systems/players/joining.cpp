#include "shared/sim/systems/players/joining.hpp"

#include "shared/content/builds.hpp"
#include "shared/sim/state/team.hpp"
#include "shared/sim/systems/players/equipment.hpp"
#include "shared/sim/systems/players/leveling.hpp"

namespace throng {

void join(World& world, const Join& joining) {
    const Content& content = *world.content;
    Player& player = world.players.at(joining.seat);
    if (player.present || joining.character >= content.characters.size()) return;

    const Player* teammate = nearest_standing(world, {});
    const bool may_give = player.kit.may_give && !(player.came_late && player.has_given);
    player = Player{};
    player.present = true;
    player.came_late = world.tick > 1;
    player.kit.may_give = may_give;
    const Vec2 beside{joining.seat % 2 == 1 ? 60 : 0, joining.seat >= 2 ? 60 : 0};
    player.motion.position =
        teammate ? world.arena.confined(teammate->position() + beside, player_body_radius) : beside;
    player.invulnerable_until =
        world.time + (world.tick > 1 ? to_ticks(world.rules.harm.joining_invulnerable_seconds) : 0);
    player.offers = world.spawn_random.fork();
    player.gold = world.rules.shop.start_gold + world.run.gold_paid;

    Build& build = player.kit.build;
    build.character = joining.character;
    build.weapons.push_back({content.characters[joining.character].weapon, 1});
    build.bonus = joining.bonus;
    if (world.descriptor->dealing.has_slots) {
        build.item_slots = rounded(world.rules.builds.item_slots);
        build.upgrade_slots = rounded(world.rules.builds.upgrade_slots);
    }
    const std::vector<std::uint8_t>& levels = joining.entitlements.levels;
    for (std::size_t def = 0; def < std::min(levels.size(), content.permanents.size()); ++def)
        if (levels[def] > 0) build.permanents.push_back({static_cast<DefIndex>(def), levels[def]});
    player.locked = joining.entitlements.locked;
    for_each_difficulty(content, world.setup,
                        [&](const DifficultyDef& def) { build.bonus.add(def.perk.stats); });
    refit(world, player);
    world.mode->welcome(world, player);
    player.hp = player.stats[Stat::MaxHp];
    catch_up_levels(world, player);
}

void leave(World& world, Player& player) {
    player.present = false;
    for (Threats& threats : world.threats) threats.near[world.seat_of(player)].clear();
}

} // namespace throng
