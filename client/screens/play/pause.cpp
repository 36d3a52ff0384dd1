#include "client/screens/lobby/company.hpp"
#include "client/screens/play/mode_views.hpp"
#include "shared/base/text.hpp"
#include "shared/sim/modes/modes.hpp"

#include <fmt/core.h>

namespace throng::client {

bool PauseView::show_entries(PlayContext& play, Rect menu, float entry_height, Companion* companion) {
    Ui& ui = play.ui;
    Context& context = play.context;
    const bool alone = !play.context.visit->has_strangers();
    const auto entry = [&](std::string_view id, const std::string& label,
                           Ui::Style style = Ui::Style::Plain) {
        return ui.button(id, menu.cut_top(entry_height, entry_height / 4), label, style);
    };
    const auto vote = [&](std::string_view id, const MsgId& asking, const MsgId& done, bool Votes::* ballot,
                          Action action) {
        const bool cast = play.me.votes.*ballot;
        if (entry(id, with_note(tr(cast ? done : asking),
                                fmt::format("{}/{}", play.votes_for(ballot), play.voters() / 2 + 1))))
            play.send(action, !cast);
    };
    const bool resumed = entry("resume", tr("Resume"), Ui::Style::Primary);
    if (!alone)
        vote("vote pause", msgid("Vote to pause"), msgid("Voted to pause"), &Votes::pause, Action::VotePause);
    if (entry("team", tr("Team"))) context.open(team_screen());
    if (play.can_give() && entry("give gold", tr("Give gold"))) gift.offer_gold(ui);
    if (entry("settings", tr("Settings"))) context.open(settings_screen());
    if (entry("collection", tr("Collection"))) context.open(collection_screen());
    if (!alone)
        vote("retire", msgid("Vote to retire"), msgid("Voted to retire"), &Votes::retire, Action::VoteRetire);
    else if (entry("retire", tr("Retire")))
        question = Question::Retire;

    if (companion) {
        companion->leaves = entry("leave", tr("Give up this seat"));
        return resumed;
    }
    const bool saves = play.context.visit->saves() && !play.mode.is_practice;
    if (entry("leave", saves ? tr("Save and quit") : tr("Leave the game"))) {
        if (saves && alone)
            context.leaving = true;
        else
            question = Question::Leave;
    }

    return resumed;
}

void PauseView::ask(PlayContext& play) {
    Ui& ui = play.ui;
    const bool alone = !play.context.visit->has_strangers();
    if (question == Question::Retire) {
        const int answer =
            ui.confirm(tr("Retire from this run?"),
                       tr("It ends here, and you keep the points you have earned."), tr("Retire"));
        if (answer > 0) play.context.visit->send_for_all(Action::VoteRetire, 1);
        if (answer != 0) question = Question::None;
    } else if (question == Question::Leave) {
        const bool hosting = play.context.visit->venue.kind == Venue::Kind::Host && !alone;
        const int answer = ui.confirm(tr("Leave the game?"),
                                      hosting ? tr("You are the host, so this stops the run for everyone.")
                                      : alone ? tr("You keep the points you have earned.")
                                              : tr("The autopilot holds your seat until you rejoin."),
                                      tr("Leave"));
        play.context.leaving = answer > 0;
        if (answer != 0) question = Question::None;
    }
}

bool PauseView::show(PlayContext& play, Hud& hud, Companion* companion) {
    Ui& ui = play.ui;
    const RunView& state = play.scene.run;
    const bool alone = !play.context.visit->has_strangers();
    const bool returning = ui.view() == "settings" || ui.view() == "collection" || ui.view() == "team";
    ui.enter("pause", returning ? "" : "resume");
    ui.live &= question == Question::None;

    const bool stopped = alone || state.paused, is_beside_fight = !stopped && state.phase < Phase::Shop;
    constexpr float menu_width = 360, beside_fight_width = 470, low_entry = 48;
    Rect menu, held, stats;
    if (is_beside_fight) {
        menu = hud.show_team(play).inset(0, space::snug);
        menu.w = menu_width;
        Rect side = play.hud_area().cut_right(beside_fight_width);
        stats = side.cut_bottom(side.h * 0.36f, space::snug);
        held = side;
        pill(play, {play.hud_area().centre().x, play.hud_area().bottom() - space::wide}, {},
             tr("The fight goes on"));
    } else {
        const Rect page = begin_page(
            play.context,
            play.scene.couch != 0 ? play.name_of(play.seat)
            : stopped             ? tr("Paused")
                                  : tr("Menu"),
            join_dots({tr(play.mode.stage.numbered, state.stage), tr("level {number}", state.level),
                       tr("{time} played", clock_text(static_cast<float>(play.scene.time) * tick_seconds))}));
        std::tie(menu, held, stats) = std::tuple_cat(
            columns(page.inset(0, space::snug), {menu_width, rest, stats_panel_width}, space::wide));
    }
    const bool gives = gift.show(play, held);
    const bool closed = ui.shortcut(Verb::Pause) || ui.back();
    const bool resumed =
        show_entries(play, menu, is_beside_fight ? low_entry : height::large, companion) || closed;
    if (resumed && play.me.votes.pause && state.paused && !alone) play.send(Action::VotePause, 0);
    show_stats(ui, stats, play.content, play.kit.build, nullptr);
    if (const Offer chosen = gives ? Offer{} : show_build(ui, held, play.content, play.kit, play.prospects());
        chosen.kind == OfferKind::Item)
        gift.offer_item(play, chosen.def);
    ask(play);
    return !resumed;
}

} // namespace throng::client
