#pragma once

#include "client/connection/playback.hpp"
#include "client/screens/play/mode_views.hpp"

namespace throng::client {

/// A run that is only looked at, live or as a replay: any player's HUD and build, or a free camera.
class WatchView {
public:
    /// Shows all but the strip of controls, and returns the place for that.
    Rect show(Context& context, Presenter& shown, Playback& playback);
    /// While it is, the menu's keys are the build's.
    bool shows_build() const { return shows_build_; }

    /// A key and what it does, cut off the left of `row`. True when it is clicked.
    static bool chip(Ui& ui, Rect& row, std::string_view key, std::string_view text);
    /// Those for the next player and for the build.
    void show_chips(Ui& ui, Rect& row, const Presenter& shown, Playback& playback);
    /// Takes what is left of the row after its last chip, and widens the strip if they did not fit.
    void fit_chips(Rect row) { extra_width_ += std::max(-row.w - space::hair, 0.f); }

private:
    void roam(PlayContext& play, Playback& playback);

    Hud hud_;
    Prompts prompts_;
    bool shows_build_ = false;
    float extra_width_ = 0;
    std::optional<Vec2> dragged_from_;
};

} // namespace throng::client
