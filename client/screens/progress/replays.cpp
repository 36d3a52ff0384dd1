#include "client/screens/progress/progress.hpp"
#include "shared/base/text.hpp"
#include "shared/platform/files.hpp"
#include "shared/platform/page.hpp"
#include "shared/saves/reading/log_lines.hpp"
#include "shared/sim/modes/modes.hpp"
#include "shared/storage/replay_library.hpp"
#include "shared/text/contests.hpp"
#include "shared/text/stock_names.hpp"

#include <fmt/chrono.h>

namespace throng::client {
namespace {

constexpr ListShape replay_rows{.height = height::large};
constexpr float team_width = 170, outcome_width = 330, replay_button_width = 104;

void show_label(Canvas& canvas, Rect rect, const ReplayLibrary::Entry& entry) {
    const RunLabel& label = entry.label;
    rect = rect.inset(space::normal, space::hair);
    if (!entry.problem.empty()) {
        canvas.top_line(rect, clean_text(entry.file.filename().string(), max_chat_characters), Font::Small,
                        muted);
        return canvas.text(rect, entry.problem.text(), Font::Tiny, canvas.swatch(Hue::Coral).near);
    }
    Rect team = rect.cut_left(team_width);
    std::string names;
    for (Seat seat = 0; seat < max_players; ++seat) {
        if (!label.looks[seat].empty())
            canvas.icon(canvas.looks.of(Family::Character, label.looks[seat]),
                        team.cut_left(team_width / max_players).centre(), icon::medium, seat_hue(seat));
        if (!label.names[seat].empty()) names += "  ·  " + shown_player_name(label.names[seat]);
    }

    Rect end = rect.cut_right(outcome_width, space::normal);
    canvas.top_line(end, tr("{outcome} at stage {number}", outcome_title(label.outcome), label.stage),
                    Font::Body, label.outcome == Outcome::Victory ? canvas.swatch(Hue::Yellow).base : paper,
                    Align::Right);
    canvas.text(end,
                join_dots({label.first_stage > 0 ? tr("From stage {number}", label.first_stage) : "",
                           clock_text(static_cast<float>(label.seconds)),
                           tr("{size} MB", std::ceil(static_cast<double>(entry.bytes) / 1e5) / 10)}),
                Font::Tiny, muted, Align::Right);
    canvas.top_line(rect,
                    label.contest
                        ? join_dots({title_of(label.contest).text(), tr("score {number}", label.score)})
                        : join_dots({tr(MsgId{.id = label.mode}), tr_content(label.map),
                                     tr("danger {level}", label.danger)}),
                    Font::Body, bright);
    canvas.text(
        rect,
        fmt::format("{:%Y-%m-%d %H:%M}{}", fmt::localtime(static_cast<std::time_t>(label.played_at)), names),
        Font::Tiny, muted);
}

class ReplaysScreen : public Screen {
public:
    void show(Context& context) override {
        Ui& ui = context.ui;
        if (ui.view() != "replays") entries_ = context.replays->list();
        ui.enter("replays", ui.view() == "replay" ? "" : "replay 0");
        ui.live &= !removing_;
        Rect page = begin_page(context, tr("Replays"));
        Rect head = context.page_head;
        const bool leaves = ui.trailing_button("back", head, tr("Back"));
        if constexpr (in_browser)
            if (ui.trailing_button("open", head, tr("Open a file"))) page::ask_for_file();
        show_subtitle(
            context.canvas, head,
            tr("The last {number} runs are kept, and any that you pin.", ReplayLibrary::most_unpinned));
        context.canvas.text(page.cut_bottom(height::chip, space::tight),
                            in_browser ? tr("Drop a replay on the window to watch it.")
                                       : tr("Drop a replay on the window to watch it. Yours are in {folder}",
                                            context.replays->folder().string()),
                            Font::Small, muted);

        page = context.canvas.padded_panel(page);
        if (entries_.empty())
            context.canvas.text(page, tr("Play a run, and it will be here."), Font::Heading, dim,
                                Align::Centre);
        ui.list("replays", page, entries_.size(), replay_rows,
                [&](std::size_t i, Rect row) { show_row(context, row, i); });
        if (removing_) ask(context);
        if (!removing_ && (leaves || ui.back())) context.close();
    }

private:
    void show_row(Context& context, Rect row, std::size_t index) {
        Ui& ui = context.ui;
        ReplayLibrary::Entry& entry = entries_[index];
        const auto button = [&](std::string_view id, std::string_view label,
                                Ui::Style style = Ui::Style::Plain) {
            return ui.button(fmt::format("{} {}", id, index),
                             row.cut_right(replay_button_width, space::tight).inset(0, space::snug), label,
                             style);
        };
        if (button("delete", tr("Delete"))) removing_ = index;
        if constexpr (in_browser)
            if (button("save", tr("Save")))
                context.attempt([&] {
                    const std::filesystem::path copy =
                        std::filesystem::temp_directory_path() / entry.file.filename();
                    write_file_atomically(copy, read_file(entry.file, max_input_log_bytes));
                    page::download(copy);
                });
        if (button("pin", entry.is_pinned ? tr("Pinned") : tr("Pin"),
                   entry.is_pinned ? Ui::Style::Primary : Ui::Style::Plain))
            context.attempt([&] {
                ReplayLibrary::set_pinned(entry.file, !entry.is_pinned);
                entry.is_pinned = !entry.is_pinned;
            });
        const Touch touch = ui.tile(fmt::format("replay {}", index), row, paper);
        show_label(context.canvas, touch.rect, entry);
        if (touch.activated) watch_replay(context, entry.file);
    }

    void ask(Context& context) {
        const int answer = context.ui.confirm(tr("Delete this replay?"),
                                              tr("Its points and its record stay."), tr("Delete"));
        if (answer > 0) context.attempt([&] { context.replays->remove(entries_[*removing_].file); });
        if (answer > 0) entries_ = context.replays->list();
        if (answer != 0) removing_.reset();
    }

    std::vector<ReplayLibrary::Entry> entries_;
    std::optional<std::size_t> removing_;
};

} // namespace

std::unique_ptr<Screen> replays_screen() {
    return std::make_unique<ReplaysScreen>();
}

} // namespace throng::client
