#include "client/screens/screen.hpp"

#include "shared/base/errors.hpp"

#include <fmt/core.h>

#include <charconv>

// Hosting and joining.
namespace throng::client {
namespace {

constexpr float row_height = 64;
constexpr float row_gap = 14;
constexpr std::size_t max_password_characters = 64;

/// A form on the left of the page and a side panel on the right.
struct Form {
    Rect fields;
    Rect side;

    Form(Client& client, std::string_view title, std::string_view side_title) {
        const Rect page = begin_page(client, title);
        fields = Rect::around(page.centre() - Vec2(0, 20), 1440, 520);
        side = fields.cut_right(560, 30);
        for (Rect* panel : {&fields, &side}) {
            client.canvas.panel(*panel);
            *panel = panel->inset(30);
        }
        client.canvas.text(side.cut_top(44, 16), side_title, Font::Heading, bright);
        client.ui.text_field("name", row(), "Your name", client.settings.name, max_name_characters, "Player");
    }

    Rect row() { return fields.cut_top(row_height, row_gap); }

    /// True when the player goes ahead.
    bool finish(Client& client, std::string_view action, const std::string& problem) {
        Ui& ui = client.ui;
        const Rect buttons = fields.cut_bottom(68, 10);
        client.canvas.paragraph(fields, problem, Font::Small, client.canvas.swatch(Hue::Coral).near);
        const bool ahead = ui.button("go", buttons.column(0, 2, 24), action, Ui::Style::Primary);
        if (ui.button("back", buttons.column(1, 2, 24), "Back") || ui.back()) client.close();
        return ahead;
    }
};

class HostScreen : public Screen {
public:
    HostScreen(std::uint16_t port, bool resumes) : port_(std::to_string(port)), resumes_(resumes) {}

    void show(Client& client) override {
        Ui& ui = client.ui;
        ui.enter("host", "go");
        Form form(client, "Host a game", "How friends join");
        ui.text_field("port", form.row(), "Port", port_, 12);
        ui.text_field("password", form.row(), "Password", password_, max_password_characters, "None", true);
        const std::array<std::string, 3> steps{
            "Up to three friends choose Join a game and type this computer's address.",
            "On the same network, that is its local address.",
            fmt::format(
                "Over the internet, forward UDP port {} on your router and give them your public address.",
                port_)};
        for (const std::string& step : steps) {
            client.canvas.paragraph(form.side, step, Font::Body, muted);
            form.side.cut_top(18);
        }
        for (Seat seat = 0; seat < max_players; ++seat) {
            const Look& look = client.canvas.looks.of(
                Family::Character,
                client.own_content->characters[seat % client.own_content->characters.size()].look);
            const Vec2 at = Rect(form.side).cut_bottom(110).column(seat, max_players, 0).centre();
            client.canvas.icon(look, at - Vec2(0, 10 * throb(client.canvas.now() + seat * 0.2, 0.9f)), 38,
                               seat_hue(seat));
        }
        if (!form.finish(client, resumes_ ? "Continue the run" : "Open the lobby", problem_)) return;

        std::uint16_t port = 0;
        const auto [end, error] = std::from_chars(port_.data(), port_.data() + port_.size(), port);
        const bool valid = error == std::errc{} && end == port_.data() + port_.size() && port > 0;
        problem_ = valid ? "" : "The port must be a number from 1 to 65535.";
        if (valid) client.visiting = Venue{Venue::Kind::Host, {"", port}, "", password_, resumes_};
    }

private:
    std::string port_;
    bool resumes_;
    std::string password_;
    std::string problem_;
};

class JoinScreen : public Screen {
public:
    explicit JoinScreen(const Settings& settings)
        : address_(settings.recent_servers.empty() ? "" : settings.recent_servers.front()) {}

    void show(Client& client) override {
        Ui& ui = client.ui;
        ui.enter("join", address_.empty() ? "address" : "go");
        if (ui.view_age() == 0 && address_.empty()) ui.type_at_once("address");
        Form form(client, "Join a game", "Recent servers");
        if (ui.text_field("address", form.row(), "Address", address_, max_address_characters,
                          "Type or paste host or host:port"))
            ui.set_focus("go");
        ui.text_field("room", form.row(), "Room code", room_, 16, "Any room with a free seat");
        ui.text_field("password", form.row(), "Password", password_, max_password_characters, "None", true);
        bool ahead = form.finish(client, "Join", problem_);

        const std::vector<std::string>& recent = client.settings.recent_servers;
        if (recent.empty())
            client.canvas.paragraph(form.side, "Servers you join will be listed here.", Font::Body, muted);
        for (std::size_t i = 0; i < recent.size(); ++i) {
            if (!ui.button(fmt::format("recent {}", i), form.side.cut_top(58, 20), recent[i])) continue;
            address_ = recent[i];
            ahead = true;
        }
        if (!ahead) return;
        try {
            client.visiting = Venue{Venue::Kind::Join, parse_address(address_), room_, password_};
            problem_.clear();
        } catch (const UsageError& error) {
            problem_ = error.what();
        }
    }

private:
    std::string address_;
    std::string room_;
    std::string password_;
    std::string problem_;
};

} // namespace

std::unique_ptr<Screen> host_screen(const Options& options, bool resumes) {
    return std::make_unique<HostScreen>(options.port, resumes);
}

std::unique_ptr<Screen> join_screen(const Settings& settings) {
    return std::make_unique<JoinScreen>(settings);
}

} // namespace throng::client
