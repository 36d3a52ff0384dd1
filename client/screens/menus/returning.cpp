#include "client/screens/progress/progress.hpp"

#include "client/screens/menus/returning.hpp"
#include "client/screens/screen.hpp"
#include "client/ui/cards.hpp"
#include "shared/sim/state/world.hpp"

#include <fmt/core.h>

// Getting back into a run: after quitting, after losing the connection, and when the server has changed.
namespace throng::client {
namespace {

class ChangedKeyScreen : public Screen {
public:
    ChangedKeyScreen(Venue venue, const PublicKey& key) : venue_(std::move(venue)), key_(key) {}

    void show(Context& context) override {
        context.ui.enter("changed key");
        context.ui.ignore_stray_presses();
        const int answer = context.ui.confirm(tr("This server has a new key"),
                                              tr("It may have been set up afresh, or be an impostor. Ask its "
                                                 "host whether the key begins {key}.",
                                                 short_key(key_)),
                                              tr("Send the password"));
        if (answer == 0) return;
        context.close();
        context.failure = {};
        if (answer < 0) return;
        context.profile->remember_server(venue_.address, key_);
        context.visiting = venue_;
    }

private:
    Venue venue_;
    PublicKey key_;
};

} // namespace

std::unique_ptr<Screen> changed_key_screen(const Venue& venue, const PublicKey& key) {
    return std::make_unique<ChangedKeyScreen>(venue, key);
}

void WaysBack::show(Context& context, Rect rect) const {
    const std::optional<Address> held = context.profile->held_seat();
    const std::size_t count = saved && held ? 2 : 1;
    if (saved && context.ui.button("continue", rect.column(0, count, space::snug),
                                   held ? tr("Continue") : tr("Continue stage {number}", saved->stage),
                                   Ui::Style::Primary)) {
        // A hosted run needs its port and password again.
        if (saved->in_company && !in_browser)
            context.open(host_screen(context, true));
        else
            context.visiting = Venue{.resumes = true};
    }
    if (held && context.ui.button("rejoin", rect.column(count - 1, count, space::snug),
                                  saved ? tr("Rejoin") : tr("Rejoin your run"), Ui::Style::Primary)) {
        context.visiting = Venue{.kind = Venue::Kind::Join, .address = *held, .rejoins = true};
    }
}

void show_reconnecting(Context& context) {
    const std::optional<Seconds> left = context.visit->session().reconnecting();
    if (!left) return;
    Canvas& canvas = context.canvas;
    canvas.flush();
    constexpr Vec2 size{820, 124};
    constexpr float under_clock = 190;
    Rect box = anchored(canvas.screen().moved(0, under_clock), Anchor::Top, size);
    canvas.panel(box);
    canvas.stroke(box, canvas.swatch(Hue::Blue).base, edge::plain, corner::panel);
    box = box.inset(space::wide, space::normal);
    show_spinner(canvas, box.cut_left(80, space::normal).centre(), 26);
    const Rect title = box.cut_top(height::row);
    canvas.text(title, tr("Reconnecting"), Font::Heading, bright);
    canvas.text(title, clock_text(static_cast<float>(*left)), Font::Heading, muted, Align::Right);
    canvas.text(box,
                context.visit->session().state() == SessionState::Playing
                    ? tr("Your seat, your build and your points are being kept.")
                    : tr("The server has stopped answering."),
                Font::Body, muted);
}

} // namespace throng::client
