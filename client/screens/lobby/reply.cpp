#include "client/screens/lobby/company.hpp"

#include "client/ui/cards.hpp"
#include "shared/base/text.hpp"

namespace throng::client {
namespace {

class ReplyScreen : public Screen {
public:
    explicit ReplyScreen(const std::vector<std::string>& lines) {
        for (const std::string& line : lines) lines_.push_back({line});
    }

    void show(Context& context) override {
        if (!context.visit) return context.close(); // it came in the frame in which the player left
        Ui& ui = context.ui;
        const SessionState state = context.visit->session().state();
        ui.enter("reply", "back");
        ui.ignore_stray_presses();
        context.shows_world = state == SessionState::Playing;
        const Rect page = begin_page(context, tr("The server says"));
        Rect head = context.page_head;
        const bool leaves = ui.trailing_button("back", head, tr("Back"));
        const Rect inside = context.canvas.padded_panel(page, space::wide);
        if (std::ranges::all_of(lines_, [](const DescriptionLine& line) {
                return line.text.find("  ") != std::string::npos;
            }))
            show_columns(ui, inside);
        else
            show_scrolling(ui, "lines", inside, lines_, Font::Small);
        // It must not hide a run that the others have started.
        if (leaves || ui.back() || state != opened_in_.value_or(state)) context.close();
        opened_in_ = state;
    }

private:
    /// The server lines a table up with spaces, which only works in a terminal's font.
    void show_columns(Ui& ui, Rect area) const {
        const auto first_of = [](std::string_view line) { return line.substr(0, line.find("  ")); };
        float width = 0;
        for (const DescriptionLine& line : lines_)
            width = std::max(width, ui.canvas.width_of(first_of(line.text), Font::Small));
        ui.list(
            "table", area, lines_.size(), {.height = height::chip, .gap = 0}, [&](std::size_t i, Rect row) {
                const std::string_view line = lines_[i].text;
                ui.canvas.text(row.cut_left(width + 1, space::loose), first_of(line), Font::Small, bright);
                ui.canvas.text(row, trimmed(line.substr(first_of(line).size())), Font::Small, muted);
            });
    }

    Description lines_;
    std::optional<SessionState> opened_in_;
};

} // namespace

void show_replies(Context& context) {
    for (const std::vector<std::string>& lines : context.visit->session().take_replies())
        if (lines.size() == 1)
            context.toast(lines.front());
        else if (!lines.empty())
            context.open(std::make_unique<ReplyScreen>(lines));
}

} // namespace throng::client
