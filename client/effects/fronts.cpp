#include "client/effects/presentation.hpp"

// A reaction's front: a band of light and colour that crosses the crowd, and one sound that swells with it.

namespace throng::client {
namespace {

constexpr struct {
    int most_flares = 2;
    float smallest_flare = 10, largest_flare = 21, drift = 22;
    float faintest_glow = 0.16f, glow_for_a_body = 0.02f, brightest_glow = 0.4f, stain = 0.16f;
    float cooling = 2.5f;
    float body_rests = 1.5f; ///< seconds, or a crowd that reacts all the time would wear a friend's colour
    float quietest = 0.3f, loudest_at = 120; ///< bodies, in `Chain::heat`
    float shakes_from = 150, shake = 3;
} front_style;

void tint_bodies(Presentation& presentation, const Scene& scene, const Event& event, Hue hue) {
    for (const EnemyBody& enemy : scene.enemies) {
        if (!within(enemy.position, event.position, event.size) ||
            presentation.menaces[enemy.traits.kind] == Menace::Chaff)
            continue;
        EnemyPose& pose = presentation.enemies[slot_of_body(enemy.id)];
        if (presentation.age(pose.reacted) < front_style.body_rests) continue;
        pose.reacted = presentation.now;
        pose.reaction_hue = hue;
    }
}

void lengthen(Presentation& presentation, Chain& chain, float bodies) {
    const float pause = presentation.age(chain.grew);
    chain.bodies = std::min(pause > chain_pause_seconds ? 0 : chain.bodies, 1 << 30) + rounded(bodies);
    chain.heat = chain.heat * (1 - approach(front_style.cooling, pause)) + bodies;
    chain.grew = presentation.now;
}

void send_up_flares(Presentation& presentation, const Event& event, const AttackLook& look, Colour colour,
                    bool arcs) {
    Particles& particles = presentation.particles;
    Random& random = particles.random;
    const int count = std::min(rounded(event.length), front_style.most_flares);
    for (int i = 0; i < count && particles.has_room(); ++i) {
        const Vec2 at = event.position + random.in_disc(i == 0 ? 0 : event.size);
        if (arcs) {
            particles.add(
                style::front_arc.at(at, colour)
                    .turned(event.angle + pi + random.between(-0.8f, 0.8f), random.between(50, 110)));
            continue;
        }
        Particle flare = style::front_flare.at(at, colour, look.body->cell)
                             .scaled(random.between(front_style.smallest_flare, front_style.largest_flare))
                             .turned(random.between(-0.3f, 0.3f));
        flare.travel += unit_at(event.angle) * front_style.drift;
        particles.add(flare);
    }
}

} // namespace

void show_front(Presentation& presentation, const Scene& scene, const Event& event) {
    if (event.subject >= presentation.attack_looks.size()) return;
    const AbilityDef& ability = presentation.content->abilities[event.subject];
    if (ability.reaction == no_def) return;
    const AttackLook& look = presentation.attack_looks[event.subject];
    Chain& chain = presentation.chains[ability.reaction];
    lengthen(presentation, chain, event.length);
    presentation.play(look.sound, event.position,
                      mix(front_style.quietest, 1.2f, saturated(chain.heat / front_style.loudest_at)));
    if (chain.heat > front_style.shakes_from) presentation.camera.shake(front_style.shake);
    if (!presentation.frame.view.sees(event.position, 2 * event.size)) return;
    tint_bodies(presentation, scene, event, look.hue);

    // A reaction keeps its own colour in company, since it is often the work of two.
    const Swatch& swatch = presentation.swatch(look.hue);
    const float opacity = presentation.opacity_of(event.seat, scene);
    if (opacity == 0) return;
    Particles& particles = presentation.particles;
    if (!presentation.settings.low_effects)
        particles.add(
            style::front_glow
                .at(event.position,
                    faded(swatch.base, opacity * std::min(front_style.brightest_glow,
                                                          front_style.faintest_glow +
                                                              front_style.glow_for_a_body * event.length)))
                .scaled(std::max(event.size, 24.f)));
    if (ability.delivery == Delivery::Area)
        particles.add(style::front_ring.at(event.position, faded(swatch.near, opacity)).scaled(event.size));
    const Reagents needs = presentation.content->reactions[ability.reaction].needs;
    if (needs & bit_of(Reagent::Burn) && particles.has_room())
        particles.add(
            style::front_stain
                .at(event.position, faded(rgb(0), front_style.stain), presentation.looks.sign("stain").cell)
                .scaled(event.size)
                .turned(particles.random.unit() * tau));
    send_up_flares(presentation, event, look, faded(swatch.base, opacity),
                   needs & bit_of(Reagent::Shock) && ability.delivery != Delivery::Area);
}

} // namespace throng::client
