#include "client/effects/presentation.hpp"
#include "shared/sim/state/hit_area.hpp"

#include <fmt/core.h>

// The response to each event.
namespace throng::client {
namespace {

/// Allows for a player being drawn a little before or after where they fired.
constexpr float arms_reach = 90;
constexpr int burst_sparks = 6, burst_motes = 7, shell_shards = 8, fewest_death_shards = 4;
constexpr float stain_opacity = 0.07f;
constexpr float loudest_blast_radius = 130;
/// Times the usual one.
constexpr float large_hit = 2;
/// With more enemies than this hit at once, rings would hide them.
constexpr int most_ringed = 10;
constexpr float teammate_gain = 0.45f;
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
    const Vec2 muzzle = from + unit_at(event.angle) * style::muzzle_reach;
    presentation.particles.add(style::muzzle_flash.at(muzzle, faded(paper, attack.colour.a / 255.f)));
    presentation.particles.add(style::muzzle_ring.at(muzzle, attack.colour));
    presentation.particles.sparks(style::muzzle_sparks, muzzle, event.angle, attack.colour);
}

void burst(Presentation& presentation, const Scene& scene, const Event& event, const Attack& attack) {
    const AbilityDef& ability = attack.ability;
    Particle mark = (ability.shape == AreaShape::Arc ? style::sweep : style::burst)
                        .at(event.position, attack.colour)
                        .scaled(event.size)
                        .turned(event.angle);
    const bool explodes = ability.delivery == Delivery::Prop || event.seat >= max_players ||
                          (ability.trigger == Trigger::Cooldown && !ability.cooldown.any());
    if (explodes) {
        if (ability.effects.damage.any())
            presentation.play("boom", event.position,
                              attack.gain * saturated(event.size / loudest_blast_radius));
    } else {
        const Vec2 caster = recoil(presentation, scene, event, attack);
        if (attack.own && (ability.target == Targeting::Self || ability.shape == AreaShape::Arc))
            mark.position = caster;
        presentation.play(attack.look.sound, event.position, attack.gain);
    }
    if (ability.shape == AreaShape::Rectangle) mark.kind = Particle::Rectangle;
    if (ability.shape == AreaShape::Rectangle || ability.shape == AreaShape::Ring) mark.length = event.length;
    if (ability.shape == AreaShape::Arc) mark.length = ability.spread;
    // An enemy's heal must not look like a blow.
    if (event.seat >= max_players && !ability.effects.damage.any()) {
        presentation.particles.add(
            style::enemy_healing
                .at(event.position, faded(attack.colour, 0.35f * (1 - 0.8f * presentation.crowding)))
                .scaled(event.size));
        return;
    }
    presentation.particles.add(mark);
    const float cone = ability.shape == AreaShape::Arc ? ability.spread : tau;
    if (presentation.particles.has_room())
        presentation.particles.sparks({burst_sparks, cone, event.size}, mark.position, event.angle,
                                      attack.colour);
    for (int i = 0;
         i < burst_motes && ability.delivery == Delivery::Area && presentation.particles.has_room(); ++i) {
        const float heading = event.angle + cone * (presentation.particles.random.unit() - 0.5f);
        const float reach = presentation.particles.random.between(0.45f, 1);
        presentation.particles.add({Particle::Mote, mark.position, attack.colour, 8 + 12 * reach, 0.45f,
                                    unit_at(heading) * event.size * reach, heading + pi / 2, 0,
                                    attack.look.body->cell});
    }
    if (ability.delivery == Delivery::Prop) {
        shatter(presentation, {event.size * 0.3f, shell_shards}, event.position, attack.colour);
        if (attack.own) presentation.camera.shake(attack.look.kick * 0.6f);
    }
}

/// The server tells of only so many hits, so those of an area are taken from its shape.
void flash_enemies_in(Presentation& presentation, const Scene& scene, const Event& event,
                      const AbilityDef& ability) {
    if (event.seat >= max_players || !ability.effects.damage.any()) return;
    const HitArea area = hit_area_of(ability, event.position, event.angle, event.size, event.length);
    const float reach = area.bounding_radius();
    for (const EnemyBody& enemy : scene.enemies) {
        const auto radius = static_cast<float>(enemy.traits.radius);
        if (!within(enemy.position, area.centre, reach + radius) ||
            presentation.menaces[enemy.traits.kind] == Menace::Chaff || !area.touches(enemy.position, radius))
            continue;
        if (EnemyPose& pose = presentation.enemies[slot_of_body(enemy.id)]; pose.id == enemy.id)
            pose.hit = presentation.now;
    }
}

void react_to_attack(Presentation& presentation, const Scene& scene, const Event& event) {
    if (event.subject >= presentation.attack_looks.size() ||
        !presentation.frame.view.sees(event.position, 200 + event.size + event.length))
        return;
    const AttackLook& look = presentation.attack_looks[event.subject];
    const Hue hue = presentation.hue_of(event.seat, look);
    const bool own = scene.is_own(event.seat);
    const Attack attack{presentation.content->abilities[event.subject], look,
                        faded(presentation.swatch(hue).near, presentation.opacity_of(event.seat, scene)),
                        own || event.seat >= max_players ? 1 : teammate_gain, own};
    if (event.type != EventType::Fired && event.seat < max_players)
        presentation.players[event.seat].attack_hue = hue;
    if (event.type == EventType::Burst || event.type == EventType::Beam)
        flash_enemies_in(presentation, scene, event, presentation.content->abilities[event.subject]);
    Particles& particles = presentation.particles;
    switch (event.type) {
    case EventType::Fired:
        react_to_fixture(presentation, scene, event);
        fired(presentation, scene, event, attack);
        break;
    case EventType::Burst: burst(presentation, scene, event, attack); break;
    case EventType::Beam:
        particles.add(style::beam.at(event.position, attack.colour)
                          .scaled(event.size)
                          .turned(event.angle, event.length));
        fired(presentation, scene, event, attack);
        break;
    case EventType::Strike:
        particles.add(style::strike_cross.at(event.position, attack.colour));
        particles.add(style::strike_ring.at(event.position, attack.colour));
        recoil(presentation, scene, event, attack);
        presentation.play(look.sound, event.position, attack.gain);
        break;
    case EventType::Link:
        particles.add(style::link.at(event.position, attack.colour).turned(event.angle, event.length));
        presentation.play("crackle", event.position, attack.gain * 0.7f);
        break;
    default:
        if (particles.has_room())
            particles.add(style::shot_end.at(event.position, attack.colour).scaled(12 + event.size));
    }
}

void enemy_hit(Presentation& presentation, const Scene& scene, const Event& event) {
    const bool by_player = event.seat < max_players;
    const bool own = scene.is_own(event.seat);
    const float opacity = presentation.opacity_of(event.seat, scene);
    // The rest add up beside their weapon's icon.
    const auto damage = static_cast<float>(event.value);
    const bool is_notable = event.critical || damage >= large_hit * presentation.usual_hit;
    if (own) presentation.usual_hit = mix(presentation.usual_hit, damage, 0.05f);
    if (presentation.settings.damage_numbers && own && is_notable && scene.run.phase != Phase::Clear)
        presentation.numbers.add_damage(event.position - Vec2(0, event.size * 1.3f - 8), event.value,
                                        event.critical,
                                        event.critical ? presentation.swatch(Hue::Yellow).base : bright);
    presentation.play(event.critical ? "crit" : "hit", event.position, own ? 1 : 0.5f);
    if (!presentation.particles.has_room()) return;

    const Vec2 source = by_player ? scene.players[event.seat].motion.position : event.position;
    const Vec2 facing = direction_of(source - event.position);
    const Vec2 edge = event.position + facing * event.size;
    const Hue hue =
        by_player && presentation.alone ? presentation.players[event.seat].attack_hue : seat_hue(event.seat);
    const Colour colour = faded(presentation.swatch(hue).near, opacity);
    if (event.critical || presentation.enemies_flashing < most_ringed)
        presentation.particles.add(
            (event.critical ? style::critical_ring : style::hit_ring).at(edge, faded(paper, opacity)));
    SparkStyle sparks = style::hit_sparks;
    sparks.count += static_cast<int>(presentation.particles.random.below(2));
    presentation.particles.sparks(sparks, edge, angle_of(facing), colour);
}

void react_to_enemy(Presentation& presentation, const Scene& scene, const Event& event) {
    if (event.subject >= presentation.enemy_looks.size() ||
        !presentation.frame.view.sees(event.position, 40 + event.size))
        return;
    if (presentation.menaces[event.subject] == Menace::Chaff) {
        if (event.type == EventType::EnemyDied) note_chaff_death(presentation, event.position);
        return;
    }
    EnemyPose& pose = presentation.enemies[slot_of_body(event.body)];
    if (pose.id != event.body) pose = {event.body, direction_of(scene.me().motion.position - event.position)};
    const Swatch& swatch = presentation.swatch(presentation.enemy_looks[event.subject]->hue);
    Particles& particles = presentation.particles;
    if (event.type == EventType::EnemyHit) {
        pose.hit = presentation.now;
        if (event.value == 0) return;
        pose.wounded = presentation.now;
        pose.health = event.length;
        enemy_hit(presentation, scene, event);
    } else if (event.type == EventType::EnemyAppeared) {
        pose.appeared = presentation.now;
        if (particles.has_room())
            particles.add(style::arrival.at(event.position, swatch.base).scaled(event.size));
    } else if (pose.marches && presentation.age(pose.hit) > 0.2f) {
        // Hundreds go at once when a line blows up.
        note_chaff_death(presentation, event.position);
        if (particles.has_room())
            particles.add(
                style::marcher_blast.at(event.position, faded(presentation.swatch(Hue::Yellow).base, 0.45f))
                    .scaled(event.size));
    } else {
        presentation.play("kill", event.position);
        particles.add(
            style::death_stain
                .at(event.position, faded(swatch.base, stain_opacity), presentation.looks.sign("stain").cell)
                .scaled(event.size)
                .turned(particles.random.unit() * tau));
        if (!particles.has_room()) return;
        particles.add(style::death_collapse.at(event.position, swatch.base).scaled(event.size));
        shatter(presentation, {event.size, fewest_death_shards + static_cast<int>(particles.random.below(3))},
                event.position, swatch.near);
    }
}

void flash(Presentation& presentation, float opacity) {
    presentation.flashed = presentation.now;
    presentation.flash = faded(paper, opacity);
}

void caption(Presentation& presentation, const CaptionStyle& words, Vec2 at, std::string text,
             Colour colour) {
    presentation.numbers.add_text(at - Vec2(0, words.rise), std::move(text), colour, words.height);
}

void show_gift(Presentation& presentation, const Scene& scene, const Event& event) {
    if (event.subject >= max_players) return;
    const Vec2 from = scene.players[event.seat].motion.position;
    const Look& look = presentation.looks.sign(event.value > 0 ? "gold" : "gift");
    Particle gift = style::gift.at(from, presentation.swatch(look.hue).base, look.cell);
    gift.travel = scene.players[event.subject].motion.position - from;
    presentation.particles.add(gift);
    if (scene.is_own(event.seat) || scene.is_own(static_cast<Seat>(event.subject)))
        presentation.cues.push_back({"blessing", 0, 0.6f});
}

void react_to_player(Presentation& presentation, const Scene& scene, const Event& event) {
    if (event.seat >= max_players) return;
    PlayerPose& pose = presentation.players[event.seat];
    const Vec2 at = scene.players[event.seat].motion.position;
    const Vec2 above = at - Vec2(0, style::dodge_caption.rise);
    const bool own = scene.is_own(event.seat);
    const float gain = own ? 1 : 0.4f;
    const Colour colour = presentation.swatch(seat_hue(event.seat)).near;
    const Colour red = presentation.swatch(Hue::Red).near;
    switch (event.type) {
    case EventType::Dashed:
        presentation.play("dash", at, gain);
        presentation.particles.add(style::dash_ring.at(at, colour));
        presentation.particles.sparks(style::dash_sparks, at, event.angle + pi, colour);
        break;
    case EventType::Collected: {
        if (event.subject == index_of(PickupKind::Health)) break; // `Healed` shows it
        const bool gem = event.subject == index_of(PickupKind::Gem);
        presentation.pickup_streak =
            presentation.age(presentation.last_pickup) < streak_seconds ? presentation.pickup_streak + 1 : 0;
        presentation.last_pickup = presentation.now;
        presentation.play(gem ? "gem" : "coin", at, gain, presentation.pickup_streak);
        if (presentation.particles.has_room())
            presentation.particles.sparks(style::pickup_sparks, at, -pi / 2,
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
        caption(presentation, style::dodge_caption, at, tr_in("a hit has just missed", "Dodge"), paper);
        presentation.play("dodge", at, gain);
        break;
    case EventType::Hurt:
    case EventType::QuickTimeLost:
        pose.hurt = presentation.now;
        if (own && event.value > 0)
            caption(presentation, style::hurt_caption, at, fmt::format("-{}", event.value), red);
        presentation.particles.sparks(style::hurt_sparks, at, 0, red);
        presentation.play("hurt", at, gain);
        if (own)
            presentation.camera.shake(event.type == EventType::Hurt ? style::shake::hurt
                                                                    : style::shake::quick_time_lost);
        break;
    case EventType::Downed:
        shatter(presentation, style::downed, at, colour);
        presentation.particles.add(style::downed_ring.at(at, red));
        presentation.cues.push_back({"downed"});
        if (own) presentation.camera.shake(style::shake::downed);
        break;
    case EventType::Revived:
        celebrate(presentation, style::revived, at, presentation.swatch(Hue::Green).near);
        presentation.cues.push_back({"revived"});
        break;
    case EventType::Saved:
        celebrate(presentation, style::saved, at, presentation.swatch(Hue::Yellow).near);
        caption(presentation, style::level_caption, at, tr("Saved!"), presentation.swatch(Hue::Yellow).base);
        presentation.play("revived", at, gain);
        break;
    case EventType::Threaded:
        celebrate(presentation, style::threaded, at, colour);
        presentation.play("success", at, gain * 0.6f);
        if (event.value > 1)
            caption(presentation, style::level_caption, at, fmt::format("x{}", event.value),
                    presentation.swatch(Hue::Yellow).base);
        else
            presentation.play("boom", at);
        break;
    case EventType::FormationTurned:
        celebrate(presentation, style::turned, at, presentation.swatch(Hue::Teal).near);
        presentation.cues.push_back({"blessing"});
        break;
    case EventType::Snatched:
        presentation.particles.add(style::downed_ring.at(at, red));
        presentation.cues.push_back({"warn"});
        break;
    case EventType::Gave: show_gift(presentation, scene, event); break;
    case EventType::Gained:
        celebrate(presentation, style::gained, at, colour);
        if (own) presentation.cues.push_back({"gain"});
        break;
    case EventType::Evolved:
        celebrate(presentation, style::evolved, at, presentation.swatch(Hue::Yellow).base);
        presentation.cues.push_back({"evolve", 0, gain});
        if (own) flash(presentation, style::flash::evolved);
        break;
    case EventType::QuickTimeWon:
        celebrate(presentation, style::quick_time_won, at, presentation.swatch(Hue::Green).near);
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

void shatter(Presentation& presentation, const ShatterStyle& shards, Vec2 at, Colour colour) {
    const auto [size, count] = shards;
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

void celebrate(Presentation& presentation, const CelebrationStyle& celebration, Vec2 at, Colour colour) {
    const auto [reach, stars] = celebration;
    constexpr float second_ring_delay = 0.12f;
    Particles& particles = presentation.particles;
    particles.add(style::celebration_ring.at(at, paper).scaled(reach));
    particles.add(style::celebration_ring.at(at, colour).scaled(reach).delayed(second_ring_delay));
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
    case EventType::Reacted: show_front(presentation, scene, event); break;
    case EventType::BellRung:
        for (const float delay : {0.f, 0.25f, 0.5f})
            presentation.particles.add(
                style::bell_ring.at(event.position, presentation.swatch(Hue::Yellow).near).delayed(delay));
        presentation.cues.push_back({"bell"});
        break;
    case EventType::BellOutlasted:
        celebrate(presentation, style::bell_outlasted, scene.me().motion.position,
                  presentation.swatch(Hue::Yellow).base);
        presentation.cues.push_back({"wave_clear"});
        break;
    case EventType::BellBroken: presentation.cues.push_back({"wreck"}); break;
    case EventType::EnemyAppeared:
    case EventType::EnemyHit:
    case EventType::EnemyDied: react_to_enemy(presentation, scene, event); break;
    case EventType::LevelUp:
        for (const PlayerView& player : scene.players)
            if (const bool own = &player == &scene.me(); player.present)
                celebrate(presentation, own ? style::own_level : style::teammate_level,
                          player.motion.position, presentation.swatch(Hue::Yellow).base);
        caption(presentation, style::level_caption, scene.me().motion.position, tr("Level up!"),
                presentation.swatch(Hue::Yellow).base);
        presentation.cues.push_back({"level_up"});
        break;
    case EventType::StageStarted: presentation.cues.push_back({"wave_start"}); break;
    case EventType::StageCleared:
        flash(presentation, style::flash::stage_cleared);
        presentation.camera.pulse();
        presentation.slow_left = slow_motion_seconds;
        presentation.cues.push_back({"wave_clear"});
        break;
    case EventType::GateFell:
        presentation.play("wreck", event.position);
        shatter(presentation, style::wrecked, event.position, paper);
        break;
    case EventType::EventBegan: presentation.cues.push_back({"discover"}); break;
    case EventType::EventWon:
        celebrate(presentation, style::event_won, scene.me().motion.position,
                  presentation.swatch(Hue::Yellow).base);
        presentation.cues.push_back({"wave_clear"});
        break;
    case EventType::EventLost: presentation.cues.push_back({"wreck", 0, 0.5f}); break;
    case EventType::BossPhase:
    case EventType::BossEntered:
        for (const float delay : {0.f, 0.2f, 0.4f})
            presentation.particles.add(
                style::boss_ring.at(event.position, presentation.swatch(Hue::Red).near).delayed(delay));
        presentation.camera.shake(style::shake::boss);
        presentation.cues.push_back({"boss"});
        break;
    case EventType::BossDefeated:
        shatter(presentation, style::boss_death, event.position, presentation.swatch(Hue::Red).near);
        [[fallthrough]];
    case EventType::Blast:
        celebrate(presentation, style::blast, event.position, presentation.swatch(Hue::Yellow).base);
        flash(presentation, style::flash::blast);
        presentation.camera.shake(style::shake::blast);
        presentation.cues.push_back({"blast"});
        break;
    case EventType::FormationEntered: presentation.cues.push_back({"warn"}); break;
    case EventType::Overrun: presentation.cues.push_back({"alarm"}); break;
    case EventType::PackComing:
        for (const float delay : {0.f, 0.3f, 0.6f})
            presentation.particles.add(
                style::pack_ring.at(event.position, presentation.swatch(Hue::Red).base).delayed(delay));
        presentation.particles.add(style::pack_cross.at(event.position, presentation.swatch(Hue::Red).near,
                                                        presentation.looks.sign("cross").cell));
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
