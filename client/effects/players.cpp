#include "client/effects/presentation.hpp"

namespace throng::client {
namespace {

constexpr float drawn_radius = player_body_radius * 1.45f;
constexpr float afterimage_seconds = 0.025f;
constexpr float turn_seconds = 0.22f;
constexpr float ping_seconds = 4;
constexpr float footsteps_per_second = 14;

/// The rings round a player, from the inside out.
constexpr struct {
    float shield = 28, dash = 33, arcs = 42, revive = 44, swamped = 52, glow = 70, clearing = 96;
} ring_style;

constexpr struct {
    std::uint8_t fired = 70, hurt = 170, invulnerable = 90;
    float fired_seconds = 0.04f, hurt_seconds = 0.15f;
} whitening_style;

constexpr struct {
    float drop = 42;
    Vec2 half{22, 3};
} health_bar_style;

constexpr struct {
    float edge_margin = 90, ripple_seconds = 0.8f, first_ripple = 14, ripple_growth = 56, rise = 24,
          bounce = 30, radius = 22;
} ping_style;

/// In view, at which one's own character stands out most.
constexpr float densest_crowd = 1200;

/// From 0 on bare ground to 1 in the densest crowd. A building is as distracting as many bodies.
float busyness(const Presentation& presentation, const Scene& scene) {
    const std::size_t buildings = scene.arena.is_one_screen() ? scene.fixtures.size() : 0;
    const std::size_t bodies =
        presentation.frame.bodies.silhouettes() + presentation.frame.tide.silhouettes() / 2 + 20 * buildings;
    return saturated(static_cast<float>(bodies) / densest_crowd);
}

/// Watches the drawn position, which for one's own character is the predicted one.
void follow_movement(Presentation& presentation, const PlayerView& player, Seat seat) {
    PlayerPose& pose = presentation.players[seat];
    const Vec2 position = player.motion.position;
    const Vec2 step = position - pose.position;
    const bool moving = length(step) > 20 * presentation.seconds && length(step) < 400;
    const Vec2 heading = player.motion.facing();
    if (dot(heading, pose.heading) < -0.1f) {
        pose.turned = presentation.now;
        pose.turn_side = heading.x < 0 ? -1 : 1;
    }
    if (dot(heading, pose.heading) < 0.6f) pose.heading = heading;

    // A frame can fall between two ticks, so one still frame is not yet a stop.
    constexpr float stop_seconds = 0.04f;
    const bool was_moving = pose.still_seconds < stop_seconds;
    pose.still_seconds = moving ? 0 : pose.still_seconds + presentation.seconds;
    if (was_moving && pose.still_seconds >= stop_seconds) pose.stopped = presentation.now;
    pose.lean += ((was_moving ? heading.x * 0.2f : 0) - pose.lean) * approach(14, presentation.seconds);

    const Colour colour = presentation.swatch(seat_hue(seat)).near;
    if (moving && presentation.now_and_then(footsteps_per_second) && presentation.particles.has_room()) {
        Particle dust = style::footstep.at(position + Vec2(0, player_hurt_radius), faded(paper, 0.22f),
                                           presentation.looks.sign("unknown").cell);
        dust.travel = presentation.particles.random.in_disc(10) - heading * player_hurt_radius;
        presentation.particles.add(dust);
    }
    if (player.motion.dash_left > 0 && moving) {
        pose.afterimage =
            std::max(pose.afterimage, presentation.now - presentation.seconds - afterimage_seconds);
        while (presentation.age(pose.afterimage) >= afterimage_seconds) {
            pose.afterimage += afterimage_seconds;
            const Vec2 at =
                position - step * saturated(presentation.age(pose.afterimage) / presentation.seconds);
            presentation.particles.add(
                style::dash_trail.at(at, faded(colour, 0.6f), presentation.character(seat).cell)
                    .scaled(drawn_radius)
                    .turned(pose.lean));
        }
    }
    pose.position = position;
}

void show_lure(Presentation& presentation, const PlayerView& player, const Swatch& swatch, Batch& batch) {
    const Vec2 at = player.motion.position;
    const auto ripple = static_cast<float>(std::fmod(presentation.now * 0.8, 1.0));
    presentation.frame.effects.stroke(player.body(), at, 1.5f, faded(swatch.near, 0.5f));
    // It closes in, as the horde does.
    presentation.frame.effects.ring(at, presentation.content->rules.revive.lure_radius * (1 - ripple), 3,
                                    faded(swatch.near, 0.6f * ripple));
    batch.glow(at, ring_style.glow, faded(swatch.base, 0.6f));
    batch
        .sprite(presentation.looks.sign("lure").cell, at,
                drawn_radius * (0.9f + 0.2f * throb(presentation.now, 2)), swatch.near)
        .rimmed(ink, 1.6f);
}

void show_fallen(Presentation& presentation, const PlayerView& player, Seat seat, Batch& batch) {
    const Swatch& swatch = presentation.swatch(seat_hue(seat));
    const Vec2 at = player.body();
    if (player.mobility.leash > 0) show_lure(presentation, player, swatch, batch);
    if (!presentation.alone) {
        const float reach = presentation.content->rules.revive.radius;
        batch.disc(at, reach, swatch.near, unit_at(static_cast<float>(presentation.now)))
            .outlined(3, 0.1f + 0.08f * throb(presentation.now, 1))
            .trimmed(Trim::FourArcs);
        if (player.revive_percent > 0)
            batch.dial(at, ring_style.revive, 8, static_cast<float>(player.revive_percent) / 100, paper);
        batch
            .sprite(presentation.looks.sign("health").cell,
                    at + Vec2(0, 62 - 6 * throb(presentation.now, 1.5f)), 12, swatch.near)
            .rimmed(ink, 2);
    }
    batch.sprite(presentation.character(seat).cell, at, drawn_radius, dim, {0, 1}).rimmed(swatch.base, 1.5f);
}

/// The denser the horde, the more one's own character is set apart from it.
void show_beacon(Presentation& presentation, const Scene& scene, Seat seat, Batch& batch) {
    const PlayerView& me = scene.players[seat];
    const Vec2 at = me.motion.position;
    const Swatch& swatch = presentation.swatch(seat_hue(seat));
    const float crowd = busyness(presentation, scene);
    batch.glow(at, ring_style.glow, faded(swatch.base, 0.45f));
    batch.disc(at, ring_style.dash, faded(swatch.near, 0.5f + crowd)).outlined(2, 0.15f);
    if (crowd > 0.2f || !presentation.alone) {
        batch
            .ring(at, ring_style.arcs, 7, faded(swatch.near, crowd),
                  unit_at(static_cast<float>(presentation.now) * 2))
            .trimmed(Trim::FourArcs);
        batch.ring(at, ring_style.dash, 2 + 1.5f * crowd, faded(bright, 0.45f + crowd));
        batch
            .sprite(presentation.looks.sign("pointer").cell,
                    at - Vec2(0, 52 + 12 * crowd + 5 * throb(presentation.now, 1.4f)), 9 + 8 * crowd,
                    scene.couch == 0 ? bright : swatch.near, {0, 1})
            .rimmed(ink, 2.4f);
    }
    if (me.motion.dash_cooldown > 0 && me.mobility.dash_cooldown > 0)
        batch.dial(at, ring_style.dash, 3.5f,
                   1 - static_cast<float>(me.motion.dash_cooldown) /
                           static_cast<float>(me.mobility.dash_cooldown),
                   faded(swatch.near, 0.9f));
}

void show_hindrances(Presentation& presentation, const Scene& scene, const PlayerView& player) {
    Batch& batch = presentation.frame.players;
    const Vec2 at = player.motion.position;
    const Swatch& danger = presentation.swatch(Hue::Coral);
    if (player.swamped_quarters > 0)
        batch.dial(at, ring_style.swamped, 5, static_cast<float>(player.swamped_quarters) / 4, danger.near);
    for (const auto& [has, sign, side] :
         {std::tuple{player.slowed, "snowflake", -1.f}, {player.stung, "drop", 1.f}})
        if (has)
            batch
                .sprite(presentation.looks.sign(sign).cell, at + Vec2(side, -1) * ring_style.shield, 10,
                        danger.near)
                .rimmed(ink, 2);
    if (player.snatcher == 0) return;
    const auto snatcher = std::ranges::find_if(scene.enemies, [&](const EnemyBody& body) {
        return std::cmp_equal(slot_of_body(body.id) + 1, player.snatcher);
    });
    if (snatcher == scene.enemies.end()) return;
    const Vec2 span = snatcher->position - at;
    const int links = std::clamp(rounded(length(span) / 18), 2, 60);
    for (int link = 1; link < links; ++link)
        batch
            .box(at + span * (static_cast<float>(link) / static_cast<float>(links)),
                 {12, link % 2 == 0 ? 7 : 3}, 7, presentation.swatch(Hue::Bone).near, direction_of(span))
            .outlined(3);
}

void show_player(Presentation& presentation, const Scene& scene, Seat seat) {
    const PlayerView& player = scene.players[seat];
    const PlayerPose& pose = presentation.players[seat];
    const bool own = scene.is_own(seat);
    Batch& batch = presentation.frame.players;
    if (own) show_beacon(presentation, scene, seat, batch);
    if (player.down) return show_fallen(presentation, player, seat, batch);

    const Swatch& swatch = presentation.swatch(seat_hue(seat));
    const Vec2 at = player.motion.position;
    if (!own) {
        batch.disc(at, ring_style.dash + 4, faded(ink, 0.9f));
        batch.disc(at, ring_style.dash, swatch.near).outlined(5, 0.12f);
    }
    show_hindrances(presentation, scene, player);
    if (player.shield > 0)
        batch.disc(at, ring_style.shield, faded(presentation.swatch(Hue::Ice).near, 0.9f)).outlined(2, 0.2f);

    const float turning = 1 - ease_out(presentation.age(pose.turned) / turn_seconds);
    const float recoil = style::recoil.at(presentation.age(pose.fired));
    const float bounce =
        0.2f * spring(presentation.age(pose.stopped)) + 0.16f * spring(presentation.age(pose.hurt));
    const float stride = pose.still_seconds < 0.04f ? 0.1f * (throb(presentation.now, 4.5f) - 0.5f)
                                                    : 0.05f * (throb(presentation.now, 0.8f) - 0.5f);
    Shape& body = batch
                      .sprite(presentation.character(seat).cell, at + pose.recoil * recoil, drawn_radius,
                              swatch.base, unit_at(pose.lean - pose.turn_side * pi * turning))
                      .filled(presentation.character(seat).fill, swatch)
                      .rimmed(own ? bright : ink, 1.3f);
    body.half *=
        Vec2(1 + bounce + stride, (1 - bounce - stride) * (1 - 0.2f * turning)) * (1 + 0.1f * recoil);
    if (presentation.settings.flashing) {
        if (presentation.age(pose.fired) < whitening_style.fired_seconds) body.flash = whitening_style.fired;
        if (presentation.age(pose.hurt) < whitening_style.hurt_seconds)
            body.flash = whitening_style.hurt;
        else if (player.invulnerable)
            body.flash = static_cast<std::uint8_t>(whitening_style.invulnerable * throb(presentation.now, 6));
    }

    if (player.hp >= player.max_hp) return;
    const float share = saturated(player.health_share());
    show_bar(batch, at + Vec2(0, health_bar_style.drop), health_bar_style.half, share,
             presentation.swatch(health_hue(share)).near);
}

void show_ping(Presentation& presentation, Seat seat) {
    const PlayerPose& pose = presentation.players[seat];
    const float age = presentation.age(pose.pinged);
    if (age > ping_seconds) return;
    const Colour colour = faded(presentation.swatch(seat_hue(seat)).near, 2 * (ping_seconds - age));
    const View& view = presentation.frame.view;
    const Vec2 at = view.centre + clamped(pose.ping - view.centre, view.half - ping_style.edge_margin);
    const float ripple = std::fmod(age, ping_style.ripple_seconds) / ping_style.ripple_seconds;
    presentation.frame.players.ring(at, ping_style.first_ripple + ping_style.ripple_growth * ease_out(ripple),
                                    4, faded(colour, 1 - ripple));
    presentation.frame.players
        .sprite(presentation.looks.sign("ping").cell,
                at - Vec2(0, ping_style.rise + ping_style.bounce * std::abs(style::ping_bounce.at(age))),
                ping_style.radius, colour)
        .rimmed(ink, 1.6f);
}

} // namespace

void show_players(Presentation& presentation, const Scene& scene) {
    const float shade = 0.25f + 0.6f * busyness(presentation, scene);
    for (const PlayerView& player : scene.players)
        if (player.present && !player.down)
            presentation.frame.players.disc(player.motion.position, ring_style.clearing, faded(ink, shade))
                .trimmed(Trim::Shade);
    // One's own comes last, and so on top.
    for (Seat turn = 1; turn <= max_players; ++turn) {
        const auto seat = static_cast<Seat>((scene.self + turn) % max_players);
        if (!scene.players[seat].present) continue;
        follow_movement(presentation, scene.players[seat], seat);
        show_ping(presentation, seat);
        show_player(presentation, scene, seat);
    }
}

} // namespace throng::client
