#include "client/effects/presentation.hpp"

#include "shared/content/enemies.hpp"
#include "shared/sim/state/fixture.hpp"
#include "shared/sim/state/formulas.hpp"

#include <fmt/core.h>

// Attractors, chests, buildings and the train.
namespace throng::client {
namespace {

constexpr float flash_seconds = 0.15f;

constexpr Colour shadow_colour{0, 0, 0, 89}, base_violet = rgb(0x8a5cf0), base_pink = rgb(0xff7ad1);

constexpr struct {
    float radius = 38, radius_without_circle = 27, shade = 62, glow = 90, bob = 6, dial_width = 9;
    float motes_per_second = 4, busy_motes_per_second = 16;
} attractor_style;

constexpr struct {
    float corner = 12, emblem_radius = 22, emblem_rise = 12, base_glow = 170;
    Vec2 shadow{4, 8}, bar_at{0, 33}, bar_half{29, 2.6f}, figure_at{0, 19};
} building_style;

constexpr struct {
    float corner = 8, half_width = 20, block_half_width = 17, emblem_radius = 14, puffs_per_second = 14;
    Vec2 shadow{3, 7}, headlight_half{80, 34};
} car_style;

struct Piece {
    const FixtureBody& body;
    const FixtureDef& def;
    const Look& look;
    const Swatch& swatch;
    FixturePose& pose;
    float scale;

