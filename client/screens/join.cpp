#include "client/screens/screen.hpp"

#include "client/connection/server_search.hpp"
#include "shared/base/errors.hpp"
#include "shared/base/text.hpp"

#include <SDL_clipboard.h>
#include <fmt/core.h>

namespace throng::client {
namespace {

constexpr std::size_t servers_a_page = 8;

/// True when it is chosen. Without `found` it has only its address and `state`.
bool server_row(Context& context, const std::string& id, Rect rect, const std::string& address,
                const FoundServer* found, std::string_view state) {
    Canvas& canvas = context.canvas;
    const Touch touch = context.ui.tile(id, rect, paper);
    if (touch.activated) context.ui.cues.push_back({"confirm"});
    rect = rect.inset(18, 6);
    Rect top = rect.cut_top(rect.h * 0.56f);
    if (!found) {
        canvas.text(top, address, Font::Body, muted);
        canvas.text(rect, state, Font::Tiny, muted);
        return touch.activated;
    }
    const ServerInfo& info = found->info;
    const Hue quality = found->ping_ms < 80 ? Hue::Green : found->ping_ms < 180 ? Hue::Yellow : Hue::Coral;
    canvas.text(top.cut_right(90, 8), fmt::format("{} ms", found->ping_ms), Font::Small,
                canvas.swatch(quality).near, Align::Right);
    if (info.has_password) canvas.sign("lock", top.cut_right(22, 8).centre(), 10, muted);
    canvas.text(top, info.name, Font::Body, bright);
    const bool compatible = info.protocol == protocol_version;
    canvas.text(rect.cut_right(190, 8),
                compatible ? fmt::format("{} of {} players", info.people, info.max_rooms * max_players)
                           : "Another version",
                Font::Tiny, compatible ? muted : canvas.swatch(Hue::Coral).near, Align::Right);
    canvas.text(rect, address, Font::Tiny, muted);
    return touch.activated;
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
        if (ui.view_age() == 0 && recent_.empty()) ui.type_at_once("address");
        const ServerSearch::Findings findings = search_.look(steady_now());
        Rect page = begin_page(context, "Join a game");
        show_nearby(context, page.cut_right(640, 20), findings);
        show_form(context, page.cut_top(292, 14));
        show_recent(context, page, findings);
    }

private:
    void show_form(Context& context, Rect rect) {
        Ui& ui = context.ui;
        context.canvas.panel(rect);
        rect = rect.inset(20);
        ui.text_field("name", rect.cut_top(60, 10), "Your name", context.settings.name, max_name_characters,
                      "Player");
        bool ahead = ui.text_field("address", rect.cut_top(60, 6), "Address", address_,
                                   2 * max_address_characters, "host, host:port or an invitation");
        const Rect buttons = rect.cut_bottom(60, 2).moved(0, -4);
        context.canvas.paragraph(rect, problem_, Font::Small, context.canvas.swatch(Hue::Coral).near);
        ahead |= ui.button("go", buttons.column(0, 3, 16), "Join", Ui::Style::Primary);
        if (ui.button("paste", buttons.column(1, 3, 16), "Paste")) {
            const std::unique_ptr<char, decltype(&SDL_free)> pasted(SDL_GetClipboardText(), SDL_free);
            std::string text = pasted ? pasted.get() : "";
            std::ranges::replace(text, '\n', ' ');
            address_ = clean_text(text, 2 * max_address_characters);
            problem_ = address_.empty() ? "The clipboard is empty." : "";
            if (ui.input.device() != Device::Mouse) ui.set_focus("go");
        }
        if (ui.button("back", buttons.column(2, 3, 16), "Back") || ui.back()) context.close();
        if (ahead) join(context, address_);
    }

    void show_recent(Context& context, Rect rect, const ServerSearch::Findings& findings) {
        context.canvas.panel(rect);
        rect = rect.inset(20, 14);
        context.canvas.text(rect.cut_top(44, 6), "Recent servers", Font::Heading, bright);
        if (recent_.empty())
            context.canvas.paragraph(rect, "Servers you join will be listed here.", Font::Body, muted);
        for (std::size_t i = 0; i < recent_.size(); ++i) {
            const auto found = findings.by_address.find(recent_[i]);
            if (server_row(context, fmt::format("recent {}", i), rect.cut_top(65, 8), recent_[i],
                           found == findings.by_address.end() ? nullptr : &found->second,
                           findings.complete ? "No answer" : "Asking…"))
                join(context, recent_[i]);
        }
    }

    void show_nearby(Context& context, Rect rect, const ServerSearch::Findings& findings) {
        Canvas& canvas = context.canvas;
        canvas.panel(rect);
        rect = rect.inset(20, 14);
        Rect head = rect.cut_top(44, 6);
        const float pulse = throb(canvas.now(), 0.7f);
        canvas.shapes().disc(head.cut_right(30).centre(), 5 + 4 * pulse,
                             faded(canvas.swatch(Hue::Green).base, 1 - 0.6f * pulse));
        canvas.text(head, "On this network", Font::Heading, bright);
        if (findings.nearby.empty())
            canvas.paragraph(
                rect, "Looking. A game that someone hosts on your local network shows up here by itself.",
                Font::Body, muted);
        const auto [first, end] =
            context.ui.pager("nearby", rect.cut_bottom(52, 8), findings.nearby.size(), servers_a_page, page_);
        for (const FoundServer& server : std::span(findings.nearby).subspan(first, end - first))
            if (const std::string address = server.endpoint.text();
                server_row(context, "nearby " + address, rect.cut_top(67, 8), address, &server, {}))
                join(context, address);
    }

    void join(Context& context, const std::string& typed) try {
        const Invitation invitation = parse_invitation(typed);
        context.visiting = Venue{.kind = Venue::Kind::Join,
                                 .address = invitation.address,
                                 .room = invitation.room,
                                 .browses = invitation.room.empty()};
        problem_.clear();
    } catch (const UsageError& error) {
        problem_ = error.what();
    }

    std::vector<std::string> recent_;
    ServerSearch search_;
    std::size_t page_ = 0;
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
        if (ui.view_age() == 0) ui.type_at_once("password");
        dim_behind(canvas, 0.75f);
        Rect box = Rect::around(canvas.screen().centre(), 860, 430);
        canvas.panel(box);
        box = box.inset(50, 32);
        canvas.sign("lock", box.cut_top(64).centre(), 28, canvas.swatch(Hue::Yellow).base);
        canvas.text(box.cut_top(60), was_wrong_ ? "Wrong password" : "This server has a password",
                    Font::Heading, bright, Align::Centre);
        canvas.text(box.cut_top(36, 22), "Ask the host of " + venue_.address.text(), Font::Body, muted,
                    Align::Centre);
        bool ahead = ui.text_field("password", box.cut_top(64), "Password", venue_.password,
                                   max_password_characters, {}, true);
        const Rect buttons = box.cut_bottom(62).inset(90, 0);
        ahead |= ui.button("go", buttons.column(0, 2, 24), "Join", Ui::Style::Primary);
        if (ahead) context.visiting = venue_;
        if (!ui.button("back", buttons.column(1, 2, 24), "Back") && !ui.back() && !ahead) return;
        context.close();
        context.failure.clear();
    }

private:
    Venue venue_;
    bool was_wrong_;
};

} // namespace

std::unique_ptr<Screen> join_screen(const Options& options, const Settings& settings) {
    return std::make_unique<JoinScreen>(options, settings);
}

std::unique_ptr<Screen> password_screen(const Venue& venue) {
    return std::make_unique<PasswordScreen>(venue);
}

} // namespace throng::client
