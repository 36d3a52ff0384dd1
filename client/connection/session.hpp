#pragma once

#include "shared/base/clock.hpp"
#include "shared/net/carriers/address.hpp"
#include "shared/net/carriers/link_conditions.hpp"
#include "shared/net/messages/lobby.hpp"
#include "shared/progress/identity.hpp"
#include "shared/sim/state/events.hpp"
#include "shared/view/scene.hpp"
#include "shared/view/summary.hpp"

namespace throng {

class Chat;
class Profile;
class RunClient;

struct SessionOptions {
    Address server;
    std::string name;
    std::string password;
    std::string room;              ///< a code; empty takes any room with a free seat
    std::optional<RunSetup> setup; ///< asks for a room that plays this
    std::optional<LinkConditions> link;
    std::shared_ptr<Profile> profile; ///< the identity's; without one, receipts last as long as the session
    bool own_server = false;          ///< in this process: it has no address or key worth remembering
    Seconds reconnect_seconds = 120;  ///< for how long a lost connection is tried again
    RoomWish wish = RoomWish::Any;    ///< counts when `room` is empty
};

enum class SessionState { Connecting, Lobby, Playing, Failed };

struct SessionStats {
    double round_trip_ms = 0;
    double loss = 0; ///< recent share of snapshot datagrams
    double server_tick_ms = 0;
    double prediction_error_px = 0; ///< at the last snapshot
    double silence_seconds = 0;     ///< since the last snapshot, while playing
    std::uint64_t bytes_in = 0;     ///< on the wire, with IP and UDP headers
    std::uint64_t bytes_out = 0;
    std::uint64_t snapshots = 0;
    std::uint64_t reconnects = 0;
    std::uint64_t corrections = 0;    ///< snapshots that moved the predicted player by over a pixel
    std::size_t largest_datagram = 0; ///< only measured under `SessionOptions::link`
};

/// A player's connection to a server, with no window: the game, bots and tests all play through it.
/// Network trouble never throws; it ends in `Failed` with a sentence. Use it from one thread at a time.
class Session {
public:
    Session(const SessionOptions& options, const Identity& identity, Seconds now);
    ~Session(); ///< tells the server goodbye
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    /// Services the network and plays every tick that has come due. Call it at least once a frame.
    void update(Seconds now, const Controls& controls);

    SessionState state() const;
    const std::string& failure() const; ///< the cause and a next step
    const SessionStats& stats() const;

    /// While the connection is being made again: for how much longer. The state and the scene stay as they
    /// were.
    std::optional<Seconds> reconnecting() const;

    /// Set on failing because the server is not the one this address had before, and so was not sent the
    /// password. `Profile::remember_server` accepts it.
    const std::optional<PublicKey>& changed_server_key() const;

    // From `Lobby` on. Every index in what these return exists in `content()`.
    const SharedContent& content() const; ///< the server's; a reload replaces it
    const Lobby& lobby() const;
    Seat seat() const;
    const Entitlements& entitlements() const; ///< as this server counts it
    std::int64_t lifetime_points() const;
    const Profile& profile() const;
    std::uint64_t run_id() const;                     ///< of the current or last run; 0 before the first
    const std::optional<RunSummary>& results() const; ///< from a run's end until the next one starts

    void choose(DefIndex character, bool ready);
    void set_view_half_width(float world_pixels);
    void reload_content(); ///< a cheat
    void say(std::string_view text);
    Chat& chat();
    Invitation invitation() const;

    // The leader's; the server ignores them from anyone else.
    void configure(const RunSetup& setup);
    void set_private(bool is_private);
    void set_bot(Seat seat, bool present);
    void kick(const PublicKey& profile);

    // While `Playing`. After a run they keep its last state.
    const Scene& scene(); ///< as of the last update; built on demand, and valid until the next call
    const Kit& kit(Seat seat) const;
    void send(const Command& command);

    /// Everything since the last call. Cosmetic events are dropped when nobody takes them.
    std::vector<Event> take_events();

    /// Sentences from the server for the player to read.
    std::vector<std::string> take_notices();

    /// The replica and prediction themselves, for measurements. Null before the first run.
    const RunClient* run_client() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace throng
