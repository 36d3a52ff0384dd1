#include "client/screens/screen.hpp"

#include "client/screens/progress.hpp"
#include "shared/base/version.hpp"

#include <fmt/core.h>

namespace throng::client {
namespace {

class TitleScreen : public Screen {
public:
    void show(Context& context) override {
        Ui& ui = context.ui;
        Canvas& canvas = context.canvas;
        if (ui.view() != "title") ways_back_.look(context);
        ui.enter("title");
        const float age = ui.view_age();
        Rect column = canvas.page().cut_left(620);
        const Rect screen = canvas.screen();
        canvas.fill({0, 0, column.x + 380, screen.h}, faded(ink, 0.9f), 0);
        canvas.fade_across({column.x + 380, 0, 520, screen.h}, faded(ink, 0.9f), faded(ink, 0));
        canvas.text(column.cut_bottom(30), fmt::format("Version {}", game_version()), Font::Small, dim);

        column.cut_top(50);
        canvas.banner("Throng", column.cut_top(150).centre(), 102, canvas.swatch(Hue::Yellow), age, 0.45f);
        canvas.text(column.cut_top(40, 50), "Four of you. Ten thousand of them.", Font::Heading, paper,
                    Align::Centre);

        column = column.inset(100, 0);
        float place = 0;
        const bool returning = ways_back_.any(context);
        const auto row = [&] {
            const float slide = -260 * (1 - overshoot(age * 3 - 0.08f * place++));
            return column.cut_top(returning ? 64 : 66, returning ? 13 : 19).moved(slide, 0);
        };
        if (returning) ways_back_.show(context, row());
        if (ui.button("solo", row(), "Play solo", returning ? Ui::Style::Plain : Ui::Style::Primary))
            context.visiting = Venue{};
        if (ui.button("host", row(), "Host a game")) context.open(host_screen(context.options));
        if (ui.button("join", row(), "Join a game"))
            context.open(join_screen(context.options, context.settings));
        upgrades_button(context, row());
        // The left of each pair is wider, so that stepping down the menu lands on it.
        Rect pair = row();
        if (ui.button("collection", pair.cut_left(220, 14), "Collection")) context.open(collection_screen());
        if (ui.button("records", pair, "Records")) context.open(records_screen());
        pair = row();
        if (ui.button("settings", pair.cut_left(220, 14), "Settings")) context.open(settings_screen());
        if (ui.button("quit", pair, "Quit")) context.quitting = true;
        if (ui.back()) ui.set_focus("quit");
    }

private:
    WaysBack ways_back_;
};

} // namespace

std::unique_ptr<Screen> title_screen() {
    return std::make_unique<TitleScreen>();
}

} // namespace throng::client
