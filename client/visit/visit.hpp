#pragma once

#include "client/visit/couch.hpp"
#include "client/visit/own_server.hpp"
#include "client/visit/presenter.hpp"

#include <mutex>

namespace throng {
class ReplayLibrary;
}

namespace throng::client {

/// One visit to a server, which for solo play and hosting runs in this process. A thread keeps the
/// connection alive whenever frames stop coming, so hold `lock()` while using anything else here.
class Visit : public Presenter {
public:
    /// `server` is null for someone else's.
    Visit(Venue where, std::unique_ptr<OwnServer> server, const Options& options,
          const std::shared_ptr<Profile>& profile, ReplayLibrary& replays,
          std::shared_ptr<ContentCache> cache, const Looks& looks, const Settings& settings);
    ~Visit();

    std::unique_lock<std::mutex> lock();
    /// Plays a frame and, during and after a run, presents it.
    void update(Input& input, float seconds, Vec2 window_px);

    Venue venue;
    Steering steering; ///< the first player's
    /// A teammate, while everyone at this screen is down.
    std::optional<Seat> followed;
    /// Nobody can see the game. Without strangers it pauses, and with them the autopilot plays.
    bool is_unseen = false;

    /// The first player's.
    Session& session();
    Couch& couch();
    const Content& content() { return *session().content(); }
    /// From every seat at this screen.
    void send_for_all(Action action, int index);
    /// People at other screens are in the run, so a menu here cannot pause it.
    bool has_strangers() const;
    /// What the window shows of the world, before any zoom.
    Vec2 view_half() const;
    /// Of the current or last run; empty if there is none.
    const std::filesystem::path& replay_file() const;

    bool is_own() const;                          ///< its server is in this process
    std::vector<Sentence> reach_troubles() const; ///< of such a server
    void save();
    /// Whether a run that is left can be continued from this computer.
    bool saves() const;

private:
    Aim aim();

    struct Parts;
    std::unique_ptr<Parts> parts_;
};

std::string player_name(const Options& options, const Settings& settings);

} // namespace throng::client
