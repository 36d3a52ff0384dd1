#pragma once

#include "client/screens/play/play_context.hpp"

namespace throng::client {

/// What taking an offer would do to this build and this team.
struct Advice {
    std::string title;
    DefIndex replaced = no_def;
    std::optional<Build> after;
    Seat wanted_by = max_players; ///< a teammate for whom it completes something
    Ribbon ribbon;
    Description lines;

    /// For the command that takes it.
    int replaced_value() const { return replaced == no_def ? 0 : replaced + 1; }
};

/// If the offer needs room, the least missed holding goes, or the one `swaps` places after it.
Advice advice_on(const PlayContext& play, const Offer& offer, int swaps = 0);

/// The stats beside the cards, and under them the advice on the one that has the focus.
void show_side_panels(PlayContext& play, Rect side, const Advice* advice);

} // namespace throng::client
