
#include "client/screens/lobby/lobby.hpp"
#include "client/screens/progress/progress.hpp"
#include "client/ui/cards.hpp"
#include "shared/base/text.hpp"
#include "shared/content/load.hpp"
#include "shared/math/hash.hpp"
#include "shared/sim/modes/modes.hpp"
#include "shared/text/contests.hpp"

#include <fmt/core.h>

// The lobby's panel for the mode, map, danger and modifiers.
namespace throng::client {
namespace {

constexpr int enemies_a_step = 500, enemies_a_long_step = 5000, long_steps_from = 10000;
constexpr float seed_width = 190;
constexpr ListShape modifier_tiles{.height = 50, .least_width = 150};

template <class Index>
Index stepped(Index value, int step, std::size_t count) {
    return static_cast<Index>((static_cast<std::size_t>(value) + count + step) % count);
}

/// After the modes come the contests.
void step_mode(RunSetup& setup, int step, bool allows_practice) {
    constexpr std::size_t modes = count_of<Mode>;
    std::size_t place = setup.contest ? modes - 1 + index_of(setup.contest.period) : index_of(setup.mode);
    do place = stepped(place, step, modes - 1 + count_of<Contest::Period>);
    while (place < modes && descriptor_of(static_cast<Mode>(place)).is_practice && !allows_practice);
    if (setup.contest) setup = {};
    setup.map = 0;
    if (place < modes)
        setup.mode = static_cast<Mode>(place);
    else
        setup.contest.period = static_cast<Contest::Period>(place + 1 - modes);
}

void show_contest(Context& context, Rect rect, const Lobby& lobby) {
    Canvas& canvas = context.canvas;
    const Contest contest = lobby.setup.contest;
    const auto people = static_cast<int>(std::ranges::count_if(lobby.seats, &LobbySeat::has_person));
    canvas.top_line(rect, title_of(contest).text(), Font::Body, bright);
    Description lines = describe_contest(context.visit->content(), lobby.setup);
    if (!is_built_in(context.visit->content()))
        lines.insert(lines.begin(), {explain(Verdict::Modded).text(), Tone::Bad});
    else if (!is_ranked_team(contest, people))
        lines.insert(lines.begin(), {explain(Verdict::TeamSize).text(), Tone::Bad});
    show_scrolling(context.ui, "contest", rect, lines, Font::Small);
}

std::uint64_t seed_from(std::string_view typed) {
    constexpr std::size_t most_digits = 19;
    const std::string text = folded_text(trimmed(typed), typed.size());
    if (text.empty()) return 0;
    return text.size() <= most_digits && text.find_first_not_of("0123456789") == std::string::npos
               ? std::stoull(text)
               : hash_bytes(text) >> 32;
}

} // namespace

void SeedQuestion::show(Context& context) {
    constexpr Vec2 size{720, 330};
    constexpr std::size_t most_characters = 40;
    if (!typed) return;
    Ui& ui = context.ui;
    Rect box = ui.begin_question(size, tr("Which seed?"));
    if (ui.focus() == "seed") {
        ui.set_focus("new seed");
        ui.type_at_once("new seed");
        ui.swallow_input();
    }
    context.canvas.top_line(box, tr("The same seed and set-up make the same map and offers."), Font::Small,
                            muted, Align::Centre);
    bool ahead = ui.text_field("new seed", box.cut_top(height::control), tr("Seed"), *typed, most_characters,
                               tr("A new one for each run"));
    const Rect buttons = box.cut_bottom(height::control);
    ahead |= ui.button("use seed", buttons.column(0, 2, space::normal), tr("Use it"), Ui::Style::Primary);
    if (ahead) {
        RunSetup setup = context.visit->session().lobby().setup;
        setup.seed = seed_from(*typed);
        context.visit->session().configure(setup);
    }
    if (!ui.button("keep seed", buttons.column(1, 2, space::normal), tr("Cancel")) && !ui.back() && !ahead)
        return;
    typed.reset();
    ui.end_question("seed");
}

bool choose_setup(Context& context, Rect rect) {
    Ui& ui = context.ui;
    Canvas& canvas = context.canvas;
    Session& session = context.visit->session();
    const Content& content = context.visit->content();
    const Lobby& lobby = session.lobby();
    const bool leads = session.leads();
    RunSetup setup = lobby.setup;
    rect = canvas.padded_panel(rect);
    const auto row = [&] { return rect.cut_top(height::row, space::tight); };

    const std::string chosen = !setup.contest ? tr(descriptor_of(setup.mode).title)
                               : setup.contest.period == Contest::Period::Daily ? tr("Daily run")
                                                                                : tr("Weekly run");
    if (const int step = ui.stepper("mode", row(), tr("Mode"), chosen, leads); step != 0)
        step_mode(setup, step, lobby.cheats_allowed);
    if (lobby.setup.contest) {
        if (setup != lobby.setup) session.configure(setup);
        show_contest(context, rect, lobby);
        return false;
    }
    const ModeDescriptor& mode = descriptor_of(setup.mode);
    const std::vector<DefIndex> maps = maps_for(content, setup.mode);
    if (mode.lobby.chooses_enemy_count) {
        const int step =
            ui.stepper("enemies", row(), tr("Enemies"), std::to_string(setup.sandbox_enemies), leads);
        const int stride =
            setup.sandbox_enemies + step > long_steps_from ? enemies_a_long_step : enemies_a_step;
        if (step != 0)
            setup.sandbox_enemies =
                std::clamp(setup.sandbox_enemies + step * stride, enemies_a_step, max_enemies);
    } else {

        const int step = ui.stepper("map", row(), tr("Map"), tr_name(content.maps[maps[setup.map]]),
                                    leads && maps.size() > 1);
        setup.map = stepped(setup.map, step, maps.size());
    }
    const MapDef& map = content.maps[maps[setup.map]];
    const DifficultyDef danger = danger_on(map, content.dangers[setup.danger]);
    const DifficultyDef* explained = &danger;
    float reward = explained->reward;
    const int step = ui.stepper("danger", row(), tr("Danger"),
                                fmt::format("{} · {}", setup.danger, tr_name(*explained)), leads);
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
        canvas.text(place, tr_name(modifier), Font::Small, on ? bright : muted);

        if (touch.focused) explained = &modifier;
        if (touch.activated) ui.cues.push_back({leads ? "confirm" : "refuse"});
        if (touch.activated && leads) setup.modifiers ^= 1u << i;
    });
    for (std::size_t i = 0; i < content.modifiers.size(); ++i)
        if (setup.modifiers >> i & 1) reward *= content.modifiers[i].reward;
    canvas.text(heading, leads ? tr("Modifiers") : tr("Modifiers (the leader chooses)"), Font::Small, muted);
    canvas.text(heading, mode.is_practice ? tr("No points") : tr("Points ×{factor}", reward), Font::Small,
                canvas.swatch(Hue::Yellow).base, Align::Right);

    canvas.fill(rect, well_colour, corner::control);
    rect = rect.inset(space::normal, space::tight);
    if (setup != lobby.setup) session.configure(setup);
    Rect head = rect.cut_top(line_pitch[index_of(Font::Body)]).cut_top(height::chip);
    const bool asks_seed = ui.button("seed", head.cut_right(seed_width, space::tight),
                                     setup.seed == 0 ? tr("Any seed") : tr("Seed {number}", setup.seed),
                                     leads ? Ui::Style::Plain : Ui::Style::Disabled);
    if (const bool of_mode = ui.focus() == "mode"; of_mode || ui.focus() == "map") {
        canvas.text(head, of_mode ? tr(mode.title) : tr_name(map), Font::Body, bright);
        canvas.paragraph(rect, of_mode ? tr(mode.pitch) : tr_content(map.about), Font::Small);
        return asks_seed;
    }
    canvas.text(head, tr_name(*explained), Font::Body, bright);
    Description lines = describe_difficulty(content, *explained);
    if (lines.size() == 1) lines.push_back({tr("The horde as it comes. A good place to start.")});
    const std::size_t across = lines.size() > 3 ? 2 : 1, down = (lines.size() + across - 1) / across;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        Rect line =
            rect.column(i / down, across, space::tight)
                .cell(i % down, 1,
                      std::min(rect.h / static_cast<float>(down), line_pitch[index_of(Font::Small)]), 0);
        show_description(canvas, line, {lines[i]}, Font::Small);
    }
    return asks_seed;
}

} // namespace throng::client
