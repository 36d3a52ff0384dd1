#include "shared/sim/systems/horde/tides.hpp"

#include "shared/content/enemies.hpp"
#include "shared/sim/state/formulas.hpp"
#include "shared/sim/state/team.hpp"
#include "shared/sim/systems/horde/enemies.hpp"

namespace throng {
namespace {

/// The share of the growth that comes evenly. The rest comes late, so that the end dwarfs the middle.
constexpr float even_growth = 0.25f;
/// In squares of its radius.
constexpr float floor_per_body = 3.7f;
/// A shoal is this share of the tide, within limits.
constexpr float shoal_share = 0.03f, smallest_shoal = 12, largest_shoal = 200;
/// A large tide needs room, so it gathers further out: this many pixels for each body.
constexpr float depth_per_body = 0.009f, least_depth = 40, most_depth = 420;
constexpr float share_in_the_way = 0.7f, surge_share = 0.35f, spread_radians = 0.8f;
/// In a second. It is more than a first weapon can kill.
constexpr float least_far_losses = 60;
/// Times a player's, since buildings stand round it.
constexpr float objective_reach = 1.5f;
/// Past what the camera shows of an arena that is all in view.
constexpr Vec2 one_screen_margin{300, 150};

/// Running meets more than it leaves behind.
Vec2 pick_bearing(World& world, Vec2 half_size, Vec2 course) {
    Random& random = world.spawn_random;
    const int side = is_surge_beat(world.director.beat) ? world.director.surge_side : 0;
    if (random.chance(share_in_the_way * length_squared(course))) return direction_of(course);
    const Vec2 favoured = side != 0 && random.chance(surge_share) ? Vec2(side, 0) : random.direction();
    return rotated(favoured, random.between(-spread_radians, spread_radians)) * half_size;
}

float depth_of_springs(const World& world) {
    return std::clamp(world.demand.chaff * depth_per_body, least_depth, most_depth);
}

/// A shoal that lands on another makes a jam that takes seconds to clear.
bool is_free(World& world, Vec2 place, float radius) {
    constexpr float floor_per_bystander = 700;
    const std::size_t there =
        world.memory.grid.touching(world.horde.crowd, place, radius, world.memory.struck).size();
    return static_cast<float>(there) <= pi * radius * radius / floor_per_bystander;
}

std::optional<Vec2> find_spring(World& world, float radius) {
    Random& random = world.spawn_random;
    const Arena& arena = world.arena;
    const float depth = depth_of_springs(world);
    for (int attempt = 0; attempt < 12; ++attempt) {
        const Player* player = random_standing(world, random);
        if (!player) break;
        const bool is_whole = arena.is_one_screen();
        const Vec2 half = (is_whole ? arena.half_size + one_screen_margin : view_half_size + 30.f) + radius +
                          random.between(0, depth);
        const Vec2 bearing =
            pick_bearing(world, half, is_whole ? Vec2{} : world.director.courses[world.seat_of(*player)]);
        const Vec2 place = (is_whole ? Vec2{} : player->position()) + to_edge(bearing, half);
        if ((is_whole || (inside(place, arena.half_size) && !in_any_view(world, place, radius))) &&
            arena.is_open(place, 20) && is_free(world, place, radius))
            return place;
    }
    return {};
}

float chaff_wanted(const World& world) {
    const float height = mix(world.rules.chaff.ebb, 1,
                             std::min(1.f, static_cast<float>(beat_rhythm(world.director.beat) - 1) / 2));
    return std::min(world.demand.chaff * height, world.rules.chaff.most_alive);
}

/// False when no place was found.
bool send_shoal(World& world, DefIndex kind, int bodies) {
    const float body = world.content->enemies[kind].radius * world.demand.chaff_size();
    const float radius = body * std::sqrt(static_cast<float>(bodies) * floor_per_body / pi);
    const std::optional<Vec2> spring = find_spring(world, radius);
    // A sunflower's spiral fills a disc evenly, so that nothing starts with a shove.
    constexpr Vec2 golden_turn{-0.73736888f, 0.67549029f};
    Vec2 bearing = world.spawn_random.direction();
    for (int i = 0; spring && i < bodies; ++i) {
        bearing = bearing * golden_turn.x + perpendicular(bearing) * golden_turn.y;
        const Vec2 place =
            *spring + bearing * body * std::sqrt((static_cast<float>(i) + 0.5f) * floor_per_body / pi);
        if (world.arena.is_open(place, body)) spawn_enemy(world, kind, place);
    }
    return spring.has_value();
}

} // namespace

float chaff_for(const World& world, const TideRules& tide, float progress) {
    const float late = progress * progress * progress * progress;
    const float team = 1 + tide.team_step * static_cast<float>(std::max(0, team_size(world) - 1));
    return tide.alive.at(mix(late, progress, even_growth)) * team * world.difficulty.enemy_count /
           world.map().enemy_count;
}

float chaff_straggler_margin(const World& world) {
    constexpr float widest_shoal = 290;
    return depth_of_springs(world) + widest_shoal;
}

bool claim_chaff(World& world, Row row, Seat attacker) {
    const Vec2 position = world.horde.crowd.position(row);
    const float radius = world.rules.chaff.sure_radius;
    const std::optional<Vec2> objective = world.descriptor->objective;
    const bool is_sure = attacker >= max_players || world.demand.chaff == 0 ||
                         (objective && within(position, *objective, objective_reach * radius)) ||
                         std::ranges::any_of(world.players, [&](const Player& player) {
                             return player.present && within(position, player.position(), radius);
                         });
    if (!is_sure && world.director.far_chaff < 1) return false;
    world.director.far_chaff -= is_sure ? 0 : 1;
    return true;
}

void raise_tide(World& world) {
    const ChaffRules& rules = world.rules.chaff;
    Director& director = world.director;
    const float far_losses = std::max(world.demand.chaff * rules.far_losses, least_far_losses);
    director.far_chaff = std::min(director.far_chaff + far_losses * tick_seconds, far_losses);
    const float wanted = chaff_wanted(world);
    director.chaff_owed =
        std::min(director.chaff_owed + wanted / rules.refill_seconds * tick_seconds, wanted / 2);
}

void send_tide(World& world) {
    constexpr int most_shoals_a_tick = 3;
    const DefIndex kind = world.map().chaff;
    if (world.director.beat == 0 || kind == no_def || !world.content->enemies[kind].chaff) return;
    const float wanted = chaff_wanted(world),
                shoal = std::clamp(wanted * shoal_share, smallest_shoal, largest_shoal);
    float& owed = world.director.chaff_owed;
    for (int sent = 0;
         sent < most_shoals_a_tick && owed >= shoal && static_cast<float>(world.horde.crowd.chaff) < wanted;
         ++sent)
        if (send_shoal(world, kind, rounded(shoal))) owed -= shoal;
}

} // namespace throng
