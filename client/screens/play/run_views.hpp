#pragma once

#include "client/screens/play/mode_views.hpp"

#include <map>

namespace throng::client {

/// All that is shown over a run to those who play it at this screen, and what their presses do there.
class RunViews {
public:
    /// The first of the players is the first player.
    void show(Context& context, std::span<const LocalPlayer> players);
    void pause() { pause_.emplace(); }

private:
    /// What each seat has for itself.
    struct SeatViews {
        LevelUpView level_up;
        ShopView shop;
        MerchantView merchant;
        ChestCeremony chests;
        Toolbar toolbar;
        QuickTimeView quick_time;
        float health_trail = 1;
        float cover = 0; ///< how far its cards have faded, from 0 to 1
    };

    void show_alone(PlayContext& play);
    void show_together(Context& context, std::span<const LocalPlayer> players);
    void fight_alone(PlayContext& play);
    void fight_together(Context& context, std::span<const LocalPlayer> players);
    void shop_together(Context& context, std::span<const LocalPlayer> players);
    void take_controls(PlayContext& play);
    void follow_teammates(PlayContext& play);

    Hud hud_;
    Prompts prompts_;
    Hints hints_;
    std::array<SeatViews, max_players> seats_;
    std::optional<PauseView> pause_;
    std::optional<Seat> pause_owner_; ///< unset is the first player
    std::uint8_t pause_votes_ = 0;    ///< a bit for each seat that has cast one for the menu
    bool steers_by_mouse_ = false;
    float lure_still_seconds_ = 0;
};

} // namespace throng::client
