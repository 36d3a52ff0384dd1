#include "client/screens/play/mode_views.hpp"

#include "client/screens/play/card_strip.hpp"
#include "shared/sim/state/prices.hpp"

#include <fmt/core.h>

namespace throng::client {
namespace {

constexpr float toolbar_width = 184, room_beside_keys = 840;
constexpr float toolbar_top = 90; ///< clear of the counters
constexpr ListShape tool_slots{.height = 52, .gap = space::hair};

std::vector<Tool> list_tools(const PlayContext& play, Vec2 cell) {
    const Content& content = play.content;
    std::vector<Tool> tools;
    // With no name or sign, a tool takes those of what it would make.
    const auto add = [&](Action action, std::size_t index, std::string_view name = {},
                         std::string_view sign = {}) {
        Command command{.action = action, .index = static_cast<DefIndex>(index), .point = cell};
        const Quote deal = quote(content, content.rules, play.scene.build_site(play.seat), command);
        if (deal.objection == Objection::NotYet) return;
        command.value = static_cast<float>(deal.price);
        tools.push_back({command, deal,
                         name.empty() ? tr_name(content.fixtures[deal.def]) : std::string(name),
                         sign.empty() ? &play.shown.presentation->fixture_look(deal.def)
                                      : &play.canvas.looks.sign(sign)});
    };
    for (std::size_t i = 0; i < content.fixtures.size(); ++i)
        if (content.fixtures[i].role == Role::Building) add(Action::Construct, i);
    add(Action::AddCar, 0);
    for (std::size_t i = 0; i < content.fixtures.size(); ++i)
        if (is_special_car(content, static_cast<DefIndex>(i))) add(Action::AddCar, i + 1);
    add(Action::AddBlock, 0);
    add(Action::LevelCar, 0, tr("Car level"), "promote");
    add(Action::SpeedUp, 0, tr("Train speed"), "dash");
    add(Action::Repair, 0, tr("Repair"), "mend");
    add(Action::Demolish, 0, tr("Sell"), "demolish");
    return tools;
}

std::string explain(const PlayContext& play, const Tool& tool) {
    const Content& content = play.content;
    const Quote& deal = tool.quote;
    switch (deal.objection) {
    case Objection::NoBuilding: return tr("{tool}: choose a building.", tool.name);
    case Objection::Whole: return tr("It needs no repair.");
    case Objection::NotYours: return tr("Only your own buildings can be sold.");
    case Objection::TrainFull: return tr("The train fills the rail.");
    case Objection::AtBest: return tr("{tool} is at its best.", tool.name);
    default: break;
    }
    const FixtureDef& def = content.fixtures[deal.def];
    const int gear = play.scene.run.train_gear;
    switch (tool.command.action) {
    case Action::Repair: return tr("Repair the {building} for {price} gold.", tr_name(def), deal.price);
    case Action::Demolish: return tr("Sell the {building} for {price} gold.", tr_name(def), -deal.price);
    case Action::LevelCar:
        return tr("Raises the {car} to level {level}.", tr_name(def), deal.subject->traits.level + 1);
    case Action::SpeedUp:
        return tr("Speed {before} > {after}. A faster train rams more often, and harder.",
                  train_speed(content.rules, gear), train_speed(content.rules, gear + 1));
    default: return with_label(tr_name(def), describe_fixture(content, def));
    }
}

bool can_afford(const PlayContext& play, const Tool& tool) {
    return play.me.gold >= tool.quote.price;
}

bool is_new(const PlayContext& play, const Tool& tool) {
    const bool makes = tool.command.action == Action::Construct || tool.command.action == Action::AddCar;
    const int stage = play.scene.run.stage;
    return makes && stage > 1 && play.content.fixtures[tool.quote.def].first_wave == stage;
}

/// Marks the buildings that this one would aid, or be aided by.
void show_neighbours(PlayContext& play, const Tool& tool, float unit) {
    const bool aids = play.content.fixtures[tool.command.index].aids_neighbours();
    const bool attacks = !play.content.fixtures[tool.command.index].abilities.empty();
    for (const FixtureBody& body : play.scene.fixtures) {
        const FixtureDef& def = play.content.fixtures[body.traits.def];
        if (are_neighbours({}, tool.command.point, body.traits, body.position) &&
            ((aids && !def.abilities.empty()) || (attacks && def.aids_neighbours())))
            play.canvas
                .icon(play.canvas.looks.sign("promote"),
                      play.on_screen((body.position + tool.command.point) / 2.f), icon::medium * unit,
                      Hue::Green)
                .rimmed(ink, 2);
    }
}

void show_slot(PlayContext& play, Rect slot, const Tool& tool, bool chosen) {
    Canvas& canvas = play.canvas;
    const bool available = can_afford(play, tool) && (tool.needs_cell() || tool.quote.possible());
    canvas.fill(slot, chosen ? raised_colour : faded(ink, 0.93f), corner::control);
    if (chosen) canvas.stroke(slot, bright, edge::plain, corner::control);
    slot = slot.inset(space::hair, space::hair);
    Shape& picture =
        canvas.leading_icon(slot, *tool.look, icon::medium, available ? tool.look->hue : Hue::Steel);
    picture.colour = faded(picture.colour, available ? 1 : 0.45f);
    const bool priced = tool.quote.price != 0;
    canvas.text(priced ? slot.cut_top(slot.h / 2) : slot, tool.name, Font::Tiny, available ? bright : muted);
    if (!priced) return;
    if (is_new(play, tool)) canvas.trailing_text(slot, tr("New"), Font::Tiny, canvas.swatch(Hue::Green).near);
    canvas.leading_icon(slot, canvas.looks.sign("gold"), icon::tiny);
    canvas.text(slot, (tool.quote.price < 0 ? "+" : "") + std::to_string(std::abs(tool.quote.price)),
                Font::Small, can_afford(play, tool) ? canvas.swatch(Hue::Yellow).near : dim);
}

void show_cursor(PlayContext& play, const Tool& tool) {
    Canvas& canvas = play.canvas;
    const Vec2 at = play.on_screen(tool.command.point);
    const float unit = (play.on_screen(tool.command.point + cell_size) - at).x / cell_size;
    const bool fine = tool.quote.possible() && can_afford(play, tool);
    canvas.shapes()
        .box(at, Vec2(cell_size / 2 * unit + 2 * throb(canvas.now(), 1.2f)), 6,
             fine ? canvas.swatch(Hue::Green).near : faded(muted, 0.6f))
        .outlined(3, fine ? 0.12f : 0)
        .trimmed(Trim::Brackets, 13);
    if (!fine || tool.command.action != Action::Construct) return;
    const FixtureDef& def = play.content.fixtures[tool.command.index];
    show_neighbours(play, tool, unit);
    float reach = def.heals > 0 ? def.radius : 0;
    for (const DefIndex index : def.abilities) {
        const AbilityDef& ability = play.content.abilities[index];
        reach = std::max(reach, ability.delivery == Delivery::Area ? ability.size.at(1) : ability.range);
    }
    if (reach > 0)
        canvas.shapes().ring(at, reach * unit, 1.5f, faded(canvas.swatch(tool.look->hue).near, 0.25f));
    if (play.ui.input.device() != Device::Mouse) return; // the player stands there
    Shape& ghost = canvas.icon(*tool.look, at, 24 * unit);
    ghost.colour = faded(ghost.colour, 0.6f);
}

bool buy(PlayContext& play, const Tool& tool) {
    const bool fine = tool.quote.possible() && can_afford(play, tool);
    if (fine)
        play.send(tool.command);
    else
        play.ui.cues.push_back({"refuse"});
    return fine;
}

} // namespace

/// Only the chosen tool, with the keys that change it.
void Toolbar::show_in_corner(PlayContext& play, const Tool& tool) {
    constexpr float explanation_height = 74;
    Ui& ui = play.ui;
    if (tool.needs_cell()) show_cursor(play, tool);
    if (!play.kit.hand.cards.empty()) return;
    Rect box = play.corner->take(tool_slots.height + explanation_height);
    play.canvas.fill(box, hud_colour, corner::control);
    Rect row = box.cut_top(tool_slots.height).inset(space::hair, 0);
    row.cut_left(ui.key_cap(row, ui.input.label(Verb::Build)), space::hair);
    for (const Verb verb : {Verb::NextTool, Verb::PreviousTool})
        ui.key_cap(row.cut_right(ui.key_cap_width(ui.input.label(verb)), space::hair), ui.input.label(verb));
    show_slot(play, row, tool, true);
    box = box.inset(space::tight, space::hair);
    show_description(play.canvas, box, {{explain(play, tool)}}, Font::Tiny);
}

void Toolbar::show(PlayContext& play) {
    const Arena& arena = play.scene.arena;
    if (!arena.has_rail()) return;
    Ui& ui = play.ui;
    Canvas& canvas = play.canvas;
    const bool by_mouse = ui.input.device() == Device::Mouse && !play.corner;
    const Vec2 pointed = play.in_world(ui.mouse());
    const bool points = by_mouse && inside(pointed, arena.half_size);
    const std::vector<Tool> tools = list_tools(
        play, cell_centre(clamped(points ? pointed : play.me.motion.position, arena.half_size - 1.f)));

    // Tools arrive as the beats go by, and the choice stays with the one that it was on.
    const auto is_chosen = [&](const Tool& tool) {
        return last_chosen_ && tool.command.action == last_chosen_->action &&
               tool.command.index == last_chosen_->index;
    };
    if (const auto found = std::ranges::find_if(tools, is_chosen); found != tools.end())
        chosen_ = found - tools.begin();
    const int step = ui.shortcut(Verb::NextTool) ? 1 : ui.shortcut(Verb::PreviousTool) ? -1 : 0;
    chosen_ = (chosen_ + tools.size() + step) % tools.size();
    if (step != 0) ui.cues.push_back({"move"});
    const bool taps = ui.input.device() == Device::Touch;
    const bool tapped = taps && tools[chosen_].needs_cell() &&
                        side_button(play, 0, *tools[chosen_].look, tools[chosen_].look->hue);
    if (tapped || ui.shortcut(Verb::Build)) has_bought_ |= buy(play, tools[chosen_]);

    last_chosen_ = tools[chosen_].command;
    if (play.corner) return show_in_corner(play, tools[chosen_]);

    const Rect column = anchored(canvas.screen().inset(space::snug, toolbar_top), Anchor::TopRight,
                                 {toolbar_width, CardStrip::area_on(canvas).y - space::hair - toolbar_top});
    const Tool* explained = &tools[chosen_];
    const auto show_tool = [&](std::size_t i, Rect slot) {
        if (by_mouse && column.contains(ui.mouse()) && slot.contains(ui.mouse())) explained = &tools[i];
        if (ui.clicked(slot)) {
            mouse_armed_ = tools[i].needs_cell() && !(mouse_armed_ && chosen_ == i);
            chosen_ = i;
            if (tools[i].needs_cell())
                ui.cues.push_back({"move"});
            else
                has_bought_ |= buy(play, tools[i]);
        }
        show_slot(play, slot, tools[i], i == chosen_ && (mouse_armed_ || !by_mouse));
    };
    ui.list("tools", column, tools.size(), tool_slots, show_tool, chosen_);

    const Tool& tool = tools[chosen_];
    last_chosen_ = tool.command;
    const bool aims = tool.needs_cell() && (!by_mouse || (mouse_armed_ && points));
    if (aims) show_cursor(play, tool);
    // One click builds one thing, and then the mouse steers again.
    if (aims && by_mouse && ui.clicked(canvas.screen()) && buy(play, tool)) {
        has_bought_ = true;
        mouse_armed_ = false;
    }
    canvas.flush();
    if (!play.kit.hand.cards.empty() || (by_mouse && !mouse_armed_ && explained == &tool && points)) return;

    const std::string explanation = explain(play, *explained);
    const bool has_own_line =
        canvas.is_handheld() || canvas.width_of(explanation, Font::Small) > room_beside_keys;
    Rect box = CardStrip::area_on(canvas)
                   .cut_bottom(height::small * (canvas.is_handheld() ? 2.5f
                                                : has_own_line       ? 2.f
                                                                     : 1.f))
                   .moved(-40, 6);
    canvas.fill(box, faded(ink, 0.9f), corner::control);
    box = box.inset(space::snug, 0);
    Rect line = box.cut_bottom(height::small);
    if (!by_mouse && !taps) {
        line.cut_left(ui.key_cap(line, ui.input.label(Verb::Build)), space::tight);
        if (has_own_line) canvas.text(line, tr(verb_info(Verb::Build).label), Font::Tiny, muted);
        for (const Verb verb : {Verb::NextTool, Verb::PreviousTool})
            ui.key_cap(line.cut_right(ui.key_cap_width(ui.input.label(verb)), space::hair),
                       ui.input.label(verb));
        canvas.trailing_text(line, tr("Choose"), Font::Tiny, muted);
    }
    if (!has_own_line) return canvas.text(line, explanation, Font::Small);
    box.cut_top(space::hair);
    box.h += space::hair;
    show_description(canvas, box, {{explanation}}, Font::Small);
}

} // namespace throng::client
