#include "client/screens/mode_views.hpp"

#include <fmt/core.h>

namespace throng::client {

void show_merchant(Run& run) {
    // Waiting cards have the same keys and the same place, and come first.
    if (!run.me.trading || !run.kit.hand.cards.empty()) return;
    Ui& ui = run.ui;
    Canvas& canvas = run.canvas;
    const Shop& shop = run.kit.shop;
    constexpr std::size_t wares = 3;
    Rect strip = card_strip(canvas);
    Rect head = strip.cut_top(38, 8);
    const Rect tab = head.cut_left(canvas.width_of("Merchant", Font::Body) + 32);
    canvas.fill(tab, canvas.swatch(Hue::Teal).base, 10);
    canvas.text(tab, "Merchant", Font::Body, ink, Align::Centre);

    const Rect chip = head.cut_right(190);
    canvas.fill(chip, panel_colour, 10);
    Rect inner = chip.inset(6, 0);
    inner.cut_left(ui.key_cap(inner, ui.input.label(Verb::Reroll)), 8);
    const bool can_reroll = run.me.gold >= shop.reroll_price;
    canvas.text(inner, fmt::format("Reroll for {}", shop.reroll_price), Font::Tiny, can_reroll ? paper : dim);
    if (ui.clicked(chip) || ui.shortcut(Verb::Reroll)) {
        run.match.send(Action::RerollShop, 0, shop.serial);
        ui.cues.push_back({can_reroll ? "shuffle" : "refuse"});
    }

    for (std::size_t i = 0; i < std::min(shop.offers.size(), wares); ++i) {
        const Offer& offer = shop.offers[i];
        const Rect card = strip.column(i, wares, 8);
        if (offer.def == no_def) {
            canvas.fill(card, faded(ink, 0.7f), 14);
            canvas.text(card, "Sold", Font::Heading, dim, Align::Centre);
            continue;
        }
        show_small_card(canvas, card, run.content, run.kit.build, offer);
        const std::string key = ui.input.label(nth(Verb::Pick1, i));
        ui.key_cap(Rect::around({card.x + 40, card.bottom() - 21}, ui.key_cap_width(key), 32), key);
        const bool buyable = run.me.gold >= offer.price && can_take(run.content, run.kit.build, offer);
        Rect tag = Rect::around({card.centre().x + (i + 1 == wares ? -100.f : 20.f), card.y - 20}, 92, 30);
        canvas.fill(tag, ink, 10);
        canvas.icon(canvas.looks.sign("gold"), tag.cut_left(36).centre(), 10);
        canvas.text(tag, std::to_string(offer.price), Font::Small,
                    buyable ? bright : canvas.swatch(Hue::Coral).near);
        if (!ui.clicked(card) && !ui.shortcut(nth(Verb::Pick1, i))) continue;
        if (buyable)
            run.match.send(Action::Buy, static_cast<int>(i), shop.serial);
        else
            ui.cues.push_back({"refuse"});
    }
}

} // namespace throng::client
