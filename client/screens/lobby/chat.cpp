#include "client/screens/lobby/company.hpp"

#include "client/connection/chat.hpp"
#include "shared/text/stock_names.hpp"

#include <fmt/core.h>

namespace throng::client {
namespace {

// Translators: quick chat, on small buttons.
constexpr std::array phrases{msgid("Hello!"),     msgid("Ready?"), msgid("Yes"),
                             msgid("One moment"), msgid("Help!"),  msgid("Good game")};
constexpr Seconds overlay_seconds = 9;
constexpr float phrases_width = 290, handheld_phrases_width = 340, tallest_phrases = 170;
constexpr Vec2 overlay_size{620, 300};
/// Between the teammates and the build in a fight, and under the page in a menu.
constexpr float overlay_rise_in_fight = 190, overlay_height_in_menu = 66;
constexpr Colour backing{22, 22, 26, 215};

/// From the bottom of `area` upward, newest first, for as many lines as fit. Over a run they fade with age.
void show_log(Context& context, Rect area, bool fades) {
    Canvas& canvas = context.canvas;
    const float height = Canvas::line_height(Font::Small);
    const auto& entries = context.visit->session().chat().entries();
    for (auto entry = entries.rbegin(); entry != entries.rend(); ++entry) {
        const float opacity =
            fades ? saturated(static_cast<float>(entry->heard + overlay_seconds - steady_now())) : 1;
        if (opacity == 0) return;
        const ChatLine& line = entry->line;
        const bool is_player = line.kind == ChatLine::Kind::Player,
                   is_news = line.kind == ChatLine::Kind::News;
        // No player's name comes without a colon, so none can pass for the server.
        const std::string speaker = is_player ? shown_player_name(line.name) + ": "
                                    : is_news ? ""
                                              : tr("Server") + " · ";
        const float indent = std::min(canvas.width_of(speaker, Font::Small), area.w / 2);
        const std::vector<std::string_view> rows = canvas.wrap(line.text, Font::Small, area.w - indent);
        const std::size_t count =
            std::min(rows.size(), static_cast<std::size_t>(std::max(0.f, area.h / height)));
        if (count == 0) return;
        Rect block = area.cut_bottom(height * static_cast<float>(count), fades ? 7 : 0);
        const float width = rows.size() == 1 ? indent + canvas.width_of(rows[0], Font::Small) : block.w;
        if (fades || context.ui.is_typing_line())
            canvas.fill(Rect{block.x, block.y, width, block.h}.inset(-9, fades ? -2 : 0),
                        faded(backing, opacity), fades ? 7 : 0);
        const Colour hue = canvas.swatch(is_player ? seat_hue(line.seat) : Hue::Teal).near;
        canvas.text(block.cut_left(indent).cut_top(height), speaker, Font::Small, faded(hue, opacity));
        for (std::size_t row = 0; row < count; ++row)
            canvas.text(block.cut_top(height), rows[row], Font::Small,
                        faded(is_player ? paper
                              : is_news ? muted
                                        : hue,
                              opacity));
    }
}

} // namespace

void ChatPanel::show(Context& context, Rect rect) {
    Ui& ui = context.ui;
    Session& session = context.visit->session();
    context.canvas.panel(rect);
    rect = rect.inset(space::snug, space::snug);
    if (session.is_spectator()) return show_log(context, rect, false);
    Rect quick =
        rect.cut_right(context.canvas.is_handheld() ? handheld_phrases_width : phrases_width, space::normal);
    quick = quick.cut_bottom(std::min(quick.h, tallest_phrases));
    for (std::size_t i = 0; i < phrases.size(); ++i)
        if (ui.button(fmt::format("phrase {}", i),
                      quick.cell(i, 2, std::min((quick.h - 29) / 3, 46.f), space::snug), tr(phrases[i])))
            session.say(tr(phrases[i]));

    if (!ui.input.menu().confirm && ui.shortcut(Verb::Chat)) {
        ui.set_focus("chat");
        ui.type_at_once("chat");
    }
    const std::string key = ui.input.points() ? "" : ui.input.label(Verb::Chat);
    const std::string hint = key.empty() ? tr("Say something") : tr("Press {key} to type", key);
    if (ui.text_field("chat", rect.cut_bottom(height::row, space::hair), tr("Chat"), draft,
                      max_chat_characters, ui.input.typing ? "" : hint))
        session.say(std::exchange(draft, {}));
    show_log(context, rect.inset(space::hair, 0), false);
}

void show_chat_overlay(Context& context) {
    Ui& ui = context.ui;
    Canvas& canvas = context.canvas;
    if (context.visit->venue.kind == Venue::Kind::Solo) return;
    const bool watches = context.visit->session().is_spectator(),
               fighting = ui.view() == "combat" || ui.view() == "watch";
    // In a menu, Enter belongs to the button in focus.
    if (!watches && (fighting || !ui.input.menu().confirm) && ui.shortcut(Verb::Chat)) ui.begin_line(phrases);

    canvas.flush();
    const Rect floor = canvas.screen().inset(space::loose + context.side_margin,
                                             fighting ? overlay_rise_in_fight : space::tight);
    Rect area =
        anchored(floor, Anchor::BottomLeft,
                 {overlay_size.x, fighting || ui.is_typing_line() ? overlay_size.y : overlay_height_in_menu});
    if (ui.is_typing_line()) {
        if (const auto text = ui.line(area.cut_bottom(height::row, space::hair).inset(-9, 0), tr("Say"),
                                      max_chat_characters))
            context.visit->session().say(*text);
    }
    show_log(context, area, !ui.is_typing_line());
    canvas.flush();
}

} // namespace throng::client
