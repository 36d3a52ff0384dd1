#pragma once

#include "client/screens/screen.hpp"

// The other people in a room: their seats, the chat and the invitation, in the lobby and during a run.
namespace throng::client {

/// The four seats. Selecting one mutes or kicks its player, adds or removes a bot, or renames oneself.
struct SeatRow {
    static constexpr float row_height = 96;

    std::optional<PublicKey> asked_about;
    std::optional<std::string> new_name;

    /// While it is, draw the rest of the screen not `live`.
    bool is_asking() const { return asked_about || new_name; }

    void show(Context& context, Rect rect);
    void show(Context& context, const std::array<Rect, max_players>& places);
    void show_question(Context& context); ///< last, as it lies on top
};

/// Copies the invitation, and says who may join and watch. Cuts what it uses off the right of `area`.
void room_buttons(Context& context, Rect& area);

/// The log, a field, and phrases for those with no keyboard.
struct ChatPanel {
    std::string draft;
    void show(Context& context, Rect rect);
};

/// Over a run and its results: the newest lines for a while, and the chat key.
void show_chat_overlay(Context& context);

/// To an admin's commands: a line as a toast, and more as a page.
void show_replies(Context& context);

/// The seats, the chat and the invitation, over a run.
std::unique_ptr<Screen> team_screen();

} // namespace throng::client
