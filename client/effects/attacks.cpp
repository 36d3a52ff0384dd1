#include "client/effects/presentation.hpp"

namespace throng::client {
namespace {

constexpr int glow_budget = 120;
constexpr Fill pool_fill{Fill::Drift, Fill::Mix, false, true};

/// The line round an area, and how much shows of its inside.
struct AreaStyle {
    float line;
    float fill;
};
constexpr AreaStyle warning_style{3, 0.13f}, soft_pool_style{2, 0.55f}, pool_style{2.5f, 0.2f};
/// Of the part of a warning that has filled.
constexpr float warned_fill = 0.36f;
constexpr float largest_soft_pool = 120;
constexpr int most_edged_pools = 3;
constexpr float floor_for_a_mote = 1300; ///< in each second

constexpr struct {
    float tint = 0.14f, opacity = 0.85f, emblem_share = 0.7f, motes_per_second = 14;
} hazard_style;

constexpr struct {
    float share_of_blast = 0.17f, smallest = 11, largest = 30;
    float rise_per_second = 100; ///< of its flight
} lob_style;

constexpr struct {
    float placed_radius = 13, smallest = 12, orbital_scale = 1.05f, scale = 1.35f, glow = 2.4f,
          trails_per_second = 22;
} piece_style;

constexpr struct {
    float bead = 10, bead_pitch = 46, beads_per_second = 3, stake = 18;
    int most_beads = 40;
} tether_style;

constexpr struct {
    float smallest = 11, scale = 0.9f, tail_seconds = 0.045f;
    float hostile_scale = 1.6f, hostile_glow = 4.5f;
} shot_style;

/// A zone with everything that decides how it looks.
struct DrawnZone {
    const ZoneBody& body;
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

/// A large friendly thing fades, or it would outshine the threats and hide them.
float solidity(float radius) {
    constexpr float largest_solid = 19, least = 0.36f;
    return std::clamp(largest_solid / radius, least, 1.f);
}

Vec2 spun(const Presentation& presentation, const Look& look, const auto& body, Vec2 otherwise) {
    return look.spin == 0 ? otherwise
                          : unit_at(static_cast<float>(presentation.now) * look.spin + body.id % 7);
}

/// The zone's own shape, or with `share` below 1, that much of it from the middle out.
Shape& footprint(Batch& batch, const DrawnZone& zone, Colour colour, float share = 1) {
    const Vec2 along = unit_at(radians_of(zone.body.traits.angle));
    const Vec2 at = zone.body.position;
    if (zone.ability.delivery == Delivery::Beam)
        return batch.box(at + along * (zone.length / 2), {zone.length / 2, zone.size * share}, 4, colour,
                         along);
    switch (zone.ability.shape) {
    case AreaShape::Rectangle:
        return batch.box(at, Vec2(zone.length / 2, zone.size) * share, 6, colour, along);
    case AreaShape::Arc:
        return batch.disc(at, zone.size * share, colour, along)
            .trimmed(Trim::Sector, zone.ability.spread / 2);
    case AreaShape::Ring:
        return batch.ring(at, zone.size - zone.length * (1 - share), std::max(zone.length * share, 1.f),
                          colour);
    default: return batch.disc(at, zone.size * share, colour);
    }
}

void outline(Batch& batch, const DrawnZone& zone, Colour colour, float width, float fill) {
    if (zone.ability.shape != AreaShape::Ring) {
        footprint(batch, zone, colour).outlined(width, fill);
        return;
    }
    if (fill > 0) footprint(batch, zone, faded(colour, fill));
    batch.ring(zone.body.position, zone.size, width, colour);
    batch.ring(zone.body.position, zone.size - zone.length + width, width, colour);
}

/// Fills up as the blow nears.
void show_warning(Presentation& presentation, const DrawnZone& zone, float share) {
    Batch& batch = zone.hostile ? presentation.frame.threats : presentation.frame.ground;
    const Colour colour = faded(zone.swatch.near, zone.opacity);
    outline(batch, zone, colour, warning_style.line, warning_style.fill);
    footprint(batch, zone, faded(zone.swatch.base, warned_fill * zone.opacity), saturated(share));
}

void show_hazard(Presentation& presentation, const DrawnZone& zone, const Look& look, float fade) {
    const Swatch& swatch = presentation.swatch(look.hue);
    Batch& batch = presentation.frame.loot;
    const Vec2 at = zone.body.position;
    const bool drifts = length_squared(zone.body.velocity) > 1;
    // Dark and flat, so that it reads as ground and not as an enemy.
    batch.disc(at, zone.size,
               faded(blended(ink, swatch.base, hazard_style.tint), hazard_style.opacity * fade));
    batch.ring(at, zone.size, pool_style.line, faded(swatch.base, 0.75f * fade));
    Shape& shape = batch
                       .sprite(look.cell, at, zone.size * hazard_style.emblem_share * overshoot(zone.age * 4),
                               faded(swatch.base, hazard_style.opacity * fade))
                       .filled(look.fill, swatch)
                       .rimmed(ink, 0.4f);
    shape.half *= 1 + 0.07f * throb(presentation.now + zone.body.id, drifts ? 4 : 1 / zone.ability.interval);
    if (drifts && presentation.now_and_then(hazard_style.motes_per_second))
        presentation.particles.add(style::hazard_mote.at(
            at + presentation.particles.random.in_disc(zone.size * hazard_style.emblem_share), swatch.near,
            look.cell));
}

/// Only its edge is drawn above the horde, or a few together would hide the enemies on them.
void show_hostile_pool(Presentation& presentation, const DrawnZone& zone, float fade) {
    footprint(presentation.frame.ground, zone, faded(zone.swatch.base, 0.3f * fade))
        .filled(pool_fill, zone.swatch);
    outline(presentation.frame.threats, zone, faded(zone.swatch.base, 0.8f * fade), pool_style.line, 0);
}

/// Rings that close in, since a fill this large would tint the whole fight.
void show_suction(Presentation& presentation, const DrawnZone& zone) {
    constexpr int rings = 4;
    for (int i = 0; i < rings; ++i) {
        const float share = std::fmod(
            std::abs(zone.age) * (zone.age < 0 ? 0.15f : 0.6f) + static_cast<float>(i) / rings, 1.f);
        presentation.frame.effects
            .ring(zone.body.position, zone.size * (1 - share), 4 + 10 * share,
                  faded(presentation.swatch(Hue::Bone).base,
                        (zone.age < 0 ? 0.25f : 0.6f) * std::min(1.f, 3 * share)),
                  unit_at(2 * share + static_cast<float>(i)))
            .trimmed(Trim::FourArcs);
    }
}

void show_lasting_area(Presentation& presentation, const DrawnZone& zone, float fade) {
    if (presentation.coverage.exhausted()) return;
    const Vec2 at = zone.body.position;
    Batch& batch = presentation.frame.ground;
    const bool hollow = zone.ability.shape == AreaShape::Ring;
    const float fill = presentation.coverage.claim({zone.size, hollow ? zone.length : zone.size});
    const Colour colour = faded(zone.swatch.base, zone.opacity * fade);
    const float beat = spring(std::fmod(zone.age, std::max(zone.ability.interval, 0.3f)), 1, 7);
    // Small pools come in overlapping trails, which hard edges would turn into a tangle.
    const bool soft = zone.size < largest_soft_pool || ++presentation.pools_drawn > most_edged_pools;
    const std::size_t first = batch.forms.size();
    if (soft)
        outline(batch, zone, faded(colour, 0.3f), soft_pool_style.line,
                (soft_pool_style.fill + 0.15f * beat) * fill * std::min(1.f, largest_soft_pool / zone.size));
    else
        outline(batch, zone, faded(colour, 0.8f), pool_style.line, (pool_style.fill + 0.06f * beat) * fill);
    batch.forms[first].filled(pool_fill, zone.swatch);
    if (fill == 0 || zone.ability.shape == AreaShape::Rectangle || zone.ability.shape == AreaShape::Arc)
        return;

    const Look& motif = *zone.look.body;
    if (motif.spin != 0) {
        batch.sprite(motif.cell, at, zone.size * 0.9f * ease_out(zone.age * 5),
                     faded(zone.swatch.near, 0.6f * zone.opacity * fade * fill),
                     spun(presentation, motif, zone.body, {}));
        return;
    }
    if (!soft)
        batch.ring(at, zone.size + 3, 6, colour, unit_at(static_cast<float>(presentation.now) * 0.9f))
            .trimmed(Trim::FourArcs);
    if (!presentation.now_and_then(zone.size * zone.size / floor_for_a_mote) ||
        !presentation.particles.has_room())
        return;
    const Vec2 offset = presentation.particles.random.in_disc(zone.size * 0.92f);
    if (!hollow || length(offset) > zone.size - zone.length)
        presentation.particles.add(
            style::pool_mote.at(at + offset, faded(zone.swatch.near, 0.8f * zone.opacity), motif.cell));
}

/// It rises and falls above its shadow, while the ground it will hit is marked.
void show_lob(Presentation& presentation, const DrawnZone& zone) {
    const float flight = std::max(zone.age + zone.remaining, tick_seconds);
    const float share = saturated(zone.age / flight);
    const float height = 4 * share * (1 - share);
    const Vec2 at = zone.body.position;
    const Vec2 target = at + zone.body.velocity * std::max(zone.remaining, 0.f);
    const float radius =
        std::clamp(zone.size * lob_style.share_of_blast, lob_style.smallest, lob_style.largest);
    Batch& batch = zone.hostile ? presentation.frame.threats : presentation.frame.effects;
    if (zone.hostile) {
        batch.disc(target, zone.size, zone.swatch.near).outlined(warning_style.line, warning_style.fill);
        batch.disc(target, zone.size * share, faded(zone.swatch.base, warned_fill));
    } else {
        batch
            .ring(target, zone.size, pool_style.line, faded(zone.swatch.base, zone.opacity * share),
                  unit_at(share * 3))
            .trimmed(Trim::FourArcs);
    }
    batch.disc(at, radius * (1.5f - 0.4f * height), faded(ink, 0.7f * zone.opacity)).trimmed(Trim::Shade);
    batch
        .sprite(zone.look.body->cell, at - Vec2(0, height * lob_style.rise_per_second * flight),
                radius * (1 + 0.5f * height), faded(zone.swatch.base, zone.opacity),
                spun(presentation, *zone.look.body, zone.body, {1, 0}))
        .filled(zone.look.body->fill, zone.swatch)
        .rimmed(ink, 1);
}

void show_tether(Presentation& presentation, const Scene& scene, const DrawnZone& zone) {
    const auto ally = static_cast<std::size_t>(zone.body.traits.guise - 1);
    const Vec2 from = scene.players[zone.body.traits.owner].motion.position;
    const Vec2 to = ally < max_players ? scene.players[ally].motion.position : zone.body.position;
    const Colour colour = faded(zone.swatch.base, zone.opacity);
    Batch& batch = presentation.frame.effects;
    batch.stroke(from, to, zone.size, faded(colour, 0.28f));
    batch.stroke(from, to, 2 + throb(presentation.now, 6), faded(zone.swatch.near, zone.opacity));
    const int beads =
        std::min(rounded(distance(from, to) / tether_style.bead_pitch), tether_style.most_beads);
    const auto slid = static_cast<float>(std::fmod(presentation.now * tether_style.beads_per_second, 1.0));
    for (int i = 0; i < beads; ++i)
        batch
            .sprite(zone.look.body->cell,
                    from + (to - from) * ((static_cast<float>(i) + slid) / static_cast<float>(beads)),
                    tether_style.bead, colour, direction_of(to - from))
            .rimmed(ink, 1);
    if (ally >= max_players)
        batch.sprite(presentation.looks.sign("stake").cell, to, tether_style.stake, colour).rimmed(ink, 1.4f);
}

/// Where an enemy is about to appear.
void show_spawn_marker(Presentation& presentation, const DrawnZone& zone) {
    const float size = std::max(zone.size, 12.f) * (1 + 0.2f * throb(presentation.now, 3));
    presentation.frame.loot
        .sprite(presentation.looks.sign("cross").cell, zone.body.position, size, zone.swatch.base)
        .rimmed(ink, 1);
}

/// An orbital, a summon, a flicker or a placed prop.
void show_piece(Presentation& presentation, const Scene& scene, const DrawnZone& zone, float fade) {
    const ZoneBody& body = zone.body;
    const auto kind = static_cast<std::size_t>(body.traits.guise - 1);
    const bool is_convert = kind < presentation.enemy_looks.size();
    const Look& look = is_convert ? *presentation.enemy_looks[kind] : *zone.look.body;
    const bool placed = zone.ability.delivery == Delivery::Prop;
    const bool orbits = zone.ability.delivery == Delivery::Orbital;
    Vec2 axis = direction_of(body.velocity, unit_at(radians_of(body.traits.angle)));
    if (orbits && body.traits.owner < max_players)
        axis = direction_of(body.position - scene.players[body.traits.owner].motion.position);
    if (is_convert) axis = -perpendicular(axis); // enemies are drawn facing down
    const float radius = placed
                             ? piece_style.placed_radius
                             : std::max(zone.size * (orbits ? piece_style.orbital_scale : piece_style.scale),
                                        piece_style.smallest);
    if (!is_convert) fade *= solidity(radius);
    Batch& batch = placed ? presentation.frame.loot : presentation.frame.effects;
    if (!presentation.settings.low_effects)
        batch.glow(body.position, radius * piece_style.glow,
                   faded(zone.swatch.base, 0.4f * zone.opacity * fade));
    batch
        .sprite(look.cell, body.position, radius * (1 - style::popping_up.at(zone.age)),
                faded(zone.swatch.base, zone.opacity * fade), spun(presentation, look, body, axis))
        .filled(look.fill, zone.swatch)
        .rimmed(ink, 1.1f);
    const bool moves = orbits || length_squared(body.velocity) > 100;
    if (moves && presentation.now_and_then(piece_style.trails_per_second) &&
        presentation.particles.has_room())
        presentation.particles.add(
            style::piece_trail
                .at(body.position, faded(zone.swatch.base, 0.3f * zone.opacity * fade), look.cell)
                .scaled(radius)
                .turned(angle_of(axis)));
}

} // namespace

void show_zones(Presentation& presentation, const Scene& scene) {
    presentation.pools_drawn = 0;
    for (const ZoneBody& body : scene.zones) {
        const ZoneTraits& traits = body.traits;
        const auto owner = static_cast<Seat>(traits.owner);
        const AbilityDef& ability = presentation.content->abilities[traits.ability];
        const AttackLook& look = presentation.attack_looks[traits.ability];
        const auto seconds_to = [&](Tick tick) {
            return static_cast<float>(tick - scene.time) * tick_seconds;
        };
        const DrawnZone zone{body,
                             ability,
                             look,
                             owner >= max_players,
                             presentation.swatch(presentation.hue_of(owner, look)),
                             presentation.opacity_of(owner, scene),
                             static_cast<float>(traits.size),
                             static_cast<float>(traits.length),
                             -seconds_to(traits.starts),
                             traits.ends == 0 ? 1e6f : seconds_to(traits.ends)};
        const bool lobbed = ability.is_lobbed();
        if (zone.opacity == 0 ||
            !presentation.frame.view.sees(body.position, zone.size + zone.length + (lobbed ? 800 : 40)))
            continue;

        const bool covers_ground = ability.delivery == Delivery::Area || ability.delivery == Delivery::Beam ||
                                   ability.delivery == Delivery::Strike;
        const float fade = 0.35f + 0.65f * saturated(zone.remaining * 4);
        const Look* hazard =
            owner == neutral_side ? &presentation.looks.of(Family::Hazard, ability.look) : nullptr;
        const bool fresh = std::exchange(presentation.zones_heard[slot_of_body(body.id)], body.id) != body.id;
        if (fresh && owner == hostile_side && ability.delay > 0) presentation.play("warn", body.position);
        if (fresh && !zone.hostile && ability.delivery != Delivery::Prop && traits.ends != 0)
            presentation.play(look.sound, body.position, scene.is_own(owner) ? 0.8f : 0.4f);

        if (lobbed)
            show_lob(presentation, zone);
        else if (!zone.hostile && ability.delivery == Delivery::Tether)
            show_tether(presentation, scene, zone);
        else if (zone.hostile && ability.delivery == Delivery::Summon)
            show_spawn_marker(presentation, zone);
        else if (!covers_ground && !zone.hostile)
            show_piece(presentation, scene, zone, fade);
        else if (owner == hostile_side && ability.only_pulls())
            show_suction(presentation, zone);
        else if (zone.age < 0 || (!ability.duration.any() && !ability.aura))
            show_warning(presentation, zone, 1 + zone.age / std::max(ability.delay, tick_seconds));
        else if (hazard)
            show_hazard(presentation, zone, *hazard, fade);
        else if (zone.hostile)
            show_hostile_pool(presentation, zone, fade);
        else
            show_lasting_area(presentation, zone, fade);
    }
}

void show_shots(Presentation& presentation, const Scene& scene) {
    const Look& spit = presentation.looks.of(Family::Shot, "spit");
    int glows = presentation.settings.low_effects ? 0 : glow_budget;
    for (const ShotBody& body : scene.shots) {
        if (!presentation.frame.view.sees(body.position, 60)) continue;
        const auto owner = static_cast<Seat>(body.traits.owner);
        const auto size = static_cast<float>(body.traits.radius);
        if (owner >= max_players) {
            const Swatch& orange = presentation.swatch(Hue::Orange);
            if (glows-- > 0)
                presentation.frame.threats.glow(body.position, size * shot_style.hostile_glow,
                                                faded(orange.base, 0.6f));
            presentation.frame.threats
                .sprite(spit.cell, body.position,
                        size * (shot_style.hostile_scale + 0.2f * throb(presentation.now, 5)), orange.base)
                .rimmed(ink, 1.8f);
            continue;
        }
        const AttackLook& attack = presentation.attack_looks[body.traits.ability];
        const Swatch& swatch = presentation.swatch(presentation.hue_of(owner, attack));
        const float radius = shot_style.smallest + size * shot_style.scale;
        const Colour colour = faded(swatch.base, presentation.opacity_of(owner, scene) * solidity(radius));
        const Vec2 along = direction_of(body.velocity);
        if (glows-- > 0) {
            const float tail = std::min(length(body.velocity) * shot_style.tail_seconds,
                                        distance(body.position, presentation.players[owner].position) / 2);
            presentation.frame.effects
                .box(body.position - along * tail * 0.6f, {radius + tail, radius}, radius,
                     faded(colour, 0.75f), along)
                .trimmed(Trim::Glow);
        }
        presentation.frame.effects
            .sprite(attack.body->cell, body.position, radius, colour,
                    spun(presentation, *attack.body, body, along))
            .filled(attack.body->fill, swatch)
            .rimmed(ink, 0.7f);
    }
}

} // namespace throng::client
