#include "client/screens/screen.hpp"

#include "client/connection/server_search.hpp"
#include "client/screens/menus/public_games.hpp"
#include "client/screens/menus/server_row.hpp"
#include "client/ui/clipboard.hpp"
#include "shared/base/errors.hpp"
#include "shared/base/text.hpp"
#include "shared/net/carriers/invitation.hpp"
#include "shared/platform/page.hpp"
#include "shared/text/stock_names.hpp"

#include <fmt/core.h>

namespace throng::client {
namespace {

constexpr float own_width = 600, form_height = 292;
constexpr float nearby_head_height = 68;
constexpr Vec2 password_size{860, 430};

ServerRow row_for(const std::string& address, const FoundServer& found) {
    const ServerInfo& info = found.info;
    return {info.name, address, found.ping_ms, info.people, info.max_rooms, info.has_password, info.protocol};
}

class JoinScreen : public Screen {
public:
    JoinScreen(const Options& options, const Settings& settings)
        : recent_(settings.recent_servers), search_(options.lan, recent_) {}

    void show(Context& context) override {
        Ui& ui = context.ui;
        if (std::exchange(recent_, context.settings.recent_servers) != context.settings.recent_servers)
            search_ = ServerSearch(context.options.lan, recent_);
        ui.enter("join", recent_.empty() ? "address" : "recent 0");
        // A keyboard on the screen would hide the games nearby.
        if (ui.view_age() == 0 && recent_.empty() && ui.input.device() != Device::Touch &&
            !ui.types_on_screen())
            ui.type_at_once("address");
        const ServerSearch::Findings findings =
            in_browser ? ServerSearch::Findings{} : search_.look(steady_now());
        const auto [own, others] = columns(begin_page(context, tr("Join a game")), {own_width, rest});
        const auto [form, recent] = rows(own, {form_height, rest});
        const float nearby_rows = findings.nearby.size() > 1 ? 2 : 1;
        const auto [nearby, listed] =
            rows(others, {nearby_head_height + nearby_rows * (server_rows.height + server_rows.gap), rest});
        in_browser ? show_page_server(context, nearby) : show_nearby(context, nearby, findings);
        public_.show(context, listed);
        show_form(context, form);
        show_recent(context, recent, findings);
    }

private:
    void show_form(Context& context, Rect rect) {
        Ui& ui = context.ui;
        rect = context.canvas.padded_panel(rect);
        ui.text_field("name", rect.cut_top(height::control, space::tight), tr("Your name"),
                      context.settings.name, max_name_characters, tr(unnamed_player));
        bool ahead = ui.text_field("address", rect.cut_top(height::control, space::hair), tr("Address"),
                                   address_, max_pasted_characters, tr("An invitation, or host:port"));
        const Rect buttons = rect.cut_bottom(height::control, 2).moved(0, -button_depth);
        context.canvas.paragraph(rect, problem_, Font::Small, context.canvas.swatch(Hue::Coral).near);
        constexpr std::size_t count = in_browser ? 2 : 3;
        ahead |= ui.button("go", buttons.column(0, count, space::normal), tr("Join"), Ui::Style::Primary);
        if (!in_browser && ui.button("paste", buttons.column(1, count, space::normal), tr("Paste"))) {
            address_ = clean_text(clipboard_on_one_line(), max_pasted_characters);
            problem_ = address_.empty() ? tr("The clipboard is empty.") : "";
            if (!ui.input.points()) ui.set_focus("go");
        }
        if (ui.button("back", buttons.column(count - 1, count, space::normal), tr("Back")) || ui.back())
            context.close();
        if (ahead) join(context, address_);
    }

    ServerRow recent_row(const std::string& address, const ServerSearch::Findings& findings) const {
        constexpr std::size_t id_digits_shown = 8;
        if (const std::size_t mark = address.find('@'); mark != std::string::npos) {
            const std::string way = tr("Through {hub}", address.substr(mark + 1));
            const PublicServer* listed = public_.find(address);
            if (!listed) return {tr("Game {id}", address.substr(0, id_digits_shown)), way};
            const routing::Listing& listing = listed->listing;
            return {listing.name,      way,
                    listed->ping_ms,   listing.people,
                    listing.max_rooms, listing.has_password,
                    listing.protocol};
        }
        if (const auto found = findings.by_address.find(address); found != findings.by_address.end())
            return row_for(address, found->second);
        return {address, in_browser          ? tr("Played here before")
                         : findings.complete ? tr("No answer")
                                             : tr("Asking…")};
    }

