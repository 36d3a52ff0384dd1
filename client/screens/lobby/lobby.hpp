#pragma once

#include "client/screens/lobby/company.hpp"

namespace throng::client {

/// The last one picked, which the server may not have echoed yet.
DefIndex chosen_character(Context& context);

/// Everyone sees the set-up; the leader changes it.
void choose_setup(Context& context, Rect rect);

struct LobbyView {
    bool leaving = false;           ///< a host is asked first
    bool has_declined_runs = false; ///< those that the server offers to restore
    float offer_age = 0;
    SeatRow seats;
    ChatPanel chat;
    void show(Context& context);
};

} // namespace throng::client
