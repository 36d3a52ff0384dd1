#include "shared/sim/state/arena.hpp"

#include "shared/content/maps.hpp"
#include "shared/sim/state/terrain/plan.hpp"

namespace throng {
namespace {

/// Obstacles keep this far from each other and from the walls, so that none forms a pocket with another.
constexpr float least_passage = 150;
constexpr float clear_start_radius = 330;
constexpr int waypoints = 9;
constexpr Vec2 rail_radii{470, 325};
constexpr float rail_step = 8;
constexpr float rail_half_width = 10;
/// Enemies come to an arena that is all in view from this far outside it.
constexpr float outskirts = 640;
/// Two obstacles that meet at a sharp angle may leave a body this far in.
constexpr float tolerated_overlap = 1;

bool has_room(const Arena& arena, const Obstacle& obstacle) {
    const auto leaves_passage = [&](const Obstacle& other) {
        return !inside(other.centre - obstacle.centre, other.extent() + obstacle.extent() + least_passage);
    };
    return length(obstacle.offset_of({})) > obstacle.radius + clear_start_radius &&
           std::ranges::all_of(arena.obstacles, leaves_passage);
}

void scatter_obstacles(Arena& arena, const Scatter& scatter, Random& random) {
    for (int left = scatter.count, tries = 20 * scatter.count; left > 0 && tries > 0; --tries) {
        const float scale = 1 + random.between(-scatter.variety, scatter.variety);
        const Vec2 along = scatter.angle ? unit_at(*scatter.angle * (pi / 180)) : random.direction();
        Obstacle obstacle{.arm = along * (scatter.length / 2 * scale),
                          .radius = scatter.radius * (scatter.length > 0 ? 1 : scale)};
        const Vec2 range = arena.half_size - obstacle.extent() - least_passage;
        obstacle.centre.x = random.between(-range.x, range.x);
        obstacle.centre.y = random.between(-range.y, range.y);
        if (!has_room(arena, obstacle)) continue;
        arena.obstacles.push_back(obstacle);
        --left;
    }
}

/// Cutting every corner again and again turns the waypoints into a curve whose heading never jumps.
std::vector<Vec2> rounded_off(std::vector<Vec2> corners) {
    for (int round = 0; round < 5; ++round) {
        std::vector<Vec2> cut;
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const Vec2 side = corners[(i + 1) % corners.size()] - corners[i];
            cut.push_back(corners[i] + side * 0.25f);
            cut.push_back(corners[i] + side * 0.75f);
        }
        corners = std::move(cut);
    }
    return corners;
}

Rail lay_rail(Random& random) {
    std::vector<Vec2> corners;
    for (int i = 0; i < waypoints; ++i) {
        const float angle = tau * (static_cast<float>(i) + random.between(-0.2f, 0.2f)) / waypoints;
        const float reach = random.between(0.82f, 1.2f);
        corners.push_back(unit_at(angle) * rail_radii * reach);
    }
    std::vector<Vec2> curve = rounded_off(std::move(corners));
    curve.push_back(curve.front());
    float total = 0;
    for (std::size_t i = 1; i < curve.size(); ++i) total += distance(curve[i - 1], curve[i]);

    const auto count = static_cast<std::size_t>(total / rail_step);
    Rail loop{.step = total / static_cast<float>(count)};
    float into_side = 0;
    for (std::size_t i = 1; i < curve.size(); ++i) {
        const float side = distance(curve[i - 1], curve[i]);
        while (into_side < side && loop.points.size() < count) {
            loop.points.push_back(curve[i - 1] + (curve[i] - curve[i - 1]) * (into_side / side));
            into_side += loop.step;
        }
        into_side -= side;
    }
    return loop;
}

} // namespace

Vec2 Rail::at(float distance) const {
    if (points.empty()) return {};
    const float steps = std::floor(distance / step);
    const auto count = static_cast<std::int64_t>(points.size());
    const std::int64_t index = (static_cast<std::int64_t>(steps) % count + count) % count;
    return points[index] + (points[(index + 1) % count] - points[index]) * (distance / step - steps);
}

void Arena::index(const Content& content) {
    // Those that are only for show are left out, which spares the horde a look at them.
    std::vector<Obstacle> working;
    std::vector<Floor> floors;
    for (const Obstacle& patch : patches) {
        const TerrainDef& def = content.terrain[patch.terrain];
        if (def.player_speed == 1 && def.drift == Vec2{} && (def.ability == no_def || def.gate)) continue;
        working.push_back(patch);
        if (floors.empty() || floors.back().def != patch.terrain)
            floors.push_back({patch.terrain, {def.player_speed, def.drift * flip}});
    }
    terrain = obstacles.empty() && patches.empty()
                  ? nullptr
                  : std::make_shared<const Terrain>(half_size + (is_one_screen() ? outskirts : 0), obstacles,
                                                    working, floors);
}

Vec2 Arena::confined(Vec2 point, float radius) const {
    if (!terrain) return clamped(point, half_size - radius);
    point = clamped(terrain->pushed_out(clamped(point, half_size - radius), radius), half_size - radius);
    if (is_open(point, radius - tolerated_overlap)) return point;
    // The nearest open cell may lie in the outskirts. The middle of a map is always open.
    for (;; point *= 0.9f) {
        const Vec2 centre = terrain->paths().centre_of(terrain->nearest_open_cell(point));
        if (inside(centre, half_size - radius) || within(point, {}, radius + 1))
            return clamped(centre, half_size - radius);
    }
}

bool Arena::is_open(Vec2 point, float radius) const {
    if (!terrain) return true;
    if (terrain->spot_at(point).clearance <= radius && terrain->clearance_at(point) < radius) return false;
    return terrain->open_cell_by(clamped(point, half_size - terrain->paths().pitch)) >= 0;
}

Vec2 Arena::reached(Vec2 from, Vec2 to, float radius) const {
    to = clamped(to, half_size - radius);
    if (!terrain || terrain->spot_at(to).clearance >= radius) return to;
    const auto fits = [&](Vec2 point) { return terrain->clearance_at(point) >= radius - tolerated_overlap; };
    const Vec2 slid = clamped(terrain->pushed_out(to, radius), half_size - radius);
    return fits(slid) ? slid : fits(from) ? from : confined(from, radius);
}

bool Arena::has_plot(Vec2 cell) const {
    const auto crosses = [&](Vec2 point) {
        return inside(point - cell, Vec2(cell_size / 2 + rail_half_width));
    };
    return has_rail() && inside(cell, half_size) && is_open(cell, cell_size / 2) &&
           std::ranges::none_of(rail.points, crosses);
}

Arena make_arena(const Content& content, DefIndex def, Random random, bool is_bare) {
    const MapDef& map = content.maps[def];
    Arena arena{def, rounded(Vec2(map.width / 2, map.height / 2))};
    if (map.ground() == Ground::Grid) {
        arena.half_size = Vec2(grid_columns, grid_rows) * (cell_size / 2);
        arena.rail = lay_rail(random);
    }
    if (!map.plan.empty() && !is_bare) build_from_plan(content, arena, random);
    for (const Scatter& scatter : map.obstacles) scatter_obstacles(arena, scatter, random);
    arena.index(content);
    return arena;
}

} // namespace throng
