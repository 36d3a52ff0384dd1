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

struct Token {
    Verb verb;
    std::string_view name;
    std::int32_t Hand::* count;
};
constexpr std::array<Token, 3> tokens{{{Verb::Reroll, "Reroll", &Hand::rerolls},
                                       {Verb::Skip, "Skip", &Hand::skips},
                                       {Verb::Banish, "Banish", &Hand::banishes}}};

void spend(PlayContext& play, const Token& token, bool& banishing) {
    const Hand& hand = play.kit.hand;
    if (hand.*token.count == 0) return play.ui.cues.push_back({"refuse"});
    if (token.verb == Verb::Banish)
        banishing = !banishing;
    else
        play.visit.send(token.verb == Verb::Reroll ? Action::RerollCards : Action::SkipCards, 0, hand.serial);
    play.ui.cues.push_back({"shuffle"});
}

} // namespace

void LevelUpView::deal(PlayContext& play) {
    age += play.ui.seconds();
    if (std::exchange(serial, play.kit.hand.serial) == play.kit.hand.serial) return;
    age = 0;
    banishing = false;
}

void LevelUpView::choose(PlayContext& play, std::size_t card) {
    play.visit.send(banishing ? Action::BanishCard : Action::PickCard, static_cast<int>(card), serial);
    if (std::exchange(banishing, false)) play.ui.cues.push_back({"shuffle"});
}

void LevelUpView::take_shortcuts(PlayContext& play) {
    // Over the full cards, a pad's d-pad moves the focus instead.
    const MenuInput& menu = play.ui.input.menu();
    if (play.ui.view() != "combat" && (menu.step_x != 0 || menu.step_y != 0)) return;
    for (std::size_t i = 0; i < std::min(play.kit.hand.cards.size(), card_keys); ++i)
        if (play.ui.shortcut(nth(Verb::Pick1, i))) choose(play, i);
    for (const Token& token : tokens)
        if (play.ui.shortcut(token.verb)) spend(play, token, banishing);
}

void LevelUpView::show_full(PlayContext& play) {
    Ui& ui = play.ui;
    Canvas& canvas = play.canvas;
    const Hand& hand = play.kit.hand;
    const bool pad = ui.input.device() == Device::Pad;
    ui.enter("level-up", "card 0");
    deal(play);
    ui.ignore_stray_presses();
    ui.ignore_double_presses(age);
    take_shortcuts(play);
    if (banishing && ui.back()) banishing = false;

    dim_behind(canvas, dimming::light * arrived(ui.view_age()));
    const auto [main, side] = columns(canvas.page(), {rest, stats_panel_width}, space::vast);
    const auto [heading, subtitle, row, buttons] = rows(
        main.inset(space::loose, 0), {heading_height, height::small, card_height, height::row}, space::wide);
    canvas.banner("Level up", heading.centre() + Vec2(0, space::wide), heading_letters,
                  canvas.swatch(Hue::Yellow), ui.view_age(), 0.4f);
    std::string line = banishing ? "Choose a card to banish for the rest of the run"
                                 : fmt::format("Level {}: choose one", play.scene.run.level - hand.picks + 1);
    if (hand.picks > 1 && !banishing) line += fmt::format(", then {} more", hand.picks - 1);
    if (!play.visit.alone() && play.scene.run.phase_ends > 0)
        line += "  ·  the shop closes in " + clock_text(play.seconds_left());
    canvas.text(subtitle, line, Font::Body, banishing ? canvas.swatch(Hue::Coral).near : paper,
                Align::Centre);

    const Offer* preview = nullptr;
    for (std::size_t i = 0; i < hand.cards.size(); ++i) {
        const float rise = card_drop * still_to_drop(age, i);
        const Touch touch =
            ui.touch(fmt::format("card {}", i),
                     row.column(i, std::max(hand.cards.size(), card_keys), space::wide).moved(0, rise));
        const Rect foot = show_card(canvas, touch, play.content, play.kit.build, play.prospects(),
                                    hand.cards[i], card_foot);
        if (banishing)
            canvas.sign("cross", foot.centre(), icon::small, canvas.swatch(Hue::Red).near);
        else if (pad ? touch.focused : i < card_keys)
            ui.key_cap(foot.moved(foot.w / 2 - 15, 0), pad ? "A" : ui.input.label(nth(Verb::Pick1, i)));
        if (touch.focused) preview = &hand.cards[i];
        if (touch.activated) choose(play, i);
    }

    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const Token& token = tokens[i];
        const std::string name =
            token.verb == Verb::Skip
                ? fmt::format("Skip for {} gold", skip_reward_gold(play.content.rules, play.scene.run.level))
                : std::string(token.name);
        if (ui.button(token.name, buttons.column(i, tokens.size(), space::wide),
                      fmt::format("{} ({})", name, hand.*token.count),
                      hand.*token.count > 0 ? Ui::Style::Plain : Ui::Style::Disabled,
                      pad && token.verb == Verb::Skip ? "" : ui.input.label(token.verb)))
            spend(play, token, banishing);
    }
    show_stats(ui, side.inset(0, space::vast), play.content, play.kit.build, preview);
}

void LevelUpView::show_while_moving(PlayContext& play) {
    const Hand& hand = play.kit.hand;
    strip_age = hand.cards.empty() ? 0 : strip_age + play.ui.seconds();
    if (hand.cards.empty()) return;
    deal(play);
    const bool hears = CardStrip::hears(play.ui, strip_age, age);
    if (hears) take_shortcuts(play);

    std::string title = banishing ? "Banish which?" : "Level up!";
    if (hand.picks > 1) title += fmt::format(" ×{}", hand.picks);
    CardStrip strip(play, title, banishing ? Hue::Coral : Hue::Yellow, hears,
                    strip_drop * (1 - arrived(age)));
    for (const Token& token : tokens)
        if (hand.*token.count > 0 &&
            strip.chip(token.verb, fmt::format("{} ({})", token.name, hand.*token.count)))
            spend(play, token, banishing);
    for (std::size_t i = 0; i < std::min(hand.cards.size(), card_keys); ++i)
        if (strip.card(i, hand.cards[i], strip_drop * still_to_drop(age, i))) choose(play, i);
}

} // namespace throng::client
