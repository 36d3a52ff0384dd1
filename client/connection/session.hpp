#pragma once

#include "client/connection/session_options.hpp"
#include "shared/base/clock.hpp"
#include "shared/net/carriers/invitation.hpp"
#include "shared/net/carriers/link_conditions.hpp"
#include "shared/net/messages/content_sync.hpp"
#include "shared/net/messages/lobby.hpp"
#include "shared/progress/identity.hpp"
#include "shared/sim/state/events.hpp"
#include "shared/view/scene.hpp"
#include "shared/view/scene_source.hpp"
#include "shared/view/summary.hpp"

namespace throng {

class Chat;

class Playback;
class RunClient;
struct Recording;
struct RunLabel;

enum class SessionState { Connecting, Lobby, Playing, Failed };

/// A player's connection to a server, with no window: the game, bots and tests all play through it.
/// Network trouble never throws; it ends in `Failed` with a sentence. Use it from one thread at a time.
class Session final : public SceneSource {
public:
    Session(const SessionOptions& options, const Identity& identity, Seconds now);
    ~Session() override; ///< tells the server goodbye
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    /// Services the network and plays every tick that has come due. Call it at least once a frame.
    /// There are controls for each of `seats`; a seat with none stands still.
    void update_seats(Seconds now, std::span<const Controls> controls);
    void update(Seconds now, const Controls& controls) { update_seats(now, {&controls, 1}); }

    SessionState state() const;
    const Sentence& failure() const; ///< the cause and a next step
    DisconnectReason failure_reason() const;
    /// A hub that a server without room has named.
    const std::optional<Address>& elsewhere() const;
    const SessionStats& stats() const;
    /// The one that was dialled or, if that was a hub, the one that quick play has found.
    const Address& server() const;
    /// With what has been learnt since it was made, for another session to the same room.
    SessionOptions options_for_room() const;
    const std::optional<PublicKey>& server_key() const;

    std::optional<Download> download() const;

    /// While the connection is being made again: for how much longer. The state and the scene stay as they
    /// were.
    std::optional<Seconds> reconnecting() const;

    /// Set on failing because the server is not the one this address had before, and so was not sent the
    /// password. `Profile::remember_server` accepts it.
    const std::optional<PublicKey>& changed_server_key() const;

    // From `Lobby` on. Every index in what these return exists in `content()`.
    const SharedContent& content() const override; ///< the server's; a reload replaces it
    const RunSetup& setup() const override;        ///< of the current or last run
    const Lobby& lobby() const;
    const std::vector<Seat>& seats() const; ///< that this connection drives
    Seat seat() const;                      ///< the first of those, or the one that a spectator follows
    bool is_spectator() const { return seats().empty(); }
    bool drives(Seat any) const { return std::ranges::count(seats(), any) > 0; }
    bool leads() const { return drives(lobby().leader); }
    const Entitlements& entitlements() const; ///< as this server counts it
    std::int64_t lifetime_points() const; ///< with those whose receipts are still on their way to the server
    bool has_exchanged_receipts() const;
    /// Runs that the server has and the profile lacks, which this visit cannot have earned. They are taken
    /// only if the player asks.
    std::size_t restorable_runs() const;
    void restore_runs();
    const Profile& profile() const;
    std::uint64_t run_id() const;                     ///< of the current or last run; 0 before the first
    const std::optional<RunSummary>& results() const; ///< from a run's end until the next one starts

    void choose(DefIndex character, bool ready) { choose(seat(), character, ready); }
    void choose(Seat own, DefIndex character, bool ready);
    void set_view_half_width(float world_pixels);
    /// The scene then has their players where they predict them.
    void share_screen_with(std::vector<std::weak_ptr<const Session>> companions);
    /// The view holds these seats, a bit for each, besides the one that it follows.
    void widen_view(std::uint8_t seats, float zoom);
    /// Call while the autopilot is at the controls, which a contest does not rank.
    void declare_autopilot();
    void reload_content(); ///< a cheat, or a host's right
    /// A text that begins with a slash is an admin's command.
    void say(std::string_view text);
    /// The server's answers to those, in lines.
    std::vector<std::vector<std::string>> take_replies();
    const std::vector<OfferedMod>& offered_mods() const;
    void rename(std::string_view name);
    void set_away(bool is_away); ///< the autopilot then plays its seats
    Chat& chat();
    Invitation invitation() const;

    // The leader's; the server ignores them from anyone else.
    void configure(const RunSetup& setup);
    void choose_mods(std::vector<std::string> ids);
    void set_private(bool is_private);
    void allow_spectators(bool allows);
    void set_bot(Seat seat, bool present);
    void kick(const PublicKey& profile);

    // While `Playing`. After a run they keep its last state.
    const Scene& scene() override;
    const Kit& kit(Seat seat) const override;
    std::vector<Event> take_events() override;
    void follow(Seat seat) override;
    void send(const Command& command) { send(seat(), command); }
    void send(Seat own, const Command& command);

    /// With `SessionOptions::records`, what has come of the current or last run.
    std::optional<Recording> recording(RunLabel label) const;
    /// What a spectator sees. Null for a player, and until the run's keyframe has come.
    Playback* playback() const;

    /// Sentences for the player to read.
    std::vector<std::string> take_notices();

    /// The replica and prediction themselves, for measurements. Null before the first run.
    const RunClient* run_client() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace throng
