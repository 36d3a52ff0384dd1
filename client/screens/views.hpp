#pragma once

#include "client/screens/company.hpp"
#include "client/ui/cards.hpp"

// The views that the match screen chooses between, each with what it remembers from frame to frame.
namespace throng::client {

/// A run in this frame.
struct Run {
    explicit Run(Client& playing);

    Client& client;
    Ui& ui;
    Canvas& canvas;
    Match& match;
    const Content& content;
    const Scene& scene;
    const PlayerView& me;
    const Kit& kit;

    /// Until the phase's deadline.
    float seconds_left() const {
        return std::max(static_cast<float>(scene.run.phase_ends - scene.time), 0.f) * tick_seconds;
    }
    const std::string& name_of(Seat seat) const { return match.session().lobby().seats[seat].name; }
    const Look& look_of_seat(Seat seat) const { return match.stage->character(seat); }
    int votes_for(bool Votes::* vote) const;
    int voters() const;

    /// Where a point of the world is in interface units.
    Vec2 on_screen(Vec2 world) const;
    Vec2 in_world(Vec2 units) const;
};

/// "4:07".
std::string clock_text(float seconds);

/// The last one picked, which the server may not have echoed yet.
DefIndex chosen_character(Client& client);

/// The four players' colours, circling.
void show_spinner(Canvas& canvas, Vec2 middle, float radius);

/// Everyone sees the set-up; the leader changes it.
void choose_setup(Client& client, Rect rect);

struct LobbyView {
    bool leaving = false; ///< a host is asked first
    SeatRow seats;
    ChatPanel chat;
    void show(Client& client);
};

struct Hud {
    float health_trail = 1;
    float boss_trail = 1;
    float xp = 0;
    int gold = 0;
    float since_gold = 10;

    /// True when the pause button was clicked.
    bool show(Run& run);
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

    void hear(Run& run);
    void show_under_hud(Run& run) const;
    void show(Run& run, bool top_is_taken) const;
    void show_evolution(Run& run); ///< above menus too
};

/// Also answers it by mouse.
void show_quick_time(Run& run);

struct LevelUpView {
    bool banishing = false;
    std::uint16_t serial = 0;
    float age = 0; ///< of this hand

    void show_full(Run& run);
    void show_while_moving(Run& run);

private:
    void deal(Run& run);
    void choose(Run& run, std::size_t card);
    void take_shortcuts(Run& run);
};

struct ShopView {
    DefIndex selling = no_def;
    std::uint16_t serial = 0;
    float age = 0; ///< of this stock
    void show(Run& run);
};

struct PauseView {
    enum class Question : std::uint8_t { None, Retire, Leave };
    Question question = Question::None;

    /// False when the player closes it.
    bool show(Run& run);
};

void show_triumph(Run& run);

struct ResultsView {
    std::optional<Seat> chosen;
    std::array<std::string, max_players> names; ///< as in the run: the lobby forgets those who have left

    /// False when the player goes on to the lobby.
    bool show(Client& client, const RunSummary& summary);
};

/// The outcome over the last picture of the run.
void show_finale(Client& client, const RunSummary& summary);

} // namespace throng::client
