#include "client/screens/screen.hpp"

#include "client/ui/clipboard.hpp"
#include "client/ui/mod_rows.hpp"
#include "shared/content/mods/file_tree.hpp"
#include "shared/platform/page.hpp"

#include <fmt/format.h>

namespace throng::client {
namespace {

using Entry = ModShelf::Entry;

/// Those that name one of its files.
std::vector<std::string> messages_on(const Entry& entry, std::span<const std::string> messages) {
    const std::string folder = (entry.place / "").parent_path().filename().string() + "/";
    std::vector<std::string> own;
    std::ranges::copy_if(messages, std::back_inserter(own), [&](const std::string& message) {
        return entry.is_on &&
               (message.starts_with(folder) || message.find(" " + folder) != std::string::npos);
    });
    return own;
}

class ModsScreen : public Screen {
public:
    explicit ModsScreen(std::string shown = {}) : shown_(std::move(shown)) {}

    void show(Context& context) override {
        Ui& ui = context.ui;
        Canvas& canvas = context.canvas;
        const std::vector<Entry> entries = context.mods.entries(); // a copy, since the buttons change them
        ui.enter("mods",
                 entries.empty() ? "examples" : "mod " + (shown_.empty() ? entries.front().name : shown_));
        ui.live &= !is_removing_;
        Rect page = begin_page(context, tr("Mods"));
        Rect head = context.page_head;
        const bool leaves = ui.trailing_button("back", head, tr("Back"));
        if (ui.trailing_button("examples", head, tr("Add the examples")))
            context.attempt([&] { context.mods.add_examples(); });
        show_subtitle(canvas, head, tr("For solo runs and games that you host. Guests install nothing."));
        show_foot(context, page.cut_bottom(height::small, space::snug));

        auto [list, detail] = columns(page, {rest, mod_detail_width});
        list = canvas.padded_panel(list);
        detail = canvas.padded_panel(detail, space::wide);
        if (entries.empty())
            canvas.text(list, tr("You have no mods yet."), Font::Heading, dim, Align::Centre);
        const auto shown = std::ranges::find(entries, shown_, &Entry::name);
        if (entries.empty())
            canvas.paragraph(detail,
                             tr("A mod adds, changes or removes characters, weapons, enemies and maps, with "
                                "its own looks and sounds. Add the two examples to try one."),
                             Font::Body, muted);
        else
            show_details(context, detail, shown == entries.end() ? entries.front() : *shown);
        ui.list("mods", list, entries.size(), mod_rows,
                [&](std::size_t i, Rect row) { show_row(context, row, entries[i]); });

        if (const auto file = std::exchange(context.dropped_file, {}))
            context.attempt([&] { ui.set_focus("mod " + (shown_ = context.mods.install(*file))); });
        if (is_removing_)
            ask(context);
        else if (leaves || ui.back())
            context.close();
    }

private:
    static void show_foot(Context& context, Rect foot) {
        std::string advice = tr("Drop a mod's zip on the window to install it.");
        if constexpr (in_browser) {
            if (context.ui.trailing_button("open", foot, tr("Open a zip"))) page::ask_for_file();
        } else {
            const std::string folder = context.mods.folder().string();
            advice = tr("Drop a mod's zip on the window to install it. Yours are in {folder}", folder);
            if (context.ui.trailing_button("copy", foot, tr("Copy the path")))
                context.toast(copy_to_clipboard(folder) ? tr("Copied {text}", folder)
                                                        : tr("There is no clipboard."));
        }
        context.canvas.text(foot, advice, Font::Small, muted);
    }

    void show_row(Context& context, Rect rect, const Entry& entry) {
        ModShelf& shelf = context.mods;
        const bool is_broken = !entry.problems.empty() || !messages_on(entry, shelf.problems()).empty();
        const std::vector<std::string> warnings = messages_on(entry, shelf.content()->warnings);
        const bool conflicts = std::ranges::any_of(
            warnings, [](const std::string& line) { return line.find("Conflict:") != std::string::npos; });
        const Touch touch =
            show_mod_row(context.ui, "mod " + entry.name, rect,
                         {std::ranges::count(shelf.entries(), entry.title(), &Entry::title) > 1
                              ? with_note(entry.title(), entry.name)
                              : entry.title(),
                          entry.mods.size() == 1 ? tr_content(entry.mods.front().about) : "", entry.is_on,
                          is_broken            ? tr("Has a mistake")
                          : conflicts          ? tr("Conflict")
                          : !warnings.empty()  ? tr("Warnings")
                          : entry.is_from_flag ? "--content"
                                               : "",
                          is_broken || conflicts});
        if (touch.focused) shown_ = entry.name;
        if (!touch.activated) return;
        const bool can_turn = !entry.is_from_flag && (entry.is_on || entry.problems.empty());
        context.ui.cues.push_back({can_turn ? "confirm" : "refuse"});
        if (can_turn) shelf.turn(entry.name, !entry.is_on);
    }

