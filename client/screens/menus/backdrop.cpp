#include "client/screens/screen.hpp"

namespace throng::client {
namespace {

constexpr Vec2 backdrop_middle{390, 10};

constexpr struct {
    float glow = 420, circle = 232, radius = 52, volleys_per_second = 1.5f;
    Vec2 spread{104, 88};
} hero_style;

/// A shot flies for this share of a volley, and bursts for the rest.
constexpr struct {
    float flight_share = 0.625f, start = 60, range = 420, radius = 26, burst = 60, burst_line = 22,
          tail_lag = 24;
    Vec2 tail{70, 28};
} volley_style;

/// The rings stand further apart, and hold their enemies more loosely, toward the outside.
constexpr struct {
    int count = 12;
    float innermost = 318, pitch = 66, widening = 1.5f, loosening = 7, slower = 24, faster = 38, sway = 16,
          scatter = 9;
    float walker_share = 0.4f, walker_radius = 21, smallest = 20, largest = 31;
} ring_style;

constexpr struct {
    int count = 60;
    float smallest = 4, largest = 10, sway = 30, half_height = 560;
} ember_style;

const Look& some_look(const Looks& looks, Family family, Random& random) {
    const Looks::Table& table = looks.table(family);
    return std::next(table.begin(), random.below(table.size()))->second;
}

/// Four heroes back to back, firing outward.
void stage_heroes(WorldFrame& frame, const Looks& looks, const Palette& palette, Vec2 middle,
                  double seconds) {
    static constexpr std::array<std::string_view, max_players> heroes{"sentinel", "warden", "berserker",
                                                                      "arcanist"};
    static constexpr std::array<std::string_view, max_players> shots{"bolt", "arrow", "bullet", "dart"};
    frame.ground.glow(middle, hero_style.glow, faded(palette[Hue::Blue].base, 0.3f));
    frame.ground
        .disc(middle, hero_style.circle, faded(palette[Hue::Blue].near, 0.8f),
              unit_at(static_cast<float>(seconds * 0.3)))
        .outlined(6, 0.06f)
        .trimmed(Trim::FourArcs);
    for (Seat seat = 0; seat < max_players; ++seat) {
        const Swatch& swatch = palette[seat_hue(seat)];
        const float bearing = tau * seat / max_players + 1.9f;
        const Vec2 at = middle + unit_at(bearing) * hero_style.spread;
        const double volley = seconds * hero_style.volleys_per_second + seat * 0.27;
        const float squash =
            0.1f * spring(static_cast<float>(std::fmod(volley, 1.0)) / hero_style.volleys_per_second, 3, 7);
        const Look& hero = looks.of(Family::Character, heroes[seat]);
        frame.players.sprite(hero.cell, at, hero_style.radius, swatch.base)
            .filled(hero.fill, swatch)
            .rimmed(ink, 0.8f)
            .half *= Vec2(1 + squash, 1 - squash);

        const auto flight = static_cast<float>(std::fmod(volley, 1.0));
        const float aim = bearing + 0.6f * static_cast<float>(std::sin(std::floor(volley) * 2.4));
        for (const float fan : {-0.2f, 0.f, 0.2f}) {
            const Vec2 along = unit_at(aim + fan);
            const Vec2 shot =
                at + along * (volley_style.start + volley_style.range *
                                                       std::min(flight / volley_style.flight_share, 1.f) *
                                                       (0.75f + fan * 0.4f));
            if (flight < volley_style.flight_share) {
                frame.effects
                    .box(shot - along * volley_style.tail_lag, volley_style.tail, volley_style.tail.y,
                         faded(swatch.base, 0.7f), along)
                    .trimmed(Trim::Glow);
                frame.effects.sprite(looks.of(Family::Shot, shots[seat]).cell, shot, volley_style.radius,
                                     swatch.near, along);
            } else {
                frame.effects.ring(shot, volley_style.burst * ease_out((flight - 0.6f) * 2.5f),
                                   volley_style.burst_line * (1 - flight), swatch.near);
            }
        }
    }
}

} // namespace

void fill_backdrop(WorldFrame& frame, const Looks& looks, const Settings& settings, Vec2 window_px,
                   double seconds) {
    const Palette& palette = palette_of(settings);
    seconds = std::fmod(seconds, 20000.0);
    frame.clear();
    frame.view = {{}, view_half_for(window_px)};
    frame.arena_half = Vec2(1e5f);
    frame.seconds = static_cast<float>(seconds);

    const auto& style = ring_style;
    const Look& common = looks.of(Family::Enemy, "walker");
    Random random{11};
    for (int ring = 0; ring < style.count; ++ring) {
        const float reach = style.innermost + (style.pitch + style.widening * ring) * ring;
        const int count = static_cast<int>(reach * tau / (style.pitch + style.loosening * ring));
        for (int i = 0; i < count; ++i) {
            const Look& look =
                random.chance(style.walker_share) ? common : some_look(looks, Family::Enemy, random);
            const float size =
                &look == &common ? style.walker_radius : random.between(style.smallest, style.largest);
            const float sway = throb(seconds + random.unit() * 9, 0.5f) - 0.5f;
            const auto turned =
                static_cast<float>(seconds * (ring % 2 == 0 ? style.slower : style.faster) / reach);
            const float bearing = tau * (i + random.unit() * 0.3f) / count + turned;
            const Vec2 at = backdrop_middle +
                            unit_at(bearing) *
                                (reach + style.sway * sway + random.between(-style.scatter, style.scatter));
            if (!frame.view.sees(at, 2 * style.largest)) continue;
            frame.bodies
                .sprite(look.cell, at, size, palette[look.hue].base,
                        unit_at(bearing + pi / 2 - 0.4f + 0.4f * sway))
                .filled(look.fill, palette[look.hue])
                .rimmed(ink, 0.9f);
        }
    }
    stage_heroes(frame, looks, palette, backdrop_middle, seconds);
    for (int i = 0; i < ember_style.count; ++i) {
        const float x = random.between(-1, 1) * frame.view.half.x;
        const auto rise =
            static_cast<float>(std::fmod(random.unit() + seconds * (0.02 + i % 5 * 0.008), 1.0));
        frame.effects.sprite(
            looks.sign("spark").cell,
            {x + ember_style.sway * std::sin(rise * 9 + i), (1 - 2 * rise) * ember_style.half_height},
            random.between(ember_style.smallest, ember_style.largest),
            faded(paper, 0.5f * std::sin(rise * pi)), unit_at(rise * 8));
    }
}

} // namespace throng::client
