#include "tests/support/builds.hpp"

#include "shared/content/builds.hpp"
#include "shared/sim/systems/players/equipment.hpp"

namespace throng {

void give_maxed_build(World& world, Player& player) {
    const Content& content = *world.content;
    const std::size_t seat = world.seat_of(player);
    std::vector<DefIndex> evolutions;
    for (std::size_t i = 0; i < content.weapons.size(); ++i)
        if (content.weapons[i].recipe) evolutions.push_back(static_cast<DefIndex>(i));

    Build& build = player.kit.build = {.character = player.kit.build.character};
    for (std::size_t slot = 0; slot < 6; ++slot)
        build.weapons.push_back({evolutions[(4 * seat + slot) % evolutions.size()], max_weapon_level});
    for (std::size_t i = 0; i < content.upgrades.size(); ++i)
        if (content.upgrades[i].levels > 0)
            build.upgrades.push_back({static_cast<DefIndex>(i), content.upgrades[i].levels});
    constexpr std::size_t items_held = 30;
    const std::size_t item_stride = content.items.size() / items_held;
    for (std::size_t i = seat % item_stride; i < content.items.size(); i += item_stride)
        if (!content.items[i].perk.is_curse()) build.items.push_back({static_cast<DefIndex>(i), 1});
    refit(world, player);
}

void max_out_sandbox(World& world) {
    constexpr int toughness = 250;
    for (Player& player : world.players) give_maxed_build(world, player);
    world.demand.hp = toughness;
    for (Enemy& enemy : world.horde.enemies) enemy.hp = enemy.max_hp *= toughness;
}

} // namespace throng
