#include "shared/bot/footwork.hpp"

#include "shared/bot/fortifying.hpp"
#include "shared/content/enemies.hpp"
#include "shared/sim/state/prices.hpp"

namespace throng {
namespace {

// These limits are on purpose. A bot that watches everything is never hit, and a game tuned until it loses
// would be one that no person could win.
constexpr int directions = 16;
constexpr std::size_t most_watched = 14;
constexpr float lapse_chance = 0.1f;
constexpr int lapse_thoughts = 5;
constexpr float dash_in_time_chance = 0.5f;
/// It judges each threat's place to within this, as an eye would.
constexpr float misjudgement = 14;

constexpr float personal_space = 46;
constexpr float wall_margin = 500;
constexpr float team_radius = 380;
constexpr float stillness_urge = 0.5f;
/// For each sampled body, near where half a second's run would end.
constexpr float chaff_dread = 0.09f, chaff_reach = 90;
/// It would rather keep room to turn than run up to a wall.
constexpr float wall_dread = 0.5f, room_wanted = 170;

float clearance_of(Vec2 offset, Vec2 closing, float radius, float horizon, float& when) {
    when = std::clamp(-dot(offset, closing) / (length_squared(closing) + 1), 0.04f, horizon);
    return length(offset + closing * when) - radius - player_hurt_radius;
}

Vec2 toward_loot(const Scene& scene) {
    const PlayerView& me = scene.me();
    Vec2 pull{};
    float best = 0;
    for (const PickupBody& pickup : scene.pickups) {
        const bool is_health = pickup.traits.is(PickupKind::Health);
        // A gem draws it more as it holds more of a level.
        const float of_level = pickup.traits.is(PickupKind::Gem) ? static_cast<float>(pickup.traits.value) /
                                                                       static_cast<float>(scene.run.xp_needed)
                                                                 : 0;
        const float need =
            is_health ? 2.5f * (1 - me.health_share()) : 0.7f + 1.6f * std::sqrt(std::min(of_level, 1.f));
        const float appeal = need * 300 / (300 + distance(pickup.position, me.motion.position));
        if (appeal <= best || !scene.arena.is_clear_between(me.motion.position, pickup.position, 0)) continue;
        best = appeal;
        pull = direction_of(pickup.position - me.motion.position) * appeal;
    }
    return pull;
}

Vec2 toward_team(const Scene& scene, float farthest, std::span<Pathfinder> paths) {
    Vec2 pull{};
    for (const PlayerView& other : scene.players) {
        if (!other.present || &other == &scene.me()) continue;
        const Vec2 offset = other.body() - scene.me().motion.position;
        if (length(offset) <= (other.down ? 45 : farthest)) {
            if (other.down) return {};
            continue;
        }
        const Vec2 way = paths[&other - scene.players.data()].toward(scene.arena, scene.me().motion.position,
                                                                     other.body());
        if (other.down) return way * 2.2f;
        pull += way * 0.3f;
    }
    return pull;
}

/// It closes in until its weapons reach, and keeps a boss inside their range.
Vec2 toward_prey(const Content& content, const Scene& scene, float reach) {
    const Vec2 here = scene.me().motion.position;
    const EnemyBody* prey = nullptr;
    float gap = 0;
    for (const EnemyBody& enemy : scene.enemies) {
        const float away = distance(enemy.position, here) - static_cast<float>(enemy.traits.radius);
        const bool is_boss = enemy.traits.kind == scene.run.boss;
        if (!is_boss && ((enemy.traits.status & InFormation) || content.enemies[enemy.traits.kind].chaff ||
                         (prey && away >= gap)))
            continue;
        prey = &enemy;
        gap = away;
        if (is_boss) break;
    }
    if (!prey) return {};
    const Vec2 direction = direction_of(prey->position - here);
    // What is behind a wall will come round by itself.
    if (!scene.arena.is_clear_between(here, prey->position, 0)) return {};
    const float urge = prey->traits.kind == scene.run.boss ? 1.2f : 0.5f;
    return direction * (urge * std::clamp((gap - 0.75f * reach) / 60, -0.5f, 1.f)) +
           perpendicular(direction) * 0.2f;
}

} // namespace

void Footwork::gather_dangers(const Content& content, const Scene& scene) {
    const Vec2 here = scene.me().motion.position;
    movers_.clear();
    grounds_.clear();
    chaff_.clear();
    for (const EnemyBody& enemy : scene.enemies) {
        const EnemyTraits& traits = enemy.traits;
        if (content.enemies[traits.kind].chaff) {
            if (is_sampled_chaff(enemy.id) && within(enemy.position, here, chaff_sampling_radius))
                chaff_.push_back(enemy.position - here);
            continue;
        }
        if (traits.status & Turned) continue;
        const auto radius = static_cast<float>(traits.radius);
        const bool marching = (traits.status & InFormation) != 0;
        if (traits.status & WindingUp) {
            const Vec2 heading = unit_at(radians_of(traits.lunge_angle));
            const auto charge = static_cast<float>(traits.lunge_length);
            grounds_.push_back({{AreaShape::Rectangle, enemy.position + heading * (charge / 2), heading,
                                 radius, charge + 2 * radius},
                                0});
        }
        // Of a deep mass, the part close by says where its edges are.
        if (within(enemy.position, here, !marching ? 330 + radius : radius < 10 ? 380 : 620))
            movers_.push_back({enemy.position - here, enemy.velocity, radius, marching});
    }
    for (const ShotBody& shot : scene.shots)
        if (shot.traits.owner >= max_players && within(shot.position, here, 400))
            movers_.push_back(
                {shot.position - here, shot.velocity, static_cast<float>(shot.traits.radius), false});
    // A formation is seen as one shape, so it takes none of the attention.
    const auto loose = std::ranges::stable_partition(movers_, &Mover::marching);
    std::ranges::stable_sort(loose, {}, [](const Mover& mover) { return length_squared(mover.offset); });
    if (loose.size() > most_watched) movers_.erase(loose.begin() + most_watched, loose.end());

    for (const ZoneBody& zone : scene.zones) {
        if (zone.traits.owner < max_players) continue;
        const AbilityDef& ability = content.abilities[zone.traits.ability];
        if (ability.affects == Affected::Horde || ability.only_pulls()) continue;
        const auto seconds_until = [&](Tick time) {
            return std::max(0.f, static_cast<float>(time - scene.time) * tick_seconds);
        };
        const float wait =
            seconds_until(ability.delivery == Delivery::Prop ? zone.traits.ends : zone.traits.starts);
        const Vec2 place = zone.position + zone.velocity * (ability.delivery == Delivery::Prop ? wait : 0.3f);
        grounds_.push_back(
            {hit_area_of(ability, place, radians_of(zone.traits.angle), static_cast<float>(zone.traits.size),
                         static_cast<float>(zone.traits.length)),
             wait});
    }
}

float Footwork::danger_of(Vec2 from, Vec2 velocity) const {
    float danger = 0;
    for (const Mover& mover : movers_) {
        float when = 0;
        const float clearance = clearance_of(mover.offset, mover.velocity - velocity, mover.radius,
                                             mover.marching ? 1.8f : 0.8f, when);
        if (clearance >= personal_space) continue;
        const float closeness = 1 - std::max(clearance, -10.f) / personal_space;
        danger += closeness * closeness * closeness / (when + 0.2f);
    }
    for (const Vec2 body : chaff_)
        danger += chaff_dread *
                  std::max(0.f, 1 - length_squared(body - velocity * 0.5f) / (chaff_reach * chaff_reach));
    for (const Ground& ground : grounds_)
        for (const float later : {0.15f, 0.4f})
            if (ground.shape.touches(from + velocity * (0.7f * ground.starts_in_seconds + later),
                                     player_hurt_radius + 12))
                danger += 2.5f;
    return danger;
}

bool Footwork::is_about_to_be_hit(Vec2 from, Vec2 velocity) const {
    constexpr float soon = 0.14f;
    const auto collides = [&](const Mover& mover) {
        float when = 0;
        return clearance_of(mover.offset, mover.velocity - velocity, mover.radius, soon, when) < 1;
    };
    const auto covers = [&](const Ground& ground) {
        return ground.starts_in_seconds < soon &&
               ground.shape.touches(from + velocity * soon, player_hurt_radius);
    };
    return std::ranges::any_of(movers_, collides) || std::ranges::any_of(grounds_, covers);
}

Vec2 Footwork::wish(const Content& content, const Scene& scene, float reach, Random& random) {
    const Vec2 here = scene.me().motion.position;
    if (scene.run.leash > 0) {
        if (stroll_target_ == Vec2{} || within(here, stroll_target_, 40))
            stroll_target_ = random.in_disc(static_cast<float>(scene.run.leash));
        return direction_of(stroll_target_ - here);
    }
    if (const FixtureBody* base = find_base(content, scene.fixtures))
        return 0.5f * toward_loot(scene) + toward_team(scene, scene.arena.half_size.x * 2, team_paths_) +
               toward_breach(content, scene, base->position, reach) +
               (scene.run.event == no_def ? Vec2{} : errands_.pull(content, scene, random));
    const Vec2 errand = errands_.pull(content, scene, random);
    const Vec2 from_walls = (clamped(here, scene.arena.half_size - 2 * wall_margin) - here) / wall_margin;
    // An errand by a wall is still worth running.
    return toward_loot(scene) + toward_team(scene, team_radius, team_paths_) +
           toward_prey(content, scene, reach) + errand + (length(errand) > 0.5f ? 0.2f : 1.f) * from_walls;
}

Controls Footwork::step(const Content& content, const Scene& scene, const Stance& stance, Random& random) {
    const PlayerView& me = scene.me();
    const Vec2 wanted = wish(content, scene, stance.reach, random);
    // On a leash nothing can kill it, and it is there to be a moving target.
    if (scene.run.leash > 0) return {wanted};

    if (lapse_left_ == 0 && random.chance(lapse_chance)) lapse_left_ = lapse_thoughts;
    if (lapse_left_ > 0) {
        --lapse_left_;
        return {heading_};
    }

    gather_dangers(content, scene);
    for (Mover& mover : movers_) mover.offset += random.in_disc(misjudgement);
    const Vec2 here = me.motion.position;
    const auto speed = static_cast<float>(me.mobility.speed);
    const Footing footing = scene.arena.footing_at(here);
    Vec2 best{};
    float best_score = -danger_of(here, {}) + 0.1f +
                       stillness_urge * static_cast<float>(std::clamp(stance.stillness, -1, 2));
    for (int i = 0; i < directions; ++i) {
        const Vec2 direction = unit_at(tau * static_cast<float>(i) / directions);
        const float room = scene.arena.free_run(here, direction, player_hurt_radius, room_wanted);
        const Vec2 stride = direction * std::min(speed * footing.speed / 2, room) + footing.drift / 2.f;
        const Vec2 velocity = (clamped(here + stride, scene.arena.half_size) - here) * 2.f;
        const float score = dot(direction, wanted) * std::min(1.f, 2 * room / room_wanted) +
                            0.15f * dot(direction, heading_) - wall_dread * (1 - room / room_wanted) -
                            danger_of(here, velocity);
        if (score <= best_score) continue;
        best = direction;
        best_score = score;
    }
    heading_ = best;
    const bool dashes =
        me.motion.dash_cooldown == 0 && !me.invulnerable &&
        (me.swamped_quarters >= 3 || me.snatcher != 0 || is_about_to_be_hit(here, best * speed)) &&
        random.chance(dash_in_time_chance);
    // Where the button is an attack, it is used whenever something is in reach.
    const bool swings =
        (me.mobility.dash_speed == 0 || (stance.attacks_by_dashing && best != Vec2{})) &&
        std::ranges::any_of(movers_, [](const Mover& mover) { return length(mover.offset) < 110; });
    return {best, static_cast<std::uint8_t>(dashes || swings ? DashButton : 0)};
}

} // namespace throng
