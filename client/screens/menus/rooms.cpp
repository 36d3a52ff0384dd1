
#include "client/connection/room_query.hpp"
#include "client/screens/progress/progress.hpp"
#include "client/screens/screen.hpp"
#include "client/ui/cards.hpp"
#include "shared/sim/modes/modes.hpp"
#include "shared/text/contests.hpp"
#include "shared/text/stock_names.hpp"

#include <fmt/format.h>

namespace throng::client {
namespace {

constexpr Seconds refresh_interval = 3;
constexpr ListShape room_rows{.height = height::large};
constexpr float choices_width = 520, seat_dots_width = 112;

bool can_join(const RoomListing& room) {
    return room.people < max_players && !(room.contest && room.stage > 0);
}

bool room_row(Context& context, Rect rect, const RoomListing& room) {
    Canvas& canvas = context.canvas;
    const bool full = !can_join(room);
    const Touch touch = context.ui.tile("room " + room.code, rect, paper);
    rect = rect.inset(space::normal, space::hair);
    const Rect seats = rect.cut_left(seat_dots_width, space::normal);
    for (Seat seat = 0; seat < max_players; ++seat) {
        const Colour colour = seat < room.people               ? canvas.swatch(seat_hue(seat)).base
                              : seat < room.people + room.bots ? dim
                                                               : ink;
        canvas.shapes().disc(seats.column(seat, max_players, 0).centre(), 11, colour);
    }
    const bool waiting = room.stage == 0 && !full;
    canvas.trailing_text(rect,
                         room.people >= max_players ? tr("Full")
                         : waiting                  ? tr("In the lobby")
                                                    : tr("Playing stage {number}", room.stage),
                         Font::Small,
                         waiting ? canvas.swatch(Hue::Green).near
                         : full  ? dim
                                 : canvas.swatch(Hue::Yellow).base);
    canvas.text(rect.cut_top(rect.h * 0.56f), tr("{name}'s room", shown_player_name(room.leader)), Font::Body,
                full ? muted : bright);
    Texts mods;
    std::ranges::transform(room.mods, std::back_inserter(mods), tr_content);
    canvas.text(
        rect,
        join_dots({room.contest ? title_of(room.contest).text() : "", tr(descriptor_of(room.mode).title),
                   tr_content(room.map), tr("danger {level}", room.danger),
                   room.bots == 0 ? "" : tr_n("{count} bot", "{count} bots", room.bots),
                   room.mods.empty() ? "" : tr("with {mods}", join_list(mods))}),
        Font::Tiny, muted);
    if (touch.activated) context.ui.cues.push_back({full ? "refuse" : "confirm"});
    return touch.activated && !full;
}

class RoomsScreen : public Screen {
public:
    explicit RoomsScreen(Venue venue) : venue_(std::move(venue)) {}

    void show(Context& context) override {
        Ui& ui = context.ui;
        if (ui.view() != "rooms") {
            // What was asked before a visit to a room is stale after it.
            query_.reset();
            next_refresh_ = 0;
        }
        ui.enter("rooms", "quick");
        refresh(context);
        Rect page = begin_page(
            context, tr("Rooms"),
            join_dots({list_ ? shown_server_name(list_->server_name) : "", venue_.address.label()}));
        const auto [choices, listed] = columns(page, {choices_width, rest});
        show_choices(context, choices);
        show_list(context, listed);
    }

private:
    void refresh(Context& context) {
        const Seconds now = steady_now();
        if (!query_ && now >= next_refresh_)
            query_.emplace(SessionOptions{.server = venue_.address,
                                          .password = venue_.password,
                                          .link = context.options.link,
                                          .profile = context.profile},
                           now);
        if (!query_) return;
        query_->update(now);
        if (!query_->is_done()) return;
        if (query_->list) {
            venue_.address = query_->server();
            list_ = std::move(query_->list);
        } else if (query_->changed_server_key) {
            context.open(changed_key_screen(venue_, *query_->changed_server_key));
        } else {
            context.open(
                query_->reason == DisconnectReason::WrongPassword
                    ? password_screen(venue_)
                    : notice_screen(tr("Could not join"), query_->failure.text(), try_again(venue_)));
        }
        query_.reset();
        next_refresh_ = now + refresh_interval;
        // A player's own game has one room, so there is nothing to choose.
        if (!context.opening && list_->max_rooms == 1) visit(context, RoomWish::Any);
        if (context.opening || context.visiting) context.closing = 1;
    }

