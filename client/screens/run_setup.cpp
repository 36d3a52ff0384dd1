#include "client/screens/views.hpp"

#include "client/screens/progress.hpp"
#include "shared/sim/modes/modes.hpp"

#include <fmt/core.h>

// The lobby's panel for the mode, map, danger and modifiers.
namespace throng::client {
namespace {

template <class Index>
Index stepped(Index value, int step, std::size_t count) {
    return static_cast<Index>((static_cast<std::size_t>(value) + count + step) % count);
}

} // namespace

void choose_setup(Context& context, Rect rect) {
    Ui& ui = context.ui;
    Canvas& canvas = context.canvas;
    Session& session = context.visit->session();
    const Content& content = context.visit->content();
    const Lobby& lobby = session.lobby();
    const bool leads = lobby.leader == session.seat();
    RunSetup setup = lobby.setup;
    canvas.panel(rect);
    rect = rect.inset(20);
    const auto row = [&] { return rect.cut_top(52, 10); };

    const int mode_step = ui.stepper("mode", row(), "Mode", descriptor_of(setup.mode).title, leads);
    setup.mode =
        stepped(setup.mode, mode_step, lobby.cheats_allowed ? count_of<Mode> : index_of(Mode::Sandbox));
    if (mode_step != 0) setup.map = 0;
    const std::vector<DefIndex> maps = maps_for(content, setup.mode);
    if (setup.mode == Mode::Sandbox) {
        const int step =
            ui.stepper("enemies", row(), "Enemies", std::to_string(setup.sandbox_enemies), leads);
        if (step != 0)
            setup.sandbox_enemies = std::clamp(setup.sandbox_enemies + step * 500, 500, max_enemies);
    } else {
        const std::string_view label = setup.mode == Mode::Bastion ? "Pace" : "Map";
        const int step =
            ui.stepper("map", row(), label, content.maps[maps[setup.map]].name, leads && maps.size() > 1);
        setup.map = stepped(setup.map, step, maps.size());
    }
    const MapDef& map = content.maps[maps[setup.map]];
    const DifficultyDef danger = danger_on(map, content.dangers[setup.danger]);
    const DifficultyDef* explained = &danger;
    float reward = explained->reward;
    const int step =
        ui.stepper("danger", row(), "Danger", fmt::format("{} · {}", setup.danger, explained->name), leads);
    setup.danger = stepped(setup.danger, step, content.dangers.size());

    const Rect heading = rect.cut_top(30, 6);
    const Rect tiles = rect.cut_top(rect.h > 340 ? 132 : 100, 14);
    const std::size_t across = std::max<std::size_t>((content.modifiers.size() + 1) / 2, 3);
    for (std::size_t i = 0; i < content.modifiers.size(); ++i) {
        const DifficultyDef& modifier = content.modifiers[i];
        const bool on = (setup.modifiers >> i & 1) != 0;
        Rect place = tiles.cell(i, across, tiles.h / 2 - 4, 8);
        const Touch touch = ui.tile("modifier " + modifier.id, place, canvas.swatch(Hue::Orange).base, on);
        const bool locked = !on && !session.entitlements().allows(UnlockKind::Modifier, i);
        canvas.icon(locked ? canvas.looks.sign("lock") : canvas.looks.of(Family::Modifier, modifier.look),
                    place.cut_left(54).centre(), 17, on ? Hue::Orange : Hue::Steel);
        canvas.text(place, modifier.name, Font::Small, on ? bright : muted);
        if (on) reward *= modifier.reward;
        if (touch.focused) explained = &modifier;
        if (touch.activated) ui.cues.push_back({leads ? "confirm" : "refuse"});
        if (touch.activated && leads) setup.modifiers ^= 1u << i;
    }
    canvas.text(heading, leads ? "Modifiers" : "Modifiers (the leader chooses)", Font::Small, muted);
    canvas.text(heading, setup.mode == Mode::Sandbox ? "No points" : fmt::format("Points ×{:.3g}", reward),
                Font::Small, canvas.swatch(Hue::Yellow).base, Align::Right);

    canvas.fill(rect, faded(ink, 0.6f), 12);
    rect = rect.inset(16, 7);
    if (setup != lobby.setup) session.configure(setup);
    if (const bool of_mode = ui.focus() == "mode"; of_mode || ui.focus() == "map") {
        canvas.text(rect.cut_top(30, 2), of_mode ? descriptor_of(setup.mode).title : map.name, Font::Body,
                    bright);
        return canvas.paragraph(rect, of_mode ? descriptor_of(setup.mode).pitch : map.about, Font::Small);
    }
    canvas.text(rect.cut_top(30, 2), explained->name, Font::Body, bright);
    Description lines = describe_difficulty(content, *explained);
    if (lines.size() == 1) lines.push_back({"The horde as it comes. A good place to start."});
    const std::size_t columns = lines.size() > 3 ? 2 : 1, rows = (lines.size() + columns - 1) / columns;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        Rect line = rect.column(i / rows, columns, 10)
                        .cell(i % rows, 1, std::min(rect.h / static_cast<float>(rows), 30.f), 0);
        show_description(canvas, line, {lines[i]}, Font::Small);
    }
}

} // namespace throng::client
