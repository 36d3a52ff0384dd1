#include "client/effects/stage.hpp"

namespace throng::client {
namespace {

constexpr int glow_budget = 120;
constexpr Fill pool_fill{Fill::Drift, Fill::Mix, false, true};

/// A zone with everything that decides how it looks.
struct Zone {
    const Body& body;
    const AbilityDef& ability;
    const AttackLook& look;
    bool hostile;
    Swatch swatch;
    float opacity;
    float size;
    float length;
    float age;       ///< seconds since it began to act; negative while it is a warning
    float remaining; ///< seconds
};

Vec2 spun(const Stage& stage, const Look& look, const Body& body, Vec2 otherwise) {
    return look.spin == 0 ? otherwise : unit_at(static_cast<float>(stage.now) * look.spin + body.id % 7);
}

/// The zone's own shape, or with `share` below 1, that much of it from the middle out.
Shape& footprint(Batch& batch, const Zone& zone, Colour colour, float share = 1) {
    const Vec2 along = unit_at(zone.body.traits.radians());
    const Vec2 at = zone.body.position;
    if (zone.ability.carrier == Carrier::Beam)
        return batch.box(at + along * (zone.length / 2), {zone.length / 2, zone.size * share}, 4, colour,
                         along);
    switch (zone.ability.shape) {
    case ShapeKind::Rectangle:
        return batch.box(at, Vec2(zone.length / 2, zone.size) * share, 6, colour, along);
    case ShapeKind::Arc:
        return batch.disc(at, zone.size * share, colour, along)
            .trimmed(Trim::Sector, zone.ability.spread / 2);
    case ShapeKind::Ring:
        return batch.ring(at, zone.size - zone.length * (1 - share), std::max(zone.length * share, 1.f),
                          colour);
    default: return batch.disc(at, zone.size * share, colour);
    }
}

void outline(Batch& batch, const Zone& zone, Colour colour, float width, float fill) {
    if (zone.ability.shape != ShapeKind::Ring) {
        footprint(batch, zone, colour).outlined(width, fill);
        return;
    }
    if (fill > 0) footprint(batch, zone, faded(colour, fill));
    batch.ring(zone.body.position, zone.size, width, colour);
    batch.ring(zone.body.position, zone.size - zone.length + width, width, colour);
}

/// Fills up as the blow nears.
void show_warning(Stage& stage, const Zone& zone, float share) {
    Batch& batch = zone.hostile ? stage.frame.threats : stage.frame.ground;
    const Colour colour = faded(zone.swatch.near, zone.opacity);
    outline(batch, zone, colour, 3, 0.13f);
    footprint(batch, zone, faded(zone.swatch.base, 0.36f * zone.opacity), saturated(share));
}

void show_hazard(Stage& stage, const Zone& zone, const Look& look, float fade) {
    const Swatch& swatch = stage.swatch(look.hue);
    Batch& batch = stage.frame.ground;
    const Vec2 at = zone.body.position;
    const bool drifts = length_squared(zone.body.velocity) > 1;
    // Dark and flat, so that it reads as ground and not as an enemy.
    batch.disc(at, zone.size, faded(blended(ink, swatch.base, 0.14f), 0.85f * fade));
    batch.ring(at, zone.size, 2.5f, faded(swatch.base, 0.75f * fade));
    Shape& shape = batch
                       .sprite(look.cell, at, zone.size * 0.7f * overshoot(zone.age * 4),
                               faded(swatch.base, 0.85f * fade))
                       .filled(look.fill, swatch)
                       .rimmed(ink, 0.4f);
    shape.half *= 1 + 0.07f * throb(stage.now + zone.body.id, drifts ? 4 : 1 / zone.ability.interval);
    if (drifts && stage.now_and_then(14))
        stage.particles.add({Particle::Mote,
                             at + stage.particles.random.in_disc(zone.size * 0.7f),
                             swatch.near,
                             9,
                             0.6f,
                             {0, -36},
                             0,
                             0,
                             look.cell});
}

/// Only its edge is drawn above the horde, or a few together would hide the enemies on them.
void show_hostile_pool(Stage& stage, const Zone& zone, float fade) {
    footprint(stage.frame.ground, zone, faded(zone.swatch.base, 0.3f * fade)).filled(pool_fill, zone.swatch);
    outline(stage.frame.threats, zone, faded(zone.swatch.base, 0.8f * fade), 2.5f, 0);
}

void show_lasting_area(Stage& stage, const Zone& zone, float fade) {
    if (stage.coverage.exhausted()) return;
    const Vec2 at = zone.body.position;
    Batch& batch = stage.frame.ground;
    const bool hollow = zone.ability.shape == ShapeKind::Ring;
    const float fill = stage.coverage.claim({zone.size, hollow ? zone.length : zone.size});
    const Colour colour = faded(zone.swatch.base, zone.opacity * fade);
    const float beat = spring(std::fmod(zone.age, std::max(zone.ability.interval, 0.3f)), 1, 7);
    // Small pools come in overlapping trails, which hard edges would turn into a tangle.
    const bool soft = zone.size < 120;
    const std::size_t first = batch.forms.size();
    if (soft)
        outline(batch, zone, faded(colour, 0.3f), 2, (0.55f + 0.15f * beat) * fill);
    else
        outline(batch, zone, faded(colour, 0.8f), 2.5f, (0.2f + 0.06f * beat) * fill);
    batch.forms[first].filled(pool_fill, zone.swatch);
    if (fill == 0 || zone.ability.shape == ShapeKind::Rectangle || zone.ability.shape == ShapeKind::Arc)
        return;

    const Look& motif = *zone.look.body;
    if (motif.spin != 0) {
        batch.sprite(motif.cell, at, zone.size * 0.9f * ease_out(zone.age * 5),
                     faded(zone.swatch.near, 0.6f * zone.opacity * fade * fill),
                     spun(stage, motif, zone.body, {}));
        return;
    }
    if (!soft)
        batch.ring(at, zone.size + 3, 6, colour, unit_at(static_cast<float>(stage.now) * 0.9f))
            .trimmed(Trim::FourArcs);
    if (!stage.now_and_then(zone.size * zone.size / 1300) || !stage.particles.has_room()) return;
    const Vec2 offset = stage.particles.random.in_disc(zone.size * 0.92f);
    if (!hollow || length(offset) > zone.size - zone.length)
        stage.particles.add({Particle::Mote,
                             at + offset,
                             faded(zone.swatch.near, 0.8f * zone.opacity),
                             11,
                             0.7f,
                             {0, -24},
                             0,
                             0,
                             motif.cell});
}

/// It rises and falls above its shadow, while the ground it will hit is marked.
void show_lob(Stage& stage, const Zone& zone) {
    const float flight = std::max(zone.age + zone.remaining, tick_seconds);
    const float share = saturated(zone.age / flight);
    const float height = 4 * share * (1 - share);
    const Vec2 at = zone.body.position;
    const Vec2 target = at + zone.body.velocity * std::max(zone.remaining, 0.f);
    const float radius = std::clamp(zone.size * 0.17f, 11.f, 30.f);
    Batch& batch = zone.hostile ? stage.frame.threats : stage.frame.effects;
    if (zone.hostile) {
        batch.disc(target, zone.size, zone.swatch.near).outlined(3, 0.13f);
        batch.disc(target, zone.size * share, faded(zone.swatch.base, 0.36f));
    } else {
        batch.ring(target, zone.size, 2.5f, faded(zone.swatch.base, zone.opacity * share), unit_at(share * 3))
            .trimmed(Trim::FourArcs);
    }
    batch.disc(at, radius * (1.5f - 0.4f * height), faded(ink, 0.7f * zone.opacity)).trimmed(Trim::Shade);
    batch
        .sprite(zone.look.body->cell, at - Vec2(0, height * 100 * flight), radius * (1 + 0.5f * height),
                faded(zone.swatch.base, zone.opacity), spun(stage, *zone.look.body, zone.body, {1, 0}))
        .filled(zone.look.body->fill, zone.swatch)
        .rimmed(ink, 1);
}

/// Where an enemy is about to appear.
void show_spawn_marker(Stage& stage, const Zone& zone) {
    const float size = std::max(zone.size, 12.f) * (1 + 0.2f * throb(stage.now, 3));
    stage.frame.ground.sprite(stage.looks.sign("cross").cell, zone.body.position, size, zone.swatch.base)
        .rimmed(ink, 1);
}

/// An orbital, a summon, a flicker or a placed prop.
void show_piece(Stage& stage, const Scene& scene, const Zone& zone, float fade) {
    const Body& body = zone.body;
    const Look& look = *zone.look.body;
    const bool placed = zone.ability.carrier == Carrier::Prop;
    const bool orbits = zone.ability.carrier == Carrier::Orbital;
    Vec2 axis = direction_of(body.velocity, unit_at(body.traits.radians()));
    if (orbits && body.traits.owner < max_players)
        axis = direction_of(body.position - scene.players[body.traits.owner].motion.position);
    const float radius = placed ? 13 : std::max(zone.size * (orbits ? 1.05f : 1.35f), 12.f);
    Batch& batch = placed ? stage.frame.ground : stage.frame.effects;
    if (!stage.settings.low_effects)
        batch.glow(body.position, radius * 2.4f, faded(zone.swatch.base, 0.4f * zone.opacity * fade));
    batch
        .sprite(look.cell, body.position, radius * (1 - spring(zone.age, 2.5f, 8)),
                faded(zone.swatch.base, zone.opacity * fade), spun(stage, look, body, axis))
        .filled(look.fill, zone.swatch)
        .rimmed(ink, 1.1f);
    const bool moves = orbits || length_squared(body.velocity) > 100;
    if (moves && stage.now_and_then(22) && stage.particles.has_room())
        stage.particles.add({Particle::Afterimage,
                             body.position,
                             faded(zone.swatch.base, 0.3f * zone.opacity),
                             radius * 0.9f,
                             0.16f,
                             {},
                             angle_of(axis),
                             0,
                             look.cell});
}

} // namespace

void show_zones(Stage& stage, const Scene& scene) {
    for (const Body& body : scene.bodies(Layer::Zones)) {
        const Traits& traits = body.traits;
        const auto owner = static_cast<Seat>(traits.owner);
        const AbilityDef& ability = stage.content->abilities[traits.kind];
        const AttackLook& look = stage.attack_looks[traits.kind];
        const auto seconds_to = [&](Tick tick) {
            return static_cast<float>(tick - scene.time) * tick_seconds;
        };
        const Zone zone{body,
                        ability,
                        look,
                        owner >= max_players,
                        stage.swatch(stage.hue_of(owner, look)),
                        stage.opacity_of(owner, scene),
                        static_cast<float>(traits.size),
                        static_cast<float>(traits.length),
                        -seconds_to(traits.starts),
                        traits.ends == 0 ? 1e6f : seconds_to(traits.ends)};
        const bool lobbed = ability.carrier == Carrier::Prop && !ability.placed;
        if (zone.opacity == 0 ||
            !stage.frame.view.sees(body.position, zone.size + zone.length + (lobbed ? 800 : 40)))
            continue;

        const bool covers_ground = ability.carrier == Carrier::Area || ability.carrier == Carrier::Beam ||
                                   ability.carrier == Carrier::Strike;
        const float fade = 0.35f + 0.65f * saturated(zone.remaining * 4);
        const Look* hazard = owner == neutral_side ? &stage.looks.of(Family::Hazard, ability.look) : nullptr;
        const bool fresh = std::exchange(stage.zones_heard[body.id % max_slots], body.id) != body.id;
        if (fresh && owner == hostile_side && ability.delay > 0) stage.play("warn", body.position);
        if (fresh && !zone.hostile && ability.carrier != Carrier::Prop && traits.ends != 0)
            stage.play(look.sound, body.position, owner == scene.self ? 0.8f : 0.4f);

        if (lobbed)
            show_lob(stage, zone);
        else if (zone.hostile && ability.carrier == Carrier::Summon)
            show_spawn_marker(stage, zone);
        else if (!covers_ground && !zone.hostile)
            show_piece(stage, scene, zone, fade);
        else if (zone.age < 0 || (!ability.duration.any() && !ability.aura))
            show_warning(stage, zone, 1 + zone.age / std::max(ability.delay, tick_seconds));
        else if (hazard)
            show_hazard(stage, zone, *hazard, fade);
        else if (zone.hostile)
            show_hostile_pool(stage, zone, fade);
        else
            show_lasting_area(stage, zone, fade);
    }
}

void show_shots(Stage& stage, const Scene& scene) {
    const Look& spit = stage.looks.of(Family::Shot, "spit");
    int glows = stage.settings.low_effects ? 0 : glow_budget;
    for (const Body& body : scene.bodies(Layer::Shots)) {
        if (!stage.frame.view.sees(body.position, 60)) continue;
        const auto owner = static_cast<Seat>(body.traits.owner);
        const auto size = static_cast<float>(body.traits.size);
        if (owner >= max_players) {
            const Swatch& orange = stage.swatch(Hue::Orange);
            if (glows-- > 0) stage.frame.threats.glow(body.position, size * 4.5f, faded(orange.base, 0.6f));
            stage.frame.threats
                .sprite(spit.cell, body.position, size * (1.6f + 0.2f * throb(stage.now, 5)), orange.base)
                .rimmed(ink, 1.8f);
            continue;
        }
        const AttackLook& attack = stage.attack_looks[body.traits.kind];
        const Swatch& swatch = stage.swatch(stage.hue_of(owner, attack));
        const Colour colour = faded(swatch.base, stage.opacity_of(owner, scene));
        const Vec2 along = direction_of(body.velocity);
        const float radius = 11 + size * 0.9f;
        if (glows-- > 0) {
            const float tail = std::min(length(body.velocity) * 0.045f,
                                        distance(body.position, stage.players[owner].position) / 2);
            stage.frame.effects
                .box(body.position - along * tail * 0.6f, {radius + tail, radius}, radius,
                     faded(colour, 0.75f), along)
                .trimmed(Trim::Glow);
        }
        stage.frame.effects
            .sprite(attack.body->cell, body.position, radius, colour, spun(stage, *attack.body, body, along))
            .filled(attack.body->fill, swatch)
            .rimmed(ink, 0.7f);
    }
}

} // namespace throng::client
