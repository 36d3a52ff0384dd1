
#include "client/screens/lobby/lobby.hpp"
#include "client/screens/progress/progress.hpp"
#include "client/ui/cards.hpp"
#include "shared/sim/modes/modes.hpp"

#include <fmt/core.h>

// The lobby's panel for the mode, map, danger and modifiers.
namespace throng::client {
namespace {

constexpr int enemies_a_step = 500, enemies_a_long_step = 5000, long_steps_from = 10000;
constexpr ListShape modifier_tiles{.height = 50, .least_width = 150};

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
    rect = canvas.padded_panel(rect);
    const auto row = [&] { return rect.cut_top(height::row, space::tight); };

    const int mode_step = ui.stepper("mode", row(), "Mode", descriptor_of(setup.mode).title, leads);
    do setup.mode = stepped(setup.mode, mode_step, count_of<Mode>);
    while (mode_step != 0 && descriptor_of(setup.mode).is_practice && !lobby.cheats_allowed);
    const ModeDescriptor& mode = descriptor_of(setup.mode);
    if (mode_step != 0) setup.map = 0;
    const std::vector<DefIndex> maps = maps_for(content, setup.mode);
    if (mode.lobby.chooses_enemy_count) {
        const int step =
            ui.stepper("enemies", row(), "Enemies", std::to_string(setup.sandbox_enemies), leads);
        const int stride =
            setup.sandbox_enemies + step > long_steps_from ? enemies_a_long_step : enemies_a_step;
        if (step != 0)
            setup.sandbox_enemies =
                std::clamp(setup.sandbox_enemies + step * stride, enemies_a_step, max_enemies);
    } else {

        const int step =
            ui.stepper("map", row(), "Map", content.maps[maps[setup.map]].name, leads && maps.size() > 1);
        setup.map = stepped(setup.map, step, maps.size());
    }
    const MapDef& map = content.maps[maps[setup.map]];
    const DifficultyDef danger = danger_on(map, content.dangers[setup.danger]);
    const DifficultyDef* explained = &danger;
    float reward = explained->reward;
    const int step =
        ui.stepper("danger", row(), "Danger", fmt::format("{} · {}", setup.danger, explained->name), leads);
    setup.danger = stepped(setup.danger, step, content.dangers.size());

    const Rect heading = rect.cut_top(height::chip, space::hair);
    const Rect tiles = rect.cut_top(2 * modifier_tiles.height + modifier_tiles.gap, space::snug);
    ui.list("modifiers", tiles, content.modifiers.size(), modifier_tiles, [&](std::size_t i, Rect place) {
        const DifficultyDef& modifier = content.modifiers[i];
        const bool on = (setup.modifiers >> i & 1) != 0;

        const Touch touch = ui.tile("modifier " + modifier.id, place, canvas.swatch(Hue::Orange).base, on);
        const bool locked = !on && !session.entitlements().allows(UnlockKind::Modifier, i);
        canvas.icon(locked ? canvas.looks.sign("lock") : canvas.looks.of(Family::Modifier, modifier.look),
                    place.cut_left(place.h).centre(), icon::medium, on ? Hue::Orange : Hue::Steel);
        canvas.text(place, modifier.name, Font::Small, on ? bright : muted);

        if (touch.focused) explained = &modifier;
        if (touch.activated) ui.cues.push_back({leads ? "confirm" : "refuse"});
        if (touch.activated && leads) setup.modifiers ^= 1u << i;
    });
    for (std::size_t i = 0; i < content.modifiers.size(); ++i)
        if (setup.modifiers >> i & 1) reward *= content.modifiers[i].reward;
    canvas.text(heading, leads ? "Modifiers" : "Modifiers (the leader chooses)", Font::Small, muted);
    canvas.text(heading, mode.is_practice ? "No points" : fmt::format("Points ×{:.3g}", reward), Font::Small,
                canvas.swatch(Hue::Yellow).base, Align::Right);

    canvas.fill(rect, well_colour, corner::control);
    rect = rect.inset(space::normal, space::tight);
    if (setup != lobby.setup) session.configure(setup);
    if (const bool of_mode = ui.focus() == "mode"; of_mode || ui.focus() == "map") {
        canvas.top_line(rect, of_mode ? mode.title : map.name, Font::Body, bright);
        return canvas.paragraph(rect, of_mode ? mode.pitch : map.about, Font::Small);
    }
    canvas.top_line(rect, explained->name, Font::Body, bright);
    Description lines = describe_difficulty(content, *explained);
    if (lines.size() == 1) lines.push_back({"The horde as it comes. A good place to start."});
    const std::size_t across = lines.size() > 3 ? 2 : 1, down = (lines.size() + across - 1) / across;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        Rect line =
            rect.column(i / down, across, space::tight)
                .cell(i % down, 1,
                      std::min(rect.h / static_cast<float>(down), line_pitch[index_of(Font::Small)]), 0);
        show_description(canvas, line, {lines[i]}, Font::Small);
    }
}

} // namespace throng::client
