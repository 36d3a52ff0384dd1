#include "client/effects/presentation.hpp"

#include <fmt/core.h>

// The response to each event.
namespace throng::client {
namespace {

/// Allows for a player being drawn a little before or after where they fired.
constexpr float arms_reach = 90;
constexpr float streak_seconds = 0.7f;
constexpr float slow_motion_seconds = 0.8f;

/// An attack's event with its look, colour and loudness.
struct Attack {
    const AbilityDef& ability;
    const AttackLook& look;
    Colour colour;
    float gain;
    bool own;
};

/// Whether the player's own hand cast it, as opposed to a turret, a proc or the burst of a shot.
bool by_hand(const Scene& scene, const Event& event, const Attack& attack) {
    return event.seat < max_players && attack.ability.trigger == Trigger::Cooldown &&
           attack.ability.cooldown.any() && attack.ability.target != Targeting::Here &&
           (event.type != EventType::Fired ||
            within(event.position, scene.players[event.seat].motion.position, arms_reach));
}

/// Returns where the attack leaves from. Players are drawn at another moment than the one it left at.
Vec2 recoil(Presentation& presentation, const Scene& scene, const Event& event, const Attack& attack) {
    if (!by_hand(scene, event, attack)) return event.position;
    const Vec2 along = unit_at(event.angle);
    PlayerPose& pose = presentation.players[event.seat];
    pose.fired = presentation.now;
    pose.recoil = along * -(3 + attack.look.kick);
    if (attack.own) presentation.camera.kick(along * -attack.look.kick);
    return scene.players[event.seat].motion.position;
}

void fired(Presentation& presentation, const Scene& scene, const Event& event, const Attack& attack) {
    const Vec2 from = recoil(presentation, scene, event, attack);
    const bool spat = event.seat >= max_players && event.type == EventType::Fired;
    presentation.play(spat ? "spit" : attack.look.sound, from, attack.gain);
    if (attack.ability.placed) return;
    const Vec2 muzzle = from + unit_at(event.angle) * 24.f;
    presentation.particles.add({Particle::Flash, muzzle, faded(paper, attack.colour.a / 255.f), 11, 0.08f});
    presentation.particles.add({Particle::Ring, muzzle, attack.colour, 17, 0.2f});
    presentation.particles.sparks(muzzle, event.angle, tau / 3, 3, attack.colour);
}

void burst(Presentation& presentation, const Scene& scene, const Event& event, const Attack& attack) {
    Particle mark{Particle::Circle, event.position, attack.colour, event.size, 0.42f, {}, event.angle};
    const AbilityDef& ability = attack.ability;
    const bool explodes = ability.delivery == Delivery::Prop || event.seat >= max_players ||
                          (ability.trigger == Trigger::Cooldown && !ability.cooldown.any());
    if (explodes) {
        if (ability.effects.damage.any())
            presentation.play("boom", event.position, attack.gain * saturated(event.size / 130));
    } else {
        const Vec2 caster = recoil(presentation, scene, event, attack);
        if (attack.own && (ability.target == Targeting::Self || ability.shape == AreaShape::Arc))
            mark.position = caster;
        presentation.play(attack.look.sound, event.position, attack.gain);
    }
    if (ability.shape == AreaShape::Rectangle) mark.kind = Particle::Rectangle;
    if (ability.shape == AreaShape::Rectangle || ability.shape == AreaShape::Ring) mark.length = event.length;
    if (ability.shape == AreaShape::Arc) {
        mark.kind = Particle::Sweep;
        mark.length = ability.spread;
        mark.life = 0.26f;
    }
    // An enemy's heal must not look like a blow.
    if (event.seat >= max_players && !ability.effects.damage.any()) {
        presentation.particles.add(
            {Particle::Ring, event.position, faded(attack.colour, 0.35f), event.size, 0.5f});
        return;
    }
    presentation.particles.add(mark);
    const float cone = ability.shape == AreaShape::Arc ? ability.spread : tau;
    if (presentation.particles.has_room())
        presentation.particles.sparks(mark.position, event.angle, cone, 6, attack.colour, event.size);
    for (int i = 0; i < 7 && ability.delivery == Delivery::Area && presentation.particles.has_room(); ++i) {
        const float heading = event.angle + cone * (presentation.particles.random.unit() - 0.5f);
        const float reach = presentation.particles.random.between(0.45f, 1);
        presentation.particles.add({Particle::Mote, mark.position, attack.colour, 8 + 12 * reach, 0.45f,
                                    unit_at(heading) * event.size * reach, heading + pi / 2, 0,
                                    attack.look.body->cell});
    }
    if (ability.delivery == Delivery::Prop) {
        shatter(presentation, event.position, event.size * 0.3f, attack.colour, 8);
        if (attack.own) presentation.camera.shake(attack.look.kick * 0.6f);
    }
}

void react_to_attack(Presentation& presentation, const Scene& scene, const Event& event) {
    if (event.subject >= presentation.attack_looks.size() ||
        !presentation.frame.view.sees(event.position, 200 + event.size + event.length))
        return;
    const AttackLook& look = presentation.attack_looks[event.subject];
    const Hue hue = presentation.hue_of(event.seat, look);
    const bool own = event.seat == scene.self;
    const Attack attack{presentation.content->abilities[event.subject], look,
                        faded(presentation.swatch(hue).near, presentation.opacity_of(event.seat, scene)),
                        own || event.seat >= max_players ? 1 : 0.45f, own};
    if (event.type != EventType::Fired && event.seat < max_players)
        presentation.players[event.seat].attack_hue = hue;
    Particles& particles = presentation.particles;
    switch (event.type) {
    case EventType::Fired:
        react_to_fixture(presentation, scene, event);
        fired(presentation, scene, event, attack);
        break;
    case EventType::Burst: burst(presentation, scene, event, attack); break;
    case EventType::Beam:
        particles.add({Particle::Beam,
                       event.position,
                       attack.colour,
                       event.size,
                       0.34f,
                       {},
                       event.angle,
                       event.length});
        fired(presentation, scene, event, attack);
        break;
    case EventType::Strike:
        particles.add({Particle::Cross, event.position, attack.colour, 40, 0.34f});
        particles.add({Particle::Ring, event.position, attack.colour, 44, 0.3f});
        recoil(presentation, scene, event, attack);
        presentation.play(look.sound, event.position, attack.gain);
        break;
    case EventType::Link:
        particles.add(
            {Particle::Lightning, event.position, attack.colour, 3.2f, 0.26f, {}, event.angle, event.length});
        presentation.play("crackle", event.position, attack.gain * 0.7f);
        break;
    default:
        if (particles.has_room())
            particles.add({Particle::Ring, event.position, attack.colour, 12 + event.size, 0.18f});
    }
}

void enemy_hit(Presentation& presentation, const Scene& scene, const Event& event) {
    const bool by_player = event.seat < max_players;
    const bool own = event.seat == scene.self;
    const float opacity = presentation.opacity_of(event.seat, scene);
    if (presentation.settings.damage_numbers && by_player && event.value > 0 &&
        scene.run.phase != Phase::Clear && (own || presentation.numbers.live().size() < Numbers::budget / 2))
        presentation.numbers.add_damage(event.position - Vec2(0, event.size * 1.3f - 8), event.value,
                                        event.critical,
                                        event.critical ? presentation.swatch(Hue::Yellow).base
                                        : own          ? bright
                                                       : paper);
    presentation.play(event.critical ? "crit" : "hit", event.position, own ? 1 : 0.5f);
    if (!presentation.particles.has_room()) return;

    const Vec2 source = by_player ? scene.players[event.seat].motion.position : event.position;
    const Vec2 facing = direction_of(source - event.position);
    const Vec2 edge = event.position + facing * event.size;
    const Hue hue =
        by_player && presentation.alone ? presentation.players[event.seat].attack_hue : seat_hue(event.seat);
    const Colour colour = faded(presentation.swatch(hue).near, opacity);
    presentation.particles.add(
        {Particle::Ring, edge, faded(paper, opacity), event.critical ? 26.f : 15.f, 0.18f});
    presentation.particles.sparks(edge, angle_of(facing), 2.4f,
                                  2 + static_cast<int>(presentation.particles.random.below(2)), colour);
}

void react_to_enemy(Presentation& presentation, const Scene& scene, const Event& event) {
    if (event.subject >= presentation.enemy_looks.size() ||
        !presentation.frame.view.sees(event.position, 40 + event.size))
        return;
    EnemyPose& pose = presentation.enemies[event.body % max_slots];
    if (pose.id != event.body) pose = {event.body, direction_of(scene.me().motion.position - event.position)};
    const Swatch& swatch = presentation.swatch(presentation.enemy_looks[event.subject]->hue);
    Particles& particles = presentation.particles;
    if (event.type == EventType::EnemyHit) {
        pose.hit = presentation.now;
        enemy_hit(presentation, scene, event);
    } else if (event.type == EventType::EnemyAppeared) {
        pose.appeared = presentation.now;
        if (particles.has_room())
            particles.add({Particle::Ring, event.position, swatch.base, event.size * 2.8f, 0.5f});
    } else {
        presentation.play("kill", event.position);
        particles.add({Particle::Stain,
                       event.position,
                       faded(swatch.base, 0.11f),
                       event.size * 2.3f,
                       7,
                       {},
                       particles.random.unit() * tau,
                       0,
                       presentation.looks.sign("stain").cell});
        if (!particles.has_room()) return;
        particles.add({Particle::Collapse, event.position, swatch.base, event.size * 1.9f, 0.3f});
        shatter(presentation, event.position, event.size, swatch.near,
                4 + static_cast<int>(particles.random.below(3)));
    }
}

void flash(Presentation& presentation, float opacity) {
    presentation.flashed = presentation.now;
    presentation.flash = faded(paper, opacity);
}

void react_to_player(Presentation& presentation, const Scene& scene, const Event& event) {
    if (event.seat >= max_players) return;
    PlayerPose& pose = presentation.players[event.seat];
    const Vec2 at = scene.players[event.seat].motion.position;
    const Vec2 above = at - Vec2(0, 26);
    const bool own = event.seat == scene.self;
    const float gain = own ? 1 : 0.4f;
    const Colour colour = presentation.swatch(seat_hue(event.seat)).near;
    const Colour red = presentation.swatch(Hue::Red).near;
    switch (event.type) {
    case EventType::Dashed:
        presentation.play("dash", at, gain);
        presentation.particles.add({Particle::Ring, at, colour, 40, 0.25f});
        presentation.particles.sparks(at, event.angle + pi, 1, 5, colour, 70);
        break;
    case EventType::Collected: {
        const bool gem = event.subject == index_of(PickupKind::Gem);
        presentation.pickup_streak =
            presentation.age(presentation.last_pickup) < streak_seconds ? presentation.pickup_streak + 1 : 0;
        presentation.last_pickup = presentation.now;
        presentation.play(gem ? "gem" : "coin", at, gain, presentation.pickup_streak);
        if (presentation.particles.has_room())
            presentation.particles.sparks(at, -pi / 2, 2.5f, 2,
                                          presentation.swatch(gem ? Hue::Blue : Hue::Yellow).near);
        break;
    }
    case EventType::Healed:
    case EventType::Shielded: {
        const bool healed = event.type == EventType::Healed;
        if (event.value < 2) break;
        presentation.numbers.add_text(above, fmt::format("+{}", event.value),
                                      presentation.swatch(healed ? Hue::Green : Hue::Ice).near);
        presentation.play(healed ? "heal" : "shield", at, gain);
        break;
    }
    case EventType::Dodged:
        presentation.numbers.add_text(above, "Dodge", paper, 15);
        presentation.play("dodge", at, gain);
        break;
    case EventType::Hurt:
    case EventType::QuickTimeLost:
        pose.hurt = presentation.now;
        if (own && event.value > 0)
            presentation.numbers.add_text(above - Vec2(0, 30), fmt::format("-{}", event.value), red, 24);
        presentation.particles.sparks(at, 0, tau, 8, red, 70);
        presentation.play("hurt", at, gain);
        if (own) presentation.camera.shake(event.type == EventType::Hurt ? 8 : 16);
        break;
    case EventType::Downed:
        shatter(presentation, at, 30, colour, 14);
        presentation.particles.add({Particle::Ring, at, red, 220, 0.7f});
        presentation.cues.push_back({"downed"});
        if (own) presentation.camera.shake(18);
        break;
    case EventType::Revived:
        celebrate(presentation, at, presentation.swatch(Hue::Green).near, 130, 14);
        presentation.cues.push_back({"revived"});
        break;
    case EventType::Gained:
        celebrate(presentation, at, colour, 70, 8);
        if (own) presentation.cues.push_back({"gain"});
        break;
    case EventType::Evolved:
        celebrate(presentation, at, presentation.swatch(Hue::Yellow).base, 340, 40);
        presentation.cues.push_back({"evolve", 0, gain});
        if (own) flash(presentation, 0.35f);
        break;
    case EventType::QuickTimeWon:
        celebrate(presentation, at, presentation.swatch(Hue::Green).near, 120, 12);
        presentation.play("success", at, gain);
        break;
    case EventType::Pinged:
        pose.pinged = presentation.now;
        pose.ping = event.position;
        presentation.cues.push_back(
            {"ping", (event.position.x - presentation.frame.view.centre.x) / view_half_size.x});
        break;
    default: break;
    }
}

} // namespace

void shatter(Presentation& presentation, Vec2 at, float size, Colour colour, int count) {
    Random& random = presentation.particles.random;
    const Cell shard = presentation.looks.sign("shard").cell;
    for (int i = 0; i < count; ++i) {
        const Vec2 heading = random.direction();
        const float strength = random.between(0.6f, 1.3f);
        presentation.particles.add({Particle::Mote, at + heading * size * 0.3f, colour,
                                    (3 + std::min(size, 50.f) * 0.3f) * strength, 0.45f * strength,
                                    heading * (26 + size * 2) * strength, strength * 40, 7, shard});
    }
}

void celebrate(Presentation& presentation, Vec2 at, Colour colour, float reach, int stars) {
    Particles& particles = presentation.particles;
    for (const float wave : {0.f, 1.f})
        particles.add({.kind = Particle::Ring,
                       .position = at,
                       .colour = wave == 0 ? paper : colour,
                       .size = reach,
                       .life = 0.6f,
                       .age = -0.12f * wave});
    for (int i = 0; i < stars; ++i) {
        const float strength = particles.random.between(0.5f, 1.2f);
        particles.add({Particle::Mote, at, i % 3 == 0 ? paper : colour, 13 * strength, strength,
                       unit_at(tau * i / stars) * reach * strength, 0, 4,
                       presentation.looks.sign("spark").cell});
    }
}

void react(Presentation& presentation, const Scene& scene, const Event& event) {
    switch (event.type) {
    case EventType::Fired:
    case EventType::Burst:
    case EventType::Beam:
    case EventType::Strike:
    case EventType::Link:
    case EventType::ShotEnded: react_to_attack(presentation, scene, event); break;
    case EventType::EnemyAppeared:
    case EventType::EnemyHit:
    case EventType::EnemyDied: react_to_enemy(presentation, scene, event); break;
    case EventType::LevelUp:
        for (const PlayerView& player : scene.players)
            if (const bool own = &player == &scene.me(); player.present)
                celebrate(presentation, player.motion.position, presentation.swatch(Hue::Yellow).base,
                          own ? 170 : 64, own ? 18 : 6);
        presentation.numbers.add_text(scene.me().motion.position - Vec2(0, 56), "Level up!",
                                      presentation.swatch(Hue::Yellow).base, 22);
        presentation.cues.push_back({"level_up"});
        break;
    case EventType::StageStarted: presentation.cues.push_back({"wave_start"}); break;
    case EventType::StageCleared:
        flash(presentation, 0.3f);
        presentation.camera.pulse();
        presentation.slow_left = slow_motion_seconds;
        presentation.cues.push_back({"wave_clear"});
        break;
    case EventType::BossEntered:
        presentation.camera.shake(14);
        presentation.cues.push_back({"boss"});
        break;
    case EventType::BossDefeated:
        shatter(presentation, event.position, 140, presentation.swatch(Hue::Red).near, 40);
        [[fallthrough]];
    case EventType::Blast:
        celebrate(presentation, event.position, presentation.swatch(Hue::Yellow).base, 700, 40);
        flash(presentation, 0.6f);
        presentation.camera.shake(20);
        presentation.cues.push_back({"blast"});
        break;
    case EventType::FormationEntered: presentation.cues.push_back({"warn"}); break;
    case EventType::Overrun: presentation.cues.push_back({"alarm"}); break;
    case EventType::PackComing:
        for (const float delay : {0.f, 0.3f, 0.6f})
            presentation.particles.add({.kind = Particle::Ring,
                                        .position = event.position,
                                        .colour = presentation.swatch(Hue::Red).base,
                                        .size = 64,
                                        .life = 0.45f,
                                        .age = -delay});
        presentation.particles.add({.kind = Particle::Afterimage,
                                    .position = event.position,
                                    .colour = presentation.swatch(Hue::Red).near,
                                    .size = 22,
                                    .life = 1.3f,
                                    .cell = presentation.looks.sign("cross").cell});
        break;
    case EventType::Discovered:
    case EventType::Used:
    case EventType::Opened:
    case EventType::Built:
    case EventType::Sold:
    case EventType::Wrecked: react_to_fixture(presentation, scene, event); break;
    default: react_to_player(presentation, scene, event);
    }
}

} // namespace throng::client
