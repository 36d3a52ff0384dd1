#pragma once

#include "client/screens/screen.hpp"
#include "client/ui/cards.hpp"
#include "shared/sim/state/mode.hpp"
#include "shared/text/stock_names.hpp"

namespace throng::client {

/// The HUD keeps this far from the edges of the screen.
inline constexpr float hud_margin = 22;

/// A run in this frame, for one of its seats.
struct PlayContext {
    /// For one who plays it at this screen.
    PlayContext(Context& playing, const LocalPlayer& player);
    /// For one who is only looked at.
    PlayContext(Context& watching, Presenter& presenter, Seat watched);

    Context& context;
    Ui& ui;
    Canvas& canvas;
    Presenter& shown;
    const Content& content;
    const Scene& scene;
    Seat seat;
    const PlayerView& me;
    const Kit& kit;
    const ModeDescriptor& mode;
    Session* session = nullptr; ///< these two are null for a seat that is only looked at
    Steering* steering = nullptr;

    /// What is left of the seat's own part of a screen that several share.
    struct Corner {
        Rect area;
        bool grows_down = true;

        Rect take(float height, float gap = space::hair) {
            return grows_down ? area.cut_top(height, gap) : area.cut_bottom(height, gap);
        }
    };
    std::optional<Corner> corner;
    std::optional<Rect> watch_strip; ///< a watcher's controls, which the HUD keeps clear of

    void send(const Command& command) const { session->send(command); }
    void send(Action action, int index = 0, std::uint16_t serial = 0, int value = 0) const {
        send({action, static_cast<std::uint16_t>(index), serial, {}, static_cast<float>(value)});
    }

    /// Where the HUD may go.
    Rect hud_area() const { return canvas.screen().inset(hud_margin); }
    /// Until the phase's deadline.
    float seconds_left() const {
        return std::max(static_cast<float>(scene.run.phase_ends - scene.time), 0.f) * tick_seconds;
    }
    std::string name_of(Seat any) const { return shown_player_name(shown.names[any]); }
    const Look& look_of_seat(Seat any) const { return shown.presentation->character(any); }
    const Kit& kit_of(Seat any) const { return shown.source->kit(any); }
    /// Not a bot, but played by the autopilot for now.
    bool is_away(Seat any) const;
    std::vector<Seat> teammates() const;
    /// No other person is in the run.
    bool alone() const { return voters() <= (me.voter ? 1 : 0); }
    bool shows_fight() const { return !session || ui.view() == "combat"; }
    bool can_give() const { return kit.may_give && !teammates().empty(); }
    int votes_for(bool Votes::* vote) const;
    int voters() const;
    Prospects prospects() const;
    /// Where a point of the world is in interface units.
    Vec2 on_screen(Vec2 world) const;
    Vec2 in_world(Vec2 units) const;

private:
    PlayContext(Context& any, Ui& own, Presenter& presenter, Seat whose);
};

} // namespace throng::client
