#include "client/screens/menus/server_row.hpp"

#include "shared/net/protocol.hpp"
#include "shared/text/stock_names.hpp"

#include <fmt/core.h>

namespace throng::client {

bool show_server(Context& context, const std::string& id, Rect rect, const ServerRow& server) {
    constexpr int good_ping_ms = 80, fair_ping_ms = 180;
    Canvas& canvas = context.canvas;
    const Touch touch = context.ui.tile(id, rect, paper);
    if (touch.activated) context.ui.cues.push_back({"confirm"});
    rect = rect.inset(space::normal, space::hair);
    Rect top = rect.cut_top(rect.h * 0.56f);
    if (const std::optional<int> ping = server.ping_ms) {
        const Hue quality = *ping < good_ping_ms   ? Hue::Green
                            : *ping < fair_ping_ms ? Hue::Yellow
                                                   : Hue::Coral;
        canvas.trailing_text(top, tr("{number} ms", *ping), Font::Small, canvas.swatch(quality).near);
        if (server.has_password)
            canvas.sign("lock", top.cut_right(22, space::tight).centre(), icon::tiny, muted);
        const bool compatible = server.protocol == protocol_version;
        canvas.trailing_text(rect,
                             compatible ? tr_n("{people} of {count} player", "{people} of {count} players",
                                               server.max_rooms * max_players, server.people)
                                        : tr("Another version"),
                             Font::Tiny, compatible ? muted : canvas.swatch(Hue::Coral).near);
    }
    canvas.text(top, shown_server_name(server.name), Font::Body, server.ping_ms ? bright : muted);
    canvas.text(rect, server.detail, Font::Tiny, muted);
    return touch.activated;
}

} // namespace throng::client
