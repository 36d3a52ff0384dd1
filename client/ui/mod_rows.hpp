#pragma once

#include "client/ui/ui.hpp"
#include "shared/content/mods/mod.hpp"
#include "shared/text/describe.hpp"

// How a mod is shown, among the player's own and among a room's.
namespace throng::client {

inline constexpr ListShape mod_rows{.height = height::large + space::snug};
inline constexpr float mod_detail_width = 640;

struct ModRow {
    std::string title, about;
    bool is_on = false;
    std::string_view note; ///< at its right
    bool is_troubled = false;
};

Touch show_mod_row(Ui& ui, std::string_view id, Rect rect, const ModRow& row);

// These add to the lines.
void describe_mod(Description& lines, const Manifest& mod);
void describe_messages(Description& lines, std::span<const std::string> messages, Tone tone);

void show_mod_details(Ui& ui, Rect rect, const std::string& title, const Description& lines);

} // namespace throng::client
