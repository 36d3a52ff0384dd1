#pragma once

#include "client/screens/play/views.hpp"

// The parts of the HUD that appear with what they are for: a map to scout, a chest, a merchant, a base.
namespace throng::client {

/// A line of text on a dark pill, after a key cap if there is one. Returns its place.
Rect pill(PlayContext& play, Vec2 centre, std::string_view key, std::string_view text, Colour colour = paper);

/// The stick under the thumb, and the dash. Call it last, since it takes any press that is left.
void show_touch_controls(PlayContext& play);
/// One of two small buttons beside the dash. True when it is pressed.
bool side_button(PlayContext& play, std::size_t place, const Look& look, Hue hue);

/// The minimap, and the name and use of the attractor that the player is near.
void show_surroundings(PlayContext& play);

/// A merchant's wares, chosen like cards while moving.
class MerchantView {
public:
    void show(PlayContext& play);

private:
    float age_ = 0;
    float stock_age_ = 0;
    Adviser advice_;
    std::uint16_t serial_ = 0;
};

/// It plays out near the top of the screen, and never holds the keys.
class ChestCeremony {
public:
    void hear(PlayContext& play);
    void show(PlayContext& play);
    bool is_playing() const { return !hauls_.empty(); }

private:
    struct Haul {
        DefIndex fixture = 0;
        std::size_t count = 0;
        std::vector<Offer> rewards;
    };
    std::deque<Haul> hauls_;
    float age_ = 0;
};

struct Tool {
    Command command;
    Quote quote;
    std::string name;
    const Look* look;

    bool needs_cell() const { return command.action <= Action::Demolish; }
};

/// Bastion's tools. The keys, the pad and touch use the cell underfoot, and the mouse the one it points at.
class Toolbar {
public:
    void show(PlayContext& play);
    bool has_bought() const { return has_bought_; }

private:
    static void show_in_corner(PlayContext& play, const Tool& tool);

    std::size_t chosen_ = 1; ///< the first after the wall
    std::optional<Command> last_chosen_;
    bool mouse_armed_ = false;
    bool has_bought_ = false;
};

/// Explains a mode to a player who has not got far in it.
class Hints {
public:
    void hear(PlayContext& play);
    void show(PlayContext& play, const Toolbar& toolbar) const;

private:
    std::optional<bool> wanted_;
    float moved_seconds_ = 0;
    bool dashed_ = false;
};

/// Whether hints are on, and the profile has never passed this mode's first stages.
bool is_new_to_mode(const PlayContext& play);

} // namespace throng::client
