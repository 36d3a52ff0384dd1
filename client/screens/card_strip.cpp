#include "client/screens/card_strip.hpp"

namespace throng::client {

Rect CardStrip::area_on(const Canvas& canvas) {
    constexpr float width = 1050, weapons_width = 480;
    const Rect screen = canvas.screen();
    return {std::max(screen.centre().x - width / 2, weapons_width), screen.h - 180, width, 150};
}

CardStrip::CardStrip(PlayContext& play, std::string_view title, Hue hue, float head_drop)
    : play_(&play), cards_(area_on(play.canvas)), head_(cards_.cut_top(38, 8).moved(0, head_drop)) {
    Canvas& canvas = play.canvas;
    const Rect tab = head_.cut_left(canvas.width_of(title, Font::Body) + 32);
    canvas.fill(tab, canvas.swatch(hue).base, 10);
    canvas.text(tab, title, Font::Body, ink, Align::Centre);
}

bool CardStrip::chip(float width, Verb verb, std::string_view text, Colour colour) {
    Ui& ui = play_->ui;
    const Rect box = head_.cut_right(width, 6);
    play_->canvas.fill(box, panel_colour, 10);
    Rect inner = box.inset(6, 0);
    inner.cut_left(ui.key_cap(inner, ui.input.label(verb)), 8);
    play_->canvas.text(inner, text, Font::Tiny, colour);
    return ui.clicked(box);
}

bool CardStrip::card(std::size_t index, const Offer& offer, float drop) {
    Ui& ui = play_->ui;
    const Rect box = place(index).moved(0, drop);
    show_small_card(play_->canvas, box, play_->content, play_->kit.build, offer);
    const std::string key = ui.input.label(nth(Verb::Pick1, index));
    ui.key_cap(Rect::around({box.x + 40, box.bottom() - 21}, ui.key_cap_width(key), 32), key);
    return ui.clicked(box);
}

} // namespace throng::client
