#include "client/screens/lobby/lobby.hpp"

#include "client/ui/mod_rows.hpp"

#include <fmt/core.h>

namespace throng::client {
namespace {

/// The ids of those that are then on. The server adds what they need.
std::vector<std::string> with_turned(const std::vector<Manifest>& on, const std::string& id) {
    std::vector<std::string> kept, dropped{id};
    for (const Manifest& mod : on) {
        const bool goes =
            mod.id == id || std::ranges::find_first_of(mod.needs, dropped, {}, &Need::id) != mod.needs.end();
        (goes ? dropped : kept).push_back(mod.id);
    }
    if (dropped.size() == 1) kept.push_back(id);
    return kept;
}

class RoomModsScreen : public Screen {
public:
    void show(Context& context) override {
        if (!context.visit) return context.close();
        Ui& ui = context.ui;
        Session& session = context.visit->session();
        const std::vector<OfferedMod>& offered = session.offered_mods();
        if (offered.empty() || session.state() != SessionState::Lobby) return context.close();
        for (std::string& notice : session.take_notices()) context.toast(std::move(notice));
        ui.enter("room mods", "mod " + offered.front().manifest.id);
        const bool chooses = session.leads() && !session.lobby().is_in_run;
        const Rect page = begin_page(context, tr("Mods"));
        Rect head = context.page_head;
        const bool leaves = ui.trailing_button("back", head, tr("Back"));

        show_subtitle(context.canvas, head,
                      chooses ? tr("Choose what this room plays with")
                              : tr("The leader chooses, between runs"));
        const auto [list, detail] = columns(page, {rest, mod_detail_width});
        const Manifest& shown = offered[std::min(shown_, offered.size() - 1)].manifest;
        Description lines;
        describe_mod(lines, shown);
        describe_messages(lines, session.content()->warnings, Tone::Aside);
        show_mod_details(ui, context.canvas.padded_panel(detail, space::wide), shown.tr_label(), lines);

        const std::vector<Manifest> on = session.content()->mods();
        ui.list("mods", context.canvas.padded_panel(list), offered.size(), mod_rows,
                [&](std::size_t i, Rect row) {
                    const auto& [mod, is_fixed] = offered[i];
                    const Touch touch = show_mod_row(ui, "mod " + mod.id, row,
                                                     {mod.tr_label(), tr_content(mod.about),
                                                      std::ranges::count(on, mod.id, &Manifest::id) > 0,
                                                      is_fixed ? tr("Always on") : ""});
                    if (touch.focused) shown_ = i;
                    if (!touch.activated) return;
                    const bool can_turn = chooses && !is_fixed && !session.download();
                    ui.cues.push_back({can_turn ? "confirm" : "refuse"});
                    if (can_turn) session.choose_mods(with_turned(on, mod.id));
                });
        show_download(context);
        if (leaves || ui.back()) context.close();
    }

private:
    std::size_t shown_ = 0;
};

} // namespace

void mods_button(Context& context, Rect& area) {
    constexpr float width = 140;
    Session& session = context.visit->session();
    if (session.offered_mods().empty()) return;
    const std::size_t on = session.content()->mods().size();
    if (context.ui.button("mods", area.cut_left(width, space::snug),
                          tr("Mods {on}/{offered}", on, session.offered_mods().size())))
        context.open(std::make_unique<RoomModsScreen>());
}

void show_download(Canvas& canvas, Rect rect, const Download& download) {
    constexpr float bar_height = 12;
    const Rect bar = rect.cut_bottom(bar_height, space::hair);
    canvas.fill(bar, groove_colour, corner::slight);
    canvas.bar(bar, static_cast<float>(download.arrived) / static_cast<float>(download.bytes),
               canvas.swatch(Hue::Yellow));
    canvas.trailing_text(rect,
                         tr("{arrived} of {size} MB",
                            std::round(static_cast<double>(download.arrived) / 1e5) / 10,
                            std::max(std::round(static_cast<double>(download.bytes) / 1e5) / 10, 0.1)),
                         Font::Small, muted);
    canvas.text(rect,
                download.name.empty() ? tr("Fetching the server's content")
                                      : tr("Fetching {mod}", download.name),
                Font::Body, bright);
}

void show_download(Context& context) {
    constexpr Vec2 size{720, 96};
    const std::optional<Download> download = context.visit->session().download();
    if (!download) return;
    context.canvas.flush();
    const Rect box = anchored(context.canvas.page(), Anchor::Top, size);
    show_download(context.canvas, context.canvas.padded_panel(box), *download);
    context.canvas.stroke(box, context.canvas.swatch(Hue::Yellow).base, edge::plain, corner::panel);
}

} // namespace throng::client
