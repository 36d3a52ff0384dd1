#include "client/effects/presentation.hpp"
#include "client/effects/scenery.hpp"
#include "shared/content/maps.hpp"

// What a map's plan has put on the floor. It is all darker and duller than anything that moves.
namespace throng::client {
namespace {

constexpr struct {
    Vec2 shadow{10, 22}, side{0, 9}, top{0, -7};
    float lip = 3.5f, motif_pitch = 1.9f;
} wall_style;

constexpr struct {
    float rim = 5, depth = 34, motif_pitch = 104, motif_radius = 25;
} pit_style;

constexpr struct {
    float rim = 4, motif_pitch = 66, motif_radius = 24, warning_seconds = 2.5f, fade_seconds = 0.8f,
          chevron_pitch = 64;
} patch_style;

constexpr struct {
    float post = 13, bar_pitch = 24, inset = 44;
} gate_style;

/// The pieces of one kind.
struct Group {
    std::span<const Obstacle> pieces;
    const TerrainDef& def;
    const Look& look;
};

bool is_plain(const TerrainDef& def) {
    return def.ability == no_def && def.player_speed == 1;
}

/// Pieces overlap, so each coat goes over all of them before the next.
void coat(Presentation& presentation, const Group& group, Colour colour, float grown, Vec2 shift = {}) {
    for (const Obstacle& piece : group.pieces)
        if (is_in_view(presentation.frame.view, piece))
            presentation.frame.ground.stroke(piece.centre - piece.arm + shift,
                                             piece.centre + piece.arm + shift,
                                             std::max(piece.radius + grown, 1.f), colour);
}

/// Calls `visit(place, random)` on a loose grid that is fixed to the floor, well inside the pieces.
template <class Visit>
void sprinkle(const Presentation& presentation, const Group& group, float pitch, float margin, Visit visit) {
    std::vector<Obstacle> seen;
    std::ranges::copy_if(group.pieces, std::back_inserter(seen),
                         [&](const Obstacle& piece) { return is_in_view(presentation.frame.view, piece); });
    const View& view = presentation.frame.view;
    const Vec2 first = (view.centre - view.half) / pitch - 1.f,
               last = (view.centre + view.half) / pitch + 1.f;
    for (int y = rounded(first.y); y <= rounded(last.y) && !seen.empty(); ++y)
        for (int x = rounded(first.x); x <= rounded(last.x); ++x) {
            Random random = random_of_tile(x, y);
            const Vec2 place =
                Vec2(static_cast<float>(x) + (y % 2 == 0 ? 0 : 0.5f), y) * pitch + random.in_disc(pitch / 3);
            if (std::ranges::any_of(seen,
                                    [&](const Obstacle& piece) { return piece.gap_to(place) < -margin; }))
                visit(place, random);
        }
}

void show_wall(Presentation& presentation, const Group& group) {
    const auto [body, light] = group.look.paint;
    coat(presentation, group, blended(rgb(presentation.frame.floor.colour), rgb(0), 0.35f), 0,
         wall_style.shadow);
    coat(presentation, group, blended(body, rgb(0), 0.45f), 0, wall_style.side);
    coat(presentation, group, light, 0, wall_style.top);
    coat(presentation, group, body, -wall_style.lip, wall_style.top);
    for (const Obstacle& piece : group.pieces) {
        const int gaps = rounded(2 * length(piece.arm) / (piece.radius * wall_style.motif_pitch));
        for (int i = 0; i <= gaps && is_in_view(presentation.frame.view, piece); ++i) {
            const Vec2 place =
                piece.centre + piece.arm * (gaps == 0 ? 0 : 2.f * i / gaps - 1) + wall_style.top;
            if (presentation.frame.view.sees(place, piece.radius))
                presentation.frame.ground.sprite(group.look.cell, place, piece.radius * 0.8f,
                                                 blended(body, light, 0.5f), direction_of(piece.arm));
        }
    }
}

void show_props(Presentation& presentation, const Group& group) {
    const auto [body, light] = group.look.paint;
    coat(presentation, group, blended(rgb(presentation.frame.floor.colour), rgb(0), 0.35f), 0,
         wall_style.shadow * 0.8f);
    coat(presentation, group, blended(body, rgb(0), 0.5f), -2);
    for (const Obstacle& piece : group.pieces) {
        if (!is_in_view(presentation.frame.view, piece)) continue;
        Random random = random_of(piece);
        const float sway = group.look.spin * (throb(presentation.now + random.unit() * 4, 0.25f) - 0.5f);
        presentation.frame.ground
            .sprite(group.look.cell, piece.centre - Vec2(0, 4), piece.radius * 1.06f, body,
                    unit_at(random.between(-0.4f, 0.4f) + sway))
            .filled({Fill::Linear, Fill::Mix}, group.look.paint)
            .rimmed(blended(body, rgb(0), 0.6f), 0.4f);
    }
}

void show_pit(Presentation& presentation, const Group& group) {
    const auto [bottom, rim] = group.look.paint;
    coat(presentation, group, rim, pit_style.rim);
    coat(presentation, group, blended(rim, rgb(0), 0.55f), 0);
    coat(presentation, group, bottom, -pit_style.depth / 2, {0, pit_style.depth / 2 - 2});
    sprinkle(presentation, group, pit_style.motif_pitch, pit_style.depth + 10,
             [&](Vec2 place, Random& random) {
                 const float glimmer = throb(presentation.now + random.unit() * 6, 0.2f);
                 presentation.frame.ground.sprite(group.look.cell, place + Vec2(0, 10 - 6 * glimmer),
                                                  pit_style.motif_radius * random.between(0.7f, 1.2f),
                                                  blended(bottom, rim, 0.2f + 0.4f * glimmer));
             });
}

/// From 0 at rest to 1 at work. It flickers as its time nears.
float wakefulness(const Presentation& presentation, const Scene& scene, const TerrainDef& def) {
    if (def.seconds == 0) return 0;
    const float into = def.seconds_into_turn(static_cast<float>(scene.time) * tick_seconds);
    if (into >= 0) return saturated(std::min(0.4f + into, def.seconds - into) / patch_style.fade_seconds);
    const float pulse = presentation.settings.flashing ? throb(into, 1.2f) : 1;
    return into > -patch_style.warning_seconds ? 0.35f * pulse : 0;
}

void show_patches(Presentation& presentation, const Scene& scene, const Group& group) {
    const float awake = wakefulness(presentation, scene, group.def);
    const Swatch& hue = presentation.swatch(group.look.hue);
    // One that does nothing is a shade of the floor.
    const Colour floor = rgb(presentation.frame.floor.colour);
    const Swatch paint = is_plain(group.def)
                             ? Swatch{blended(floor, paper, 0.03f), blended(floor, paper, 0.085f)}
                             : group.look.paint;
    const Colour body = blended(paint.base, hue.base, 0.24f * awake);
    const Colour light = blended(paint.near, hue.near, 0.45f * awake);
    coat(presentation, group, blended(body, light, 0.6f), 0);
    coat(presentation, group, body, -patch_style.rim);
    sprinkle(presentation, group, patch_style.motif_pitch, patch_style.motif_radius * 0.7f,
             [&](Vec2 place, Random& random) {
                 const float sway = (group.look.spin + awake * 0.5f) *
                                    (throb(presentation.now + random.unit() * 4, 0.4f) - 0.5f);
                 presentation.frame.ground.sprite(group.look.cell, place,
                                                  patch_style.motif_radius * random.between(0.7f, 1.15f),
                                                  blended(body, light, random.between(0.55f, 1)),
                                                  unit_at(random.between(-0.25f, 0.25f) + sway));
             });
}

void show_belts(Presentation& presentation, const Scene& scene, const Group& group) {
    const auto [body, light] = group.look.paint;
    coat(presentation, group, light, 0);
    coat(presentation, group, blended(body, rgb(0), 0.5f), -patch_style.rim);
    coat(presentation, group, body, -3 * patch_style.rim);
    const Vec2 along = direction_of(group.def.drift * scene.arena.flip);
    const auto slid = static_cast<float>(
        std::fmod(scene.time * tick_seconds * length(group.def.drift), patch_style.chevron_pitch));
    for (const Obstacle& piece : group.pieces) {
        const float half = std::abs(dot(piece.arm, along)) + piece.radius / 2;
        for (int i = 0;
             slid + patch_style.chevron_pitch * i < 2 * half && is_in_view(presentation.frame.view, piece);
             ++i) {
            const float at = slid + patch_style.chevron_pitch * i - half;
            presentation.frame.ground.sprite(
                group.look.cell, piece.centre + along * at, piece.radius * 0.62f,
                blended(body, light, 0.7f * saturated((half - std::abs(at)) / 40)), along);
        }
    }
}

void show_gate(Presentation& presentation, const Obstacle& gate, const Look& look, bool is_shut,
               bool is_resting) {
    const Vec2 along = direction_of(gate.arm),
               arm = along * std::max(length(gate.arm) - gate_style.inset, gate.radius);
    const Colour steel = presentation.swatch(Hue::Steel).base;
    const Colour lamp = is_resting ? dim : presentation.swatch(look.hue).base;
    Batch& batch = is_shut ? presentation.frame.loot : presentation.frame.ground;
    batch.stroke(gate.centre - arm, gate.centre + arm, gate.radius, is_shut ? ink : look.paint.base);
    if (is_shut) batch.stroke(gate.centre - arm, gate.centre + arm, 5, steel);
    const int gaps = std::max(1, rounded(2 * length(arm) / gate_style.bar_pitch));
    for (int i = 1; i < gaps; ++i) {
        const Vec2 place = gate.centre + arm * (2.f * i / gaps - 1);
        if (is_shut)
            batch.box(place, {5, gate.radius}, 4, steel, along);
        else
            batch.disc(place, 4, blended(look.paint.near, lamp, is_resting ? 0 : 0.5f));
    }
    for (const float end : {-1.f, 1.f})
        presentation.frame.loot.sprite(look.cell, gate.centre + arm * end, gate_style.post, lamp)
            .rimmed(ink, 2);
}

/// Rings of paving, to steer by.
void show_emblem(Presentation& presentation, const Obstacle& emblem, const Look& motif) {
    constexpr int stones = 32;
    Batch& ground = presentation.frame.ground;
    const Colour stone = blended(rgb(presentation.frame.floor.colour), paper, 0.075f);
    const float size = emblem.radius;
    ground.sprite(motif.cell, emblem.centre, size * 0.3f, stone);
    for (int i = 0; i < stones; ++i) {
        const Vec2 out = unit_at(tau * i / stones);
        ground.box(emblem.centre + out * size, Vec2(i % 8 == 0 ? 0.11f : 0.045f, 0.08f) * size, 6, stone,
                   out);
        if (i % 2 == 0)
            ground.box(emblem.centre + out * size / 2.f, Vec2(0.014f, 0.066f) * size, 4, stone, out);
    }
}

template <class Visit>
void for_each_group(const Presentation& presentation, std::span<const Obstacle> pieces, Visit visit) {
    while (!pieces.empty() && pieces[0].terrain != no_def) {
        const DefIndex kind = pieces[0].terrain;
        const auto count = static_cast<std::size_t>(
            std::ranges::find_if(pieces, [&](const Obstacle& piece) { return piece.terrain != kind; }) -
            pieces.begin());
        const TerrainDef& def = presentation.content->terrain[kind];
        visit(Group{pieces.first(count), def, presentation.looks.of(Family::Terrain, def.look)});
        pieces = pieces.subspan(count);
    }
}

} // namespace

void show_terrain(Presentation& presentation, const Scene& scene) {
    std::size_t gates = 0;
    for_each_group(presentation, scene.arena.patches, [&](const Group& group) {
        const TerrainDef& def = group.def;
        const bool is_landmark = !def.joins && is_plain(def);
        if (def.drift != Vec2{}) return show_belts(presentation, scene, group);
        if (!def.gate && !is_landmark) return show_patches(presentation, scene, group);
        for (const Obstacle& piece : group.pieces) {
            const std::uint32_t bit = def.gate && std::cmp_less(gates, most_gates) ? 1U << gates++ : 0;
            if (!is_in_view(presentation.frame.view, piece)) continue;
            if (def.gate)
                show_gate(presentation, piece, group.look, (scene.run.gates_shut & bit) != 0,
                          (scene.run.gates_resting & bit) != 0);
            else
                show_emblem(presentation, piece, presentation.map_look(scene));
        }
    });
    for_each_group(presentation, scene.arena.obstacles, [&](const Group& group) {
        (group.def.deep ? show_pit : group.def.joins ? show_wall : show_props)(presentation, group);
    });
}

} // namespace throng::client
