#pragma once

#include "client/app/overlays.hpp"
#include "client/app/window.hpp"
#include "client/audio/mixer.hpp"

namespace throng::client {

/// The window and everything in it, a frame at a time.
class Game {
public:
    /// Throws a sentence if there is no window to be had, or the game that the options ask for cannot start.
    explicit Game(Options options);

    /// Hears, plays and draws one frame. False when it is time to exit.
    bool frame();

    // For tests, which press keys and read the screen.
    Context& context() { return context_; }
    int world_draw_calls() const { return world_draw_calls_; }

private:
    void open_profile();
    /// Throws a sentence if a server of its own cannot start.
    void begin_visit(const Venue& venue, bool start_at_once);
    void hear();
    void apply_requests();
    void apply_settings();
    void show_screens(float seconds);
    void play_sounds(Seconds now);
    void wait_for_next_frame(Seconds started) const;

    Options options_;
    SharedContent own_content_;
    SettingsFile settings_;
    Window window_;
    Looks looks_;
    Renderer renderer_;
    std::optional<Mixer> mixer_;
    Input input_;
    Canvas canvas_;
    Ui ui_;
    Context context_;
    Overlays overlays_;
    WorldFrame backdrop_;
    std::size_t visit_depth_ = 0; ///< how many screens lie under the visit's
    std::string reported_problem_;
    std::string reported_trouble_; ///< of the profile
    float curtain_ = 1;
    bool showed_world_ = false;
    int world_draw_calls_ = 0;
    Seconds started_ = steady_now();
    Seconds last_frame_ = started_;
    Seconds last_saved_ = started_;
};

} // namespace throng::client
