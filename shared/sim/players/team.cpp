#include "shared/sim/players/team.hpp"

#include "shared/sim/modes/mode.hpp"
#include "shared/sim/players/equipment.hpp"
#include "shared/sim/players/leveling.hpp"

namespace throng {

void join(World& world, const Join& joining) {
    const Content& content = *world.content;
    Player& player = world.players.at(joining.seat);
    if (player.present || joining.character >= content.characters.size()) return;

    const Player* teammate = nearest_standing(world, {});
    player = Player{};
    player.present = true;
    const Vec2 beside{joining.seat % 2 == 1 ? 60 : 0, joining.seat >= 2 ? 60 : 0};
    player.motion.position =
        clamped((teammate ? teammate->position() : Vec2{}) + beside, world.arena.half_size);
    player.invulnerable_until = world.time + (world.tick > 1 ? to_ticks(3) : 0);
    player.offers = world.spawn_random.fork();
    player.gold = world.rules.start_gold + world.run.gold_paid;

    Build& build = player.kit.build;
    build.character = joining.character;
    build.weapons.push_back({content.characters[joining.character].weapon, 1});
    build.bonus = joining.bonus;
    const std::vector<std::uint8_t>& levels = joining.standing.levels;
    for (std::size_t def = 0; def < std::min(levels.size(), content.permanents.size()); ++def)
        if (levels[def] > 0) build.permanents.push_back({static_cast<DefIndex>(def), levels[def]});
    player.locked = joining.standing.locked;
    for_each_difficulty(content, world.setup,
                        [&](const DifficultyDef& def) { build.bonus.add(def.perk.stats); });
    refit(world, player);
    mode_of(world).welcome(world, player);
    player.hp = player.stats[Stat::MaxHp];
    catch_up_levels(world, player);
}

void leave(World& world, Player& player) {
    player.present = false;
    for (Threats& threats : world.threats) threats.near[world.seat_of(player)].clear();
}

int team_size(const World& world) {
    return static_cast<int>(std::ranges::count(world.players, true, &Player::present));
}

int voter_count(const World& world) {
    return static_cast<int>(
        std::ranges::count_if(world.players, [](const Player& p) { return p.present && p.voter; }));
}

float team_average(const World& world, Stat stat) {
    float sum = 0;
    for (const Player& player : world.players) sum += player.present ? player.stats[stat] : 0;
    return sum / static_cast<float>(std::max(1, team_size(world)));
}

int stages_skipped(const World& world) {
    std::optional<int> least;
    for (const Player& player : world.players) {
        if (!player.present) continue;
        int own = 0;
        for (const Holding& held : player.kit.build.permanents)
            own += held.level * world.content->permanents[held.def].stages_skipped;
        least = std::min(own, least.value_or(own));
    }
    return least.value_or(0);
}

bool majority_for(const World& world, bool Votes::* vote) {
    const auto in_favour = std::ranges::count_if(
        world.players, [&](const Player& p) { return p.present && p.voter && p.votes.*vote; });
    return 2 * in_favour > voter_count(world);
}

bool all_ready(const World& world) {
    const bool only_bots = voter_count(world) == 0;
    return std::ranges::all_of(world.players, [&](const Player& p) {
        return !p.present || p.votes.ready || !(p.voter || only_bots);
    });
}

const Player* nearest_standing(const World& world, Vec2 point) {
    const Player* nearest = nullptr;
    for (const Player& player : world.players)
        if (player.standing() && (!nearest || length_squared(player.position() - point) <
                                                  length_squared(nearest->position() - point)))
            nearest = &player;
    return nearest;
}

const Player* random_standing(const World& world, Random& random) {
    const int seat =
        random.weighted(max_players, [&](std::size_t i) { return world.players[i].standing() ? 1.f : 0.f; });
    return seat < 0 ? nullptr : &world.players[seat];
}

bool in_any_view(const World& world, Vec2 point, float margin) {
    return std::ranges::any_of(world.players, [&](const Player& player) {
        return player.present && inside(point - player.position(), view_half_size + margin);
    });
}

} // namespace throng
