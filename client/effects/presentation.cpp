#include "client/effects/presentation.hpp"

#include "shared/content/builds.hpp"
#include "shared/content/enemies.hpp"
#include "shared/content/maps.hpp"

namespace throng::client {
namespace {

constexpr float slow_motion_rate = 0.4f;
constexpr float zoom_grip = 4;
/// Room for the HUD around an arena that is shown whole.
constexpr Vec2 one_screen_margin{290, 140};

/// Areas may fill this share of the screen before they thin to outlines.
struct EffectBudget {
    float area_share;
    std::size_t particles;
};
constexpr EffectBudget full_budget{0.4f, 1400}, low_budget{0.15f, 400};

/// With this many enemies in view, effects give way to them: so many particles are left, and so much opacity.
constexpr struct {
    float enemies = 260, particles = 0.3f, opacity = 0.6f;
} crowd_style;

/// A gem's worth is the share of a level that it holds.
constexpr struct {
    float great_worth = 0.25f, smallest = 8, growth = 16;
} gem_style;
constexpr struct {
    float bob = 3, rim = 1.6f, heart = 12, heart_glow = 44, smallest_coin = 7, largest_coin = 13;
} pickup_style;
constexpr struct {
    float wound = 0.38f, wound_seconds = 0.35f, dread = 0.62f, dread_pulse = 0.12f, redness = 0.42f,
          flash_seconds = 0.3f;
} veil_style;

/// Its size and colour tell how much of a level it holds. Unlike any shot, it stands upright over a shadow.
void show_gem(Presentation& presentation, const Scene& scene, const PickupBody& gem, const Look& look) {
    const float worth =
        static_cast<float>(gem.traits.value) / static_cast<float>(std::max(scene.run.xp_needed, 1));
    const Swatch& swatch = presentation.swatch(worth > gem_style.great_worth ? Hue::Purple : Hue::Teal);
    const float radius = gem_style.smallest + gem_style.growth * std::sqrt(std::min(worth, 1.f));
    if (worth > gem_style.great_worth)
        presentation.frame.loot.glow(gem.position, radius * 3, faded(swatch.base, 0.5f));
    presentation.frame.loot.box(gem.position + Vec2(0, radius), Vec2(0.8f, 0.3f) * radius, radius,
                                faded(rgb(0), 0.45f));
    presentation.frame.loot
        .sprite(look.cell,
                gem.position - Vec2(0, pickup_style.bob * throb(presentation.now + gem.id % 16 * 0.13, 0.8f)),
                radius, swatch.base)
        .filled(look.fill, swatch)
        .rimmed(ink, pickup_style.rim);
}

void show_pickups(Presentation& presentation, const Scene& scene) {
    const Look& gem = presentation.looks.sign("gem");
    const Look& gold = presentation.looks.sign("gold");
    const Look& health = presentation.looks.sign("health");
    for (const PickupBody& body : scene.pickups) {
        if (!presentation.frame.view.sees(body.position, 30)) continue;
        if (body.traits.is(PickupKind::Gem)) {
            show_gem(presentation, scene, body, gem);
            continue;
        }
        const bool heals = body.traits.is(PickupKind::Health);
        const Look& look = heals ? health : gold;
        const Swatch& swatch = presentation.swatch(look.hue);
        const float beat = throb(presentation.now + body.id % 16 * 0.13, 1.1f);
        const float radius =
            heals ? pickup_style.heart + 2 * beat
                  : std::min(pickup_style.smallest_coin + body.traits.value, pickup_style.largest_coin);
        if (heals && !presentation.settings.low_effects)
            presentation.frame.loot.glow(body.position, pickup_style.heart_glow, faded(swatch.base, 0.4f));
        Shape& shape =
            presentation.frame.loot
                .sprite(look.cell, body.position - Vec2(0, pickup_style.bob * beat), radius, swatch.base)
                .filled(look.fill, swatch)
                .rimmed(ink, pickup_style.rim);
        if (!heals) shape.half.x *= 0.55f + 0.45f * beat;
    }
}

void show_veils(Presentation& presentation, const Scene& scene, float seconds) {
    const PlayerView& me = scene.me();
    const float health = me.health_share();
    // The whole screen would warn everyone at it of one player's danger.
    const bool low = scene.couch == 0 && health < low_health_share && scene.run.phase == Phase::Combat;
    presentation.low_health += ((low ? 1 - health : 0) - presentation.low_health) * approach(4, seconds);
    if (low && !me.down && !scene.run.paused) presentation.cues.push_back({"heartbeat"});

    const bool flashing = presentation.settings.flashing;
    const float wound =
        flashing && scene.couch == 0
            ? veil_style.wound * saturated(1 - presentation.age(presentation.players[scene.self].hurt) /
                                                   veil_style.wound_seconds)
            : 0;
    const float dread =
        presentation.low_health *
        (veil_style.dread + (flashing ? veil_style.dread_pulse * throb(presentation.now, 1.2f) : 0));
    // Darker than any enemy, so that those at the edges still show through it.
    presentation.frame.vignette = faded(
        blended(rgb(0), presentation.swatch(Hue::Red).base, veil_style.redness), std::max(wound, dread));
    if (flashing)
        presentation.frame.flash =
            faded(presentation.flash,
                  1 - ease_out(presentation.age(presentation.flashed) / veil_style.flash_seconds));
}

/// What charges, snatches or attacks from afar can hurt a player who has kept clear of the crowd.
Menace menace_of(const Content& content, const EnemyDef& enemy) {
    if (enemy.boss || enemy.chaff) return enemy.boss ? Menace::Boss : Menace::Chaff;
    const auto is_grave = [&](DefIndex index) {
        const AbilityDef& ability = content.abilities[index];
        const Effects& effects = ability.effects;
        return ability.trigger != Trigger::Expiry &&
               ((effects.lunge > 0 && ability.delay > 0) || effects.snatch > 0 || effects.damage.any());
    };
    return enemy.guard >= 1 || std::ranges::any_of(enemy.abilities, is_grave) ? Menace::Grave
                                                                              : Menace::Ordinary;
}

} // namespace

Presentation::Presentation(const Looks& all_looks, const Settings& chosen, SharedContent played)
    : looks(all_looks), settings(chosen), content(std::move(played)), chains(content->reactions.size()) {
    for (const EnemyDef& enemy : content->enemies) {
        enemy_looks.push_back(&looks.of(Family::Enemy, enemy.look));
        menaces.push_back(menace_of(*content, enemy));
    }
    for (const EliteDef& elite : content->elites) elite_looks.push_back(&looks.of(Family::Elite, elite.look));
    for (const AbilityDef& ability : content->abilities) attack_looks.push_back(looks.attack(ability));
}

const Look& Presentation::character(Seat seat) const {
    return looks.of(Family::Character, content->characters[characters[seat]].look);
}

const Look& Presentation::map_look(const Scene& scene) const {
    return looks.of(Family::Map, content->maps[scene.arena.map].look);
}

Hue Presentation::hue_of(Seat owner, const AttackLook& attack) const {
    return alone && owner < max_players && !is_danger(attack.hue) ? attack.hue : seat_hue(owner);
}

float Presentation::opacity_of(Seat owner, const Scene& scene) const {
    if (owner >= max_players) return 1;
    return scene.is_own(owner) ? settings.own_effects : settings.ally_effects;
}

void Presentation::play(std::string_view sound, Vec2 position, float gain, int step) {
    const Vec2 offset = (position - frame.view.centre) / view_half_size.x;
    gain *= saturated(1.3f - length(offset));
    // The mixer would drop the repeats; with thousands of hits a second it is cheaper not to ask.
    if (gain <= 0 || sound.empty() || std::ranges::find(cues, sound, &Cue::sound) != cues.end()) return;
    cues.push_back({sound, offset.x, gain, step});
}

void present(Presentation& presentation, const Scene& scene, std::span<const Event> events, float seconds,
             Vec2 window_px) {
    const bool one_screen = scene.arena.is_one_screen();
    const Vec2 focus = one_screen ? Vec2{} : presentation.aim.centre.value_or(scene.me().motion.position);
    if (presentation.now == 0) presentation.camera.jump_to(focus);
    presentation.seconds = seconds * (presentation.slow_left > 0 ? slow_motion_rate : 1);
    presentation.slow_left -= seconds;
    presentation.now += presentation.seconds;
    presentation.alone = scene.team_size() <= 1;

    presentation.camera.follow(focus, seconds);
    presentation.zoom += (presentation.aim.zoom - presentation.zoom) * approach(zoom_grip, seconds);
    WorldFrame& frame = presentation.frame;
    frame.clear();
    const Vec2 half = view_half_for(window_px);
    const Vec2 zoom =
        one_screen ? (scene.arena.half_size + one_screen_margin) / half : Vec2(presentation.zoom);
    frame.view = presentation.camera.view(half * std::max(zoom.x, zoom.y), presentation.settings.shake);
    frame.arena_half = scene.arena.half_size;
    frame.seconds = static_cast<float>(std::fmod(presentation.now, 2000.0));

    const EffectBudget& budget = presentation.settings.low_effects ? low_budget : full_budget;
    presentation.coverage = {0, 4 * view_half_size.x * view_half_size.y * budget.area_share};
    const float crowded = saturated(presentation.enemies_drawn / crowd_style.enemies);
    presentation.crowding += (crowded - presentation.crowding) * approach(2, seconds);
    presentation.particles.budget = static_cast<std::size_t>(
        static_cast<float>(budget.particles) * mix(1, crowd_style.particles, presentation.crowding));
    presentation.particles.opacity = mix(1, crowd_style.opacity, presentation.crowding);
    presentation.particles.flashing = presentation.settings.flashing;
    presentation.particles.advance(presentation.seconds);
    presentation.numbers.advance(presentation.seconds);
    for (const Event& event : events) react(presentation, scene, event);

    show_ground(presentation, scene);
    show_fixtures(presentation, scene);
    show_zones(presentation, scene);
    presentation.particles.draw(frame, presentation.coverage);
    show_pickups(presentation, scene);
    show_enemies(presentation, scene);
    show_tide(presentation, scene);
    show_shots(presentation, scene);
    presentation.numbers.draw(frame.numbers, presentation.looks.atlas());
    show_players(presentation, scene);
    show_veils(presentation, scene, seconds);
}

} // namespace throng::client
