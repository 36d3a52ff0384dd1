#pragma once

#include "client/screens/play/advice.hpp"

// The views that a visit's screen chooses between, each with what it remembers from frame to frame.
namespace throng::client {

/// A pale stretch lingers where the bar has just been lost.
void trailing_bar(PlayContext& play, Rect rect, float share, float& trail, const Swatch& swatch);

/// The boss, or else the event.
struct Objectives {
    float boss_trail = 1;
    float boss_seconds = 0;
    float event_seconds = 0;

    void show(PlayContext& play, float top);
    void show_boss(PlayContext& play, float top);
};

/// Each weapon's damage adds up over its icon, for as long as it keeps hitting.
struct WeaponSums {
    struct Sum {
        DefIndex weapon = no_def;
        std::int32_t total = 0; ///< over the run
        double recent = 0;
        float since_grown = 100;
    };
    std::array<Sum, std::tuple_size_v<decltype(PlayerView::dealt)>> sums;

    void show(PlayContext& play);
};

struct Hud {
    Objectives objectives;
    WeaponSums weapon_sums;
    float health_trail = 1;
    float base_trail = 1;
    float xp = 0;
    int gold = 0;
    float since_gold = 10;

    /// True when the pause button was clicked.
    bool show(PlayContext& play);
    /// The part that stays beside a menu while the fight goes on. Returns the free column under it.
    Rect show_team(PlayContext& play);
    /// All that is no one player's, on a screen that several share.
    void show_shared(PlayContext& play);

private:
    void show_xp(PlayContext& play);
};

/// Where a seat has its things, on a screen that several share.
inline constexpr float corner_width = 440;
PlayContext::Corner corner_of(const Canvas& canvas, Seat seat);
/// The name, health, gold and weapons. It takes their room from the seat's corner.
void show_corner_panel(PlayContext& play, float& health_trail);

/// What the player holds, along the bottom of the HUD, and the bell.
void show_build_strip(PlayContext& play);
Rect item_slot(const PlayContext& play, std::size_t index);
/// The reactions that are running through the crowd, counted in a column that starts at `top`.
void show_chains(PlayContext& play, Rect top);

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
    float since_bell_asked = 100;
    DefIndex raid = no_def;

    void hear(PlayContext& play);
    /// It takes two presses, since it doubles the horde for everyone.
    void ask_for_bell(PlayContext& play);
    void show_under_hud(PlayContext& play) const;
    void show(PlayContext& play, bool top_is_taken) const;
    void show_evolution(PlayContext& play); ///< above menus too

private:
    void hear_team(PlayContext& play, const Event& event);
};

/// The middle of the screen's bottom edge, above whatever stands there.
Vec2 free_foot(const PlayContext& play);

struct QuickTimeView {
    Tick started = 0;
    float age = 0;

    /// Also answers it by mouse.
    void show(PlayContext& play);
};

struct LevelUpView {
    bool banishing = false;
    Seat passing_to = max_players;

    std::uint16_t serial = 0;
    float age = 0;       ///< of this hand
    float strip_age = 0; ///< since cards have been waiting in the fight

    void show_full(PlayContext& play);
    void show_while_moving(PlayContext& play);

private:
    /// Something to do with a hand besides picking from it.
    struct Option {
        Verb verb;
        std::string_view id;
        std::string label;
        bool is_possible = true;
    };

    void deal(PlayContext& play);
    std::vector<Option> options(const PlayContext& play) const;
    void use(PlayContext& play, const Option& option);
    void pass_to_next(const PlayContext& play);
    void choose(PlayContext& play, std::size_t card);
    void take_shortcuts(PlayContext& play);
    std::string instruction(const PlayContext& play) const;

    /// While a card is being passed, it speaks of the teammate.
    Ribbon ribbon_of(const PlayContext& play, std::size_t card) const;

    Adviser advice_;
};

/// Asks which teammate gets gold or an item, in the place of the build's panel.
class GiftView {
public:
    void offer_gold(Ui& ui) { begin(ui, no_def); }
    void offer_item(PlayContext& play, DefIndex item);
    /// Call it before anything else can hear Back. False if there is no gift in hand.
    bool show(PlayContext& play, Rect rect);
    bool is_open() const { return is_open_; }

private:
    void begin(Ui& ui, DefIndex item);

    bool is_open_ = false;
    DefIndex item_ = no_def;
    int gold_ = 10;
    std::string focus_before_;
    std::string next_focus_; ///< on a widget that is not drawn until the next frame
};

struct ShopView {
    DefIndex selling = no_def;
    std::uint16_t serial = 0;
    float age = 0; ///< of this stock
    Adviser advice;
    GiftView gift;
    bool shows_build = false; ///< in place of the wares, in a narrow column

    void show(PlayContext& play);
    /// For one of several at a screen.
    void show_column(PlayContext& play, Rect column);

private:
    void begin(PlayContext& play);
    void show_column_wares(PlayContext& play, Rect rect);
    void show_held(PlayContext& play, Rect rect);
};

/// Who is ready, and the time left.
void show_readiness(PlayContext& play, Rect rect);

struct PauseView {
    enum class Question : std::uint8_t { None, Retire, Leave };
    Question question = Question::None;
    GiftView gift;

    /// False when the player closes it.
    bool show(PlayContext& play, Hud& hud, Companion* companion);

private:
    /// True when the player resumes.
    bool show_entries(PlayContext& play, Rect menu, float entry_height, Companion* companion);
    void ask(PlayContext& play);
};

void show_triumph(PlayContext& play);

struct ResultsView {
    std::optional<Seat> chosen;

    /// False when the player goes on to the lobby.
    bool show(Context& context, const RunSummary& summary, std::span<const LocalPlayer> players);
};

/// The outcome over the last picture of the run.
void show_finale(Context& context, const RunSummary& summary);

} // namespace throng::client
