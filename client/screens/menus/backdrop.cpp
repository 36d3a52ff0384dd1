#include "client/screens/screen.hpp"

namespace throng::client {
namespace {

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
    frame.ground.glow(middle, 420, faded(palette[Hue::Blue].base, 0.3f));
    frame.ground
        .disc(middle, 232, faded(palette[Hue::Blue].near, 0.8f), unit_at(static_cast<float>(seconds * 0.3)))
        .outlined(6, 0.06f)
        .trimmed(Trim::FourArcs);
    for (Seat seat = 0; seat < max_players; ++seat) {
        const Swatch& swatch = palette[seat_hue(seat)];
        const float bearing = tau * seat / max_players + 1.9f;
        const Vec2 at = middle + unit_at(bearing) * Vec2(104, 88);
        const double volley = seconds * 1.5 + seat * 0.27;
        const float squash = 0.1f * spring(static_cast<float>(std::fmod(volley, 1.0)) / 1.5f, 3, 7);
        const Look& hero = looks.of(Family::Character, heroes[seat]);
        frame.self.sprite(hero.cell, at, 52, swatch.base).filled(hero.fill, swatch).rimmed(ink, 0.8f).half *=
            Vec2(1 + squash, 1 - squash);

        const auto flight = static_cast<float>(std::fmod(volley, 1.0));
        const float aim = bearing + 0.6f * static_cast<float>(std::sin(std::floor(volley) * 2.4));
        for (const float fan : {-0.2f, 0.f, 0.2f}) {
            const Vec2 along = unit_at(aim + fan);
            const Vec2 shot = at + along * (60 + 420 * std::min(flight * 1.6f, 1.f) * (0.75f + fan * 0.4f));
            if (flight < 0.625f) {
                frame.effects.box(shot - along * 24.f, {70, 28}, 28, faded(swatch.base, 0.7f), along)
                    .trimmed(Trim::Glow);
                frame.effects.sprite(looks.of(Family::Shot, shots[seat]).cell, shot, 26, swatch.near, along);
            } else {
                frame.effects.ring(shot, 60 * ease_out((flight - 0.6f) * 2.5f), 22 * (1 - flight),
                                   swatch.near);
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

    const Vec2 middle{390, 10};
    const Look& common = looks.of(Family::Enemy, "walker");
    Random random{11};
    for (int ring = 0; ring < 12; ++ring) {
        const float reach = 318 + 66.f * ring + 1.5f * ring * ring;
        const int count = static_cast<int>(reach * tau / (66 + 7.f * ring));
        for (int i = 0; i < count; ++i) {
            const Look& look = random.chance(0.4f) ? common : some_look(looks, Family::Enemy, random);
            const float size = &look == &common ? 21 : random.between(20, 31);
            const float sway = throb(seconds + random.unit() * 9, 0.5f) - 0.5f;
            const auto turned = static_cast<float>(seconds * (ring % 2 == 0 ? 24 : 38) / reach);
            const float bearing = tau * (i + random.unit() * 0.3f) / count + turned;
            const Vec2 at = middle + unit_at(bearing) * (reach + 16 * sway + random.between(-9, 9));
            if (!frame.view.sees(at, 50)) continue;
            frame.bodies
                .sprite(look.cell, at, size, palette[look.hue].base,
                        unit_at(bearing + pi / 2 - 0.4f + 0.4f * sway))
                .filled(look.fill, palette[look.hue])
                .rimmed(ink, 0.9f);
        }
    }
    stage_heroes(frame, looks, palette, middle, seconds);
    for (int i = 0; i < 60; ++i) {
        const float x = random.between(-1, 1) * frame.view.half.x;
        const auto rise =
            static_cast<float>(std::fmod(random.unit() + seconds * (0.02 + i % 5 * 0.008), 1.0));
        frame.effects.sprite(looks.sign("spark").cell,
                             {x + 30 * std::sin(rise * 9 + i), (1 - 2 * rise) * 560}, random.between(4, 10),
                             faded(paper, 0.5f * std::sin(rise * pi)), unit_at(rise * 8));
    }
}

} // namespace throng::client
