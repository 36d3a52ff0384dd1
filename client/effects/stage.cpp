#include "client/effects/stage.hpp"

namespace throng::client {
namespace {

constexpr float slow_motion_rate = 0.4f;
/// Room for the HUD around an arena that is shown whole.
constexpr Vec2 one_screen_margin{290, 140};

/// Its size and colour tell how much of a level it holds.
void show_gem(Stage& stage, const Scene& scene, const Body& gem, const Look& look) {
    const float worth =
        static_cast<float>(gem.traits.size) / static_cast<float>(std::max(scene.run.xp_needed, 1));
    const Swatch& swatch = stage.swatch(worth > 0.25f ? Hue::Purple : worth > 0.06f ? Hue::Teal : Hue::Blue);
    const float radius = 8 + 14 * std::sqrt(std::min(worth, 1.f));
    if (worth > 0.25f) stage.frame.ground.glow(gem.position, radius * 3, faded(swatch.base, 0.5f));
    stage.frame.ground
        .sprite(look.cell, gem.position - Vec2(0, 3 * throb(stage.now + gem.id % 16 * 0.13, 0.8f)), radius,
                swatch.base)
        .filled(look.fill, swatch)
        .rimmed(ink, 1.6f);
}

void show_pickups(Stage& stage, const Scene& scene) {
    const Look& gem = stage.looks.sign("gem");
    const Look& gold = stage.looks.sign("gold");
    const Look& health = stage.looks.sign("health");
    for (const Body& body : scene.bodies(Layer::Pickups)) {
        if (!stage.frame.view.sees(body.position, 30)) continue;
        if (body.traits.kind == static_cast<int>(PickupKind::Gem)) {
            show_gem(stage, scene, body, gem);
            continue;
        }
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
    const bool one_screen = scene.arena.is_one_screen();
    const Vec2 focus = one_screen ? Vec2{} : scene.me().motion.position;
    if (stage.now == 0) stage.camera.jump_to(focus);
    stage.seconds = seconds * (stage.slow_left > 0 ? slow_motion_rate : 1);
    stage.slow_left -= seconds;
    stage.now += stage.seconds;
    stage.alone = std::ranges::count(scene.players, true, &PlayerView::present) <= 1;

    stage.camera.follow(focus, seconds);
    WorldFrame& frame = stage.frame;
    frame.clear();
    const Vec2 half = view_half_for(window_px);
    const Vec2 zoom = one_screen ? (scene.arena.half_size + one_screen_margin) / half : Vec2(1);
    frame.view = stage.camera.view(half * std::max(zoom.x, zoom.y), stage.settings.shake);
    frame.arena_half = scene.arena.half_size;
    frame.seconds = static_cast<float>(std::fmod(stage.now, 2000.0));

    const bool low = stage.settings.low_effects;
    stage.coverage = {0, 4 * view_half_size.x * view_half_size.y * (low ? 0.15f : 0.4f)};
    stage.particles.budget = low ? 400 : 1400;
    stage.particles.flashing = stage.settings.flashing;
    stage.particles.advance(stage.seconds);
    stage.numbers.advance(stage.seconds);
    for (const Event& event : events) react(stage, scene, event);

    show_ground(stage, scene);
    show_fixtures(stage, scene);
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
