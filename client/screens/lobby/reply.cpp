#include "client/screens/lobby/company.hpp"

#include "client/ui/cards.hpp"

namespace throng::client {
namespace {

class ReplyScreen : public Screen {
public:
    explicit ReplyScreen(const std::vector<std::string>& lines) {
        for (const std::string& line : lines) lines_.push_back({line});
    }

    void show(Context& context) override {
        Ui& ui = context.ui;
        const SessionState state = context.visit->session().state();
        ui.enter("reply", "back");
        ui.ignore_stray_presses();
        context.shows_world = state == SessionState::Playing;
        const Rect page = begin_page(context, "The server says");
        Rect head = page_head(context.canvas);
        const bool leaves = ui.trailing_button("back", head, "Back");
        show_scrolling(ui, "lines", context.canvas.padded_panel(page, space::wide), lines_, Font::Small);
        // It must not hide a run that the others have started.
        if (leaves || ui.back() || state != opened_in_.value_or(state)) context.close();
        opened_in_ = state;
    }

private:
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
