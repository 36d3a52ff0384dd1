#include "client/effects/stage.hpp"

namespace throng::client {
namespace {

constexpr float slow_motion_rate = 0.4f;
constexpr float low_health_share = 0.35f;

/// Rings of paving at wide intervals, to steer by. The run starts in one.
void show_landmarks(Stage& stage) {
    constexpr float interval = 1500;
    const View& view = stage.frame.view;
    Batch& ground = stage.frame.ground;
    const Colour stone = faded(paper, 0.055f);
    for (int y = -1; y <= 1; ++y)
        for (int x = -1; x <= 1; ++x) {
            const Vec2 middle =
                Vec2(rounded(view.centre.x / interval) + x, rounded(view.centre.y / interval) + y) * interval;
            if (!view.sees(middle, 400) || !inside(middle, stage.frame.arena_half - 400.f)) continue;
            ground.sprite(stage.looks.sign("spark").cell, middle, 76, stone);
            for (int i = 0; i < 32; ++i) {
                const Vec2 out = unit_at(tau * i / 32);
                ground.box(middle + out * 300.f, {i % 8 == 0 ? 34 : 13, 24}, 6, stone, out);
                if (i % 2 == 0) ground.box(middle + out * 150.f, {4, 20}, 4, stone, out);
            }
        }
}

/// Sparse marks, each fixed to its tile, show motion on an empty floor.
void show_floor(Stage& stage, const Scene& scene) {
    constexpr float tile = 192;
    const std::array marks{stage.looks.sign("tuft").cell, stage.looks.sign("pebbles").cell,
                           stage.looks.sign("puddle").cell, stage.looks.sign("cross_mark").cell};
    const View& view = stage.frame.view;
    const Vec2 first = (view.centre - view.half) / tile - 1.f, last = (view.centre + view.half) / tile;
    for (int y = rounded(first.y); y <= rounded(last.y); ++y)
        for (int x = rounded(first.x); x <= rounded(last.x); ++x) {
            Random random{static_cast<std::uint64_t>(x) * 7919 + static_cast<std::uint64_t>(y) * 104729};
            const Vec2 at = Vec2(x, y) * tile + random.in_disc(tile / 2);
            if (random.chance(0.7f) && inside(at, scene.arena.half_size - 30.f))
                stage.frame.ground.sprite(marks[random.below(marks.size())], at, 15, faded(paper, 0.09f));
        }

    const Vec2 half = scene.arena.half_size + 5.f;
    const Colour wall = faded(muted, 0.9f);
    for (const float side : {-1.f, 1.f}) {
        stage.frame.ground.box({side * half.x, 0}, {5, half.y + 5}, 5, wall);
        stage.frame.ground.box({0, side * half.y}, {half.x + 5, 5}, 5, wall);
    }
}

void show_pickups(Stage& stage, const Scene& scene) {
    const Look& gold = stage.looks.sign("gold");
    const Look& health = stage.looks.sign("health");
    for (const Body& body : scene.bodies(Layer::Pickups)) {
        if (!stage.frame.view.sees(body.position, 30)) continue;
        const bool heals = body.traits.kind == static_cast<int>(PickupKind::Health);
        const Look& look = heals ? health : gold;
        const Swatch& swatch = stage.swatch(look.hue);
        const float beat = throb(stage.now + body.id % 16 * 0.13, 1.1f);
        const float radius = heals ? 12 + 2 * beat : std::min(7.f + body.traits.size, 13.f);
        if (heals && !stage.settings.low_effects)
            stage.frame.ground.glow(body.position, 44, faded(swatch.base, 0.4f));
        Shape& shape =
            stage.frame.ground.sprite(look.cell, body.position - Vec2(0, 3 * beat), radius, swatch.base)
                .filled(look.fill, swatch)
                .rimmed(ink, 1.6f);
        if (!heals) shape.half.x *= 0.55f + 0.45f * beat;
    }
}

void show_veils(Stage& stage, const Scene& scene, float seconds) {
    const PlayerView& me = scene.me();
    const float health = me.max_hp > 0 ? static_cast<float>(me.hp) / static_cast<float>(me.max_hp) : 1;
    const bool low = health < low_health_share && scene.run.phase == Phase::Combat;
    stage.low_health += ((low ? 1 - health : 0) - stage.low_health) * approach(4, seconds);
    if (low && !me.down && !scene.run.paused) stage.cues.push_back({"heartbeat"});

    const bool flashing = stage.settings.flashing;
    const float wound =
        flashing ? 0.38f * saturated(1 - stage.age(stage.players[scene.self].hurt) / 0.35f) : 0;
    const float dread = stage.low_health * (0.62f + (flashing ? 0.12f * throb(stage.now, 1.2f) : 0));
    // Darker than any enemy, so that those at the edges still show through it.
    stage.frame.vignette = faded(blended(rgb(0), stage.swatch(Hue::Red).base, 0.42f), std::max(wound, dread));
    if (flashing) stage.frame.flash = faded(stage.flash, 1 - ease_out(stage.age(stage.flashed) / 0.3f));
}

} // namespace

Stage::Stage(const Looks& all_looks, const Settings& chosen, SharedContent played)
    : looks(all_looks), settings(chosen), content(std::move(played)) {
    for (const EnemyDef& enemy : content->enemies)
        enemy_looks.push_back(&looks.of(Family::Enemy, enemy.look));
    for (const EliteDef& elite : content->elites) elite_looks.push_back(&looks.of(Family::Elite, elite.look));
    for (const AbilityDef& ability : content->abilities) attack_looks.push_back(looks.attack(ability));
}

const Look& Stage::character(Seat seat) const {
    return looks.of(Family::Character, content->characters[characters[seat]].look);
}

Hue Stage::hue_of(Seat owner, const AttackLook& attack) const {
    return alone && owner < max_players && !is_danger(attack.hue) ? attack.hue : seat_hue(owner);
}

float Stage::opacity_of(Seat owner, const Scene& scene) const {
    if (owner >= max_players) return 1;
    return owner == scene.self ? settings.own_effects : settings.ally_effects;
}

void Stage::play(std::string_view sound, Vec2 position, float gain, int step) {
    const Vec2 offset = (position - frame.view.centre) / view_half_size.x;
    gain *= saturated(1.3f - length(offset));
    // The mixer would drop the repeats; with thousands of hits a second it is cheaper not to ask.
    if (gain <= 0 || sound.empty() || std::ranges::find(cues, sound, &Cue::sound) != cues.end()) return;
    cues.push_back({sound, offset.x, gain, step});
}

void present(Stage& stage, const Scene& scene, std::span<const Event> events, float seconds, Vec2 window_px) {
    if (stage.now == 0) stage.camera.jump_to(scene.me().motion.position);
    stage.seconds = seconds * (stage.slow_left > 0 ? slow_motion_rate : 1);
    stage.slow_left -= seconds;
    stage.now += stage.seconds;
    stage.alone = std::ranges::count(scene.players, true, &PlayerView::present) <= 1;

    stage.camera.follow(scene.me().motion.position, seconds);
    WorldFrame& frame = stage.frame;
    frame.clear();
    frame.view = stage.camera.view(view_half_for(window_px), stage.settings.shake);
    frame.arena_half = scene.arena.half_size;
    frame.seconds = static_cast<float>(std::fmod(stage.now, 2000.0));

    const bool low = stage.settings.low_effects;
    stage.coverage = {0, 4 * view_half_size.x * view_half_size.y * (low ? 0.15f : 0.4f)};
    stage.particles.budget = low ? 400 : 1400;
    stage.particles.flashing = stage.settings.flashing;
    stage.particles.advance(stage.seconds);
    stage.numbers.advance(stage.seconds);
    for (const Event& event : events) react(stage, scene, event);

    show_floor(stage, scene);
    show_landmarks(stage);
    show_zones(stage, scene);
    stage.particles.draw(frame, stage.coverage);
    show_pickups(stage, scene);
    show_enemies(stage, scene);
    show_shots(stage, scene);
    stage.numbers.draw(frame.numbers, stage.looks.atlas());
    show_players(stage, scene);
    show_veils(stage, scene, seconds);
}

} // namespace throng::client
