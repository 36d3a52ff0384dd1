#include "shared/bot/errands.hpp"

namespace throng {
namespace {

constexpr int least_gold_to_trade = 60;
constexpr float scouting_urge = 0.3f;
constexpr float scouting_margin = 900;
constexpr float obstacle_margin = 60;

float appeal_of(const FixtureDef& def, const FixtureTraits& traits, const Scene& scene) {
    const PlayerView& me = scene.me();
    const float wounds = 1 - static_cast<float>(me.hp) / static_cast<float>(me.max_hp);
    switch (def.role) {
    case Role::Chest: return 2.4f;
    case Role::Spring: return wounds > (traits.status & InUse ? 0.05f : 0.35f) ? 4 * wounds + 0.5f : 0;
    case Role::Merchant: return me.gold >= least_gold_to_trade ? 1.4f : 0;
    case Role::Magnet: return scene.run.stage >= 3 ? 1.f : 0.f;
    default: return is_attractor(def.role) ? 1.3f : 0;
    }
}

/// Errands are judged from the first player who stands, so that a team goes to the same place.
Vec2 leader_position(const Scene& scene) {
    const auto stands = [](const PlayerView& player) { return player.present && !player.down; };
    const auto leader = std::ranges::find_if(scene.players, stands);
    return (leader == scene.players.end() ? scene.me() : *leader).motion.position;
}

} // namespace

Vec2 Errands::pull(const Content& content, const Scene& scene, Random& random) {
    const bool scouts = !scene.arena.obstacles.empty() || !scene.fixtures.empty();
    const Vec2 here = scene.me().motion.position;
    const Vec2 leader = leader_position(scene);
    const FixtureBody* goal = nullptr;
    float best = scouting_urge;
    for (const FixtureBody& fixture : scene.fixtures) {
        const float appeal = appeal_of(content.fixtures[fixture.traits.def], fixture.traits, scene) * 700 /
                             (700 + distance(fixture.position, leader));
        if (appeal <= best) continue;
        best = appeal;
        goal = &fixture;
    }
    // A boss is worth more than any errand but the nearest.
    if (scene.run.boss != no_def && best < 1.2f) return {};
    if (goal) {
        const FixtureDef& def = content.fixtures[goal->traits.def];
        const float rest = def.role == Role::Hoarder ? 60 : def.radius / 2;
        const Vec2 offset = goal->position - here;
        return direction_of(offset) * (std::max(best, 0.7f) * std::min(1.f, length(offset) / rest));
    }
    if (!scouts || leader != here) return {};
    if (!scouting_ || within(*scouting_, here, scouting_margin / 2)) {
        const Vec2 range = scene.arena.half_size - scouting_margin;
        scouting_.emplace();
        scouting_->x = random.between(-range.x, range.x);
        scouting_->y = random.between(-range.y, range.y);
    }
    return direction_of(*scouting_ - here) * scouting_urge;
}

Vec2 around_obstacles(const Arena& arena, Vec2 from, Vec2 wish) {
    for (const Obstacle& obstacle : arena.obstacles) {
        if (!inside(from - obstacle.centre, obstacle.extent() + obstacle_margin)) continue;
        const Vec2 offset = obstacle.offset_of(from);
        if (length(offset) < obstacle.radius + obstacle_margin && dot(wish, offset) < 0)
            return obstacle.way_round(from, from + direction_of(wish) * 1000.f) * length(wish);
    }
    return wish;
}

} // namespace throng
