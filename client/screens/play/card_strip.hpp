#pragma once

#include "client/screens/play/views.hpp"

namespace throng::client {

/// Cards that are chosen by key while moving, with a title and a row of other things to do. In a seat's
/// corner they lie one above another.
class CardStrip {
public:
    static constexpr std::size_t places = 3;

    /// Along the bottom, since the horde and its surges come mostly from the sides, and clear of the weapons.
    static Rect area_on(const Canvas& canvas);

    /// Whether a press can be meant for a strip that has been there for `age`, with these cards for
    /// `cards_age`.
    static bool hears(const Ui& ui, float age, float cards_age) {
        return ui.can_be_meant(age) && cards_age >= Ui::double_press_seconds;
    }

    /// Unless it `takes_clicks`, they steer. `head_drop` lowers the title and the chips while they slide in.
    CardStrip(PlayContext& play, std::string_view title, Hue hue, bool takes_clicks, float head_drop = 0);

    /// Chips fill the head from the right. True when this one is clicked.
    bool chip(Verb verb, std::string_view text, Colour colour = paper);

    Rect place(std::size_t index) const;

    /// With the key that picks it. True when it is clicked.
    bool card(std::size_t index, const Offer& offer, Ribbon ribbon, const Advice& advice, float drop = 0);

private:
    Rect chip_place(float width);

    PlayContext* play_;
    bool takes_clicks_;
    Rect cards_;
    Rect head_;
};

} // namespace throng::client
