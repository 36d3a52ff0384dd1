#pragma once

#include "client/screens/screen.hpp"
#include "shared/storage/profile.hpp"

// What the player sees of points and unlocks: whole screens, and parts for other screens.
namespace throng::client {

/// `owner` is empty for the first player.
std::unique_ptr<Screen> upgrades_screen(std::shared_ptr<Profile> profile, std::string owner = {});
std::unique_ptr<Screen> records_screen();

/// "Upgrades", with a mark while there are points enough for one. It opens their screen.
void upgrades_button(Context& context, Rect rect);

void show_challenges(Context& context, Rect rect, const Content& content);

/// What the run just played has opened. Cuts what it uses off the top of `area`.
void show_unlocked(Context& context, Rect& area);

void show_lock(Canvas& canvas, Vec2 centre, float radius);

} // namespace throng::client
