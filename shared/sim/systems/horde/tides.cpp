#include "shared/sim/systems/horde/tides.hpp"

#include "shared/content/enemies.hpp"
#include "shared/sim/state/formulas.hpp"
#include "shared/sim/state/team.hpp"
#include "shared/sim/systems/horde/enemies.hpp"

namespace throng {
namespace {

/// The share of the growth that comes evenly. The rest comes late, so that the end dwarfs the middle.
constexpr float even_growth = 0.25f;
constexpr float floor_per_body = 150;
/// A shoal is this share of the tide, within limits.
constexpr float shoal_share = 0.03f, smallest_shoal = 12, largest_shoal = 300;
/// A large tide needs room, so it gathers further out: this many pixels for each body.
constexpr float depth_per_body = 0.012f, least_depth = 80, most_depth = 420;
constexpr float share_in_the_way = 0.45f, surge_share = 0.65f, spread_radians = 0.8f;
/// Past what the camera shows of an arena that is all in view.
constexpr Vec2 one_screen_margin{300, 150};

/// Running meets more than it leaves behind.
Vec2 pick_bearing(World& world, Vec2 velocity) {
    Random& random = world.spawn_random;
    const int side = is_surge_beat(world.director.beat) ? world.director.surge_side : 0;
    const Vec2 favoured = side != 0 && random.chance(surge_share)                 ? Vec2(side, 0)
                          : velocity != Vec2{} && random.chance(share_in_the_way) ? direction_of(velocity)
                                                                                  : random.direction();
    return rotated(favoured, random.between(-spread_radians, spread_radians));
}

std::optional<Vec2> find_spring(World& world, float radius) {
    Random& random = world.spawn_random;
    const Arena& arena = world.arena;
    const float depth = std::clamp(world.demand.chaff * depth_per_body, least_depth, most_depth);
    for (int attempt = 0; attempt < 8; ++attempt) {
        const Player* player = random_standing(world, random);
        if (!player) break;
        const bool is_whole = arena.is_one_screen();
        const Vec2 half = (is_whole ? arena.half_size + one_screen_margin : view_half_size + 30.f) + radius +
                          random.between(0, depth);
        const Vec2 bearing = pick_bearing(world, is_whole ? Vec2{} : player->velocity);
        const Vec2 place = (is_whole ? Vec2{} : player->position()) +
                           bearing * half / std::max(std::abs(bearing.x), std::abs(bearing.y));
        if ((is_whole || (inside(place, arena.half_size) && !in_any_view(world, place, radius))) &&
            arena.is_open(place, 20))
            return place;
    }
    return {};
}

void send_shoal(World& world, DefIndex kind, int bodies) {
    const float radius = std::sqrt(static_cast<float>(bodies) * floor_per_body / pi);
    const std::optional<Vec2> spring = find_spring(world, radius);
    // A sunflower's spiral fills a disc evenly, so that nothing starts with a shove.
    constexpr Vec2 golden_turn{-0.73736888f, 0.67549029f};
    Vec2 bearing = world.spawn_random.direction();
    for (int i = 0; spring && i < bodies; ++i) {
        bearing = bearing * golden_turn.x + perpendicular(bearing) * golden_turn.y;
        const Vec2 place =
            *spring + bearing * std::sqrt((static_cast<float>(i) + 0.5f) * floor_per_body / pi);
        if (world.arena.is_open(place, world.content->enemies[kind].radius)) spawn_enemy(world, kind, place);
    }
}

} // namespace

float chaff_for(const World& world, const TideRules& tide, float progress) {
    const float late = progress * progress * progress * progress;
    const float team = 1 + tide.team_step * static_cast<float>(std::max(0, team_size(world) - 1));
    return tide.alive.at(mix(late, progress, even_growth)) * team *
           std::sqrt(world.difficulty.enemy_count / world.map().enemy_count);
}

void bring_tide(World& world, int beat) {
    const DefIndex kind = world.map().chaff;
    if (kind == no_def || !world.content->enemies[kind].chaff) return;
    const ChaffRules& rules = world.rules.chaff;
    const float height = mix(rules.ebb, 1, std::min(1.f, static_cast<float>(beat_rhythm(beat) - 1) / 2));
    const float wanted = std::min(world.demand.chaff * height, rules.most_alive);
    const float shoal = std::clamp(wanted * shoal_share, smallest_shoal, largest_shoal);
    float& owed = world.director.chaff_owed;
    owed = std::min(owed + wanted / rules.refill_seconds * tick_seconds, wanted / 2);
    for (int sent = 0; sent < 4 && owed >= shoal && static_cast<float>(world.horde.crowd.chaff) < wanted;
         ++sent) {
        send_shoal(world, kind, rounded(shoal));
        owed -= shoal;
    }
}

} // namespace throng
