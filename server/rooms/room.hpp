#pragma once

#include "server/rooms/checkpointer.hpp"
#include "server/rooms/content_feed.hpp"
#include "server/rooms/countdown.hpp"
#include "server/rooms/roster.hpp"
#include "server/rooms/served_run.hpp"

namespace throng {

/// All that the rest of the server needs to know of a room.
struct RoomStatus {
    struct Sitter {
        ConnectionId connection = no_connection;
        std::int32_t kills = 0;
        Seconds seated = 0;
    };

    Lobby lobby;
    RoomListing listing;
    SharedContent content;
    std::vector<PublicKey> kicked;
    std::array<Sitter, max_players> sitters;
    std::vector<std::pair<SeatHolder, ConnectionId>> spectators;

    bool has_run() const { return listing.stage > 0; }
    bool has_kicked(const PublicKey& profile) const { return std::ranges::count(kicked, profile) > 0; }
};

/// A lobby and its runs. It turns its inbox into changes to the roster and the run, and what follows from
/// those into its outbox. Any thread may tick a room, and nothing else may use it meanwhile.
class Room {
public:
    Room(std::string code, const ServerConfig& config, SharedContent content, const RunSetup& setup,
         bool is_private = false);

    /// The run stands still until one of its players is back. Later runs are under the `current` content.
    Room(const ServerConfig& config, const Checkpoint& checkpoint, SharedContent current);

    std::vector<IncomingMessage> inbox;
    Outbox outbox;

    /// Reads the inbox, but for that many of its newest messages, plays one tick and fills the outbox.
    void tick(std::size_t left_unread = 0);

    /// Saves any run at once, for a server that is shutting down or may be ended without warning.
    void save();

    /// Puts the run's latest steps into the outbox. The server asks all rooms together, and stores them so.
    void save_steps();

    /// Lets its run finish, starts no other, and then sends everyone away.
    void drain();

    /// Sends the profile away and frees its seats. Someone who is `Kicked` is never let in here again.
    void kick(const PublicKey& profile, DisconnectReason reason = DisconnectReason::Kicked);

    void broadcast(const ServerMessage& message);
    void set_addresses(const ServerAddresses& addresses) { roster_.lobby.addresses = addresses; }

    void reconfigure(const ServerConfig& config);
    void offer_mods(const ModList& mods);

    const Lobby& lobby() const { return roster_.lobby; }
    const ServedRun* run() const { return run_ ? &*run_ : nullptr; }
    ServedRun* run() { return run_ ? &*run_ : nullptr; }
    /// Whether the last tick stepped a run that goes on.
    bool is_stepping() const { return run_ && run_->world().tick > 0 && ticks_deserted_ == 0; }
    RoomStatus status() const;

private:
    // In room_requests.cpp: what members ask for.
    void read(const IncomingMessage& incoming);
    void handle(Member& member, const ClientMessage& message);
    void choose(const Member& member, const Choose& choice);
    void configure(const Member& leader, const RunSetup& setup);
    void set_bot(const SetBot& request);
    void say(Member& member, std::string_view text);
    void rename(Member& member, std::string_view typed);

    // In room_content.cpp: what is played, and how members come by it.
    void request_content(ContentRequest request);
    void take_content(ConnectionId asker, const NewContent& news);
    void offer_content(const Member& member);
    bool is_time_to_renew() const;
    void renew_content();

    // In room_arrivals.cpp: coming and going.
    void admit(ConnectionId connection, const Arrival& arrival);
    void depart(const Member& member);
    void disconnect(const Member& member, std::optional<DisconnectReason> reason);
    void free_seat(Seat seat);
    void evict(Seat seat);
    void evict_all(DisconnectReason reason);
    void allow_spectators(bool allows);

    // In room.cpp: the course of a run.
    void leave_forbidden_mode();
    void follow_contest();
    bool start_run();
    void seat_ready_players();
    void attach(Member& member);
    void play();
    void save_run();
    void finish_run();
    FinishedRun record_of_run() const;

    bool is_playing(Seat seat) const { return run_ && run_->has_entered(seat); }
    bool is_playing(const Member& member) const {
        return !member.seats.empty() && is_playing(member.seats.front());
    }
    const ServerConfig& config() const { return roster_.config; }
    Seconds now() const { return static_cast<Seconds>(ticks_) / ticks_per_second; }

    SharedContent content_;
    SharedContent next_content_;                 ///< set while it waits for a run, or its results, to be over
    bool awaits_content_ = false;                ///< from the server
    std::optional<ContentRequest> next_request_; ///< the latest that has come meanwhile
    ModList mods_;
    ContentFeed content_feed_;
    std::int64_t results_until_ = 0; ///< a tick
    Roster roster_;
    Lobby lobby_sent_;
    std::optional<ServedRun> run_;
    Checkpointer checkpointer_;
    Countdown countdown_;
    std::int64_t ticks_ = 0;
    Tick ticks_deserted_ = 0;
    std::optional<Tick> ticks_until_closing_; ///< counted down between runs, once draining
};

} // namespace throng
