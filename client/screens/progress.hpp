#pragma once

#include "client/screens/screen.hpp"
#include "shared/storage/profile.hpp"

// What the player sees of points, unlocks and saved runs: whole screens, and parts for other screens.
namespace throng::client {

std::unique_ptr<Screen> upgrades_screen();
std::unique_ptr<Screen> records_screen();

/// Asks whether a server with a new key may be sent the password.
std::unique_ptr<Screen> changed_key_screen(const Venue& venue, const PublicKey& key);

/// "Upgrades", with a mark while there are points enough for one. It opens their screen.
void upgrades_button(Context& context, Rect rect);

/// The title's way back into a saved run, or into a seat that a server may still hold.
struct WaysBack {
    struct Saved {
        std::int32_t stage = 0;
        bool in_company = false;
    };
    std::optional<Saved> saved;

    void look(Context& context);
    bool any(Context& context) const { return saved || context.profile->held_seat(); }
    void show(Context& context, Rect rect) const;
};

/// Only while the connection is being made again.
void show_reconnecting(Context& context);

void show_challenges(Context& context, Rect rect, const Content& content);

/// What the run just played has opened. Cuts what it uses off the top of `area`.
void show_unlocked(Context& context, Rect& area);

void show_lock(Canvas& canvas, Vec2 centre, float radius);

} // namespace throng::client
