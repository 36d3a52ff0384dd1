#include "client/screens/play/mode_views.hpp"

#include <fmt/core.h>

namespace throng::client {
namespace {

constexpr float ware_foot = 58, ware_drop = 36, build_panel_height = 200, purse_width = 170;
constexpr float hurry_seconds = 10;
/// A column that is this wide has the build beside the wares.
constexpr float least_double_column = 800;
constexpr float least_row_ware = 132, column_build_height = 440, price_width = 84;

void show_price(Canvas& canvas, Rect rect, int price, Font font, Colour colour) {
    const std::string text = std::to_string(price);
    rect = Rect::around(rect.centre(), canvas.width_of(text, font) + 36, rect.h);
    canvas.leading_icon(rect, canvas.looks.sign("gold"), icon::small);
    canvas.text(rect, text, font, colour);
}

bool can_buy(const PlayContext& play, const Offer& offer) {
    return can_take(play.content, play.kit.build, offer) && play.me.gold >= offer.price;
}

void use_ware(PlayContext& play, const Touch& touch, std::size_t index, const Advice& advice,
              bool toggles_lock) {
    const Shop& shop = play.kit.shop;
    const auto at = static_cast<int>(index);
    if (touch.activated && can_buy(play, shop.offers[index]))
        play.send(Action::Buy, at, shop.serial, advice.replaced_value());
    else if (touch.activated)
        play.ui.cues.push_back({"refuse"});
    if (toggles_lock || (touch.focused && play.ui.shortcut(Verb::Banish)))
        play.send(Action::ToggleLock, at, shop.serial);
}

/// True while the ware has the focus.
bool show_ware_row(PlayContext& play, Rect place, std::size_t index, const Advice& advice) {
    Ui& ui = play.ui;
    Canvas& canvas = play.canvas;
    const Offer& offer = play.kit.shop.offers[index];
    const Touch touch = ui.touch(fmt::format("ware {}", index), place);
    if (offer.def == no_def) {
        canvas.stroke(place, raised_colour, edge::plain, corner::control);
        canvas.text(place, tr("Sold"), Font::Heading, dim, Align::Centre);
    } else {
        show_card_row(canvas, touch.rect, play.content, play.kit.build, offer, advice.ribbon, price_width);
        const Rect price =
            Rect(touch.rect).inset(space::hair).cut_left(price_width).cut_top(height::chip + space::hair);
        canvas.fill(price,
                    can_buy(play, offer) ? blended(raised_colour, canvas.swatch(Hue::Green).base, 0.4f) : ink,
                    corner::small);
        show_price(canvas, price, offer.price, Font::Small,
                   can_buy(play, offer) ? bright : canvas.swatch(Hue::Coral).near);
        if (offer.locked)
            canvas
                .icon(canvas.looks.sign("lock"), Vec2(place.right(), place.bottom()) - space::normal,
                      icon::small, Hue::Yellow)
                .rimmed(ink, 2);
        use_ware(play, touch, index, advice, touch.focused && ui.input.mouse().right_clicked);
    }
    if (touch.glow > 0.05f)
        canvas.stroke(touch.rect.inset(-2), faded(bright, touch.glow), edge::strong + 1, corner::control);
    return touch.focused && offer.def != no_def;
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
        canvas.text(place, tr("Sold"), Font::Heading, dim, Align::Centre);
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
        canvas.text(foot, tr("No room"), Font::Body, refused, Align::Centre);
    if (offer.locked)
        canvas.icon(canvas.looks.sign("lock"), {foot.x + 22, foot.centre().y}, icon::small, Hue::Yellow);

    const std::string id = fmt::format("lock {}", index);
    use_ware(play, touch, index, advice,
             ui.button(id, lock,
                       offer.locked ? tr_in("a ware is kept", "Locked") : tr_in("keep a ware", "Lock"),
                       offer.locked ? Ui::Style::Primary : Ui::Style::Plain,
                       touch.focused ? ui.input.label(Verb::Banish) : ""));
    return touch.focused || ui.focus() == id;
}

/// Cuts its room off the right of `area`, or takes all of that.
void reroll_button(PlayContext& play, Rect& area, bool fills) {
    Ui& ui = play.ui;
    const Shop& shop = play.kit.shop;
    const bool can_reroll =
        play.me.gold >= shop.reroll_price && !std::ranges::all_of(shop.offers, &Offer::locked);
    const std::string label = tr("Reroll for {price}", shop.reroll_price), key = ui.input.label(Verb::Reroll);
    const Ui::Style style = can_reroll ? Ui::Style::Plain : Ui::Style::Disabled;
    if ((fills ? ui.button("reroll", area, label, style, key)
               : ui.trailing_button("reroll", area, label, style, key)) ||
        ui.shortcut(Verb::Reroll)) {
        if (can_reroll) play.send(Action::RerollShop, 0, shop.serial);
        ui.cues.push_back({can_reroll ? "shuffle" : "refuse"});
    }
}

void ready_button(PlayContext& play, Rect rect) {
    Ui& ui = play.ui;
    const bool ready = play.me.votes.ready;
    if (ui.button("ready", rect.moved(0, -button_depth),
                  ready ? tr("Waiting…") : tr("Wave {number}", play.scene.run.stage + 1),
                  ready ? Ui::Style::Plain : Ui::Style::Primary, ui.input.label(Verb::CallEarly)) ||
        ui.shortcut(Verb::CallEarly))
        play.send(Action::Ready, !ready);
}

/// Cuts its room off the right of `head`.
void show_header(PlayContext& play, Rect& head, GiftView& gift) {
    Ui& ui = play.ui;
    Canvas& canvas = play.canvas;
    reroll_button(play, head, false);
    const Rect purse = head.cut_right(purse_width, space::normal);
    if (play.can_give() && ui.trailing_button("give gold", head, tr("Give"))) gift.offer_gold(ui);
    canvas.panel(purse);
    show_price(canvas, purse, play.me.gold, Font::Heading, canvas.swatch(Hue::Yellow).near);
}

} // namespace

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

void ShopView::begin(PlayContext& play) {
    Ui& ui = play.ui;
    const Shop& shop = play.kit.shop;
    shows_build &= ui.view() == "shop";
    ui.enter("shop", "ware 0");
    age = std::exchange(serial, shop.serial) != shop.serial ? 0 : age + ui.seconds();
    ui.ignore_stray_presses();
    ui.ignore_double_presses(age);
    if (level_of(play.kit.build.weapons, selling) == 0) selling = no_def;
    ui.live &= selling == no_def;
    advice.consider(play, shop.offers);
}

void ShopView::show_column_wares(PlayContext& play, Rect rect) {
    Ui& ui = play.ui;
    const std::size_t count = play.kit.shop.offers.size();
    const Rect foot = rect.cut_bottom(
        std::max(height::small, rect.h - static_cast<float>(count) * (least_row_ware + space::tight)), 0);
    const Advice* focused = nullptr;
    ui.list("wares", rect, count, {.height = least_row_ware}, [&](std::size_t i, Rect place) {
        if (show_ware_row(play, place, i, advice[i])) focused = &advice[i];
    });
    if (!focused) return;
    Rect notes = foot;
    const std::array<std::pair<std::string, std::string>, 2> hints{
        {{ui.input.device() == Device::Pad ? "A" : key_label(SDL_SCANCODE_RETURN), tr("Buy")},
         {ui.input.label(Verb::Banish), tr_in("keep a ware", "Lock")}}};
    ui.key_hints(notes.cut_top(height::chip, space::hair), hints);
    if (notes.h > height::small)
        show_scrolling(ui, "advice on " + focused->title, notes, focused->lines, Font::Tiny);
}

void ShopView::show_column(PlayContext& play, Rect column) {
    Ui& ui = play.ui;
    begin(play);
    ui.question_area = column;
    const bool has_both = column.w >= least_double_column;
    if (shows_build && !has_both && !gift.is_open() && ui.back()) shows_build = false;
    const Rect go_on = column.cut_bottom(height::row, space::snug);
    Rect buttons = column.cut_bottom(height::small, space::snug);
    Rect held = has_both ? column.cut_right((column.w - space::snug) / 2, space::snug) : column;
    const bool gives = gift.show(play, held);
    if (has_both || (!shows_build && !gives)) show_column_wares(play, column);

    const float narrow = buttons.w / 5;
    if (play.can_give() && ui.button("give gold", buttons.cut_right(narrow, space::tight), tr("Give")))
        gift.offer_gold(ui);
    if (!has_both && ui.button("build", buttons.cut_right(narrow + space::snug, space::tight),
                               shows_build ? tr("Wares") : tr_in("a player's weapons and items", "Build")))
        shows_build = !shows_build;
    reroll_button(play, buttons, true);
    ready_button(play, go_on);
    if (gives || !(has_both || shows_build)) return;
    const Rect top = held.cut_top(column_build_height, space::tight);
    show_stats(ui, held, play.content, play.kit.build, nullptr);
    show_held(play, top);
}

void ShopView::show(PlayContext& play) {
    const Shop& shop = play.kit.shop;
    const int wave = play.scene.run.stage;
    begin(play);

    const bool hinting = wave <= 2 && is_new_to_mode(play);
    Rect page = begin_page(play.context, tr("Shop"), {}, false);
    const auto [main, side] = columns(page, {rest, stats_panel_width});
    auto [head, side_head] = columns(play.context.page_head, {rest, stats_panel_width});
    const auto [wares, held] = rows(main, {rest, build_panel_height});
    const auto [stats, go_on] = rows(side, {rest, height::large}, space::normal);
    show_header(play, head, gift);
    show_subtitle(play.canvas, head,
                  hinting ? tr("Buy a weapon again to level it up")
                          : join_dots({tr("Wave {number} cleared", wave),
                                       tr("{amount} / {most} HP", play.me.hp, play.me.max_hp)}));
    if (!play.alone()) show_readiness(play, side_head);
    const bool gives = gift.show(play, held);
    const Advice* focused = nullptr;
    for (std::size_t i = 0; i < shop.offers.size(); ++i) {
        const float rise = shop.offers[i].locked ? 0 : ware_drop * still_to_drop(age, i);

        if (show_ware(play, wares.column(i, shop.offers.size(), space::normal).moved(0, rise), i, advice[i]))
            focused = &advice[i];
    }

    ready_button(play, go_on);
    show_side_panels(play, stats, focused);
    if (!gives) show_held(play, held);
}

void ShopView::show_held(PlayContext& play, Rect rect) {
    Ui& ui = play.ui;
    const Build& build = play.kit.build;
    const int wave = play.scene.run.stage;
    const auto sold = std::ranges::find(build.weapons, selling, &Holding::def);
    const bool may_sell = build.weapons.size() > 1;
    const Offer chosen = show_build(ui, rect, play.content, play.kit, play.prospects(), may_sell ? wave : 0);
    if (selling != no_def) {
        const int answer = ui.confirm(
            tr("Sell {weapon}?", tr_name(play.content.weapons[selling])),
            tr("You get {amount} gold and a free weapon slot.", sale_value(play.content, *sold, wave)),
            tr("Sell"));
        if (answer > 0) play.send(Action::Sell, selling);
        if (answer != 0) selling = no_def;
    } else if (chosen.kind == OfferKind::Item) {
        gift.offer_item(play, chosen.def);
    } else if (chosen.def != no_def && chosen.kind == OfferKind::Weapon) {
        ui.cues.push_back({may_sell ? "confirm" : "refuse"});
        if (may_sell) selling = chosen.def;
    }
}

} // namespace throng::client
