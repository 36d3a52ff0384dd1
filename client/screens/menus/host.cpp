#include "client/screens/screen.hpp"

#include "shared/base/errors.hpp"
#include "shared/content/builds.hpp"
#include "shared/text/stock_names.hpp"

#include <fmt/core.h>

namespace throng::client {
namespace {

constexpr Vec2 host_size{1500, 700};
constexpr float internet_width = 800, team_picture_height = 110;

class HostScreen : public Screen {
public:
    HostScreen(const Context& context, bool resumes)
        : port_(std::to_string(context.options.port)), resumes_(resumes),
          takes_browsers_(context.has_page || context.options.web_port) {}

    void show(Context& context) override {
        Ui& ui = context.ui;
        ui.enter("host", "go");
        Canvas& canvas = context.canvas;
        const auto panels =
            columns(anchored(begin_page(context, tr("Host a game")), Anchor::Centre, host_size),
                    {rest, internet_width}, space::loose);
        Rect form = canvas.padded_panel(panels[0], space::loose);
        const Rect side = canvas.padded_panel(panels[1], space::loose);
        canvas.text(form.cut_top(height::small, space::normal), tr("Your game"), Font::Heading, bright);
        const auto row = [&] { return form.cut_top(height::control, space::snug); };
        ui.text_field("name", row(), tr("Your name"), context.settings.name, max_name_characters,
                      tr(unnamed_player));
        ui.text_field("port", row(), tr("Port"), port_, 12);
        ui.text_field("password", row(), tr("Password"), password_, max_password_characters,
                      tr_in("password", "None"), true);
        if (context.has_page || context.options.web_port)
            ui.toggle("browsers", row(), tr("Let browsers join"), takes_browsers_);
        show_internet(context, side);

        const Rect buttons = form.cut_bottom(height::large, space::tight);
        const Rect team = form.cut_bottom(team_picture_height, space::tight);
        for (Seat seat = 0; seat < max_players; ++seat) {
            const Look& look = context.canvas.looks.of(
                Family::Character,
                context.mods.content()->characters[seat % context.mods.content()->characters.size()].look);
            const Vec2 at = team.column(seat, max_players, 0).centre();
            context.canvas.icon(look, at - Vec2(0, 10 * throb(context.canvas.now() + seat * 0.2, 0.9f)), 38,
                                seat_hue(seat));
        }

        canvas.paragraph(form, problem_, Font::Small, canvas.swatch(Hue::Coral).near);
        if (ui.button("go", buttons.column(0, 2, space::wide),
                      resumes_ ? tr("Continue the run") : tr("Open the lobby"), Ui::Style::Primary))
            open_lobby(context);
        if (ui.button("back", buttons.column(1, 2, space::wide), tr("Back")) || ui.back()) context.close();
    }

private:
    void show_internet(Context& context, Rect rect) {
        Ui& ui = context.ui;
        Canvas& canvas = context.canvas;
        ReachChoices& reach = context.reach;
        const auto row = [&] { return rect.cut_top(height::control, space::snug); };
        canvas.text(rect.cut_top(height::small, space::normal), tr("Over the internet"), Font::Heading,
                    bright);
        ui.text_field("hub", row(), tr("Hub"), reach.hub_text(), max_address_characters,
                      tr("A meeting point, such as hub.example.com"));
        ui.toggle("list", row(), tr("List on the hub"), reach.is_public());
        ui.toggle("map", row(), tr("Ask my router for the port"), reach.map_port());
        ui.text_field("public", row(), tr("Address"), public_address_, max_address_characters,
                      tr("Your public one, if you forward the port"));
        rect.cut_top(space::tight);
        for (const std::string& advice : {internet_advice(context), browser_advice(context)}) {
            canvas.paragraph(rect, advice, Font::Body, muted);
            rect.cut_top(space::snug);
        }
    }

    std::string internet_advice(Context& context) const {
        if (!context.reach.hub_text().empty())
            return tr(
                "Send friends the lobby's invitation. They join from anywhere, and you forward no port.");
        if (context.reach.is_public()) return tr("Listing needs a hub; type the address of one above.");
        if (context.reach.map_port())
            return tr(
                "Your router is asked to let friends in until the game closes. If it will not, name a hub.");
        return takes_browsers_
                   ? tr("Friends on your network find you under Join a game. For others, name a hub, or have "
                        "your router forward UDP port {port} and TCP port {web_port}.",
                        port_, web_port_text(context))
                   : tr("Friends on your network find you under Join a game. For others, name a hub, or have "
                        "your router forward UDP port {port}.",
                        port_);
    }

    std::string browser_advice(Context& context) const {
        if (!context.reach.hub_text().empty())
            return tr("If the hub serves the browser game, the invitation has a link to it.");
        if (takes_browsers_) return tr("The invitation's link plays in a browser, with nothing to install.");
        return context.has_page ? "" : tr("Run tools/build-web, and friends need only a browser.");
    }

    std::string web_port_text(const Context& context) const {
        return context.options.web_port ? std::to_string(*context.options.web_port) : port_;
    }

    void open_lobby(Context& context) try {
        const Address own = parse_address("localhost:" + port_.substr(port_.rfind(':') + 1));
        context.visiting = context.reach.applied_to(
            {.kind = Venue::Kind::Host,
             .address = {"", own.port},
             .password = password_,
             .resumes = resumes_,
             .public_address = public_address_.empty() ? "" : parse_address(public_address_, own.port).text(),
             .web_port = takes_browsers_ ? std::optional(context.options.web_port.value_or(own.port))
                                         : std::nullopt});
        problem_.clear();
    } catch (const UsageError& error) {
        problem_ = error.sentence.text();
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
