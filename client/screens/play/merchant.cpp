#include "client/screens/play/mode_views.hpp"

#include "client/screens/play/card_strip.hpp"

#include <fmt/core.h>

namespace throng::client {

void MerchantView::show(PlayContext& play) {
    // Waiting cards have the same keys and the same place, and come first.
    const bool is_open = play.me.trading && play.kit.hand.cards.empty();
    age_ = is_open ? age_ + play.ui.seconds() : 0;
    stock_age_ = std::exchange(serial_, play.kit.shop.serial) == play.kit.shop.serial
                     ? stock_age_ + play.ui.seconds()
                     : 0;

    if (!is_open) return;
    Ui& ui = play.ui;
    Canvas& canvas = play.canvas;
    const Shop& shop = play.kit.shop;
    const bool hears = CardStrip::hears(ui, age_, stock_age_);
    CardStrip strip(play, tr("Merchant"), Hue::Teal, hears);
    const bool can_reroll = play.me.gold >= shop.reroll_price;
    if (strip.chip(Verb::Reroll, tr("Reroll for {price}", shop.reroll_price), can_reroll ? paper : dim) ||
        (hears && ui.shortcut(Verb::Reroll))) {
        play.send(Action::RerollShop, 0, shop.serial);
        ui.cues.push_back({can_reroll ? "shuffle" : "refuse"});
    }

    advice_.consider(play, shop.offers);
    for (std::size_t i = 0; i < std::min(shop.offers.size(), CardStrip::places); ++i) {
        const Offer& offer = shop.offers[i];
        const Rect card = strip.place(i);
        if (offer.def == no_def) {
            canvas.fill(card, veil_colour, corner::control);
            canvas.text(card, tr("Sold"), Font::Heading, dim, Align::Centre);
            continue;
        }
        const Advice& advice = advice_[i];
        const bool clicked = strip.card(i, offer, advice.ribbon, advice);
        const bool buyable = play.me.gold >= offer.price && can_take(play.content, play.kit.build, offer);
        Rect tag = Rect::around(play.corner ? Vec2(card.right() - 52, card.y + 20)
                                            : Vec2(card.centre().x, card.bottom() + space::snug),
                                92, height::chip);
        canvas.flush();
        canvas.fill(tag, ink, corner::small);
        canvas.icon(canvas.looks.sign("gold"), tag.cut_left(36).centre(), icon::tiny);
        canvas.text(tag, std::to_string(offer.price), Font::Small,
                    buyable ? bright : canvas.swatch(Hue::Coral).near);
        if (!clicked && !(hears && ui.shortcut(nth(Verb::Pick1, i)))) continue;
        if (buyable)
            play.send(Action::Buy, static_cast<int>(i), shop.serial, advice.replaced_value());
        else
            ui.cues.push_back({"refuse"});
    }
    if (advice_.replaces_any() &&
        (strip.chip(Verb::Swap, tr("Replace another")) || (hears && ui.shortcut(Verb::Swap))))
        advice_.replace_others(play);
}

} // namespace throng::client
