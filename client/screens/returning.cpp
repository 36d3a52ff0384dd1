#include "client/screens/progress.hpp"

#include "client/screens/views.hpp"
#include "server/store/checkpoints.hpp"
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
        const int answer = context.ui.confirm(
            "This server has a new key",
            fmt::format(
                "It may have been set up afresh, or be an impostor. Ask its host whether the key begins {}.",
                short_key(key_)),
            "Send the password");
        if (answer == 0) return;
        context.close();
        context.failure.clear();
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

void WaysBack::look(Context& context) {
    saved.reset();
    if (const auto run = find_saved_run(context.options.data_dir, context.profile->identity().public_key()))
        saved = {run->world->run.stage, std::ranges::count_if(run->seats, [](const auto& holder) {
                                            return holder && !holder->is_bot();
                                        }) > 1};
}

void WaysBack::show(Context& context, Rect rect) const {
    const std::optional<Address> held = context.profile->held_seat();
    const std::size_t count = saved && held ? 2 : 1;
    if (saved && context.ui.button("continue", rect.column(0, count, 14),
                                   held ? "Continue" : fmt::format("Continue stage {}", saved->stage),
                                   Ui::Style::Primary)) {
        // A hosted run needs its port and password again.
        if (saved->in_company)
            context.open(host_screen(context.options, true));
        else
            context.visiting = Venue{.resumes = true};
    }
    if (held && context.ui.button("rejoin", rect.column(count - 1, count, 14),
                                  saved ? "Rejoin" : "Rejoin your run", Ui::Style::Primary)) {
        context.visiting = Venue{Venue::Kind::Join, *held};
        context.profile->set_held_seat({}); // the server renews it if it does hold the seat
    }
}

void show_reconnecting(Context& context) {
    const std::optional<Seconds> left = context.visit->session().reconnecting();
    if (!left) return;
    Canvas& canvas = context.canvas;
    canvas.flush();
    Rect box = Rect::around({canvas.screen().centre().x, 250}, 820, 124);
    canvas.panel(box);
    canvas.stroke(box, canvas.swatch(Hue::Blue).base, 2, 16);
    box = box.inset(26, 16);
    show_spinner(canvas, box.cut_left(80, 20).centre(), 26);
    const Rect title = box.cut_top(50);
    canvas.text(title, "Reconnecting", Font::Heading, bright);
    canvas.text(title, clock_text(static_cast<float>(*left)), Font::Heading, muted, Align::Right);
    canvas.text(box,
                context.visit->session().state() == SessionState::Playing
                    ? "Your seat, your build and your points are being kept."
                    : "The server has stopped answering.",
                Font::Body, muted);
}

void show_spinner(Canvas& canvas, Vec2 middle, float radius) {
    const auto turned = static_cast<float>(std::fmod(canvas.now() * 4, double{tau}));
    for (Seat seat = 0; seat < max_players; ++seat)
        canvas.shapes().disc(middle + unit_at(turned + tau * seat / max_players) * radius, radius / 3,
                             canvas.swatch(seat_hue(seat)).base);
}

} // namespace throng::client
