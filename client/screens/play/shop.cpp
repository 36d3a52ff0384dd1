#include "client/screens/play/mode_views.hpp"

#include <fmt/core.h>

namespace throng::client {
namespace {

constexpr float ware_foot = 58, ware_drop = 36, build_panel_height = 200, purse_width = 170;
constexpr float hurry_seconds = 10;

void show_price(Canvas& canvas, Rect rect, int price, Font font, Colour colour) {
    const std::string text = std::to_string(price);
    rect = Rect::around(rect.centre(), canvas.width_of(text, font) + 36, rect.h);
    canvas.leading_icon(rect, canvas.looks.sign("gold"), icon::small);
    canvas.text(rect, text, font, colour);
}

/// True while the ware has the focus.
bool show_ware(PlayContext& play, Rect place, std::size_t index, const Advice& advice) {
    Ui& ui = play.ui;
    Canvas& canvas = play.canvas;
    const Shop& shop = play.kit.shop;
    const Offer& offer = shop.offers[index];
    const Rect lock = place.cut_bottom(height::small, space::snug).inset(space::vast, 0);
    const std::string ware = fmt::format("ware {}", index);
    ui.read_before_use(ware, place);
    const Touch touch = ui.touch(ware, place);
    if (offer.def == no_def) {
        canvas.stroke(place, blended(raised_colour, bright, touch.glow), edge::plain, corner::panel);
        canvas.text(place, "Sold", Font::Heading, dim, Align::Centre);
        return false;
    }
    const bool fits = can_take(play.content, play.kit.build, offer);
    const bool affordable = play.me.gold >= offer.price;
    const Rect foot = show_card(canvas, touch, play.content, play.kit.build, play.prospects(), offer,
                                ware_foot, advice.ribbon)
                          .inset(0, space::tight)
                          .moved(0, -button_depth);
    canvas.fill(foot,
                fits && affordable
                    ? blended(raised_colour, canvas.swatch(Hue::Green).base, 0.35f + 0.25f * touch.glow)
                    : veil_colour,
                corner::small);
    const Colour refused = canvas.swatch(Hue::Coral).near;
    if (fits)
        show_price(canvas, foot, offer.price, Font::Heading, affordable ? bright : refused);
    else
        canvas.text(foot, "No room", Font::Body, refused, Align::Centre);
    if (offer.locked)
        canvas.icon(canvas.looks.sign("lock"), {foot.x + 22, foot.centre().y}, icon::small, Hue::Yellow);

    const auto at = static_cast<int>(index);
    if (touch.activated) {
        if (fits && affordable)
            play.visit.send(Action::Buy, at, shop.serial, advice.replaced_value());
        else
            ui.cues.push_back({"refuse"});
    }
    const std::string id = fmt::format("lock {}", index);
    if (ui.button(id, lock, offer.locked ? "Locked" : "Lock",
                  offer.locked ? Ui::Style::Primary : Ui::Style::Plain,
                  touch.focused ? ui.input.label(Verb::Banish) : "") ||
        (touch.focused && ui.shortcut(Verb::Banish)))
        play.visit.send(Action::ToggleLock, at, shop.serial);
    return touch.focused || ui.focus() == id;
}

void show_header(PlayContext& play, Rect head, GiftView& gift) {
    Ui& ui = play.ui;
    Canvas& canvas = play.canvas;
    const Shop& shop = play.kit.shop;
    const bool can_reroll =
        play.me.gold >= shop.reroll_price && !std::ranges::all_of(shop.offers, &Offer::locked);
    const bool pressed =
        ui.trailing_button("reroll", head, fmt::format("Reroll for {}", shop.reroll_price),
                           can_reroll ? Ui::Style::Plain : Ui::Style::Disabled, ui.input.label(Verb::Reroll));
    if (pressed || ui.shortcut(Verb::Reroll)) {
        if (can_reroll) play.visit.send(Action::RerollShop, 0, shop.serial);
        ui.cues.push_back({can_reroll ? "shuffle" : "refuse"});
    }
    const Rect purse = head.cut_right(purse_width, space::normal);
    if (play.can_give() && ui.trailing_button("give gold", head, "Give")) gift.offer_gold(ui);
    canvas.panel(purse);
    show_price(canvas, purse, play.me.gold, Font::Heading, canvas.swatch(Hue::Yellow).near);
}

void show_readiness(PlayContext& play, Rect rect) {
    Canvas& canvas = play.canvas;
    canvas.panel(rect);
    rect = rect.inset(space::normal, 0);
    if (play.scene.run.phase_ends > 0)
        canvas.trailing_text(rect, clock_text(play.seconds_left()), Font::Heading,
                             play.seconds_left() < hurry_seconds ? canvas.swatch(Hue::Coral).near : bright);
    for (Seat seat = 0; seat < max_players; ++seat) {
        const PlayerView& player = play.scene.players[seat];
        if (!player.present) continue;
        const Vec2 at = rect.cut_left(52).centre();
        canvas.icon(play.look_of_seat(seat), at, icon::medium, seat_hue(seat));
        if (player.votes.ready) canvas.sign("check", at + Vec2(13, 11), icon::tiny, bright).rimmed(ink, 2.5f);
    }
}

} // namespace

void ShopView::show(PlayContext& play) {
    Ui& ui = play.ui;
    const Shop& shop = play.kit.shop;
    const Build& build = play.kit.build;
    const int wave = play.scene.run.stage;
    ui.enter("shop", "ware 0");
    age = std::exchange(serial, shop.serial) != shop.serial ? 0 : age + ui.seconds();
    ui.ignore_stray_presses();
    ui.ignore_double_presses(age);
    const auto sold = std::ranges::find(build.weapons, selling, &Holding::def);
    if (sold == build.weapons.end()) selling = no_def;
    ui.live &= selling == no_def;

    const bool hinting = wave <= 2 && is_new_to_mode(play);
    Rect page =
        begin_page(play.context, "Shop",
                   hinting ? "Buy a weapon again to level it up"
                           : fmt::format("Wave {} cleared  ·  {} / {} HP", wave, play.me.hp, play.me.max_hp),
                   false);
    const auto [main, side] = columns(page, {rest, stats_panel_width});
    const auto [head, side_head] = columns(page_head(play.canvas), {rest, stats_panel_width});
    const auto [wares, held] = rows(main, {rest, build_panel_height});
    const auto [stats, go_on] = rows(side, {rest, height::large}, space::normal);
    show_header(play, head, gift);
    if (!play.visit.alone()) show_readiness(play, side_head);
    const bool gives = gift.show(play, held);
    advice.consider(play, shop.offers);
    const Advice* focused = nullptr;
    for (std::size_t i = 0; i < shop.offers.size(); ++i) {
        const float rise = shop.offers[i].locked ? 0 : ware_drop * still_to_drop(age, i);

        if (show_ware(play, wares.column(i, shop.offers.size(), space::normal).moved(0, rise), i, advice[i]))
            focused = &advice[i];
    }

    const bool ready = play.me.votes.ready;
    if (ui.button("ready", go_on.moved(0, -button_depth),
                  ready ? "Waiting…" : fmt::format("Wave {}", wave + 1),
                  ready ? Ui::Style::Plain : Ui::Style::Primary, ui.input.label(Verb::CallEarly)) ||
        ui.shortcut(Verb::CallEarly))
        play.visit.send(Action::Ready, !ready);
    show_side_panels(play, stats, focused);
    if (gives) return;

    const bool may_sell = build.weapons.size() > 1;
    const Offer chosen = show_build(ui, held, play.content, play.kit, play.prospects(), may_sell ? wave : 0);
    if (selling != no_def) {
        const int answer = ui.confirm(
            fmt::format("Sell {}?", play.content.weapons[selling].name),
            fmt::format("You get {} gold and a free weapon slot.", sale_value(play.content, *sold, wave)),
            "Sell");
        if (answer > 0) play.visit.send(Action::Sell, selling);
        if (answer != 0) selling = no_def;
    } else if (chosen.kind == OfferKind::Item) {
        gift.offer_item(play, chosen.def);
    } else if (chosen.def != no_def && chosen.kind == OfferKind::Weapon) {
        ui.cues.push_back({may_sell ? "confirm" : "refuse"});
        if (may_sell) selling = chosen.def;
    }
}

} // namespace throng::client
