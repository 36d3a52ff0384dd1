#include "client/screens/play/views.hpp"

#include "client/screens/play/card_strip.hpp"
#include "shared/sim/state/formulas.hpp"

#include <fmt/core.h>

namespace throng::client {
namespace {

constexpr std::size_t card_keys = CardStrip::places;

constexpr float heading_height = 110, heading_letters = 66;
constexpr float card_height = 560, card_foot = 54, card_drop = 90;
constexpr float strip_drop = 180;

struct DraftStyle {
    MsgId title;
    Hue hue;
    MsgId instruction;
};

constexpr std::array<DraftStyle, count_of<Draft>> draft_styles{
    {{msgid("Level up"), Hue::Yellow, msgid("Choose one")},
     {msgid("Fork"), Hue::Ice, msgid("Choose how this weapon goes on, for the rest of the run")},
     {msgid("Augment"), Hue::Teal, msgid("Choose a rule to change")},
     {msgid("Chest"), Hue::Yellow, msgid("Choose one from the chest")},
     {msgid("Relic"), Hue::Purple, msgid("Choose one")},
     {msgid("The bell"), Hue::Yellow, msgid("You outlasted it: choose a rarer card")},
     {msgid("A gift"), Hue::Green, msgid("It has come back to you")}}};

bool can_pass(const PlayContext& play, const Offer& card, Seat seat) {
    return can_receive(play.content, play.kit_of(seat), card);
}

} // namespace

void LevelUpView::deal(PlayContext& play) {
    age += play.ui.seconds();
    if (std::exchange(serial, play.kit.hand.serial) != play.kit.hand.serial) {
        age = 0;

        banishing = false;
        passing_to = max_players;
    }
    if (passing_to < max_players && !play.scene.players[passing_to].present) passing_to = max_players;
    advice_.consider(play, play.kit.hand.cards);
}

Ribbon LevelUpView::ribbon_of(const PlayContext& play, std::size_t card) const {
    if (passing_to == max_players) return advice_[card].ribbon;
    if (!can_pass(play, play.kit.hand.cards[card], passing_to))
        return {tr("{name} cannot take it", play.name_of(passing_to)), Hue::Coral};
    const bool is_needed = advice_[card].wanted_by == passing_to;
    return {is_needed ? tr("{name} needs this", play.name_of(passing_to))
                      : tr("To {name}", play.name_of(passing_to)),
            seat_hue(passing_to), is_needed ? advice_[card].ribbon.glow : std::nullopt};
}

std::vector<LevelUpView::Option> LevelUpView::options(const PlayContext& play) const {
    const Hand& hand = play.kit.hand;
    std::vector<Option> listed;
    const auto add_token = [&](Verb verb, std::string_view id, std::string_view label, int count) {
        listed.push_back({verb, id, with_note(label, std::to_string(count)), count > 0});
    };
    if (hand.can_be_rerolled()) add_token(Verb::Reroll, "Reroll", tr("Reroll"), hand.rerolls);
    if (hand.draft == Draft::Level) {
        add_token(Verb::Skip, "Skip",
                  tr("Skip for {amount} gold", skip_reward_gold(play.content.rules, play.scene.run.level)),
                  hand.skips);
        add_token(Verb::Banish, "Banish", tr("Banish"), hand.banishes);
    }
    if (hand.can_be_declined())
        listed.push_back({Verb::Skip, "Skip", hand.draft == Draft::Gift ? tr("Refuse it") : tr("Take none")});
    if (hand.can_be_passed() && play.can_give())
        listed.push_back({Verb::Pass, "Pass", tr_in("a card to a teammate", "Pass")});
    if (advice_.replaces_any()) listed.push_back({Verb::Swap, "Swap", tr("Replace another")});
    return listed;
}

/// It starts with whoever needs one of the cards, goes round the team, and ends with nobody.
void LevelUpView::pass_to_next(const PlayContext& play) {
    std::vector<Seat> seats = play.teammates();
    std::ranges::stable_partition(
        seats, [&](Seat seat) { return std::ranges::count(advice_.all(), seat, &Advice::wanted_by) > 0; });
    seats.push_back(max_players);
    passing_to = seats[(std::ranges::find(seats, passing_to) - seats.begin() + 1) % seats.size()];
    banishing = false;
}

void LevelUpView::use(PlayContext& play, const Option& option) {
    play.ui.cues.push_back({option.is_possible ? "shuffle" : "refuse"});
    if (!option.is_possible) return;
    switch (option.verb) {
    case Verb::Banish:
        banishing = !banishing;
        passing_to = max_players;
        break;
    case Verb::Pass: pass_to_next(play); break;
    case Verb::Swap: advice_.replace_others(play); break;
    default: play.send(option.verb == Verb::Reroll ? Action::RerollCards : Action::SkipCards, 0, serial);
    }
}

void LevelUpView::choose(PlayContext& play, std::size_t card) {
    const auto index = static_cast<int>(card);
    if (passing_to < max_players) {
        if (can_pass(play, play.kit.hand.cards[card], passing_to))
            play.send(Action::PassCard, index, serial, passing_to);
        else
            play.ui.cues.push_back({"refuse"});
    } else if (std::exchange(banishing, false)) {
        play.send(Action::BanishCard, index, serial);
        play.ui.cues.push_back({"shuffle"});
    } else {
        play.send(Action::PickCard, index, serial, advice_[card].replaced_value());
    }
}

void LevelUpView::take_shortcuts(PlayContext& play) {
    // Over the full cards, a pad's d-pad moves the focus instead.
    const MenuInput& menu = play.ui.input.menu();
    if (!play.corner && play.ui.view() != "combat" && (menu.step_x != 0 || menu.step_y != 0)) return;
    for (std::size_t i = 0; i < std::min(play.kit.hand.cards.size(), card_keys); ++i)
        if (play.ui.shortcut(nth(Verb::Pick1, i))) choose(play, i);
    for (const Option& option : options(play))
        if (play.ui.shortcut(option.verb)) use(play, option);
}

std::string LevelUpView::instruction(const PlayContext& play) const {
    const Hand& hand = play.kit.hand;
    if (banishing) return tr("Choose a card to banish for the rest of the run");
    if (passing_to < max_players)
        return tr("Choose a card for {name}, in place of one for you", play.name_of(passing_to));
    std::string line = tr(draft_styles[index_of(hand.draft)].instruction);
    if (hand.draft == Draft::Level)
        line = tr("Level {number}: choose one", play.scene.run.level - hand.picks + 1);
    if (const Seat giver = hand.cards.front().giver; giver < max_players)
        line = tr("From {name}", play.name_of(giver));
    return join_dots(
        {line, hand.still_to_come() > 0 ? tr("{number} more to come", hand.still_to_come()) : ""});
}

void LevelUpView::show_full(PlayContext& play) {
    Ui& ui = play.ui;
    Canvas& canvas = play.canvas;
    const Hand& hand = play.kit.hand;
    const DraftStyle& style = draft_styles[index_of(hand.draft)];
    const bool pad = ui.input.device() == Device::Pad;
    ui.enter("level-up", "card 0");
    deal(play);
    ui.ignore_stray_presses();
    ui.ignore_double_presses(age);
    take_shortcuts(play);
    if ((banishing || passing_to < max_players) && ui.back()) {
        banishing = false;
        passing_to = max_players;
    }

    dim_behind(canvas, dimming::light * arrived(ui.view_age()));
    const auto [main, side] = columns(canvas.page(), {rest, advice_panel_width}, space::wide);
    const auto [heading, subtitle, row, buttons] = rows(
        main.inset(space::snug, 0), {heading_height, height::small, card_height, height::row}, space::wide);
    canvas.banner(tr(style.title), heading.centre() + Vec2(0, space::wide), heading_letters,
                  canvas.swatch(style.hue), ui.view_age(), 0.4f, heading.w);
    std::string line = instruction(play);
    if (!play.alone() && play.scene.run.phase_ends > 0)
        line = join_dots({line, tr("the shop closes in {time}", clock_text(play.seconds_left()))});
    canvas.text(subtitle, line, Font::Body, banishing ? canvas.swatch(Hue::Coral).near : paper,
                Align::Centre);

    const Advice* focused = nullptr;
    const std::size_t places = std::max(hand.cards.size(), card_keys);
    const float centring = (row.w + space::wide) * static_cast<float>(places - hand.cards.size()) /
                           static_cast<float>(2 * places);
    for (std::size_t i = 0; i < hand.cards.size(); ++i) {
        const float rise = card_drop * still_to_drop(age, i);
        const std::string id = fmt::format("card {}", i);
        const Rect place = row.column(i, places, space::wide).moved(centring, rise);
        ui.read_before_use(id, place);
        const Touch touch = ui.touch(id, place);
        const Rect foot = show_card(canvas, touch, play.content, play.kit.build, play.prospects(),
                                    hand.cards[i], card_foot, ribbon_of(play, i));
        if (banishing)
            canvas.sign("cross", foot.centre(), icon::small, canvas.swatch(Hue::Red).near);
        else if (passing_to < max_players)
            canvas.icon(canvas.looks.sign("gift"), foot.centre(), icon::medium, seat_hue(passing_to));
        else if (ui.input.device() == Device::Touch)
            canvas.text(foot, touch.focused ? tr("Tap to take it") : tr("Tap to read"), Font::Small, muted,
                        Align::Centre);
        else if (pad ? touch.focused : i < card_keys)
            ui.key_cap(foot.moved(foot.w / 2 - 15, 0), pad ? "A" : ui.input.label(nth(Verb::Pick1, i)));
        if (touch.focused) focused = &advice_[i];
        if (touch.activated) choose(play, i);
    }

    const std::vector<Option> listed = options(play);
    const auto key_of = [&](const Option& option) {
        return pad && option.verb == Verb::Skip ? "" : ui.input.label(option.verb);
    };
    const auto least_width = [&](const Option& option) {
        return canvas.width_of(option.label, Font::Small) + ui.key_cap_width(key_of(option)) + space::loose;
    };
    float spare = buttons.w + space::snug;
    for (const Option& option : listed) spare -= least_width(option) + space::snug;
    Rect free = buttons;
    for (const Option& option : listed)
        if (ui.button(
                option.id,
                free.cut_left(least_width(option) + spare / static_cast<float>(listed.size()), space::snug),
                option.label, option.is_possible ? Ui::Style::Plain : Ui::Style::Disabled, key_of(option)))
            use(play, option);
    show_side_panels(play, side.inset(0, space::snug), focused);
}

void LevelUpView::show_while_moving(PlayContext& play) {
    const Hand& hand = play.kit.hand;
    strip_age = hand.cards.empty() ? 0 : strip_age + play.ui.seconds();
    if (hand.cards.empty()) return;
    deal(play);
    const bool hears = CardStrip::hears(play.ui, strip_age, age);
    if (hears) take_shortcuts(play);

    const DraftStyle& style = draft_styles[index_of(hand.draft)];
    std::string title = tr(style.title);
    if (const Seat giver = hand.cards.front().giver; giver < max_players)
        title = tr("From {name}", play.name_of(giver));
    if (hand.still_to_come() > 0) title += fmt::format(" +{}", hand.still_to_come());
    if (banishing) title = tr("Banish which?");
    if (passing_to < max_players) title = tr("To {name}", play.name_of(passing_to));
    CardStrip strip(play, title,
                    banishing                  ? Hue::Coral
                    : passing_to < max_players ? seat_hue(passing_to)
                                               : style.hue,
                    hears, strip_drop * (1 - arrived(age)));
    for (const Option& option : options(play)) {
        const bool is_long = option.verb == Verb::Skip && hand.draft == Draft::Level;
        if (option.is_possible &&
            strip.chip(option.verb, is_long ? tr("Skip ({left})", hand.skips) : option.label))
            use(play, option);
    }
    for (std::size_t i = 0; i < std::min(hand.cards.size(), card_keys); ++i)
        if (strip.card(i, hand.cards[i], ribbon_of(play, i), advice_[i], strip_drop * still_to_drop(age, i)))
            choose(play, i);
}

} // namespace throng::client
