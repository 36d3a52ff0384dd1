#pragma once

#include "client/screens/lobby/company.hpp"

namespace throng::client {

/// The last one picked, which the server may not have echoed yet.
DefIndex chosen_character(Context& context);

/// Everyone sees the set-up; the leader changes it.
/// True if they ask to change the seed.
bool choose_setup(Context& context, Rect rect);

/// Opens the room's mods, if the server has any. Cuts what it uses off the left of `area`.
void mods_button(Context& context, Rect& area);
void show_download(Canvas& canvas, Rect rect, const Download& download);
/// The same over the screen, if there is one under way.
void show_download(Context& context);

/// For a spectator.
bool can_take_seat(const Lobby& lobby);
void take_seat(Context& context);

/// The seed of the lobby's next run, as the leader types or pastes it. Any words make a number too.
struct SeedQuestion {
    std::optional<std::string> typed; ///< while it is being asked

    void show(Context& context);
};

/// Under the seat of one of several at a screen: their character, their profile and whether they are ready.
struct CouchChoices {
    std::optional<std::vector<LocalProfile>> profiles; ///< while one is being chosen
    std::optional<std::string> new_name;

    void show(Context& context, const LocalPlayer& player, Rect rect);

private:
    void choose_profile(Context& context, const LocalPlayer& player, Rect rect);
    void rename(Context& context, const LocalPlayer& player, Rect rect);
};

struct LobbyView {
    bool leaving = false;           ///< a host is asked first
    bool has_declined_runs = false; ///< those that the server offers to restore
    float offer_age = 0;
    SeatRow seats;
    ChatPanel chat;
    SeedQuestion seed;
    std::map<int, CouchChoices> choices; ///< by companion, and 0 for the first player

    void show(Context& context, std::span<const LocalPlayer> players);

private:
    void show_couch(Context& context, std::span<const LocalPlayer> players, Rect rect);
};

} // namespace throng::client
