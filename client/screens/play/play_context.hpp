#pragma once

#include "client/screens/screen.hpp"
#include "client/ui/cards.hpp"
#include "shared/sim/state/mode.hpp"

namespace throng::client {

/// The HUD keeps this far from the edges of the screen.
inline constexpr float hud_margin = 22;

/// A run in this frame.
struct PlayContext {
    explicit PlayContext(Context& playing);

    Context& context;
    Ui& ui;
    Canvas& canvas;
    Visit& visit;
    const Content& content;
    const Scene& scene;
    const PlayerView& me;
    const Kit& kit;
    const ModeDescriptor& mode;

    /// Where the HUD may go.
    Rect hud_area() const { return canvas.screen().inset(hud_margin); }

    /// Until the phase's deadline.
    float seconds_left() const {
        return std::max(static_cast<float>(scene.run.phase_ends - scene.time), 0.f) * tick_seconds;
    }
    const std::string& name_of(Seat seat) const { return visit.session().lobby().seats[seat].name; }
    const Look& look_of_seat(Seat seat) const { return visit.presentation->character(seat); }
    const Kit& kit_of(Seat seat) const { return visit.session().kit(seat); }
    std::vector<Seat> teammates() const;
    bool can_give() const { return kit.may_give && !teammates().empty(); }
    int votes_for(bool Votes::* vote) const;
    int voters() const;
    Prospects prospects() const;

    /// Where a point of the world is in interface units.
    Vec2 on_screen(Vec2 world) const;
    Vec2 in_world(Vec2 units) const;
};

} // namespace throng::client
