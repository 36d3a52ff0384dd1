#pragma once

#include "client/ui/ui.hpp"
#include "client/visit/language_choice.hpp"
#include "client/visit/mod_shelf.hpp"
#include "client/visit/reach_choices.hpp"
#include "client/visit/visit.hpp"
#include "shared/base/errors.hpp"
#include "shared/saves/reading/verdict.hpp"

#include <functional>

namespace throng::client {

struct Context;

/// Screens form a stack. Each frame the top one draws itself and acts on the input.
class Screen {
public:
    virtual ~Screen() = default;
    virtual void show(Context& context) = 0;
};

/// All that a screen can reach.
struct Context {
    const Options& options;
    Settings& settings;
    Ui& ui;
    Canvas& canvas;
    ModShelf& mods;
    std::shared_ptr<Profile> profile;
    ReplayLibrary* replays = nullptr;
    std::function<std::optional<SavedRun>()> find_saved_run;
    std::function<std::vector<Board>()> find_own_boards;
    /// From an export, or the key of a profile that was here before. Throws a sentence.
    std::function<void(const std::filesystem::path&)> take_up_profile;
    bool has_page = false; ///< to give out to browsers when hosting
    ReachChoices reach{options, settings};
    LanguageChoice language{options, settings, mods};
    std::unique_ptr<Visit> visit;
    std::vector<std::unique_ptr<Screen>> screens;

    // Requests, which take effect between frames.
    std::unique_ptr<Screen> opening;
    int closing = 0;
    std::optional<Venue> visiting;
    bool leaving = false;
    bool quitting = false;

    std::optional<std::filesystem::path> dropped_file; ///< in this frame
    Sentence failure;           ///< why the connection ended, until the player has moved on from it
    bool shows_world = false;   ///< a screen sets it in each frame that belongs over the run
    Presenter* shown = nullptr; ///< that run: the visit's, unless the screen names another
    float side_margin = 0;      ///< that toasts and chat leave free, in this frame

    Rect page_head; ///< beside the title of the page that has been begun

    struct Toast {
        std::string text;
        float age = 0;
    };
    std::vector<Toast> toasts;

    void open(std::unique_ptr<Screen> screen) { opening = std::move(screen); }
    void close() { ++closing; }
    void toast(std::string text) {
        if (std::ranges::count(toasts, text, &Toast::text) == 0) toasts.push_back({std::move(text)});
    }
    /// If the work fails, a toast says why.
    void attempt(const std::function<void()>& work);
};

/// One of those at this screen, in this frame.
struct LocalPlayer {
    Ui& ui;
    Session& session;
    Steering& steering;
    Companion* companion = nullptr; ///< null for the first
    std::shared_ptr<Session> kept;  ///< a companion's, which a change of profile replaces
};

std::unique_ptr<Screen> title_screen();
/// The daily and weekly runs, and their boards. It begins with the board of `server`, or this computer's.
std::unique_ptr<Screen> contests_screen(Context& context, Contest contest = {},
                                        const Venue* server = nullptr);
std::unique_ptr<Screen> replays_screen();
/// Throws a sentence if the file is not a replay.
std::unique_ptr<Screen> replay_screen(Context& context, const std::filesystem::path& file);
/// Opens that, or says why not.
void watch_replay(Context& context, const std::filesystem::path& file);
std::unique_ptr<Screen> host_screen(const Context& context, bool resumes = false);
std::unique_ptr<Screen> join_screen(const Options& options, const Settings& settings);
std::unique_ptr<Screen> rooms_screen(const Venue& venue);

/// Asks for the password, and then visits there again.
std::unique_ptr<Screen> password_screen(const Venue& venue);
/// Asks whether a server with a new key may be sent the password.
std::unique_ptr<Screen> changed_key_screen(const Venue& venue, const PublicKey& key);

std::unique_ptr<Screen> mods_screen();
/// Installs it and opens that screen, or says why not.
void install_mod(Context& context, const std::filesystem::path& file);
/// While the player's own mods cannot be loaded, this says why over whatever is on the screen.
void show_mod_problems(Context& context);

std::unique_ptr<Screen> settings_screen();
std::unique_ptr<Screen> collection_screen();

/// Follows a visit from connecting, through lobby, run and results, until the player leaves.
std::unique_ptr<Screen> visit_screen(bool start_at_once);

/// Something that a notice offers to do about it.
struct Remedy {
    std::string label;
    std::function<void(Context&)> apply;
    bool is_advised = true; ///< it starts with the focus
};

/// Any game at that hub.
Venue quick_play_at(const Address& hub);

Remedy try_again(const Venue& venue);
/// A sentence and a way on.
std::unique_ptr<Screen> notice_screen(std::string title, std::string sentence,
                                      std::optional<Remedy> remedy = {}, std::string way_on = tr("Continue"));

/// Dims what is behind, writes the title and the menu's keys, and returns the rest of the page.
Rect begin_page(Context& context, std::string_view title, std::string_view subtitle = {},
                bool goes_back = true);
/// For a page with buttons beside its title: they are cut off `Context::page_head`, and this goes in the
/// rest.
void show_subtitle(Canvas& canvas, Rect head, std::string_view subtitle);

/// A panel of this size in the middle of a dimmed screen. Returns its inside.
Rect begin_dialogue(Canvas& canvas, Vec2 size);
void dim_behind(Canvas& canvas, float opacity);
void show_toasts(Context& context);

/// The server that gave the page out, if the game is in a browser and one did.
struct PageServer {
    std::string name;
    Venue venue;
};
std::optional<PageServer> page_server();

/// The horde that circles behind the menus.
void fill_backdrop(WorldFrame& frame, const Looks& looks, const Settings& settings, Vec2 window_px,
                   double seconds);

/// "4:07".
std::string clock_text(float seconds);

/// The four players' colours, circling.
void show_spinner(Canvas& canvas, Vec2 middle, float radius);

/// Long and short rays in turn, round something that has been won.
struct Sunburst {
    int rays;
    float longer, shorter;
    float half_angle; ///< of each ray
    float turned;
};
void show_sunburst(Canvas& canvas, Vec2 middle, const Sunburst& burst, Colour colour);

} // namespace throng::client
