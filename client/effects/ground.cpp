#include "client/effects/presentation.hpp"
#include "client/effects/scenery.hpp"
#include "shared/content/maps.hpp"

// What never moves: the floor, the walls, scattered obstacles, and Bastion's grid and rail.
namespace throng::client {
namespace {

constexpr float largest_motif = 84;
constexpr float wall_half_width = 5;

constexpr struct {
    float sleeper_pitch = 26, half_gauge = 11, line = 1.8f;
    Vec2 sleeper_half{4, 19};
    Colour sleeper = rgb(0x47454b);
} rail_style;

/// Sparse marks, each fixed to its tile, show motion on an empty floor.
void show_marks(Presentation& presentation, const Scene& scene, std::span<const Look* const> marks) {
    constexpr float tile = 192;
    const View& view = presentation.frame.view;
    const Terrain* terrain = scene.arena.terrain.get();
    const Vec2 first = (view.centre - view.half) / tile - 1.f, last = (view.centre + view.half) / tile;
    for (int y = rounded(first.y); y <= rounded(last.y); ++y)
        for (int x = rounded(first.x); x <= rounded(last.x); ++x) {
            Random random = random_of_tile(x, y);
            const Vec2 at = Vec2(x, y) * tile + random.in_disc(tile / 2);
            if (random.chance(0.7f) && inside(at, scene.arena.half_size - 30.f) &&
                (!terrain || (terrain->spot_at(at).floor == 0 && terrain->spot_at(at).clearance > 30)))
                presentation.frame.ground.sprite(marks[random.below(marks.size())]->cell, at, 15,
                                                 faded(paper, 0.09f));
        }
}

void show_walls(Presentation& presentation, const Scene& scene) {
    const Vec2 half = scene.arena.half_size + wall_half_width;
    const Colour wall = faded(muted, 0.9f);
    for (const float side : {-1.f, 1.f}) {
        presentation.frame.ground.box({side * half.x, 0}, Vec2(0, half.y) + wall_half_width, wall_half_width,
                                      wall);
        presentation.frame.ground.box({0, side * half.y}, Vec2(half.x, 0) + wall_half_width, wall_half_width,
                                      wall);
    }
}

/// Dull, so that it is never taken for a friend, but rimmed, so that its edge is plain.
void show_obstacle(Presentation& presentation, const Obstacle& obstacle, const Look& look) {
    Batch& ground = presentation.frame.ground;
    const Swatch& hue = presentation.swatch(look.hue);
    const Swatch deep{blended(ink, hue.base, 0.13f), blended(ink, hue.base, 0.24f)};
    const Swatch raised{blended(rgb(0x44444a), hue.base, 0.22f), blended(rgb(0x55555a), hue.near, 0.3f)};
    const float reach = length(obstacle.arm);
    const Vec2 along = direction_of(obstacle.arm);
    const Vec2 half{reach + obstacle.radius, obstacle.radius};
    const bool is_sunken = obstacle.radius > largest_motif;
    if (!is_sunken)
        ground.box(obstacle.centre + Vec2(6, 12), half, obstacle.radius, faded(rgb(0), 0.3f), along);
    ground.box(obstacle.centre, half, obstacle.radius, deep.base, along).filled(look.fill, deep);
    ground.box(obstacle.centre, half, obstacle.radius, raised.base, along).outlined(is_sunken ? 7 : 3);

    Random random = random_of(obstacle);
    const auto motif = [&](Vec2 at, float radius, Vec2 axis) {
        ground.sprite(look.cell, at, radius, raised.base, axis).filled({Fill::Linear, Fill::Mix}, raised);
    };
    if (is_sunken) {
        const float ripple = std::fmod(static_cast<float>(presentation.now) * 0.25f + random.unit(), 1.f);
        ground
            .box(obstacle.centre, half - obstacle.radius * (0.7f - 0.68f * ripple), obstacle.radius,
                 faded(raised.near, 0.5f * ripple * (1 - ripple)), along)
            .outlined(3);
        for (int left = rounded(half.x / 60); left > 0; --left) {
            const Vec2 at =
                obstacle.centre + obstacle.arm * random.between(-1, 1) + random.in_disc(obstacle.radius - 45);
            motif(at, 26, rotated(random.direction(), 0.3f * throb(presentation.now, 0.1f)));
        }
    } else if (reach == 0) {
        motif(obstacle.centre,
              obstacle.radius * (1 + 0.02f * throb(presentation.now + random.unit() * 4, 0.3f)),
              random.direction());
    } else {
        const int gaps = std::max(1, rounded(reach / obstacle.radius * 1.2f));
        for (int i = 0; i <= gaps; ++i)
            motif(obstacle.centre + obstacle.arm * (2.f * i / gaps - 1), obstacle.radius * 0.82f,
                  along * random.sign());
    }
}

void show_grid_and_rail(Presentation& presentation, const Arena& arena) {
    Batch& ground = presentation.frame.ground;
    for (int y = 1; y < grid_rows; ++y)
        for (int x = 1; x < grid_columns; ++x)
            ground.disc(Vec2(x, y) * cell_size - arena.half_size, 3, faded(paper, 0.13f));
    const Rail& rail = arena.rail;
    const int sleepers = rounded(rail.length() / rail_style.sleeper_pitch);
    const float pitch = rail.length() / static_cast<float>(sleepers);
    for (int i = 0; i < sleepers; ++i) {
        const float along = pitch * static_cast<float>(i);
        ground.box(rail.at(along), rail_style.sleeper_half, 2, rail_style.sleeper, rail.heading_at(along));
    }
    for (int i = 0; i < sleepers; ++i)
        for (const float side : {-rail_style.half_gauge, rail_style.half_gauge}) {
            const auto on_rail = [&](int sleeper) {
                const float along = pitch * static_cast<float>(sleeper);
                return rail.at(along) + perpendicular(rail.heading_at(along)) * side;
            };
            ground.stroke(on_rail(i), on_rail(i + 1), rail_style.line, dim);
        }
}

} // namespace

void show_ground(Presentation& presentation, const Scene& scene) {
    const Arena& arena = scene.arena;
    const Look& look = presentation.map_look(scene);
    presentation.frame.floor = look.floor;
    show_walls(presentation, scene);
    show_terrain(presentation, scene);
    if (arena.is_one_screen()) return show_grid_and_rail(presentation, arena);
    show_marks(presentation, scene, look.marks);
    for (const Obstacle& obstacle : arena.obstacles)
        if (obstacle.terrain == no_def && is_in_view(presentation.frame.view, obstacle, 20))
            show_obstacle(presentation, obstacle, look);
}

} // namespace throng::client
