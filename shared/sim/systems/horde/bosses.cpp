#include "shared/sim/systems/horde/bosses.hpp"

#include "shared/content/enemies.hpp"
#include "shared/sim/state/team.hpp"
#include "shared/sim/systems/horde/enemies.hpp"

namespace throng {
namespace {

constexpr int tail_abreast = 5;
/// Of its length, over which a tail narrows to a point.
constexpr float tail_taper = 0.08f;
constexpr float fastest_follower = 700;
constexpr float shell_gap = 22, shell_turn_px_per_second = 70;

void turn_slowly(World& world, Row row, const EnemyDef& def) {
    Crowd& crowd = world.horde.crowd;
    float& heading = world.horde.boss_heading;
    const Enemy& boss = world.horde.at(row);
    if (boss.lunge_ends > world.time) {
        heading = angle_of(boss.lunge_velocity);
        return;
    }
    const Player* prey = nearest_standing(world, crowd.position(row));
    const Vec2 goal = world.descriptor->objective.value_or(prey ? prey->position() : Vec2{});
    const float most = def.turn * steering_seconds;
    heading = wrapped_angle(
        heading + std::clamp(wrapped_angle(angle_of(goal - crowd.position(row)) - heading), -most, most));
    crowd.set_velocity(row, unit_at(heading) * crowd.speed[row]);
}

/// Where each body of a retinue belongs.
class Places {
public:
    Places(const World& world, const RetinueDef& def, Row leader)
        : def_(def), trail_(world.horde.retinue.trail), pitch_(2 * world.content->enemies[def.enemy].radius),
          leader_(world.horde.crowd.position(leader) + world.horde.crowd.velocity(leader) * steering_seconds),
          inner_(world.horde.crowd.radius[leader] + shell_gap),
          turned_px_(static_cast<float>(world.time % 36000) * tick_seconds * shell_turn_px_per_second) {}

    float pitch() const { return pitch_; }

    /// Nothing while the leader has not come far enough.
    std::optional<Vec2> of(int member) const {
        return def_.shape == RetinueDef::Shape::Tail ? in_tail(member) : in_shell(member);
    }

private:
    std::optional<Vec2> in_tail(int member) const {
        const auto rank = static_cast<std::size_t>(member / tail_abreast);
        if (rank + 2 >= trail_.size()) return {};
        const float slid = std::min(distance(leader_, trail_[0]) / pitch_, 1.f);
        const Vec2 along = trail_[rank] - trail_[rank + 1];
        const float left = 1 - static_cast<float>(member) / static_cast<float>(def_.count);
        const int file = member % tail_abreast - tail_abreast / 2;
        // Files lag behind the middle one, like scales.
        return trail_[rank + 1] + along * (slid - 0.4f * static_cast<float>(std::abs(file))) +
               perpendicular(along) * (0.9f * static_cast<float>(file) * std::min(1.f, left / tail_taper));
    }

    /// Rings that turn against each other.
    std::optional<Vec2> in_shell(int member) const {
        float radius = inner_, spin = 1;
        for (;; radius += pitch_, spin = -spin) {
            const int room = static_cast<int>(tau * radius / pitch_);
            if (member < room)
                return leader_ + unit_at(tau * static_cast<float>(member) / static_cast<float>(room) +
                                         spin * turned_px_ / radius) *
                                     radius;
            member -= room;
        }
    }

    const RetinueDef& def_;
    const std::vector<Vec2>& trail_;
    float pitch_;
    Vec2 leader_;
    float inner_;
    float turned_px_;
};

void extend_trail(Retinue& retinue, const RetinueDef& def, Vec2 leader, float pitch) {
    std::vector<Vec2>& trail = retinue.trail;
    if (trail.empty()) trail.push_back(leader);
    const auto longest = static_cast<std::size_t>(def.count / tail_abreast) + 4;
    for (std::size_t added = 0; added < longest && !within(leader, trail[0], pitch); ++added)
        trail.insert(trail.begin(), trail[0] + direction_of(leader - trail[0]) * pitch);
    if (trail.size() > longest) trail.resize(longest);
}

void disband(World& world) {
    for (const Handle member : world.horde.retinue.members) dismiss(world, member);
    world.horde.retinue = {};
}

void lead_retinue(World& world, Row leader, const RetinueDef& def) {
    Retinue& retinue = world.horde.retinue;
    Crowd& crowd = world.horde.crowd;
    const Places places(world, def, leader);
    if (def.shape == RetinueDef::Shape::Tail)
        extend_trail(retinue, def, crowd.position(leader) + crowd.velocity(leader) * steering_seconds,
                     places.pitch());
    for (std::optional<Vec2> place; std::ssize(retinue.members) < def.count &&
                                    (place = places.of(static_cast<int>(retinue.members.size())));)
        retinue.members.push_back(spawn_marcher(world, def.enemy, *place));

    retinue.regrowth_owed += def.regrowth * steering_seconds;
    retinue.alive = 0;
    int lost = 0;
    Seat killer = neutral_side;
    for (int index = 0; Handle & member : retinue.members) {
        const Vec2 place = places.of(index++).value_or(crowd.position(leader));
        if (world.horde.holds(member)) {
            const Row row = crowd.row_of(member);
            crowd.set_velocity(row,
                               limited((place - crowd.position(row)) / steering_seconds, fastest_follower));
            ++retinue.alive;
        } else if (member != Handle{}) {
            if (member.slot < world.horde.enemies.size())
                killer = world.horde.enemies[member.slot].last_hitter;
            member = {};
            ++lost;
        } else if (retinue.regrowth_owed >= 1 &&
                   std::ranges::none_of(world.players, [&](const Player& player) {
                       return player.standing() && within(player.position(), place, 8 * player_body_radius);
                   })) {
            member = spawn_marcher(world, def.enemy, place);
            --retinue.regrowth_owed;
        }
    }
    retinue.regrowth_owed -= std::floor(retinue.regrowth_owed);
    if (lost > 0 && def.bond > 0)
        bleed(world, leader, def.bond * static_cast<float>(lost) / static_cast<float>(def.count), killer);
}

} // namespace

void tend_boss(World& world) {
    Horde& horde = world.horde;
    if (!is_steering_tick(world.tick)) return;
    const bool is_alive = horde.holds(horde.boss);
    if (horde.retinue.leader != Handle{} && (!is_alive || horde.retinue.leader != horde.boss)) disband(world);
    if (!is_alive) return;
    const Row row = horde.crowd.row_of(horde.boss);
    const EnemyDef& def = world.content->enemies[horde.at(row).kind];
    if (def.turn > 0) turn_slowly(world, row, def);
    if (def.retinue.count == 0) return;
    horde.retinue.leader = horde.boss;
    lead_retinue(world, row, def.retinue);
}

} // namespace throng
