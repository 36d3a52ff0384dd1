#include "client/screens/screen.hpp"

#include "client/screens/menus/returning.hpp"
#include "client/screens/progress/progress.hpp"
#include "shared/base/errors.hpp"
#include "shared/base/version.hpp"
#include "shared/platform/page.hpp"

#include <fmt/core.h>

namespace throng::client {
namespace {

constexpr float title_column_width = 620, title_menu_width = 420, wider_half = 220;
constexpr float shade_width = 380, shade_fade_width = 520;
constexpr float logo_height = 102, menu_slide = 260;
constexpr float logo_overhang = 90; ///< it is wider than the column

std::optional<Address> usable_hub(Context& context) try {
    return context.reach.hub();
} catch (const UsageError&) {
    return {};
}

class TitleScreen : public Screen {
public:
    void show(Context& context) override {
        Ui& ui = context.ui;
        Canvas& canvas = context.canvas;
        if (ui.view() != "title") ways_back_.saved = context.find_saved_run();
        ui.enter("title");
        const float age = ui.view_age();
        Rect column = canvas.page().cut_left(title_column_width);
        column.x = std::max(column.x, logo_overhang);
        const Rect screen = canvas.screen();
        canvas.fill({0, 0, column.x + shade_width, screen.h}, faded(ink, 0.9f), corner::square);
        canvas.fade_across({column.x + shade_width, 0, shade_fade_width, screen.h}, faded(ink, 0.9f),
                           faded(ink, 0));
        canvas.text(column.cut_bottom(30), tr("Version {number}", game_version()), Font::Small, dim);

        column.cut_top(space::vast);
        canvas.banner("Throng", column.cut_top(1.5f * logo_height).centre(), logo_height,
                      canvas.swatch(Hue::Yellow), age, 0.45f);
        canvas.text(column.cut_top(40, space::vast), tr("Four of you. Ten thousand of them."), Font::Heading,
                    paper, Align::Centre);

        column = anchored(column, Anchor::Top, {title_menu_width, column.h});
        std::size_t place = 0;
        const bool returning = ways_back_.any(context);
        const auto row = [&] {
            return column.cut_top(height::control + space::hair, returning ? space::snug : space::normal)
                .moved(-menu_slide * still_to_drop(age, place++), 0);
        };
        if (returning) ways_back_.show(context, row());
        // The left of each pair is wider, so that stepping down the menu lands on it.
        Rect pair = row();
        if (ui.button("solo", pair.cut_left(wider_half, space::snug), tr("Play solo"),
                      returning ? Ui::Style::Plain : Ui::Style::Primary))
            context.visiting = Venue{};
        if (ui.button("daily", pair, tr("Daily run"))) context.open(contests_screen(context));
        // Mods stands beside the button that only some games have, or else under the next.
        const bool has_company = server_ || !in_browser;
        pair = has_company ? row() : Rect{};
        const Rect together = pair.cut_left(wider_half, space::snug);
        if (server_ && ui.button("online", together, tr("Play online")))
            context.visiting = context.options.hub == server_->venue.address
                                   ? quick_play_at(server_->venue.address)
                                   : server_->venue;
        if (!in_browser && ui.button("host", together, tr("Host a game"))) context.open(host_screen(context));
        Rect joining = row();
        const std::optional<Address> hub = server_ ? std::nullopt : usable_hub(context);
        if (ui.button("join", hub ? joining.cut_left(wider_half, space::snug) : joining, tr("Join a game")))
            context.open(join_screen(context.options, context.settings));
        if (hub && ui.button("quick play", joining, tr("Quick play"))) context.visiting = quick_play_at(*hub);
        const auto mods_on = std::ranges::count(context.mods.entries(), true, &ModShelf::Entry::is_on);
        if (ui.button("mods", has_company ? pair : row(),
                      mods_on == 0 ? tr("Mods") : tr("Mods · {number} on", mods_on)))
            context.open(mods_screen());
        pair = row();
        upgrades_button(context, pair.cut_left(wider_half, space::snug));
        if (ui.button("replays", pair, tr("Replays"))) context.open(replays_screen());
        pair = row();
        if (ui.button("collection", pair.cut_left(wider_half, space::snug), tr("Collection")))
            context.open(collection_screen());
        if (ui.button("records", pair, tr("Records"))) context.open(records_screen());
        pair = row();
        bool has_last = true;
        if constexpr (in_browser) has_last = page::can_fill_screen();
        if (ui.button("settings", has_last ? pair.cut_left(wider_half, space::snug) : pair, tr("Settings")))
            context.open(settings_screen());
        if constexpr (in_browser) {
            if (has_last &&
                ui.button("full screen", pair,
                          page::is_full_screen() ? tr_in("leave full screen", "Window") : tr("Full screen")))
                page::set_full_screen(!page::is_full_screen());
        } else {
            if (ui.button("quit", pair, tr("Quit"))) context.quitting = true;
            if (ui.back()) ui.set_focus("quit");
        }
    }

private:
    WaysBack ways_back_;
    std::optional<PageServer> server_ = page_server();
};

} // namespace

std::unique_ptr<Screen> title_screen() {
    return std::make_unique<TitleScreen>();
}

} // namespace throng::client