    bool in_use() const { return (body.traits.status & InUse) != 0; }
    float health() const {
        return saturated(static_cast<float>(body.traits.hp) / static_cast<float>(std::max(def.hp, 1)));
    }
};

FixturePose& pose_of(Presentation& presentation, const FixtureBody& body) {
    const std::size_t slot = slot_of_body(body.id);
    if (slot >= presentation.fixtures.size()) presentation.fixtures.resize(slot + 1);
    return presentation.fixtures[slot];
}

/// Hits and levels are not sent as events: they follow from what changed.
void watch(Presentation& presentation, const FixtureBody& body, const FixtureDef& def) {
    FixturePose& pose = pose_of(presentation, body);
    if (pose.id != body.id) pose = {body.id, body.traits.hp, 0, direction_of(body.position)};
    if (std::exchange(pose.level, body.traits.level) != body.traits.level) pose.changed = presentation.now;
    if (std::exchange(pose.hp, body.traits.hp) <= body.traits.hp || def.role < Role::Base) return;
    pose.hit = presentation.now;
    presentation.play("thud", body.position);
    if (presentation.particles.has_room())
        presentation.particles.sparks(style::blow_sparks, body.position, 0, paper);
    if (def.role == Role::Base) presentation.camera.shake(style::shake::base_hit);
}

void send_up_motes(Presentation& presentation, const Piece& piece, float radius, float per_second,
                   std::string_view sign) {
    if (presentation.now_and_then(per_second))
        presentation.particles.add(
            style::fixture_mote.at(piece.body.position + presentation.particles.random.in_disc(radius),
                                   piece.swatch.near, presentation.looks.sign(sign).cell));
}

/// How much of its dial is lit: its water, its time, or how full it is.
float gauge_of(const Piece& piece, const Scene& scene) {
    if (piece.def.role == Role::Spring) return piece.health();
    if (piece.body.traits.ends == 0) return static_cast<float>(piece.body.traits.percent_filled) / 100;
    return static_cast<float>(piece.body.traits.ends - scene.time) * tick_seconds / piece.def.seconds;
}

/// Dots from a cart to where it is bound, and a flag there.
void show_road(Presentation& presentation, Vec2 from, Vec2 to, const Swatch& swatch) {
    constexpr float pitch = 46;
    const int dots = std::min(static_cast<int>(distance(from, to) / pitch), 60);
    for (int i = 1; i < dots; ++i)
        presentation.frame.loot.disc(to + direction_of(from - to) * (pitch * static_cast<float>(i)), 6,
                                     swatch.base);
    presentation.frame.threats.sprite(presentation.looks.sign("flag").cell, to, 30, swatch.near)
        .rimmed(ink, 1.4f);
}

void show_attractor(Presentation& presentation, const Scene& scene, const Piece& piece) {
    const Vec2 at = piece.body.position;
    const Swatch& swatch = piece.swatch;
    const float gauge = gauge_of(piece, scene);
    Batch& above = presentation.frame.threats;
    if (piece.def.role == Role::Hoarder && piece.in_use()) {
        above.dial(at, 44, 4, gauge, swatch.near);
        return send_up_motes(presentation, piece, 20, 14, "gold");
    }
    const MapEventDef* event = piece.def.role == Role::Site && scene.run.event != no_def
                                   ? &presentation.content->events[scene.run.event]
                                   : nullptr;
    if (event && event->goal == MapEventDef::Goal::Hunt) {
        above
            .ring(at, piece.def.radius + 6, 5, swatch.near, unit_at(static_cast<float>(presentation.now) * 2))
            .trimmed(Trim::FourArcs);
        return;
    }
    const bool is_cart = event && event->goal == MapEventDef::Goal::Escort;
    if (is_cart) show_road(presentation, at, scene.run.event_place, swatch);
    const bool has_circle =
        is_cart || (piece.def.role != Role::Hoarder && piece.def.seconds + piece.def.heals > 0);
    if (has_circle) {
        const float radius = piece.def.radius;
        presentation.frame.loot.disc(at, radius, faded(swatch.base, 0.8f))
            .outlined(2.5f, piece.in_use() ? 0.3f : 0.16f)
            .filled({Fill::Drift, Fill::Mix, false, true}, swatch);
        above
            .ring(at, radius + 9, 4, faded(swatch.near, 0.7f),
                  unit_at(static_cast<float>(presentation.now) * (piece.in_use() ? 2.f : 0.4f)))
            .trimmed(Trim::FourArcs);
        if (gauge > 0)
            above.dial(at, radius, attractor_style.dial_width, gauge, piece.in_use() ? bright : swatch.near);
    }
    const float bob = attractor_style.bob * throb(presentation.now + piece.body.id, 0.6f);
    above.disc(at, attractor_style.shade, faded(ink, 0.7f)).trimmed(Trim::Shade);
    above.glow(at, attractor_style.glow + bob, faded(swatch.base, 0.55f));
    if (piece.def.role == Role::Chest)
        above.box(at - Vec2(0, 70), {30, 130}, 30, faded(swatch.near, 0.5f)).trimmed(Trim::Glow);
    const Look& look =
        piece.def.role == Role::Hoarder ? *presentation.enemy_looks[piece.def.enemy] : piece.look;
    const Swatch& own = presentation.swatch(look.hue);
    above
        .sprite(look.cell, at - Vec2(0, bob),
                (has_circle ? attractor_style.radius : attractor_style.radius_without_circle) * piece.scale,
                own.base)
        .filled(look.fill, own)
        .rimmed(ink, 1);
    send_up_motes(presentation, piece, has_circle ? piece.def.radius : 40,
                  piece.in_use() ? attractor_style.busy_motes_per_second : attractor_style.motes_per_second,
                  "spark");
}

void show_building(Presentation& presentation, const Piece& piece) {
    const bool is_base = piece.def.role == Role::Base;
    const float since_hit = presentation.age(piece.pose.hit);
    const Vec2 at = piece.body.position;
    const Vec2 half(building_half_size * piece.scale * (1 - 0.06f * spring(since_hit)));
    const Swatch& swatch = piece.swatch;
    Batch& batch = presentation.frame.bodies;
    presentation.frame.ground.box(at + building_style.shadow, half, building_style.corner, shadow_colour);
    if (is_base) {
        presentation.frame.ground.glow(at, building_style.base_glow + 20 * throb(presentation.now, 0.4f),
                                       faded(base_violet, 0.5f));
        Shape& body = batch.box(at, half, building_style.corner, presentation.swatch(Hue::Blue).base);
        body.fill = {Fill::Diagonal, Fill::Ramp};
        body.second = base_violet;
        body.third = base_pink;
    } else {
        const Swatch dark{blended(ink, swatch.base, 0.2f), blended(ink, swatch.base, 0.42f)};
        batch.box(at, half, building_style.corner, dark.base).filled({Fill::Linear, Fill::Mix}, dark);
    }
    const Colour owner = presentation.swatch(seat_hue(static_cast<Seat>(piece.body.traits.owner))).base;
    batch
        .box(at, half, building_style.corner,
             is_base ? bright : blended(ink, presentation.alone ? swatch.base : owner, 0.55f))
        .outlined(3);
    if (since_hit < flash_seconds && presentation.settings.flashing)
        batch.box(at, half, building_style.corner, faded(bright, 0.5f * (1 - since_hit / flash_seconds)));

    const bool aims = piece.pose.fired != long_ago;
    const Vec2 recoil = piece.pose.aim * (-5 * style::recoil.at(presentation.age(piece.pose.fired)));
    batch
        .sprite(piece.look.cell, at + recoil - Vec2(0, building_style.emblem_rise),
                building_style.emblem_radius * piece.scale, is_base ? bright : swatch.base,
                aims ? piece.pose.aim : Vec2(1, 0))
        .filled(is_base ? Fill{} : piece.look.fill, swatch)
        .rimmed(ink, 1);
    if (piece.in_use()) send_up_motes(presentation, piece, piece.def.radius, 6, "health");

    Batch& figures = presentation.frame.numbers;
    const float share = piece.health();
    show_bar(figures, at + building_style.bar_at, building_style.bar_half, share,
             presentation.swatch(health_hue(share)).near);
    // However far out the view is, it stays 10 pixels high on a screen of 800.
    const float figure_height = std::max(13.f, presentation.frame.view.half.y / 40);
    presentation.looks.atlas().write(figures, std::to_string(piece.body.traits.hp),
                                     at + building_style.figure_at, figure_height,
                                     share < 1 ? bright : blended(dim, paper, 0.45f));
}

void show_car(Presentation& presentation, const Scene& scene, const Piece& piece) {
    const Vec2 at = piece.body.position;
    const Vec2 along = direction_of(piece.body.velocity);
    const Swatch& swatch = piece.swatch;
    const bool armed = !piece.def.abilities.empty();
    const Vec2 half = Vec2(car_spacing / 2 - 2, armed ? car_style.half_width : car_style.block_half_width) *
                      piece.scale * (1 + 0.12f * style::recoil.at(presentation.age(piece.pose.fired)));
    Batch& batch = presentation.frame.threats;
    presentation.frame.ground.box(at + car_style.shadow, half, car_style.corner, shadow_colour, along);
    if (piece.body.traits.place == 0) {
        batch
            .box(at + along * car_style.headlight_half.x, car_style.headlight_half,
                 car_style.headlight_half.y, faded(presentation.swatch(Hue::Yellow).near, 0.35f), along)
            .trimmed(Trim::Glow);
        batch.sprite(presentation.looks.sign("pointer").cell, at + along * 31.f, 15, paper, along)
            .rimmed(ink, 1.5f);
        if (!scene.run.paused && presentation.now_and_then(car_style.puffs_per_second))
            presentation.particles.add(
                style::steam.at(at, faded(paper, 0.3f), presentation.looks.sign("unknown").cell));
    } else {
        presentation.frame.ground.stroke(at, at + along * (car_spacing * 0.7f), 4, ink);
    }
    const Swatch dark{blended(ink, swatch.base, armed ? 0.3f : 0.55f),
                      blended(ink, swatch.base, armed ? 0.5f : 0.8f)};
    batch.box(at, half, car_style.corner, dark.base, along).filled({Fill::Linear, Fill::Mix}, dark);
    batch.box(at, half, car_style.corner, swatch.near, along).outlined(2.5f);
    if (!armed) return;
    batch.sprite(piece.look.cell, at, car_style.emblem_radius * piece.scale, swatch.near).rimmed(ink, 1);
    for (int pip = 1; pip < std::min(piece.body.traits.level, max_weapon_level); ++pip)
        batch
            .sprite(presentation.looks.sign("star").cell,
                    at + Vec2(11 * (2 * pip - piece.body.traits.level) / 2.f, -27), 6,
                    presentation.swatch(Hue::Yellow).base)
            .rimmed(ink, 2);
}

/// A bead runs from a building to each armed neighbour that it aids.
void show_aid(Presentation& presentation, const Scene& scene, const Piece& piece) {
    const auto share = static_cast<float>(std::fmod(presentation.now * 1.2, 1.0));
    for (const FixtureBody& other : scene.fixtures) {
        if (presentation.content->fixtures[other.traits.def].abilities.empty() ||
            !are_neighbours(piece.body.traits, piece.body.position, other.traits, other.position))
            continue;
        const Vec2 way = other.position - piece.body.position;
        presentation.frame.threats
            .sprite(presentation.looks.sign("chevron").cell,
                    piece.body.position + way * mix(0.3f, 0.7f, share), 10,
                    faded(piece.swatch.near, 4 * (1 - share)), direction_of(way))
            .rimmed(ink, 2);
    }
}

/// A shot that left a turret or a car turns it and makes it recoil.
void note_shot(Presentation& presentation, const Scene& scene, const Event& event) {
    for (const FixtureBody& body : scene.fixtures) {
        const std::vector<DefIndex>& abilities = presentation.content->fixtures[body.traits.def].abilities;
        if (std::ranges::count(abilities, event.subject) == 0 ||
            !within(body.position, event.position, cell_size / 2))
            continue;
        pose_of(presentation, body).fired = presentation.now;
        pose_of(presentation, body).aim = unit_at(event.angle);
    }
}

} // namespace

void show_fixtures(Presentation& presentation, const Scene& scene) {
    for (const FixtureBody& body : scene.fixtures) {
        const FixtureDef& def = presentation.content->fixtures[body.traits.def];
        watch(presentation, body, def);
        if (!presentation.frame.view.sees(body.position, def.radius + 200)) continue;
        const Look& look = presentation.fixture_look(body.traits.def);
        FixturePose& pose = pose_of(presentation, body);
        const Piece piece{body, def,
                          look, presentation.swatch(look.hue),
                          pose, 1 - 0.6f * style::popping_up.at(presentation.age(pose.changed))};
        if (def.aids_neighbours()) show_aid(presentation, scene, piece);
        if (def.role == Role::Car)
            show_car(presentation, scene, piece);
        else if (def.role >= Role::Base)
            show_building(presentation, piece);
        else
            show_attractor(presentation, scene, piece);
    }
}

void react_to_fixture(Presentation& presentation, const Scene& scene, const Event& event) {
    if (event.type == EventType::Fired) return note_shot(presentation, scene, event);
    if (event.subject >= presentation.content->fixtures.size()) return;
    const Role role = presentation.content->fixtures[event.subject].role;
    const Colour colour = presentation.swatch(presentation.fixture_look(event.subject).hue).near;
    const Vec2 at = event.position;
    const bool own = scene.is_own(event.seat);
    switch (event.type) {
    case EventType::Discovered: presentation.play("discover", at); break;
    case EventType::Opened:
        if (own) presentation.cues.push_back({"chest"});
        break;
    case EventType::Used:
        celebrate(presentation, role == Role::Magnet ? style::magnet_used : style::attractor_used, at,
                  colour);
        if (role != Role::Chest && role != Role::Relic) presentation.play("blessing", at);
        break;
    case EventType::Built:
    case EventType::Sold: {
        const bool sold = event.type == EventType::Sold;
        presentation.particles.add(style::built_ring.at(at, colour));
        shatter(presentation, sold ? style::sold : style::built, at, colour);
        presentation.play(sold ? "coin" : role == Role::Car ? "whistle" : "build", at, own ? 1 : 0.5f);
        if (own)
            presentation.numbers.add_text(at - Vec2(0, 30),
                                          fmt::format("{}{}", sold ? '+' : '-', event.value),
                                          presentation.swatch(Hue::Yellow).base);
        break;
    }
    default:
        if (role == Role::Hoarder) return presentation.numbers.add_text(at, tr("Escaped"), paper);
        shatter(presentation, role == Role::Base ? style::base_wrecked : style::wrecked, at, colour);
        presentation.particles.add(style::wreck_collapse.at(at, colour));
        presentation.camera.shake(role == Role::Base ? style::shake::base_wreck : style::shake::wreck);
        presentation.play("wreck", at);
    }
}

} // namespace throng::client