    void show_details(Context& context, Rect rect, const Entry& entry) {
        Ui& ui = context.ui;
        ModShelf& shelf = context.mods;
        const Rect buttons = rect.cut_bottom(height::row, space::snug).moved(0, -button_depth);
        Description lines;
        for (const Manifest& mod : entry.mods) {
            if (entry.mods.size() > 1) lines.push_back({mod.tr_label(), Tone::Good});
            describe_mod(lines, mod);
        }
        describe_messages(lines, entry.is_on ? shelf.problems() : entry.problems, Tone::Bad);
        describe_messages(lines, messages_on(entry, shelf.content()->warnings), Tone::Aside);
        const bool can_move = entry.is_on && !entry.is_from_flag && context.settings.mods.size() > 1;
        if (can_move)
            context.canvas.text(rect.cut_bottom(height::chip, space::tight).moved(0, -button_depth),
                                tr("Where two mods set the same thing, the later one wins."), Font::Small,
                                muted);
        show_mod_details(ui, rect, entry.title(), lines);

        const auto button = [&](std::size_t place, std::string_view id, std::string_view label, bool works) {
            return ui.button(id, buttons.column(place, 3, space::snug), label,
                             works ? Ui::Style::Plain : Ui::Style::Disabled);
        };
        if (button(0, "earlier", tr("Load earlier"), can_move && context.settings.mods.front() != entry.name))
            shelf.move(entry.name, -1);
        if (button(1, "later", tr("Load later"), can_move && context.settings.mods.back() != entry.name))
            shelf.move(entry.name, 1);
        if (button(2, "remove", tr("Remove"), !entry.is_from_flag)) {
            if (!has_extension(entry.place, ".zip"))
                return context.toast(
                    tr("The game deletes no folder, since it may be your own work. This one is {folder}.",
                       entry.place.string()));
            shown_ = entry.name;
            is_removing_ = true;
        }
    }

    void ask(Context& context) {
        const int answer = context.ui.confirm(
            tr("Remove this mod?"), tr("Its zip is deleted. Your progress, saved run and replays stay."),
            tr("Remove"));
        if (answer > 0) context.attempt([&] { context.mods.remove(shown_); });
        is_removing_ = answer == 0;
    }

    std::string shown_;
    bool is_removing_ = false;
};

} // namespace

std::unique_ptr<Screen> mods_screen() {
    return std::make_unique<ModsScreen>();
}

void install_mod(Context& context, const std::filesystem::path& file) {
    if (context.visit) return context.toast(tr("Go back to the title screen to install a mod."));
    context.attempt([&] { context.open(std::make_unique<ModsScreen>(context.mods.install(file))); });
}

void show_mod_problems(Context& context) {
    constexpr float width = 900, top = 110;
    constexpr std::size_t most_lines = 6;
    const std::vector<std::string>& problems = context.mods.problems();
    const bool is_on_title = context.screens.size() == 1;
    if (problems.empty() || (context.visit ? !context.visit->is_own() : !is_on_title)) return;
    Canvas& canvas = context.canvas;
    std::vector<std::string_view> lines;
    for (const std::string& problem : std::span(problems).first(std::min(problems.size(), most_lines)))
        std::ranges::copy(canvas.wrap(problem, Font::Small, width - 2 * space::normal),
                          std::back_inserter(lines));
    lines.resize(std::min(lines.size(), most_lines));
    const float line_height = line_pitch[index_of(Font::Small)];
    Rect box = anchored(canvas.page().moved(0, top), is_on_title ? Anchor::TopRight : Anchor::Top,
                        {width, line_pitch[index_of(Font::Body)] +
                                    line_height * static_cast<float>(lines.size()) + 2 * space::normal});
    canvas.flush();
    canvas.panel(box);
    canvas.stroke(box, canvas.swatch(Hue::Coral).base, edge::plain, corner::panel);
    box = box.inset(space::normal);
    canvas.top_line(box,
                    context.visit ? tr("Not reloaded. The game goes on as it was.")
                                  : tr("Your mods are not loaded. Mend this, or turn it off under Mods."),
                    Font::Body, canvas.swatch(Hue::Coral).near);
    for (const std::string_view line : lines) canvas.text(box.cut_top(line_height), line, Font::Small);
}

} // namespace throng::client
