#pragma once

#include "client/screens/play/play_context.hpp"

// The views that a visit's screen chooses between, each with what it remembers from frame to frame.
namespace throng::client {

struct Hud {
    float health_trail = 1;
    float boss_trail = 1;
    float xp = 0;
    int gold = 0;
    float since_gold = 10;

    /// True when the pause button was clicked.
    bool show(PlayContext& play);
};

/// Banners, warnings and arrows: what the game tells a player who is busy moving.
struct Prompts {
    struct Banner {
        std::string title;
        std::string detail;
        Hue hue = Hue::Yellow;
        float age = 100;
    };
    Banner banner;
    DefIndex evolved = no_def;
    float since_evolved = 100;
    int surge_side = 0;
    Tick quick_time_started = 0;
    float since_quick_time = 0;

    void hear(PlayContext& play);
    void show_under_hud(PlayContext& play) const;
    void show(PlayContext& play, bool top_is_taken) const;
    void show_evolution(PlayContext& play); ///< above menus too
};

/// Also answers it by mouse.
void show_quick_time(PlayContext& play, float age);

struct LevelUpView {
    bool banishing = false;
    std::uint16_t serial = 0;
    float age = 0;       ///< of this hand
    float strip_age = 0; ///< since cards have been waiting in the fight

    void show_full(PlayContext& play);
    void show_while_moving(PlayContext& play);

private:
    void deal(PlayContext& play);
    void choose(PlayContext& play, std::size_t card);
    void take_shortcuts(PlayContext& play);
};

struct ShopView {
    DefIndex selling = no_def;
    std::uint16_t serial = 0;
    float age = 0; ///< of this stock
    void show(PlayContext& play);
};

struct PauseView {
    enum class Question : std::uint8_t { None, Retire, Leave };
    Question question = Question::None;

    /// False when the player closes it.
    bool show(PlayContext& play);
};

void show_triumph(PlayContext& play);

struct ResultsView {
    std::optional<Seat> chosen;
    std::array<std::string, max_players> names; ///< as in the run: the lobby forgets those who have left

    /// False when the player goes on to the lobby.
    bool show(Context& context, const RunSummary& summary);
};

/// The outcome over the last picture of the run.
void show_finale(Context& context, const RunSummary& summary);

} // namespace throng::client
