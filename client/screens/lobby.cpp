#include "client/screens/views.hpp"

#include "client/screens/progress.hpp"

#include <fmt/core.h>

// The lobby, which with no other seats is also the solo set-up.
namespace throng::client {
namespace {

constexpr std::size_t characters_a_page = 12;

void show_character(Canvas& canvas, Rect rect, const Content& content, const CharacterDef& character, Hue hue,
                    const std::string& lock) {
    const Vec2 middle = rect.cut_left(150, 16).centre();
    const float breath = 0.05f * (throb(canvas.now(), 0.8f) - 0.5f);
    canvas.shapes().glow(middle, 130, faded(canvas.swatch(hue).base, 0.4f));
    canvas.icon(canvas.looks.of(Family::Character, character.look), middle, 66, hue).half *=
        Vec2(1 + breath, 1 - breath);

    const WeaponDef& weapon = content.weapons[character.weapon];
    Rect armed = rect.cut_right(350, 20);
    canvas.text(rect.cut_top(46, 6), character.name, Font::Heading, bright);
    if (!lock.empty()) {
        canvas.paragraph(rect, lock, Font::Small, canvas.swatch(Hue::Yellow).base);
        rect.cut_top(6);
    }
    show_description(canvas, rect, describe_character(content, character),
                     lock.empty() ? Font::Body : Font::Small);
    canvas.fill(armed, faded(ink, 0.6f), 12);
    armed = armed.inset(16, 8);
    Stats stats = base_stats();
    stats.add(character.perk.stats);
    for (const Stat stat : {Stat::AttackSpeed, Stat::Damage, Stat::Speed, Stat::MaxHp}) {
        Rect row = armed.cut_bottom(27);
        canvas.text(row.cut_left(112), stat_info(stat).label, Font::Tiny, muted);
        canvas.text(row.cut_right(50), format_stat(stat, stats[stat]), Font::Tiny, paper, Align::Right);
        canvas.fill(row.inset(0, 9), tile_colour, 5);
        canvas.bar(row.inset(0, 9), stats[stat] / stat_info(stat).base * 0.6f, canvas.swatch(hue));
    }
    Rect head = armed.cut_top(46, 4);
    canvas.icon(canvas.looks.of(Family::Weapon, weapon.look), head.cut_left(38, 12).centre(), 18);
    canvas.text(head, weapon.name, Font::Body, bright);
    show_description(canvas, armed, describe_perk(content, weapon.perk), Font::Small);
}

void choose_character(Context& context, Rect rect) {
    Ui& ui = context.ui;
    Canvas& canvas = context.canvas;
    Session& session = context.visit->session();
    const Content& content = context.visit->content();
    const LobbySeat& mine = session.lobby().seats[session.seat()];
    const Hue hue = seat_hue(session.seat());
    canvas.panel(rect);
    rect = rect.inset(20);

    // Mods can add any number, so the grid grows finer to hold them.
    const std::size_t count = content.characters.size();
    const auto rows =
        static_cast<std::size_t>(std::ceil(2 * std::sqrt(static_cast<float>(count) / characters_a_page)));
    const Rect grid = rect.cut_top(std::min(rect.h * 0.5f, rect.h - 274), 14);
    std::size_t shown = mine.character;
    for (std::size_t i = 0; i < count; ++i) {
        const CharacterDef& character = content.characters[i];
        const bool chosen = i == mine.character;
        const Rect place =
            grid.cell(i, (count + rows - 1) / rows, (grid.h + 10) / static_cast<float>(rows) - 10, 10);
        Touch touch = ui.tile("character " + character.id, place, canvas.swatch(hue).base, chosen);
        const bool low = place.h < 90; // then the name stands beside the face, not under it
        const Rect label = low ? touch.rect.cut_right(touch.rect.w - place.h * 0.85f)
                               : touch.rect.cut_bottom(34).inset(4, 0).moved(0, -3);
        canvas.text(label, character.name, Font::Small, chosen ? bright : muted,
                    low ? Align::Left : Align::Centre);
        const Look& look = canvas.looks.of(Family::Character, character.look);
        const bool locked = !session.entitlements().allows(UnlockKind::Character, i);
        canvas.icon(look, touch.rect.centre() + (low ? Vec2(0, 0) : Vec2(0, 3)),
                    std::min(place.h * 0.27f, 42.f) * (1 + 0.1f * touch.glow),
                    chosen   ? hue
                    : locked ? Hue::Steel
                             : look.hue);
        if (locked)
            show_lock(canvas,
                      low ? touch.rect.centre() + Vec2(15, 15) : Vec2(place.right() - 22, place.y + 22),
                      low ? 9 : 12);
        if (touch.focused) shown = i;
        if (touch.activated && locked) ui.cues.push_back({"refuse"});
        if (!touch.activated || locked) continue;
        session.choose(static_cast<DefIndex>(i), false);
        context.settings.character = character.id;
        ui.cues.push_back({"confirm"});
        if (ui.input.device() != Device::Mouse) ui.set_focus("ready");
    }
    show_character(canvas, rect, content, content.characters[shown], hue,
                   session.entitlements().allows(UnlockKind::Character, shown)
                       ? ""
                       : explain_lock(content, {UnlockKind::Character, static_cast<DefIndex>(shown)}));
}

} // namespace

DefIndex chosen_character(Context& context) {
    const DefIndex chosen = find_def(context.visit->content().characters, context.settings.character);
    return chosen == no_def || !context.visit->session().entitlements().allows(UnlockKind::Character, chosen)
               ? 0
               : chosen;
}

void LobbyView::show(Context& context) {
    Ui& ui = context.ui;
    Visit& visit = *context.visit;
    const Lobby& lobby = visit.session().lobby();
    const LobbySeat& mine = lobby.seats[visit.session().seat()];
    const bool solo = visit.venue.kind == Venue::Kind::Solo, hosting = visit.venue.kind == Venue::Kind::Host;
    ui.enter(solo ? "set-up" : "lobby", "ready");
    ui.live &= !leaving && !seats.asked_about;

    Rect page = begin_page(context, solo ? "Solo run" : "Lobby",
                           solo ? "Choose who goes in, and how bad it gets" : "");
    Rect head = context.canvas.page().cut_top(64).inset(0, 7);
    upgrades_button(context, head.cut_right(190, 14));
    if (!solo) {
        room_buttons(context, head);
        head.cut_left(context.canvas.width_of("Lobby", Font::Title) + 53);
        const std::string code = "Room " + lobby.code;
        context.canvas.text(head.cut_left(context.canvas.width_of(code, Font::Body), 20).moved(0, 7), code,
                            Font::Body, bright);
        context.canvas.text(head.moved(0, 7),
                            hosting ? visit.session().invitation().address.text() : lobby.server_name,
                            Font::Body, muted);
    }
    seats.show(context, page.cut_top(96, 14));
    Rect side = page.cut_right(540, 20);
    Rect buttons = side.cut_bottom(72, 16).moved(0, -4);
    if (!solo) chat.show(context, page.cut_bottom(178, 14));
    choose_character(context, page);
    choose_setup(context, side);

    const bool company = std::ranges::count_if(lobby.seats, &LobbySeat::has_person) > 1;
    const bool has_bots = std::ranges::any_of(lobby.seats, &LobbySeat::bot);
    const Rect leave = buttons.cut_left(170, 16);
    if (ui.button("ready", buttons,
                  mine.ready         ? "Not ready"
                  : company          ? "Ready"
                  : solo || has_bots ? "Start"
                                     : "Start alone",
                  mine.ready ? Ui::Style::Plain : Ui::Style::Primary))
        visit.session().choose(chosen_character(context), !mine.ready);
    if (ui.button("leave", leave, solo ? "Back" : "Leave") || ui.back())
        (hosting && company ? leaving : context.leaving) = true;
    seats.show_question(context);
    if (!leaving) return;
    const int answer = ui.confirm("Close the lobby?",
                                  "You are the host, so this ends the game for everyone in it.", "Close it");
    context.leaving = answer > 0;
    leaving = answer == 0;
}

} // namespace throng::client