    void show_recent(Context& context, Rect rect, const ServerSearch::Findings& findings) {
        context.canvas.panel(rect);
        rect = rect.inset(space::normal, space::snug);
        context.canvas.top_line(rect, tr("Recent servers"), Font::Heading, bright);
        if (recent_.empty())
            context.canvas.paragraph(rect, tr("Servers you join will be listed here."), Font::Body, muted);
        context.ui.list("recent", rect, recent_.size(), server_rows, [&](std::size_t i, Rect row) {
            if (show_server(context, fmt::format("recent {}", i), row, recent_row(recent_[i], findings)))
                join(context, recent_[i]);
        });
    }

    void show_nearby(Context& context, Rect rect, const ServerSearch::Findings& findings) {
        Canvas& canvas = context.canvas;
        canvas.panel(rect);
        rect = rect.inset(space::normal, space::snug);
        Rect head = rect.cut_top(height::small, space::hair);
        const float pulse = throb(canvas.now(), 0.7f);
        canvas.shapes().disc(head.cut_right(30).centre(), 5 + 4 * pulse,
                             faded(canvas.swatch(Hue::Green).base, 1 - 0.6f * pulse));
        canvas.text(head, tr("On this network"), Font::Heading, bright);
        if (findings.nearby.empty())
            canvas.paragraph(
                rect, tr("Looking. A game that someone hosts on your local network shows up here by itself."),
                Font::Body, muted);
        context.ui.list("nearby", rect, findings.nearby.size(), server_rows, [&](std::size_t i, Rect row) {
            const std::string address = findings.nearby[i].endpoint.text();
            if (show_server(context, "nearby " + address, row, row_for(address, findings.nearby[i])))
                join(context, address);
        });
    }

    static void show_page_server(Context& context, Rect rect) {
        Canvas& canvas = context.canvas;
        canvas.panel(rect);
        rect = rect.inset(space::normal, space::snug);
        canvas.top_line(rect, tr("From a browser"), Font::Heading, bright);
        if (const std::optional<PageServer> server = page_server();
            !server || context.options.hub == server->venue.address)
            canvas.paragraph(rect, tr("Open the link in a friend's invitation, or pick a public game."),
                             Font::Body, muted);
        else if (show_server(context, "page server", rect.cut_top(server_rows.height),
                             {server->name, tr("The server that this page came from")}))
            context.visiting = server->venue;
    }

    void join(Context& context, const std::string& typed) try {
        const Invitation invitation = parse_invitation(typed);
        context.visiting = Venue{.kind = Venue::Kind::Join,
                                 .address = invitation.address,
                                 .room = invitation.room,
                                 .browses = invitation.room.empty()};
        problem_.clear();
    } catch (const UsageError& error) {
        problem_ = error.sentence.text();
    }

    std::vector<std::string> recent_;
    ServerSearch search_;
    PublicGames public_;

    std::string address_;
    std::string problem_;
};

class PasswordScreen : public Screen {
public:
    explicit PasswordScreen(Venue venue)
        : venue_(std::move(venue)), was_wrong_(!std::exchange(venue_.password, {}).empty()) {}

    void show(Context& context) override {
        Ui& ui = context.ui;
        Canvas& canvas = context.canvas;
        ui.enter("password", "password");
        // A keyboard on the screen would hide why it is asked for.
        if (ui.view_age() == 0 && !ui.types_on_screen()) ui.type_at_once("password");
        Rect box = begin_dialogue(canvas, password_size);
        canvas.sign("lock", box.cut_top(height::large).centre(), icon::huge, canvas.swatch(Hue::Yellow).base);
        canvas.top_line(box, was_wrong_ ? tr("Wrong password") : tr("This server has a password"),
                        Font::Heading, bright, Align::Centre);
        canvas.text(box.cut_top(36, space::wide), tr("Ask the host of {server}", venue_.address.label()),
                    Font::Body, muted, Align::Centre);
        bool ahead = ui.text_field("password", box.cut_top(height::control), tr("Password"), venue_.password,
                                   max_password_characters, {}, true);
        const Rect buttons = box.cut_bottom(height::control).inset(2 * space::vast, 0);
        ahead |= ui.button("go", buttons.column(0, 2, space::wide), tr("Join"), Ui::Style::Primary);
        if (ahead) context.visiting = venue_;
        if (!ui.button("back", buttons.column(1, 2, space::wide), tr("Back")) && !ui.back() && !ahead) return;
        context.close();
        context.failure = {};
    }

private:
    Venue venue_;
    bool was_wrong_;
};

} // namespace

std::optional<PageServer> page_server() {
    if constexpr (in_browser)
        if (const std::optional<std::string> name = page::server_name())
            return PageServer{clean_text(*name, max_server_name_characters),
                              {.kind = Venue::Kind::Join, .address = own_page().address, .browses = true}};
    return {};
}

std::unique_ptr<Screen> join_screen(const Options& options, const Settings& settings) {
    return std::make_unique<JoinScreen>(options, settings);
}

std::unique_ptr<Screen> password_screen(const Venue& venue) {
    return std::make_unique<PasswordScreen>(venue);
}

} // namespace throng::client
