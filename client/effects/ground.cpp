#include "client/effects/presentation.hpp"
#include "shared/content/maps.hpp"

// What never moves: the floor, the walls, obstacles, and Bastion's grid and track.
namespace throng::client {
namespace {

constexpr float floor_tint = 0.075f;
constexpr float largest_motif = 84;

/// Rings of paving at wide intervals, to steer by. The run starts in one.
void show_landmarks(Presentation& presentation) {
    constexpr float interval = 1500;
    const View& view = presentation.frame.view;
    Batch& ground = presentation.frame.ground;
    const Colour stone = faded(paper, 0.055f);
    for (int y = -1; y <= 1; ++y)
        for (int x = -1; x <= 1; ++x) {
            const Vec2 middle =
                Vec2(rounded(view.centre.x / interval) + x, rounded(view.centre.y / interval) + y) * interval;
            if (!view.sees(middle, 400) || !inside(middle, presentation.frame.arena_half - 400.f)) continue;
            ground.sprite(presentation.looks.sign("spark").cell, middle, 76, stone);
            for (int i = 0; i < 32; ++i) {
                const Vec2 out = unit_at(tau * i / 32);
                ground.box(middle + out * 300.f, {i % 8 == 0 ? 34 : 13, 24}, 6, stone, out);
                if (i % 2 == 0) ground.box(middle + out * 150.f, {4, 20}, 4, stone, out);
            }
        }
}

/// Sparse marks, each fixed to its tile, show motion on an empty floor.
void show_marks(Presentation& presentation, const Scene& scene) {
    constexpr float tile = 192;
    const std::array marks{presentation.looks.sign("tuft").cell, presentation.looks.sign("pebbles").cell,
                           presentation.looks.sign("puddle").cell,
                           presentation.looks.sign("cross_mark").cell};
    const View& view = presentation.frame.view;
    const Vec2 first = (view.centre - view.half) / tile - 1.f, last = (view.centre + view.half) / tile;
    for (int y = rounded(first.y); y <= rounded(last.y); ++y)
        for (int x = rounded(first.x); x <= rounded(last.x); ++x) {
            Random random{static_cast<std::uint64_t>(x) * 7919 + static_cast<std::uint64_t>(y) * 104729};
            const Vec2 at = Vec2(x, y) * tile + random.in_disc(tile / 2);
            if (random.chance(0.7f) && scene.arena.confined(at, 30) == at)
                presentation.frame.ground.sprite(marks[random.below(marks.size())], at, 15,
                                                 faded(paper, 0.09f));
        }
}

void show_walls(Presentation& presentation, const Scene& scene) {
    const Vec2 half = scene.arena.half_size + 5.f;
    const Colour wall = faded(muted, 0.9f);
    for (const float side : {-1.f, 1.f}) {
        presentation.frame.ground.box({side * half.x, 0}, {5, half.y + 5}, 5, wall);
        presentation.frame.ground.box({0, side * half.y}, {half.x + 5, 5}, 5, wall);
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

    Random random{static_cast<std::uint64_t>(std::abs(obstacle.centre.x * 31 + obstacle.centre.y))};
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

void show_grid_and_track(Presentation& presentation, const Arena& arena) {
    Batch& ground = presentation.frame.ground;
    for (int y = 1; y < grid_rows; ++y)
        for (int x = 1; x < grid_columns; ++x)
            ground.disc(Vec2(x, y) * cell_size - arena.half_size, 3, faded(paper, 0.13f));
    const Rail& track = arena.rail;
    const int sleepers = rounded(track.length() / 26);
    const float pitch = track.length() / static_cast<float>(sleepers);
    for (int i = 0; i < sleepers; ++i) {
        const float along = pitch * static_cast<float>(i);
        ground.box(track.at(along), {4, 19}, 2, rgb(0x47454b), track.heading_at(along));
    }
    for (int i = 0; i < sleepers; ++i)
        for (const float side : {-11.f, 11.f}) {
            const auto rail = [&](int sleeper) {
                const float along = pitch * static_cast<float>(sleeper);
                return track.at(along) + perpendicular(track.heading_at(along)) * side;
            };
            ground.stroke(rail(i), rail(i + 1), 1.8f, dim);
        }
}

} // namespace

void show_ground(Presentation& presentation, const Scene& scene) {
    const Arena& arena = scene.arena;
    const Look& look = presentation.looks.of(Family::Map, presentation.content->maps[arena.map].look);
    presentation.frame.floor = look.hue == Hue::Steel
                                   ? plain_floor
                                   : blended(rgb(0x28282a), presentation.swatch(look.hue).base, floor_tint);
    show_walls(presentation, scene);
    if (arena.is_one_screen()) return show_grid_and_track(presentation, arena);
    show_marks(presentation, scene);
    if (arena.obstacles.empty()) show_landmarks(presentation);
    for (const Obstacle& obstacle : arena.obstacles)
        if (inside(obstacle.centre - presentation.frame.view.centre,
                   presentation.frame.view.half + obstacle.extent() + 20.f))
            show_obstacle(presentation, obstacle, look);
}

} // namespace throng::client
