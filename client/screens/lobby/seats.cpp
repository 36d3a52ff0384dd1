#include "client/screens/lobby/company.hpp"

#include "client/connection/chat.hpp"
#include "client/ui/clipboard.hpp"
#include "shared/content/builds.hpp"
#include "shared/text/stock_names.hpp"

#include <fmt/core.h>

namespace throng::client {
namespace {

void show_open_seat(Canvas& canvas, const Touch& touch, bool leads, bool invites_pad) {
    Rect rect = touch.rect;
    canvas.fill(rect, veil_colour, corner::panel);
    canvas.stroke(rect, raised_colour, edge::plain, corner::panel);
    const std::string title = invites_pad ? tr("Press A on a pad to join") : tr("Open seat");
    if (!leads) return canvas.text(rect, title, Font::Body, invites_pad ? paper : dim, Align::Centre);
    rect = rect.inset(0, (rect.h - 2 * space::loose) / 2);
    canvas.top_line(rect, title, Font::Body, invites_pad ? paper : dim, Align::Centre);
    canvas.text(rect, tr("Add a bot"), Font::Small, blended(muted, bright, touch.glow), Align::Centre);
}

void show_sitter(Context& context, const Touch& touch, Seat seat) {
    Canvas& canvas = context.canvas;
    Session& session = context.visit->session();
    const Lobby& lobby = session.lobby();
    const LobbySeat& sitter = lobby.seats[seat];
    const Swatch& swatch = canvas.swatch(seat_hue(seat));
    const CharacterDef& character = context.visit->content().characters[sitter.character];
    Rect rect = touch.rect;
    canvas.fill(rect, blended(panel_colour, swatch.base, sitter.ready ? 0.22f : 0.06f), corner::panel);
    canvas.stroke(rect, swatch.base, session.drives(seat) ? 3.5f : 1.5f, corner::panel);
    rect = rect.inset(space::normal, space::snug);
    const Vec2 face = rect.cut_left(64, space::snug).centre();
    canvas.icon(canvas.looks.of(Family::Character, character.look), face, icon::huge, seat_hue(seat));
    if (seat == lobby.leader)
        canvas.icon(canvas.looks.sign("leader"), face + Vec2(-26, -30), icon::tiny).axis = unit_at(-0.5f);

    Rect top = rect.cut_top(rect.h / 2);
    if (!sitter.bot && session.chat().is_muted(sitter.profile))
        canvas.trailing_text(top, tr("Muted"), Font::Tiny, canvas.swatch(Hue::Yellow).base);
    else if (session.drives(seat) && (touch.focused || sitter.name == Settings{}.name))
        canvas.trailing_text(top, tr("Rename"), Font::Tiny, canvas.swatch(Hue::Yellow).base);
    else if (sitter.connected && context.visit->venue.kind != Venue::Kind::Solo)
        canvas.trailing_text(top, tr("{number} ms", sitter.ping_ms), Font::Tiny, muted);
    canvas.text(top, shown_player_name(sitter.name), Font::Body, bright);

    const bool removable = sitter.bot && touch.focused && session.leads();
    const std::string state = removable                          ? tr("Remove")
                              : !sitter.connected && !sitter.bot ? tr("Away")
                              : !sitter.ready                    ? tr("Choosing")
                              : lobby.is_in_run                  ? tr("Playing")
                                                                 : tr("Ready");
    const Colour colour = removable ? bright : sitter.ready ? canvas.swatch(Hue::Green).near : dim;
    canvas.trailing_text(rect, state, Font::Small, colour);
    canvas.text(rect, tr_name(character), Font::Small, muted);
}

void ask_name(Context& context, std::optional<std::string>& name) {
    constexpr Vec2 size{720, 290};
    Ui& ui = context.ui;
    Rect box = ui.begin_question(size, tr("What should the others call you?"));
    if (ui.focus().starts_with("seat")) {
        ui.set_focus("new name");
        ui.type_at_once("new name");
        ui.swallow_input();
    }
    bool ahead =
        ui.text_field("new name", box.cut_top(height::control), tr("Your name"), *name, max_name_characters);
    const Rect buttons = box.cut_bottom(height::control);
    ahead |= ui.button("rename", buttons.column(0, 2, space::normal), tr("Rename"), Ui::Style::Primary);
    if (ahead && !name->empty()) context.visit->session().rename(context.settings.name = *name);
    if (!ui.button("keep name", buttons.column(1, 2, space::normal), tr("Cancel")) && !ui.back() && !ahead)
        return;
    name.reset();
    ui.end_question(fmt::format("seat {}", context.visit->session().seat()));
}

class TeamScreen : public Screen {
public:
    void show(Context& context) override {
        Ui& ui = context.ui;
        Session& session = context.visit->session();
        ui.enter("team", "back");
        ui.live &= !seats_.is_asking();
        context.shows_world = true;
        const bool is_exposed = session.state() == SessionState::Playing && !session.scene().run.paused;
        Rect page = begin_page(context, tr("Team"));
        Rect head = context.page_head;
        if (ui.trailing_button("back", head, tr("Back")) || ui.back()) context.close();
        const bool solo = context.visit->venue.kind == Venue::Kind::Solo;
        if (!solo) room_buttons(context, head);
        show_subtitle(
            context.canvas, head,
            join_dots({tr("Room {code}", session.lobby().code), is_exposed ? tr("the run goes on") : ""}));
        seats_.show(context, page.cut_top(SeatRow::row_height, space::snug));
        if (!solo) chat_.show(context, page);
        seats_.show_question(context);
    }

private:
    SeatRow seats_;
    ChatPanel chat_;
};

} // namespace

void SeatRow::show(Context& context, Rect rect) {
    std::array<Rect, max_players> places;
    for (Seat seat = 0; seat < max_players; ++seat)
        places[seat] = rect.column(seat, max_players, space::snug);
    show(context, places);
}

void SeatRow::show(Context& context, const std::array<Rect, max_players>& places) {
    Session& session = context.visit->session();
    const Lobby& lobby = session.lobby();
    const bool leads = session.leads() && !lobby.setup.contest;
    bool invites_pad = context.ui.input.takes_knocks && !context.ui.input.free_pads().empty();
    for (Seat seat = 0; seat < max_players; ++seat) {
        const LobbySeat& sitter = lobby.seats[seat];
        const Rect place = places[seat];
        const bool is_companion =
            std::ranges::any_of(context.visit->couch().companions, [&](const Companion& other) {
                return other.is_in() && other.session->drives(seat);
            });
        const bool selectable = sitter.has_person() ? !is_companion : leads;
        const Touch touch =
            selectable ? context.ui.touch(fmt::format("seat {}", seat), place) : Touch{.rect = place};
        sitter.taken ? show_sitter(context, touch, seat)
                     : show_open_seat(context.canvas, touch, leads, std::exchange(invites_pad, false));
        if (touch.glow > 0.05f)
            context.canvas.stroke(touch.rect.inset(-2), faded(bright, touch.glow), edge::strong,
                                  corner::panel);
        if (!touch.activated) continue;
        context.ui.cues.push_back({"confirm"});
        if (session.drives(seat))
            new_name = sitter.name;
        else if (sitter.has_person())
            asked_about = sitter.profile;
        else
            session.set_bot(seat, !sitter.bot);
    }
}

void SeatRow::show_question(Context& context) {
    if (new_name) return ask_name(context, new_name);
    if (!asked_about) return;
    Session& session = context.visit->session();
    const Lobby& lobby = session.lobby();
    const auto sitter = std::ranges::find(lobby.seats, *asked_about, &LobbySeat::profile);
    if (sitter == lobby.seats.end()) return asked_about.reset();
    const bool leads = session.leads(), is_muted = session.chat().is_muted(*asked_about);
    const int answer = context.ui.confirm(
        shown_player_name(sitter->name),
        join_sentences({tr("Muting hides their chat from you."),
                        leads ? tr("A kick frees their seat, and they cannot come back to this room.") : ""}),
        is_muted ? tr("Unmute") : tr("Mute"), leads ? tr("Kick") : "");
    if (answer == 1) session.chat().set_muted(*asked_about, !is_muted);
    if (answer == 2) session.kick(*asked_about);
    if (answer != 0) asked_about.reset();
}

void room_buttons(Context& context, Rect& area) {
    Session& session = context.visit->session();
    const Lobby& lobby = session.lobby();
    if (context.ui.trailing_button("invite", area, tr("Copy invitation"))) {
        const Invitation invitation = session.invitation();
        const std::string message = invitation.message();
        // An id tells its reader nothing.
        context.toast(!copy_to_clipboard(message) ? tr("There is no clipboard. Pass on {invitation}", message)
                      : invitation.address.host_id.empty() ? tr("Copied {text}", message)
                      : invitation.is_hubs_page
                          ? tr("Copied the invitation, with its link for browsers. Paste it into a chat.")
                          : tr("Copied the invitation. Paste it into a chat."));
    }
    if (context.ui.trailing_button("privacy", area, lobby.is_private ? tr("Private room") : tr("Public room"),
                                   session.leads() ? Ui::Style::Plain : Ui::Style::Disabled)) {
        session.set_private(!lobby.is_private);
        context.toast(lobby.is_private ? tr("Anyone on the server can now join.")
                                       : tr("Only those with the code can now join."));
    }
    const std::string watchers = !lobby.allows_spectators ? tr("No spectators")
                                 : lobby.spectators == 0  ? tr("Spectators")
                                                          : tr("{number} watching", lobby.spectators);
    if (context.ui.trailing_button("spectators", area, watchers,
                                   session.leads() ? Ui::Style::Plain : Ui::Style::Disabled)) {
        session.allow_spectators(!lobby.allows_spectators);
        context.toast(lobby.allows_spectators ? tr("Nobody can watch this room now.")
                                              : tr("Others can now watch this room."));
    }
}

std::unique_ptr<Screen> team_screen() {
    return std::make_unique<TeamScreen>();
}

} // namespace throng::client
