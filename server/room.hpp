#pragma once

#include "server/config.hpp"
#include "server/match.hpp"
#include "server/recorder.hpp"

namespace throng {

/// Four seats, their lobby, and the run they are playing. A seat belongs to a profile, not to a connection:
/// during a run the autopilot holds it until that profile comes back.
class Room {
public:
    Room(std::string code, const ServerConfig& config, SharedContent content, const RunSetup& setup);

    /// The run stands still until one of its players is back.
    Room(const ServerConfig& config, const Checkpoint& checkpoint);

    std::vector<Letter> inbox;
    Outbox outbox;

    /// Reads the inbox, plays one tick and fills the outbox.
    void tick();

    /// Saves any run, for a server that is shutting down.
    void close();

    const Content& content() const { return *content_; }
    const Lobby& lobby() const { return lobby_; }
    const Match* match() const { return match_ ? &*match_ : nullptr; }
    Match* match() { return match_ ? &*match_ : nullptr; }

private:
    struct Member {
        PublicKey profile{};
        ConnectionId connection = no_connection;
        float view_half_width = view_half_size.x;
        std::uint8_t epoch = 0;
        Career career; ///< empty until the store has counted it
        Allocation allocation;
        bool knows_standing = false;
    };

    void read(const Letter& letter);
    void admit(ConnectionId connection, const Arrival& arrival);
    void depart(Seat seat);
    void free_seat(Seat seat);
    void handle(Seat seat, const ClientMessage& message);
    void configure(Seat seat, const RunSetup& setup);
    void choose(Seat seat, const Choose& choice);
    void reload_content(Seat seat);
    void broadcast(const ServerMessage& message);
    void tell(Seat seat, std::string sentence);
    Standing standing_at(Seat seat) const;
    std::optional<Unlock> locked_for_all(const RunSetup& setup) const;
    bool start_match();
    void seat_ready_players();
    void attach(Seat seat);
    void play();
    void record();
    void finish_match();
    bool is_playing(Seat seat) const { return match_ && match_->has_entered(seat); }

    const ServerConfig* config_;
    SharedContent content_;
    Lobby lobby_;
    Lobby lobby_sent_;
    std::array<Member, max_players> members_;
    std::optional<Match> match_;
    Recorder recorder_;
    Tick ticks_deserted_ = 0;
};

} // namespace throng
