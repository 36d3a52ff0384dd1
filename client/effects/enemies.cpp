#include "shared/content/enemies.hpp"
#include "client/effects/presentation.hpp"

namespace throng::client {
namespace {

constexpr float hit_flash_seconds = 0.15f;
constexpr float tumble_seconds = 0.5f;
constexpr float health_bar_seconds = 1.2f;
constexpr int health_bar_budget = 12;
constexpr int ornament_budget = 30;
constexpr int largest_in_crowd = 14; ///< radius
constexpr float walker_area = 11 * 11;

/// A silhouette does not fill its square, so it is drawn a little larger than the body that touches.
constexpr float drawn_scale = 1.22f;

constexpr std::int32_t ornamented = Frozen | Stunned | Burning | Poisoned | Exposed;

/// How much of an enemy's look a state changes.
struct BodyStyle {
    float swell_when_hit;
    float rim;
};
constexpr BodyStyle common_style{0.3f, 1.1f}, boss_style{0.04f, 0.45f};

constexpr struct {
    float front_seconds = 0.3f; ///< for which a reaction colours a body
    float largest_radius = 28;  ///< that ornaments follow
    float motes_per_second = 7;
    float marked_glow = 3.6f, marked_sparkles_per_second = 16;
} status_style;

constexpr struct {
    float brightest = 245, on_a_boss = 40;
    float full_up_to = 8; ///< enemies at once
    float least_share = 0.07f;
} flash_style;

constexpr struct {
    float hertz = 1.6f, swell = 0.08f, badge_rise = 10, badge_radius = 7.5f;
} elite_style;

/// A screen full of bodies would be a flat wall, so they darken away from the player, and unevenly.
constexpr struct {
    Colour colour = rgb(0x2c0a1e);
    float from_enemies = 500, over_enemies = 1500; ///< of a Walker's size
    float full_at = 820;                           ///< from the middle of the view
    float depth = 0.45f, unevenness = 0.022f;
} gloom_style;

/// Where many stand out none does, so then only those near the player keep their outlines.
constexpr struct {
    float from_bodies = 25, over_bodies = 60;
    float near = 260, far = 460;
} emphasis_style;

constexpr struct {
    float reach = 9, width = 5, half_angle = 1.25f;
} guard_style;

struct Signs {
    Cell flame, snowflake, star, target, spark;
};

struct Tint {
    std::int32_t status;
    Reagent reagent;
    float share;
};

/// The first that a body has is the one that shows. Enough of its own hue is left that it is never taken for
/// a friend.
constexpr std::array<Tint, 6> tints{{{Frozen, Reagent::Chill, 0.7f},
                                     {Oiled, Reagent::Oil, 0.5f},
                                     {Burning, Reagent::Burn, 0.35f},
                                     {Poisoned, Reagent::Poison, 0.4f},
                                     {Shocked, Reagent::Shock, 0.38f},
                                     {Slowed, Reagent::Chill, 0.36f}}};

Swatch mixed(const Swatch& from, const Swatch& to, float share) {
    return {blended(from.base, to.base, share), blended(from.near, to.near, share)};
}

Swatch tinted(const Palette& palette, const Swatch& swatch, std::int32_t status) {
    if (status & Marked) return palette[Hue::Orange];
    if (status & Turned) return palette[Hue::Teal];
    if (status & Warded) return mixed(swatch, palette[Hue::Bone], 0.4f);
    for (const Tint& tint : tints) {
        if (!(status & tint.status)) continue;
        // Mostly on its lighter side, since an even mix of two hues is mud.
        const Swatch& hue = palette[status_looks[index_of(tint.reagent)].hue];
        return {blended(swatch.base, hue.base, tint.share * tint.share),
                blended(swatch.near, hue.base, tint.share)};
    }
    return swatch;
}

Swatch in_gloom(const Swatch& swatch, Vec2 from_middle, std::uint32_t id, float strength) {
    const float far =
        std::min(length_squared(from_middle) * (1 / (gloom_style.full_at * gloom_style.full_at)), 1.f);
    return mixed(swatch, {gloom_style.colour, gloom_style.colour},
                 strength * (far * (2 - far) * gloom_style.depth +
                             gloom_style.unevenness * static_cast<float>(id * 5 % 8)));
}

void show_status(Presentation& presentation, const Signs& signs, const EnemyBody& body, float radius) {
    const std::int32_t status = body.traits.status;
    Batch& batch = presentation.frame.effects;
    const auto now = static_cast<float>(presentation.now);
    if (status & Frozen) batch.sprite(signs.snowflake, body.position, radius * 0.6f, faded(bright, 0.8f));
    if (status & Exposed)
        batch.sprite(signs.target, body.position, radius * 1.45f,
                     faded(presentation.swatch(Hue::Purple).near, 0.7f), unit_at(now * 2));
    if (status & Stunned)
        for (const float side : {-1.f, 1.f}) {
            const Vec2 circling = unit_at(now * 8) * Vec2(radius * 0.7f, 3) * side;
            batch.sprite(signs.star, body.position + circling - Vec2(0, radius), 4.5f, paper);
        }
    if (!(status & (Burning | Poisoned)) || !presentation.now_and_then(status_style.motes_per_second) ||
        !presentation.particles.has_room())
        return;
    const bool burning = (status & Burning) != 0;
    presentation.particles.add((burning ? style::flame : style::poison_bubble)
                                   .at(body.position + presentation.particles.random.in_disc(radius * 0.7f),
                                       presentation.swatch(burning ? Hue::Yellow : Hue::Green).base,
                                       signs.flame));
}

void show_marked(Presentation& presentation, const Signs& signs, const EnemyBody& body, float radius) {
    const Swatch& orange = presentation.swatch(Hue::Orange);
    presentation.frame.effects.glow(body.position, radius * status_style.marked_glow,
                                    faded(orange.base, 0.55f));
    if (presentation.now_and_then(status_style.marked_sparkles_per_second))
        presentation.particles.add(style::marked_sparkle.at(
            body.position + presentation.particles.random.in_disc(radius), orange.near, signs.spark));
}

/// Parts a boss from the attacks that pile up on it.
void show_boss_aura(Presentation& presentation, const EnemyBody& body, float radius) {
    Batch& batch = presentation.frame.threats;
    batch.disc(body.position, radius * 2, faded(ink, 0.85f)).trimmed(Trim::Shade);
    batch.glow(body.position, radius * 2.2f,
               faded(presentation.swatch(Hue::Red).base, 0.5f + 0.2f * throb(presentation.now, 0.8f)));
}

/// The lane that a lunge will cross.
void show_wind_up(Presentation& presentation, const EnemyBody& body, float radius) {
    const Vec2 along = unit_at(radians_of(body.traits.lunge_angle));
    const auto reach = static_cast<float>(body.traits.lunge_length);
    const Colour red = presentation.swatch(Hue::Red).near;
    Batch& batch = presentation.frame.threats;
    batch
        .box(body.position + along * (reach / 2), {reach / 2 + radius, radius}, radius, faded(red, 0.9f),
             along)
        .outlined(2.5f, 0.2f);
    const Cell chevron = presentation.looks.sign("chevron").cell;
    const float spacing = radius * 2.6f;
    const float first = radius + spacing * static_cast<float>(std::fmod(presentation.now * 4, 1.0));
    constexpr int most_chevrons = 64;
    for (int i = 0; i < most_chevrons && first + spacing * i < reach; ++i)
        batch.sprite(chevron, body.position + along * (first + spacing * i), radius * 0.55f, faded(red, 0.8f),
                     along);
    if (std::exchange(presentation.enemies[slot_of_body(body.id)].lunge_heard, body.traits.lunge_starts) !=
        body.traits.lunge_starts)
        presentation.play("warn", body.position, 0.7f);
}

void show_health(Presentation& presentation, const EnemyBody& body, float share, float opacity) {
    const auto radius = static_cast<float>(body.traits.radius);
    const Vec2 centre = body.position + Vec2(0, radius + 6);
    show_bar(presentation.frame.numbers, centre, {radius, 1.9f}, share,
             faded(presentation.swatch(Hue::Coral).near, opacity));
}

/// Turns the pose toward the way it moves, and returns the axis to draw it on.
Vec2 turn(const Presentation& presentation, EnemyPose& pose, const EnemyBody& body, float turn_share) {
    const std::int32_t status = body.traits.status;
    if (status & WindingUp) {
        pose.facing = unit_at(radians_of(body.traits.lunge_angle));
    } else if (status & Tumbling) {
        if (presentation.age(pose.tumbled) > tumble_seconds) pose.tumbled = presentation.now;
    } else if (const float speed = length(body.velocity); speed > 8) {
        pose.facing = direction_of(pose.facing + body.velocity * (turn_share / speed));
    }
    const Vec2 axis = -perpendicular(pose.facing);
    const float tumble = presentation.age(pose.tumbled) / tumble_seconds;
    return tumble < 1 ? rotated(axis, (body.id & 1 ? tau : -tau) * ease_out(tumble)) : axis;
}

/// What all the enemies of one frame share.
struct Pass {
    Presentation& presentation;
    const Palette& palette;
    Signs signs;
    float turn_share;
    float flash;
    float gloom;
    float glut; ///< from 0 to 1, with the number that stand out
    Vec2 eye;
    std::array<float, 16> gaits{}; ///< enough for a horde not to march in step
    int health_bars = health_bar_budget;
    int ornaments = ornament_budget;
};

Swatch swatch_of(const Pass& pass, const EnemyBody& body, const EnemyPose& pose, float emphasis) {
    const std::int32_t status = body.traits.status;
    Swatch swatch = pass.palette[pass.presentation.enemy_looks[body.traits.kind]->hue];
    if (status) swatch = tinted(pass.palette, swatch, status);
    if (pass.gloom > 0 && !(status & InFormation))
        swatch = in_gloom(swatch, body.position - pass.presentation.frame.view.centre, body.id,
                          pass.gloom * (1 - emphasis));
    const float left = 1 - pass.presentation.age(pose.reacted) / status_style.front_seconds;
    return left > 0 ? mixed(swatch, pass.palette[pose.reaction_hue], 0.9f * left) : swatch;
}

void show_ornaments(Pass& pass, const EnemyBody& body, const EnemyPose& pose, Menace menace, bool stands_out,
                    float radius) {
    Presentation& presentation = pass.presentation;
    const EnemyTraits& traits = body.traits;
    const bool boss = menace == Menace::Boss;
    if (traits.elite && stands_out && pass.ornaments-- > 0)
        presentation.frame.numbers
            .sprite(presentation.elite_looks[traits.elite - 1]->cell,
                    body.position - Vec2(0, radius + elite_style.badge_rise), elite_style.badge_radius,
                    pass.palette[Hue::Orange].near)
            .rimmed(ink, 2);
    if (boss) show_boss_aura(presentation, body, radius);
    if (stands_out && menace >= Menace::Grave && presentation.content->enemies[traits.kind].guard > 0)
        presentation.frame.threats
            .ring(body.position, radius + 2 * guard_style.reach, guard_style.width + radius / 20, bright,
                  pose.facing)
            .trimmed(Trim::Sector, guard_style.half_angle);
    if (traits.status & Warded && boss)
        presentation.frame.threats
            .disc(body.position, radius * 1.15f + 3, faded(pass.palette[Hue::Bone].near, 0.8f))
            .outlined(4, 0.15f);
    if (traits.status & Marked) show_marked(presentation, pass.signs, body, radius);
    if (traits.status & ornamented && pass.ornaments-- > 0)
        show_status(presentation, pass.signs, body, std::min(radius, status_style.largest_radius));
    if (const float left = health_bar_seconds - presentation.age(pose.wounded);
        left > 0 && !boss && (traits.elite || traits.radius > largest_in_crowd) && pass.health_bars-- > 0)
        show_health(presentation, body, pose.health, 4 * left);
}

/// How much it stands out, from 0 to 1.
float emphasis_of(const Pass& pass, const EnemyBody& body, Menace menace) {
    if (menace == Menace::Boss || body.traits.status & (Marked | WindingUp)) return 1;
    if (menace < Menace::Grave && !body.traits.elite) return 0;
    ++pass.presentation.enemies_standing_out;
    const float away = distance(body.position, pass.eye) - emphasis_style.near;
    return 1 - pass.glut * saturated(away / (emphasis_style.far - emphasis_style.near));
}

void show_enemy(Pass& pass, const EnemyBody& body, Menace menace) {
    Presentation& presentation = pass.presentation;
    const EnemyTraits& traits = body.traits;
    EnemyPose& pose = presentation.enemies[slot_of_body(body.id)];
    if (pose.id != body.id) pose = {body.id, direction_of(body.velocity), pose.lunge_heard};
    pose.marches = (traits.status & InFormation) != 0;
    const Look& look = *presentation.enemy_looks[traits.kind];
    const bool boss = menace == Menace::Boss;
    const BodyStyle& style = boss ? boss_style : common_style;
    const float since_hit = presentation.age(pose.hit);
    const float radius = static_cast<float>(traits.radius) * drawn_scale *
                         (1 + style.swell_when_hit * spring(since_hit) -
                          style::enemy_growing.at(presentation.age(pose.appeared)));

    const float emphasis = emphasis_of(pass, body, menace);
    const bool stands_out = emphasis > 0;
    const Swatch swatch = boss ? pass.palette[look.hue] : swatch_of(pass, body, pose, emphasis);
    Batch& batch = stands_out ? presentation.frame.threats : presentation.frame.bodies;
    const Vec2 axis = turn(presentation, pose, body, pass.turn_share);
    Shape& shape =
        !stands_out && traits.radius <= largest_in_crowd && look.fill.is_simple()
            ? batch.in_crowd(look.cell, body.position, radius, swatch, look.fill, axis)
            : batch.sprite(look.cell, body.position, radius, swatch.base, axis).filled(look.fill, swatch);
    shape.rimmed(ink, style.rim);
    const float gait = traits.status & (Frozen | Stunned)
                           ? 0
                           : pass.gaits[body.id % pass.gaits.size()] * (traits.status & Rallied ? 3 : 1);
    shape.half *= Vec2(1 + gait, 1 - gait);
    // A boss is hit so often that a full flash would leave it white for the whole fight.
    if (since_hit < hit_flash_seconds && presentation.settings.flashing) {
        shape.flash = static_cast<std::uint8_t>((boss ? flash_style.on_a_boss : pass.flash) *
                                                (1 - 0.6f * since_hit / hit_flash_seconds));
        ++presentation.enemies_flashing;
    }
    if (traits.elite) {
        const float pulse = throb(presentation.now, elite_style.hertz);
        shape.half *= 1 + elite_style.swell * pulse;
        const Colour rim = blended(pass.palette[Hue::Orange].base, pass.palette[Hue::Orange].near, pulse);
        shape.rimmed(blended(ink, rim, 0.25f + 0.75f * emphasis), std::min(26 / radius, 1.7f));
    } else if (stands_out) {
        shape.rimmed(blended(ink, pass.palette[Hue::Bone].near, emphasis),
                     std::min((boss ? 34 : 21) / radius, 1.5f));
    }
    if (stands_out || traits.status || traits.radius > largest_in_crowd)
        show_ornaments(pass, body, pose, menace, stands_out, radius);
}

} // namespace

void show_enemies(Presentation& presentation, const Scene& scene) {
    const Looks& looks = presentation.looks;
    // Hundreds flashing at once would be one white patch round the player, so the more there are, the
    // fainter.
    const float flash_share =
        flash_style.full_up_to / static_cast<float>(1 + std::exchange(presentation.enemies_flashing, 0));
    Pass pass{presentation,
              palette_of(presentation.settings),
              {looks.sign("flame").cell, looks.sign("snowflake").cell, looks.sign("star").cell,
               looks.sign("target").cell, looks.sign("spark").cell},
              std::min(presentation.seconds * 9, 1.5f),
              flash_style.brightest * std::clamp(flash_share, flash_style.least_share, 1.f),
              saturated((presentation.enemies_drawn - gloom_style.from_enemies) / gloom_style.over_enemies),
              saturated((static_cast<float>(std::exchange(presentation.enemies_standing_out, 0)) -
                         emphasis_style.from_bodies) /
                        emphasis_style.over_bodies),
              scene.self < max_players ? scene.me().motion.position : presentation.frame.view.centre};
    for (std::size_t i = 0; i < pass.gaits.size(); ++i)
        pass.gaits[i] =
            0.1f * (throb(scene.time / ticks_per_second + static_cast<double>(i) / 40, 2.5f) - 0.5f);

    const View view = presentation.frame.view;
    presentation.tide.in_view.clear();
    presentation.enemies_drawn = 0;
    for (std::uint32_t index = 0; index < scene.enemies.size(); ++index) {
        const EnemyBody& body = scene.enemies[index];
        const EnemyTraits& traits = body.traits;
        const auto radius = static_cast<float>(traits.radius);
        if (traits.status & WindingUp && view.sees(body.position, static_cast<float>(traits.lunge_length)))
            show_wind_up(presentation, body, radius);
        if (!view.sees(body.position, radius * 2 + 20)) continue;
        if (const Menace menace = presentation.menaces[traits.kind]; menace == Menace::Chaff) {
            presentation.tide.in_view.push_back(index);
        } else {
            show_enemy(pass, body, menace);
            presentation.enemies_drawn +=
                traits.status & InFormation ? 0 : std::max(1.f, std::floor(radius * radius / walker_area));
        }
    }
}

} // namespace throng::client
