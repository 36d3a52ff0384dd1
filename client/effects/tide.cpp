#include "client/effects/presentation.hpp"

// Chaff: one dim surface with a bright edge, across which swells roll inward.
namespace throng::client {
namespace {

constexpr struct {
    float scale = 1.42f, square = 28;
    float edge = 0.52f, trough = 0.22f, crest = 0.42f; ///< how much of its hue shows over the dark
    Colour dark = rgb(0x1d0f1c);
} surface_style;

/// Lengths are those of one wave.
constexpr struct {
    float length = 240, hertz = 0.35f;
    float bend = 0.3f, bend_hertz = 0.05f; ///< by up to this share of a wave, in each of three directions
    std::array<Vec2, 3> bends{{{1 / 610.f, 1 / 1900.f}, {-1 / 1100.f, 1 / 470.f}, {1 / 370.f, -1 / 430.f}}};
} swell_style;

constexpr struct {
    float pop_seconds = 0.2f, pop_radius = 7, pop_whiteness = 0.45f;
    std::size_t most_pops = 1500, most_splashes = 24;
    float splash_reach = 110, splash_seconds = 0.22f, stain_opacity = 0.06f;
    int least_ripple = 24;
    float streak_pause_seconds = 1.2f, cooling = 3, loudest_at = 260;
} death_style;

/// A sine for each of 25,000 bodies would cost as much as all the rest.
class Swell {
public:
    Swell(Vec2 middle, double seconds)
        : middle_(middle), phase_(static_cast<float>(std::fmod(seconds * swell_style.hertz, 1.0))),
          bend_phase_(static_cast<float>(std::fmod(seconds * swell_style.bend_hertz, 1.0))) {}

    /// From 0 in a trough to 1 on a crest.
    float height_at(Vec2 position) const {
        const auto bend = [&](std::size_t i) {
            return wave(dot(position, swell_style.bends[i]) + bend_phase_);
        };
        return wave(distance(position, middle_) * (1 / swell_style.length) + phase_ +
                    2 * swell_style.bend * (bend(0) + bend(1) + bend(2)));
    }

private:
    static constexpr int steps = 256;

    static float wave(float turns) {
        static const auto heights = [] {
            std::array<float, steps> table{};
            // Narrow crests between wide troughs.
            for (int i = 0; i < steps; ++i) table[i] = throb(i, 1.f / steps) * throb(i, 1.f / steps);
            return table;
        }();
        return heights[static_cast<std::int64_t>(turns * steps) & (steps - 1)];
    }

