#pragma once

#include "server/common/config.hpp"
#include "server/common/rate_limit.hpp"
#include "server/rooms/recorder.hpp"
#include "server/rooms/served_run.hpp"

namespace throng {

/// Four seats, their lobby, and the run they are playing. A seat belongs to a profile, not to a connection:
/// during a run the autopilot holds it until that profile comes back. Any thread may tick a room, and nothing
/// else may use it meanwhile.
class Room {
public:
    Room(std::string code, const ServerConfig& config, SharedContent content, const RunSetup& setup,
         bool is_private = false);

    /// The run stands still until one of its players is back. Later runs are under the `current` content.
    Room(const ServerConfig& config, const Checkpoint& checkpoint, SharedContent current);

    std::vector<IncomingMessage> inbox;
    Outbox outbox;

    /// Reads the inbox, plays one tick and fills the outbox.
    void tick();

    /// Saves any run, for a server that is shutting down.
    void close();

    /// Lets its run finish, starts no other, and then sends everyone away.
    void drain();

    /// Frees the profile's seat, if it has one. Someone who is `Kicked` is never seated here again.
    void kick(const PublicKey& profile, DisconnectReason reason = DisconnectReason::Kicked);
    bool has_kicked(const PublicKey& profile) const { return std::ranges::count(kicked_, profile) > 0; }

    void broadcast(const ServerMessage& message);

    const Content& content() const { return *content_; }
    const Lobby& lobby() const { return lobby_; }
    const ServedRun* run() const { return run_ ? &*run_ : nullptr; }
    ServedRun* run() { return run_ ? &*run_ : nullptr; }
    ConnectionId connection_at(Seat seat) const { return members_[seat].connection; }
    Seconds seconds_seated(Seat seat) const { return now() - members_[seat].arrived; }
    RoomListing listing() const;

private:
    struct Member {
        ConnectionId connection = no_connection;
        float view_half_width = view_half_size.x;
        std::uint8_t epoch = 0;
        Career career; ///< empty until the store has counted it
        Allocation allocation;
        bool knows_entitlements = false;
        Seconds arrived = 0;
        RateLimit chat{0.5, 6};
    };

    // In room.cpp: the mail, and the course of a run.
    void read(const IncomingMessage& incoming);
    void handle(Seat seat, const ClientMessage& message);
    void configure(Seat seat, const RunSetup& setup);
    void choose(Seat seat, const Choose& choice);
    void reload_content(Seat seat);
    void tell(Seat seat, std::string sentence);
    Entitlements entitlements_at(Seat seat) const;
    std::optional<Unlock> locked_for_all(const RunSetup& setup) const;
    bool renew_content();
    bool start_run();
    void seat_ready_players();
    void attach(Seat seat);
    void play();
    void record();
    void finish_run();
    bool is_playing(Seat seat) const { return run_ && run_->has_entered(seat); }
    Seconds now() const { return static_cast<Seconds>(ticks_) / ticks_per_second; }

    // In room_seats.cpp: who sits where, and what they say.
    std::optional<Seat> seat_for(const PublicKey& profile) const;
    void admit(ConnectionId connection, const Arrival& arrival);
    void depart(Seat seat);
    void free_seat(Seat seat);
    void evict(Seat seat, DisconnectReason reason);
    void set_bot(const SetBot& request);
    void choose_leader();
    void say(Seat seat, std::string_view text);
    void share_news(std::string text);

    const ServerConfig* config_;
    SharedContent content_;
    SharedContent next_content_; ///< set while `content_` is a resumed run's
    Lobby lobby_;
    Lobby lobby_sent_;
    std::array<Member, max_players> members_;
    std::vector<PublicKey> kicked_;
    std::optional<ServedRun> run_;
    Recorder recorder_;
    std::int64_t ticks_ = 0;
    Tick ticks_deserted_ = 0;
    std::optional<Tick> ticks_until_closing_; ///< counted down between runs, once draining
};

} // namespace throng
