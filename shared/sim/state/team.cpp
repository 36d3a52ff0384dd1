#include "shared/sim/state/team.hpp"

#include "shared/content/builds.hpp"

namespace throng {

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

int allies_near(const World& world, const Player& player) {
    if (team_size(world) == 1) return 1;
    return static_cast<int>(std::ranges::count_if(world.players, [&](const Player& other) {
        return &other != &player && other.standing() &&
               within(other.position(), player.position(), world.rules.combat.ally_radius);
    }));
}

int visitors_at(const World& world, std::size_t fixture_row) {
    const Vec2 place = world.fixtures.positions[fixture_row];
    const float radius = world.fixture_def(fixture_row).radius;
    return static_cast<int>(std::ranges::count_if(world.players, [&](const Player& player) {
        return player.standing() && within(player.position(), place, radius);
    }));
}

const Player* nearest_ally(const World& world, const Player& player, float range) {
    const Player* nearest = nullptr;
    for (const Player& other : world.players)
        if (&other != &player && other.standing() && within(other.position(), player.position(), range)) {
            nearest = &other;
            range = distance(other.position(), player.position());
        }
    return nearest;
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

bool has_anyone_fallen(const World& world) {
    return std::ranges::any_of(world.players,
                               [](const Player& player) { return player.present && player.down; });
}

bool can_ring_bell(const World& world) {
    const RunState& run = world.run;
    return to_ticks(world.rules.bell.seconds) > 0 && !world.descriptor->is_practice &&
           run.phase == Phase::Combat && run.bell_left == 0 && run.bell_rest == 0 &&
           !has_anyone_fallen(world);
}

} // namespace throng
