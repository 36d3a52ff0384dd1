#include "client/screens/play/mode_views.hpp"

#include "client/screens/play/card_strip.hpp"

namespace throng::client {
namespace {

constexpr float dash_radius = 84, thumb_share = 0.5f;
/// A thumb that is in a hurry lands wide.
constexpr float button_slop = 16;

/// In the corner if the cards leave room there, and otherwise above them and clear of any tools.
Vec2 dash_place(const Canvas& canvas) {
    constexpr float from_corner = 130;
    constexpr Vec2 from_crowded_corner{300, 330};
    const Vec2 corner{canvas.screen().w, canvas.screen().h};
    const bool is_clear =
        CardStrip::area_on(canvas).right() + button_slop < corner.x - from_corner - dash_radius;
    return corner - (is_clear ? Vec2(from_corner, from_corner - space::snug) : from_crowded_corner);
}

bool round_button(PlayContext& play, Vec2 centre, float radius, const Look& look, Hue hue) {
    Canvas& canvas = play.canvas;
    canvas.shapes().disc(centre, radius, faded(ink, 0.6f));
    canvas.shapes().ring(centre, radius, edge::strong, faded(canvas.swatch(hue).near, 0.8f));
    canvas.icon(look, centre, radius * 0.45f, hue);
    return play.ui.clicked(Rect::around(centre, 2 * radius, 2 * radius).inset(-button_slop));
}

void show_stick(Canvas& canvas, const Fingers::Stick& stick) {
    const float scale = canvas.units_per_point(), reach = Fingers::Stick::reach * scale;
    canvas.shapes().disc(stick.centre * scale, reach, faded(bright, 0.07f));
    canvas.shapes().ring(stick.centre * scale, reach, edge::strong, faded(bright, 0.35f));
    canvas.shapes().disc(stick.thumb * scale, reach * thumb_share, faded(bright, 0.4f));
}

} // namespace

bool side_button(PlayContext& play, std::size_t place, const Look& look, Hue hue) {
    constexpr float radius = 54;
    // On an arc within the thumb's reach, above the cards.
    constexpr std::array<Vec2, 2> places{{{-150, -165}, {-285, -165}}};
    return round_button(play, dash_place(play.canvas) + places.at(place), radius, look, hue);
}

void show_touch_controls(PlayContext& play) {
    Ui& ui = play.ui;
    Canvas& canvas = play.canvas;
    canvas.flush();
    bool dashes = false;
    if (play.me.mobility.dash_ticks > 0)
        dashes = round_button(play, dash_place(canvas), dash_radius, canvas.looks.sign("dash"),
                              play.me.motion.dash_cooldown > 0 ? Hue::Steel : Hue::Ice);
    // While one thumb steers, the other dashes wherever it lands.
    if (ui.clicked(canvas.screen())) {
        dashes = ui.input.fingers.stick().has_value();
        if (!dashes) ui.input.fingers.take_as_stick();
    }
    if (dashes) play.steering->clicked_buttons |= DashButton;
    if (const auto& stick = ui.input.fingers.stick()) show_stick(canvas, *stick);
    canvas.flush();
}

} // namespace throng::client
