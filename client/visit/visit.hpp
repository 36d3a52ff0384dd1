#pragma once

#include "client/connection/session.hpp"
#include "client/input/input.hpp"
#include "client/visit/options.hpp"
#include "client/visit/own_server.hpp"
#include "client/visit/presenter.hpp"

#include <mutex>

namespace throng::client {

/// One visit to a server, which for solo play and hosting runs in this process. A thread keeps the
/// connection alive whenever frames stop coming, so hold `lock()` while using anything else here.
class Visit : public Presenter {
public:
    /// `server` is null for someone else's.
    Visit(Venue where, std::unique_ptr<OwnServer> server, const Options& options,
          const std::shared_ptr<Profile>& profile, const Looks& looks, const Settings& settings);
    ~Visit();

    std::unique_lock<std::mutex> lock();

    /// Plays a frame and, during and after a run, presents it.
    void update(const Input& input, float seconds, Vec2 window_px);

    Venue venue;

    /// A screen sets these in each frame that no menu holds the keys. Otherwise the player stands still.
    bool takes_controls = false;
    std::optional<Vec2> steering; ///< by mouse
    std::uint8_t clicked_buttons = 0;

    /// Nobody can see the game. Alone it pauses, and in company the autopilot plays.
    bool is_unseen = false;

    Session& session();
    const Content& content() { return *session().content(); }
    void send(Action action, int index = 0, std::uint16_t serial = 0, int value = 0);

    /// No other person is in the run, so the player's menus may pause it.
    bool alone() const;
    bool is_own() const;                             ///< its server is in this process
    std::vector<std::string> reach_troubles() const; ///< of such a server
    void save();
    /// Whether a run that is left can be continued from this computer.
    bool saves() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

std::string player_name(const Options& options, const Settings& settings);

} // namespace throng::client
