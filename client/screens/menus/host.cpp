#include "client/screens/screen.hpp"

#include "shared/base/errors.hpp"
#include "shared/content/builds.hpp"

#include <fmt/core.h>

namespace throng::client {
namespace {

constexpr Vec2 host_size{1440, 620};
constexpr float advice_width = 560, team_picture_height = 110;

class HostScreen : public Screen {
public:
    HostScreen(const Context& context, bool resumes)
        : port_(std::to_string(context.options.port)), resumes_(resumes),
          takes_browsers_(context.has_page || context.options.web_port) {}

    void show(Context& context) override {
        Ui& ui = context.ui;
        ui.enter("host", "go");
        Canvas& canvas = context.canvas;
        const auto panels = columns(anchored(begin_page(context, "Host a game"), Anchor::Centre, host_size),
                                    {rest, advice_width}, space::loose);
        Rect form = canvas.padded_panel(panels[0], space::loose),
             side = canvas.padded_panel(panels[1], space::loose);
        const auto row = [&] { return form.cut_top(height::control, space::snug); };
        ui.text_field("name", row(), "Your name", context.settings.name, max_name_characters, "Player");
        ui.text_field("port", row(), "Port", port_, 12);
        ui.text_field("password", row(), "Password", password_, max_password_characters, "None", true);
        ui.text_field("public", row(), "Address", public_address_, max_address_characters,
                      "Your public one, for invitations over the internet");
        if (context.has_page || context.options.web_port)
            ui.toggle("browsers", row(), "Let browsers join", takes_browsers_);

        canvas.text(side.cut_top(height::small, space::normal), "How friends join", Font::Heading, bright);
        const std::array<std::string, 3> steps{
            "On the same network, up to three friends find your game under Join a game.",
            takes_browsers_
                ? "Or send them the lobby's invitation. Its link plays in a browser, with nothing to install."
            : context.has_page
                ? "Or copy the invitation in the lobby, and send it to them."
                : "Or send them the lobby's invitation. Run tools/build-web, and they need only a browser.",
            fmt::format(
                "Over the internet, forward UDP port {}{} on your router and fill in your public address.",
                port_, takes_browsers_ ? " and TCP port " + web_port_text(context) : "")};
        for (const std::string& step : steps) {
            canvas.paragraph(side, step, Font::Body, muted);
            side.cut_top(space::normal);
        }
        for (Seat seat = 0; seat < max_players; ++seat) {
            const Look& look = context.canvas.looks.of(
                Family::Character,
                context.own_content->characters[seat % context.own_content->characters.size()].look);
            const Vec2 at = Rect(side).cut_bottom(team_picture_height).column(seat, max_players, 0).centre();
            context.canvas.icon(look, at - Vec2(0, 10 * throb(context.canvas.now() + seat * 0.2, 0.9f)), 38,
                                seat_hue(seat));
        }

        const Rect buttons = form.cut_bottom(height::large, space::tight);
        canvas.paragraph(form, problem_, Font::Small, canvas.swatch(Hue::Coral).near);
        if (ui.button("go", buttons.column(0, 2, space::wide),
                      resumes_ ? "Continue the run" : "Open the lobby", Ui::Style::Primary))
            open_lobby(context);
        if (ui.button("back", buttons.column(1, 2, space::wide), "Back") || ui.back()) context.close();
    }

private:
    std::string web_port_text(const Context& context) const {
        return context.options.web_port ? std::to_string(*context.options.web_port) : port_;
    }

    void open_lobby(Context& context) try {
        const Address own = parse_address("localhost:" + port_.substr(port_.rfind(':') + 1));
        context.visiting = Venue{
            .kind = Venue::Kind::Host,
            .address = {"", own.port},
            .password = password_,
            .resumes = resumes_,
            .public_address = public_address_.empty() ? "" : parse_address(public_address_, own.port).text(),
            .web_port =
                takes_browsers_ ? std::optional(context.options.web_port.value_or(own.port)) : std::nullopt};
        problem_.clear();
    } catch (const UsageError& error) {
        problem_ = error.what();
    }

    std::string port_;
    bool resumes_;
    bool takes_browsers_;
    std::string password_;
    std::string public_address_;
    std::string problem_;
};

} // namespace

std::unique_ptr<Screen> host_screen(const Context& context, bool resumes) {
    return std::make_unique<HostScreen>(context, resumes);
}

} // namespace throng::client