    void visit(Context& context, RoomWish wish, const std::string& code = {}) const {
        context.visiting = Venue{.kind = Venue::Kind::Join,
                                 .address = venue_.address,
                                 .room = code,
                                 .password = venue_.password,
                                 .wish = wish};
    }

    void show_choices(Context& context, Rect rect) {
        Ui& ui = context.ui;
        Canvas& canvas = context.canvas;
        rect = canvas.padded_panel(rect, space::wide);
        const auto note = [&](std::string_view text) {
            Rect area = rect.cut_top(height::row, space::normal);
            canvas.paragraph(area, text, Font::Small, muted);
        };
        const bool holds_seat = list_ && list_->holds_seat;
        if (ui.button("quick", rect.cut_top(height::large, space::normal),
                      holds_seat ? tr("Back to your run") : tr("Quick join"), Ui::Style::Primary))
            visit(context, RoomWish::Any);
        note(holds_seat ? tr("A seat is held for you. Entering another room gives it up.")
                        : tr("Takes a seat in a room that is waiting, or opens a new one."));

        const bool has_space = !list_ || list_->open_rooms < list_->max_rooms;
        const Ui::Style style = has_space ? Ui::Style::Plain : Ui::Style::Disabled;
        if (ui.button("public", rect.cut_top(height::control, space::normal), tr("New public room"), style))
            visit(context, RoomWish::NewPublic);
        if (ui.button("private", rect.cut_top(height::control, space::normal), tr("New private room"), style))
            visit(context, RoomWish::NewPrivate);
        note(has_space ? tr("A private room is not listed; friends need its code or your invitation.")
                       : tr("The server has as many rooms as it allows."));

        bool ahead = ui.text_field("code", rect.cut_top(height::control, space::snug), tr("Room code"), code_,
                                   16, tr("8 characters"));
        ahead |= ui.button("enter", rect.cut_top(height::control), tr("Join by code"),
                           code_.empty() ? Ui::Style::Disabled : Ui::Style::Plain);
        if (ahead && !code_.empty()) visit(context, RoomWish::Any, code_);
        if (ui.button("back", rect.cut_bottom(height::control).moved(0, -button_depth), tr("Back")) ||
            ui.back())
            context.closing = 1;
    }

    void show_list(Context& context, Rect rect) {
        Canvas& canvas = context.canvas;
        canvas.panel(rect);
        rect = rect.inset(space::normal, space::snug);
        const Rect head = rect.cut_top(height::small, space::hair);
        canvas.text(head, tr("Public rooms"), Font::Heading, bright);
        if (!list_ || list_->rooms.empty())
            canvas.text(rect,
                        list_ ? tr("There is none yet. Quick join opens one.") : tr("Asking the server…"),
                        Font::Body, muted, Align::Centre);
        if (!list_) return;
        canvas.text(head, tr("{used} of {most} rooms in use", list_->open_rooms, list_->max_rooms),
                    Font::Small, muted, Align::Right);
        context.ui.list("rooms", rect, list_->rooms.size(), room_rows, [&](std::size_t i, Rect row) {
            const RoomListing& room = list_->rooms[i];
            const Rect button = row.cut_right(least_button_width, space::tight).inset(0, space::tight);
            if (room_row(context, row, room)) visit(context, RoomWish::Any, room.code);
            if (!context.ui.button("watch " + room.code, button, tr("Watch"),
                                   room.allows_spectators ? Ui::Style::Plain : Ui::Style::Disabled))
                return;
            visit(context, RoomWish::Any, room.code);
            context.visiting->spectates = true;
        });
    }

    Venue venue_;
    std::optional<RoomQuery> query_;
    std::optional<RoomList> list_;
    Seconds next_refresh_ = 0;

    std::string code_;
};

} // namespace

std::unique_ptr<Screen> rooms_screen(const Venue& venue) {
    return std::make_unique<RoomsScreen>(venue);
}

} // namespace throng::client
