#include "client/screens/play/card_strip.hpp"

namespace throng::client {
namespace {

constexpr float corner_chip_height = 34, tallest_corner_card = 170;
constexpr std::size_t corner_chip_rows = 2;

} // namespace

Rect CardStrip::area_on(const Canvas& canvas) {
    const Vec2 size{1110, canvas.is_handheld() ? 286 : 222};
    constexpr float weapons_width = 480;
    Rect area = anchored(canvas.screen().inset(space::loose), Anchor::Bottom, size);
    area.x = std::max(area.x, weapons_width);
    return area;
}

CardStrip::CardStrip(PlayContext& play, std::string_view title, Hue hue, bool takes_clicks, float head_drop)
    : play_(&play), takes_clicks_(takes_clicks), cards_(area_on(play.canvas)),
      head_(cards_.cut_top(height::small, space::normal + space::hair).moved(0, head_drop)) {
    Canvas& canvas = play.canvas;
    if (play.corner) {
        cards_ = play.corner->take(
            std::min(play.corner->area.h - corner_chip_rows * (corner_chip_height + space::hair),
                     places * tallest_corner_card));
        head_ = {};
    }
    const Font font = play.corner ? Font::Small : Font::Body;
    const float width = canvas.width_of(title, font) + (play.corner ? space::normal : space::loose);
    const Rect tab = play.corner ? chip_place(width) : head_.cut_left(width);
    canvas.fill(tab, canvas.swatch(hue).near, corner::small);
    canvas.text(tab, title, font, ink, Align::Centre);
}

Rect CardStrip::chip_place(float width) {
    if (!play_->corner) return head_.cut_right(width, space::hair);
    if (head_.w < width) head_ = play_->corner->take(corner_chip_height);
    return head_.cut_left(width, space::hair);
}

Rect CardStrip::place(std::size_t index) const {
    return play_->corner ? cards_.cell(index, 1, (cards_.h + space::hair) / places - space::hair, space::hair)
                         : cards_.column(index, places, space::tight);
}

bool CardStrip::chip(Verb verb, std::string_view text, Colour colour) {
    Ui& ui = play_->ui;
    const float width =
        ui.key_cap_width(ui.input.label(verb)) + play_->canvas.width_of(text, Font::Tiny) + space::wide;
    const Rect box = chip_place(width);
    play_->canvas.fill(box, panel_colour, corner::small);
    Rect inner = box.inset(space::hair, 0);
    inner.cut_left(ui.key_cap(inner, ui.input.label(verb)), space::tight);
    play_->canvas.text(inner, text, Font::Tiny, colour);
    return takes_clicks_ && ui.clicked(box);
}

bool CardStrip::card(std::size_t index, const Offer& offer, Ribbon ribbon, const Advice& advice, float drop) {
    Ui& ui = play_->ui;
    const Rect box = play_->corner
                         ? place(index).moved(place(index).x < ui.canvas.screen().w / 2 ? -drop : drop, 0)
                         : place(index).moved(0, drop);
    // There is no room for all the advice, so its first line stands in for a ribbon.

    if (ribbon.text.empty() && !advice.lines.empty() && advice.lines.front().tone == Tone::Good) {
        ribbon.text = advice.lines.front().text;
        ribbon.hue = Hue::Steel;
    }
    const std::string key = ui.input.label(nth(Verb::Pick1, index));
    if (play_->corner) {
        show_card_row(play_->canvas, box, play_->content, play_->kit.build, offer, ribbon,
                      ui.key_cap_width(key) + space::hair);
        ui.key_cap(Rect(box).cut_top(height::small).moved(space::tight, 0), key);
    } else {
        show_small_card(play_->canvas, box, play_->content, play_->kit.build, play_->prospects(), offer,
                        ribbon);
        ui.key_cap(Rect(box).cut_bottom(height::small).moved(space::tight, 0), key);
    }
    return takes_clicks_ && ui.clicked(box);
}

} // namespace throng::client
