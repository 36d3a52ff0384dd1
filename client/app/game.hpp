#pragma once

#include "client/app/event_pump.hpp"
#include "client/app/frame_pacer.hpp"
#include "client/app/hosting.hpp"
#include "client/app/overlays.hpp"
#include "client/app/troubles.hpp"
#include "client/app/window.hpp"
#include "client/audio/mixer.hpp"
#include "shared/storage/replay_library.hpp"

namespace throng::client {

/// The window and everything in it, a frame at a time.
class Game {
public:
    /// Throws a sentence if there is no window to be had, or the game that the options ask for cannot start.
    explicit Game(Options options);

    /// Hears, plays and draws one frame. False when it is time to exit.
    bool frame();
    /// Leaves any visit and saves. Throws a sentence if something could not be saved.
    void finish();

    // For a page, which calls `frame` when the browser lets it, and cannot wait.
    bool is_frame_due() const;
    bool is_unseen = false;
    void restore_graphics();
    /// All that would be saved on leaving, while the game goes on.
    void save();
    void report(const MsgId& title, Sentence sentence) { troubles_.report(title, std::move(sentence)); }
    void take_dropped(const std::filesystem::path& file) { context_.dropped_file = file; }

    // For tests, which press keys and read the screen.
    Context& context() { return context_; }
    int world_draw_calls() const { return world_draw_calls_; }

private:
    /// Throws a sentence if a server of its own cannot start.
    void begin_visit(const Venue& venue, bool start_at_once);
    void take_up_dropped_file();
    void follow_mods(Seconds now);
    const SharedContent* shown_content();
    void take_up_art();
    void mention_warnings();
    void keep_replays();
    void hear();
    void play();
    void play_while_held();
    void apply_requests();
    void apply_settings();
    float interface_scale() const;
    void show_screens(float seconds);
    void play_sounds(Seconds now);
    void mention_troubles();
    void wait_for_next_frame();

    Options options_;
    SettingsFile settings_;
    ModShelf mods_{options_, settings_.values};
    std::shared_ptr<ContentCache> cache_;
    SharedContent shown_content_ = mods_.content(); ///< whose art and translations the next frame has
    Window window_;
    Looks looks_;
    Renderer renderer_;
    std::optional<Mixer> mixer_;
    Input input_;
    Canvas canvas_;
    Ui ui_;
    SaveNews save_news_; ///< before the visit, whose server writes to it
    Troubles troubles_;
    ReplayLibrary replays_; ///< before the visit too
    Context context_;
    Overlays overlays_;
    WorldFrame backdrop_;
    std::size_t visit_depth_ = 0;  ///< how many screens lie under the visit's
    std::set<Sentence> mentioned_; ///< the troubles that there were at the last look
    FramePacer pacer_;
    EventPump events_{[this] { play_while_held(); }};
    float curtain_ = 1;
    bool showed_world_ = false;
    bool has_mentioned_replays_ = false;
    int world_draw_calls_ = 0;
    Seconds started_ = steady_now();
    Seconds last_frame_ = started_;
    Seconds next_frame_ = started_;
    Seconds last_saved_ = started_;
};

} // namespace throng::client
