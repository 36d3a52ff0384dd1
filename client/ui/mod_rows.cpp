#include "client/ui/mod_rows.hpp"

#include "client/ui/cards.hpp"
#include "shared/base/text.hpp"

#include <fmt/format.h>

namespace throng::client {

Touch show_mod_row(Ui& ui, std::string_view id, Rect rect, const ModRow& row) {
    constexpr float box_side = 36;
    Canvas& canvas = ui.canvas;
    const Touch touch = ui.tile(id, rect, canvas.swatch(Hue::Green).base, row.is_on);
    rect = touch.rect.inset(space::normal, space::tight);
    const Rect box = Rect::around(rect.cut_left(box_side, space::normal).centre(), box_side, box_side);
    canvas.fill(box, groove_colour);
    if (row.is_on) canvas.sign("check", box.centre(), icon::small, canvas.swatch(Hue::Green).near);
    canvas.trailing_text(rect, row.note, Font::Small,
                         row.is_troubled ? canvas.swatch(Hue::Coral).near : muted);
    canvas.text(row.about.empty() ? rect : rect.cut_top(rect.h * 0.56f), row.title, Font::Body,
                row.is_on ? bright : paper);
    canvas.text(rect, row.about, Font::Tiny, row.is_on ? paper : muted);
    return touch;
}

void describe_mod(Description& lines, const Manifest& mod) {
    if (!mod.about.empty()) lines.push_back({tr_content(mod.about)});
    std::vector<std::string> needed;
    needed.reserve(mod.needs.size());
    for (const Need& need : mod.needs)
        needed.push_back(clean_text(need.least_version.empty()
                                        ? need.id
                                        : tr("{mod} {version} or later", need.id, need.least_version),
                                    max_about_bytes));
    if (!needed.empty()) lines.push_back({tr("Needs {mods}.", join_list(needed)), Tone::Aside});
}

void describe_messages(Description& lines, std::span<const std::string> messages, Tone tone) {
    constexpr std::size_t most_shown = 40;
    for (const std::string& message : messages.first(std::min(messages.size(), most_shown)))
        lines.push_back({message, tone});
}

void show_mod_details(Ui& ui, Rect rect, const std::string& title, const Description& lines) {
    ui.canvas.top_line(rect, title, Font::Heading, bright);
    show_scrolling(ui, "about " + title, rect, lines, Font::Body);
}

} // namespace throng::client