    Vec2 middle_;
    float phase_;
    float bend_phase_;
};

void show_surface(Presentation& presentation, const Scene& scene, const Swatch& swatch) {
    Tide& tide = presentation.tide;
    const View& view = presentation.frame.view;
    // Fixed to the floor, or the edge would shimmer as the camera moves.
    const Vec2 origin = rounded(view.centre / surface_style.square) * surface_style.square;
    const int columns = 2 * static_cast<int>(view.half.x / surface_style.square) + 8,
              rows = 2 * static_cast<int>(view.half.y / surface_style.square) + 8;
    const auto square_of = [&](Vec2 position) {
        const Vec2 place = (position - origin) * (1 / surface_style.square) + Vec2(columns, rows) / 2.f;
        return std::clamp(static_cast<int>(place.y), 1, rows - 2) * columns +
               std::clamp(static_cast<int>(place.x), 1, columns - 2);
    };
    tide.density.assign(static_cast<std::size_t>(columns) * rows, 0);
    for (const std::uint32_t index : tide.in_view) tide.density[square_of(scene.enemies[index].position)] = 1;

    const Swell swell(view.centre, scene.time / ticks_per_second);
    const std::uint8_t* filled = tide.density.data();
    for (const std::uint32_t index : tide.in_view) {
        const EnemyBody& body = scene.enemies[index];
        const int square = square_of(body.position);
        const int open_sides =
            4 - filled[square - 1] - filled[square + 1] - filled[square - columns] - filled[square + columns];
        const float light =
            open_sides > 0 ? surface_style.edge
                           : mix(surface_style.trough, surface_style.crest, swell.height_at(body.position));
        const Colour colour =
            blended(surface_style.dark, swatch.base, light + 0.008f * static_cast<float>(body.id % 5));
        presentation.frame.tide.in_crowd(presentation.enemy_looks[body.traits.kind]->cell, body.position,
                                         static_cast<float>(body.traits.radius) * surface_style.scale,
                                         {colour, colour}, {}, -perpendicular(direction_of(body.velocity)));
    }
}

void show_pops(Presentation& presentation, const Swatch& swatch) {
    std::vector<Tide::Pop>& pops = presentation.tide.pops;
    std::erase_if(
        pops, [&](const Tide::Pop& pop) { return presentation.age(pop.time) >= death_style.pop_seconds; });
    const Cell spark = presentation.looks.sign("spark").cell;
    const Colour hot =
        blended(swatch.near, bright, presentation.settings.flashing ? death_style.pop_whiteness : 0);
    for (const Tide::Pop& pop : pops) {
        const float share = presentation.age(pop.time) / death_style.pop_seconds;
        const Colour colour =
            blended(hot, blended(surface_style.dark, swatch.base, surface_style.edge), share);
        presentation.frame.tide.in_crowd(spark, pop.position, death_style.pop_radius * (1 - 0.7f * share),
                                         {colour, colour}, {}, {1, 0});
    }
}

void show_ripples(Presentation& presentation, const Swatch& swatch) {
    std::erase_if(presentation.tide.splashes, [&](const Tide::Splash& splash) {
        if (presentation.age(splash.began) < death_style.splash_seconds) return false;
        const float size = std::sqrt(static_cast<float>(splash.deaths));
        Particles& particles = presentation.particles;
        if (splash.deaths >= death_style.least_ripple)
            particles.add(style::tide_ripple.at(splash.middle(), faded(swatch.near, 0.3f)).scaled(size));
        if (splash.deaths >= death_style.least_ripple / 4)
            particles.add(style::tide_stain
                              .at(splash.middle(), faded(swatch.base, death_style.stain_opacity),
                                  presentation.looks.sign("stain").cell)
                              .scaled(size)
                              .turned(particles.random.unit() * tau));
        return true;
    });
}

} // namespace

void note_chaff_death(Presentation& presentation, Vec2 position) {
    Tide& tide = presentation.tide;
    if (tide.grew != presentation.now) {
        const float pause = presentation.age(std::exchange(tide.grew, presentation.now));
        if (pause > death_style.streak_pause_seconds) tide.streak = 0;
        tide.heat *= 1 - approach(death_style.cooling, pause);
    }
    tide.streak = std::min(tide.streak + 1, 1 << 30);
    ++tide.heat;
    if (tide.pops.size() <
        (presentation.settings.low_effects ? death_style.most_pops / 4 : death_style.most_pops))
        tide.pops.push_back({position, presentation.now});
    const auto splash = std::ranges::find_if(tide.splashes, [&](const Tide::Splash& other) {
        return within(other.sum, position * static_cast<float>(other.deaths),
                      death_style.splash_reach * static_cast<float>(other.deaths));
    });
    if (splash != tide.splashes.end())
        *splash = {splash->sum + position, splash->deaths + 1, splash->began};
    else if (tide.splashes.size() < death_style.most_splashes)
        tide.splashes.push_back({position, 1, presentation.now});
}

void show_tide(Presentation& presentation, const Scene& scene) {
    const Swatch& swatch = presentation.swatch(presentation.map_look(scene).tide);
    show_surface(presentation, scene, swatch);
    show_pops(presentation, swatch);
    show_ripples(presentation, swatch);
    if (const Tide& tide = presentation.tide; tide.grew == presentation.now) {
        const float loudness = saturated(tide.heat / death_style.loudest_at);
        presentation.cues.push_back({loudness > 0.1f ? "surf" : "pop", 0, mix(0.35f, 1, loudness)});
    }
}

} // namespace throng::client
