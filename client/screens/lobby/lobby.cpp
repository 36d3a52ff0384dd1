
#include "client/screens/lobby/lobby.hpp"
#include "client/screens/progress/progress.hpp"
#include "client/ui/cards.hpp"
#include "shared/text/stock_names.hpp"

#include <fmt/core.h>

// The lobby, which with no other seats is also the solo set-up.
namespace throng::client {
namespace {

constexpr float least_character_width = 150, least_character_height = 56;
constexpr float least_detail_height = 274;
/// In a lower tile the name stands beside the face, and not under it.
constexpr float least_tall_tile = 90, low_face_width = 40;
constexpr float portrait_width = 150, portrait_radius = 66, weapon_box_width = 350;
constexpr float stat_label_width = 112, stat_figure_width = 50;
constexpr float setup_width = 540, lobby_chat_height = 178, leave_width = 170;

void show_character(Canvas& canvas, Rect rect, const Content& content, const CharacterDef& character, Hue hue,
                    const std::string& lock) {
    const Vec2 middle = rect.cut_left(portrait_width, space::normal).centre();
    const float breath = 0.05f * (throb(canvas.now(), 0.8f) - 0.5f);
    canvas.shapes().glow(middle, 2 * portrait_radius, faded(canvas.swatch(hue).base, 0.4f));
    canvas.icon(canvas.looks.of(Family::Character, character.look), middle, portrait_radius, hue).half *=
        Vec2(1 + breath, 1 - breath);

    const WeaponDef& weapon = content.weapons[character.weapon];
    Rect armed = rect.cut_right(weapon_box_width, space::normal);
    canvas.top_line(rect, tr_name(character), Font::Heading, bright);
    if (!lock.empty()) {
        canvas.paragraph(rect, lock, Font::Small, canvas.swatch(Hue::Yellow).base);
        rect.cut_top(6);
    }
    show_description(canvas, rect, describe_character(content, character),
                     lock.empty() ? Font::Body : Font::Small);
    canvas.fill(armed, well_colour, corner::control);
    armed = armed.inset(space::normal, space::tight);
    const float widened = canvas.is_handheld() ? 1.35f : 1;
    Stats stats = base_stats();
    stats.add(character.perk.stats);
    for (const Stat stat : {Stat::AttackSpeed, Stat::Damage, Stat::Speed, Stat::MaxHp}) {
        Rect row = armed.cut_bottom(height::chip);
        canvas.text(row.cut_left(stat_label_width * widened, space::hair), tr(stat_info(stat).label),
                    Font::Tiny, muted);
        canvas.text(row.cut_right(stat_figure_width * widened), format_stat(stat, stats[stat]), Font::Tiny,
                    paper, Align::Right);
        canvas.fill(row.inset(0, space::tight), tile_colour, corner::slight);
        canvas.bar(row.inset(0, space::tight), stats[stat] / stat_info(stat).base * 0.6f, canvas.swatch(hue));
    }
    Rect head = armed.cut_top(height::small, space::hair);
    canvas.leading_icon(head, canvas.looks.of(Family::Weapon, weapon.look), icon::medium);
    canvas.text(head, tr_name(weapon), Font::Body, bright);
    show_description(canvas, armed, describe_perk(content, weapon.perk), Font::Small);
}

void choose_character(Context& context, Rect rect) {
    Ui& ui = context.ui;
    Canvas& canvas = context.canvas;
    Session& session = context.visit->session();
    const Content& content = context.visit->content();
    const LobbySeat& mine = session.lobby().seats[session.seat()];
    const Hue hue = seat_hue(session.seat());
    rect = canvas.padded_panel(rect);

    const Rect grid = rect.cut_top(std::min(rect.h / 2, rect.h - least_detail_height), space::snug);
    const float row_count = std::max(2.f, std::floor(grid.h / least_character_height));
    const ListShape tiles{.height = (grid.h + space::tight) / row_count - space::tight,
                          .least_width = least_character_width * (canvas.is_handheld() ? 1.25f : 1)};
    std::size_t shown = mine.character;
    ui.list(
        "characters", grid, content.characters.size(), tiles,
        [&](std::size_t i, Rect place) {
            const CharacterDef& character = content.characters[i];
            const bool chosen = i == mine.character;

            Touch touch = ui.tile("character " + character.id, place, canvas.swatch(hue).base, chosen);
            const bool low = place.h < least_tall_tile;
            const Rect label = low ? touch.rect.cut_right(touch.rect.w - low_face_width)
                                   : touch.rect.cut_bottom(34).inset(space::hair, 0).moved(0, -3);
            canvas.text(label, tr_name(character), Font::Small, chosen ? bright : muted,
                        low ? Align::Left : Align::Centre);
            const Look& look = canvas.looks.of(Family::Character, character.look);
            const bool locked = session.lobby().setup.contest
                                    ? !chosen
                                    : !session.entitlements().allows(UnlockKind::Character, i);
            canvas.icon(look, touch.rect.centre() + (low ? Vec2(0, 0) : Vec2(0, 3)),
                        std::min(place.h * 0.27f, low ? 16.f : 42.f) * swollen(touch.glow),
                        chosen   ? hue
                        : locked ? Hue::Steel
                                 : look.hue);
            if (locked)
                show_lock(canvas,
                          low ? touch.rect.centre() + Vec2(11, 13) : Vec2(place.right() - 22, place.y + 22),
                          low ? 9 : 12);
            if (touch.focused) shown = i;
            if (touch.activated && locked) ui.cues.push_back({"refuse"});
            if (!touch.activated || locked) return;
            session.choose(static_cast<DefIndex>(i), false);
            context.settings.character = character.id;
            ui.cues.push_back({"confirm"});
            if (!ui.input.points()) ui.set_focus("ready");
        },
        mine.character);
    show_character(canvas, rect, content, content.characters[shown], hue,
                   session.lobby().setup.contest
                       ? (shown == mine.character ? "" : tr("This run gives everyone their character."))
                   : session.entitlements().allows(UnlockKind::Character, shown)
                       ? ""
                       : explain_lock(content, {UnlockKind::Character, static_cast<DefIndex>(shown)}));
}

std::string reach_label(Visit& visit) {
    const Address address = visit.session().invitation().address;
    if (!address.host_id.empty()) return tr("Friends anywhere can join");
    return visit.venue.hub && visit.reach_troubles().empty() ? tr("Asking the hub…") : address.text();
}

std::string route_label(Visit& visit) {
    static constexpr std::array<MsgId, count_of<Route>> labels{msgid("Local network"), msgid("Direct"),
                                                               msgid("Punched through"), msgid("Relayed")};
    return join_dots({tr(labels[index_of(visit.session().stats().route)]),
                      shown_server_name(visit.session().lobby().server_name)});
}

/// True if the player declines.
bool offer_runs(Context& context, float age) {
    Session& session = context.visit->session();
    if (!context.ui.can_be_meant(age)) context.ui.swallow_input();
    const int answer = context.ui.confirm(tr("Restore your runs?"),
                                          tr("This server has runs of yours that this computer lacks: "
                                             "{number}. Restore them if you have played here before.",
                                             session.restorable_runs()),
                                          tr("Restore"));
    if (answer > 0) session.restore_runs();
    return answer < 0;
}

std::string ready_label(const Lobby& lobby, const LobbySeat& mine, bool solo) {
    const std::string countdown = lobby.starts_in > 0 ? tr("starts in {seconds}", lobby.starts_in) : "";
    if (mine.ready) return join_dots({tr("Not ready"), countdown});
    if (lobby.is_in_run) return lobby.setup.contest ? tr("Ready for the next") : tr("Join the run");
    if (std::ranges::count_if(lobby.seats, &LobbySeat::has_person) > 1)
        return join_dots({tr("Ready"), countdown});
    return solo || std::ranges::any_of(lobby.seats, &LobbySeat::bot) ? tr("Start") : tr("Start alone");
}

} // namespace

DefIndex chosen_character(Context& context) {
    return open_character(context.visit->session(), context.settings.character);
}

bool can_take_seat(const Lobby& lobby) {
    return !std::ranges::all_of(lobby.seats, &LobbySeat::has_person) &&
           !(lobby.is_in_run && lobby.setup.contest);
}

void take_seat(Context& context) {
    context.leaving = true;
    context.visiting = context.visit->venue;
    context.visiting->room = context.visit->session().lobby().code;
    context.visiting->spectates = false;
}

void LobbyView::show_couch(Context& context, std::span<const LocalPlayer> players, Rect rect) {
    constexpr float tile_height = 84;
    std::array<Rect, max_players> tiles;
    for (Seat seat = 0; seat < max_players; ++seat) {
        Rect cell = rect.cell(seat, 2, (rect.h - space::snug) / 2, space::snug);
        const auto player =
            std::ranges::find(players, seat, [](const LocalPlayer& any) { return any.session.seat(); });
        if (player != players.end()) context.canvas.panel(cell);
        tiles[seat] = cell.cut_top(tile_height);
        if (player != players.end())
            choices[player->companion ? player->companion->id : 0].show(
                context, *player, cell.inset(space::snug, space::tight));
    }
    seats.show(context, tiles);
}

void LobbyView::show(Context& context, std::span<const LocalPlayer> players) {
    Ui& ui = context.ui;
    Visit& visit = *context.visit;
    const Lobby& lobby = visit.session().lobby();
    const LobbySeat& mine = lobby.seats[visit.session().seat()];
    const bool solo = visit.venue.kind == Venue::Kind::Solo, hosting = visit.venue.kind == Venue::Kind::Host;
    ui.enter(solo ? "set-up" : "lobby", "ready");
    const bool offers_runs =
        visit.session().restorable_runs() > 0 && !has_declined_runs && !context.options.autopilot;
    offer_age = offers_runs ? offer_age + ui.seconds() : 0;
    ui.live &= !leaving && !seats.is_asking() && !offers_runs && !seed.typed;

    Rect page = begin_page(context, !solo                ? tr("Lobby")
                                    : players.size() > 1 ? tr("Couch run")
                                                         : tr("Solo run"));
    Rect head = context.page_head;
    upgrades_button(context, head.cut_right(leave_width, space::snug));
    if (solo) {
        show_subtitle(context.canvas, head, tr("Choose who goes in, and how bad it gets"));
    } else {
        room_buttons(context, head);
        head.cut_left(space::tight);
        context.canvas.text(head.cut_top(height::chip), tr("Room {code}", lobby.code), Font::Body, bright);
        context.canvas.text(head, hosting ? reach_label(visit) : route_label(visit), Font::Small, muted);
    }
    if (players.size() == 1) seats.show(context, page.cut_top(SeatRow::row_height, space::snug));
    auto [main, side] = columns(page, {rest, setup_width});
    const auto [setup, buttons] = rows(side, {rest, height::large}, space::normal);
    if (!solo) chat.show(context, main.cut_bottom(lobby_chat_height, space::snug));
    const bool watches = visit.session().is_spectator();
    if (watches)
        context.canvas.text(context.canvas.padded_panel(main),
                            lobby.is_in_run ? tr("Fetching the run…")
                                            : tr("You are watching. The run is shown once it starts."),
                            Font::Heading, muted, Align::Centre);
    else if (players.size() > 1)
        show_couch(context, players, main);
    else
        choose_character(context, main);
    if (choose_setup(context, setup))
        seed.typed = lobby.setup.seed == 0 ? "" : std::to_string(lobby.setup.seed);

    const bool company = std::ranges::count_if(lobby.seats, &LobbySeat::has_person) > std::ssize(players);

    auto [leave, ready] = columns(
        buttons.moved(0, -button_depth),
        {visit.session().offered_mods().empty() ? leave_width : least_button_width, rest}, space::snug);
    mods_button(context, ready);
    if (watches) {
        if (ui.button("ready", ready, tr("Take a seat"),
                      can_take_seat(lobby) ? Ui::Style::Primary : Ui::Style::Disabled))
            take_seat(context);
    } else if (ui.button("ready", ready, ready_label(lobby, mine, solo),
                         mine.ready ? Ui::Style::Plain : Ui::Style::Primary)) {
        visit.session().choose(chosen_character(context), !mine.ready);
    }
    if (ui.button("leave", leave, solo ? tr("Back") : tr("Leave")) || ui.back())
        (hosting && company ? leaving : context.leaving) = true;
    if (offers_runs) return void(has_declined_runs = offer_runs(context, offer_age));
    seats.show_question(context);
    seed.show(context);
    if (!leaving) return;
    const int answer =
        ui.confirm(tr("Close the lobby?"), tr("You are the host, so this ends the game for everyone in it."),
                   tr("Close it"));
    context.leaving = answer > 0;
    leaving = answer == 0;
}

} // namespace throng::client
