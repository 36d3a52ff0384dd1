#pragma once

#include "client/connection/pilot.hpp"
#include "client/settings/settings.hpp"
#include "client/visit/options.hpp"
#include "client/visit/steering.hpp"
#include "shared/storage/local_profiles.hpp"

#include <list>

namespace throng::client {

/// A player at this screen, other than the first.
struct Companion {
    int id = 0;
    std::shared_ptr<Input> input;
    std::string name;
    std::shared_ptr<Profile> profile;
    bool is_guest = false;
    std::string character;            ///< the id of the last one chosen
    std::shared_ptr<Session> session; ///< null until the first player is in a room
    Steering steering;
    bool leaves = false;

    std::optional<Pilot> pilot;
    bool has_had_pad = false;
    bool has_arrived = false;
    Seconds next_choice = 0;
    std::optional<std::pair<std::uint64_t, bool>> told_quick_time; ///< in which run, and what

    /// In the lobby or in the run.
    bool is_in() const { return session && has_arrived; }
};

/// The players who share the first player's screen. Each has a connection of their own, and so proves their
/// own key, gets their own receipts and comes and goes like any player. Only the first is sent the horde.
class Couch {
public:
    /// The options and the settings must outlive it.
    Couch(const Options& options, const Settings& settings, std::shared_ptr<Profile> owner);

    std::list<Companion> companions;
    std::vector<std::string> news; ///< sentences, which the caller takes

    struct Frame {
        Seconds now;
        Vec2 view_half;
        bool is_away; ///< nobody is looking, and the run will not wait
        bool lets_pilots_play;
    };
    /// Seats whoever has knocked, and plays a frame for all of them.
    void update(Session& first, Input& input, const Frame& frame);
    void keep_alive(Seconds now);

    /// The profiles that nobody here is using.
    std::vector<LocalProfile> free_profiles() const;
    // Each of these seats the player afresh.
    void take_profile(Companion& companion, const LocalProfile& profile);
    void take_new_profile(Companion& companion);
    void take_guest_profile(Companion& companion);
    void rename(Companion& companion, const std::string& name);

    /// Whether a pad that knocked now would get a seat.
    bool has_room(const Lobby& lobby) const;

private:
    bool is_in_use(const PublicKey& key) const;
    void take_guest_profile(Companion& companion, const Identity& guest);
    Companion& add();
    void take_first_profile(Companion& companion, const Lobby& lobby);
    void hear_pads(const Session& first, Input& input);
    void connect(Companion& companion, const Session& first, Seconds now);
    void play(Companion& companion, Session& first, const Frame& frame);

    const Options* options_;
    const Settings* settings_;
    std::shared_ptr<Profile> owner_;
    std::vector<PublicKey> own_keys_; ///< of every local profile and guest
    int last_id_ = 0;
    bool has_begun_ = false;
};

/// The character with that id if it may be played, and otherwise the first.
DefIndex open_character(const Session& session, std::string_view id);

} // namespace throng::client
