#include "client/screens/play/views.hpp"

namespace throng::client {
namespace {

constexpr ListShape gift_buttons{.height = height::row, .least_width = 200, .gap = space::snug};
constexpr int gold_step = 10;
constexpr float widest_amount = 460;

} // namespace

void GiftView::begin(Ui& ui, DefIndex item) {
    is_open_ = true;
    item_ = item;
    focus_before_ = ui.focus();
    next_focus_ = item == no_def ? "gift amount" : "gift 0";
    ui.swallow_input();
}

void GiftView::offer_item(PlayContext& play, DefIndex item) {
    const bool can_give = play.can_give() && can_be_given(play.content, play.kit.build, item);
    play.ui.cues.push_back({can_give ? "confirm" : "refuse"});
    if (can_give) begin(play.ui, item);
}

bool GiftView::show(PlayContext& play, Rect rect) {
    Ui& ui = play.ui;
    if (!next_focus_.empty()) ui.set_focus(std::exchange(next_focus_, {}));
    if (!is_open_) return false;
    const bool is_gold = item_ == no_def;
    rect = play.canvas.padded_panel(rect);
    Rect head = rect.cut_top(height::row, space::normal);
    if (is_gold) {
        gold_ += gold_step * ui.stepper("gift amount", head.cut_left(std::min(head.w, widest_amount)),
                                        tr("Give gold"), std::to_string(std::min(gold_, play.me.gold)));
        gold_ = std::clamp(gold_, gold_step, play.me.gold / gold_step * gold_step + gold_step);
    } else {
        play.canvas.text(head, tr("Give one {item}", tr_name(play.content.items[item_])), Font::Body, bright);
    }
    const std::vector<Seat> seats = play.teammates();
    ui.list("gift", rect, seats.size() + 1, gift_buttons, [&](std::size_t i, Rect place) {
        const std::string id = fmt::format("gift {}", i);
        if (i == seats.size()) return void(is_open_ &= !ui.button(id, place, tr("Cancel")));
        const bool fits = is_gold
                              ? play.me.gold > 0
                              : can_receive(play.content, play.kit_of(seats[i]), {OfferKind::Item, item_});
        if (!ui.button(id, place, tr("To {name}", play.name_of(seats[i])),
                       fits ? Ui::Style::Plain : Ui::Style::Disabled))
            return;
        if (is_gold)
            play.send(Action::GiveGold, seats[i], 0, gold_);
        else
            play.send(Action::GiveItem, item_, 0, seats[i]);
        is_open_ = false;
    });
    is_open_ &= !ui.back();
    if (!is_open_) next_focus_ = focus_before_;
    return true;
}

} // namespace throng::client
