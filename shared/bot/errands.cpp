#include "shared/bot/errands.hpp"

#include "shared/content/enemies.hpp"
#include "shared/content/maps.hpp"
#include "shared/sim/modes/modes.hpp"

namespace throng {
namespace {

constexpr int least_gold_to_trade = 60;
constexpr float scouting_urge = 0.3f;
constexpr float scouting_margin = 900;
constexpr float hunting_distance = 130;

bool is_hunt(const Content& content, const Scene& scene) {
    return scene.run.event != no_def && content.events[scene.run.event].goal == MapEventDef::Goal::Hunt;
}

float appeal_of(const Content& content, const FixtureDef& def, const FixtureTraits& traits,
                const Scene& scene) {
    const PlayerView& me = scene.me();
    const float wounds = 1 - me.health_share();
    switch (def.role) {
    case Role::Chest: return 2.4f;
    case Role::Spring: return wounds > (traits.status & InUse ? 0.05f : 0.35f) ? 4 * wounds + 0.5f : 0;
    case Role::Merchant: return me.gold >= least_gold_to_trade ? 1.4f : 0;
    case Role::Site: return traits.percent_filled < 100 || is_hunt(content, scene) ? 2.6f : 0;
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
    const bool scouts = descriptor_of(content.maps[scene.arena.map].mode).hud.has_minimap;
    const Vec2 here = scene.me().motion.position;
    const Vec2 leader = leader_position(scene);
    const FixtureBody* goal = nullptr;
    float best = scouting_urge;
    for (const FixtureBody& fixture : scene.fixtures) {
        const float appeal = appeal_of(content, content.fixtures[fixture.traits.def], fixture.traits, scene) *
                             700 / (700 + distance(fixture.position, leader));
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
        if (def.role == Role::Site && is_hunt(content, scene) && length(offset) < hunting_distance) return {};
        return pathfinder_.toward(scene.arena, here, goal->position) *
               (std::max(best, 0.7f) * std::min(1.f, length(offset) / rest));
    }
    if (!scouts || leader != here) return {};
    if (!scouting_ || within(*scouting_, here, scouting_margin / 2)) {
        const Vec2 range = scene.arena.half_size - scouting_margin;
        scouting_.emplace();
        scouting_->x = random.between(-range.x, range.x);
        scouting_->y = random.between(-range.y, range.y);
        scouting_ = scene.arena.confined(*scouting_, player_body_radius);
    }
    return pathfinder_.toward(scene.arena, here, *scouting_) * scouting_urge;
}

} // namespace throng
