#pragma once

#include "server/config.hpp"
#include "server/match.hpp"

namespace throng {

/// Four seats, their lobby, and the run they are playing. A seat belongs to a profile, not to a connection:
/// during a run the autopilot holds it until that profile comes back.
class Room {
public:
    Room(std::string code, const ServerConfig& config, SharedContent content, const RunSetup& setup);

    std::vector<Letter> inbox;
    Outbox outbox;

    /// Reads the inbox, plays one tick and fills the outbox.
    void tick();

    /// Ends any run as it stands, for a server that is shutting down.
    void close();

    const Lobby& lobby() const { return lobby_; }
    const Match* match() const { return match_ ? &*match_ : nullptr; }
    Match* match() { return match_ ? &*match_ : nullptr; }

private:
    struct Member {
        PublicKey profile{};
        ConnectionId connection = no_connection;
        float view_half_width = view_half_size.x;
        std::uint8_t epoch = 0;
    };

    void read(const Letter& letter);
    void admit(ConnectionId connection, const Arrival& arrival);
    void depart(Seat seat);
    void free_seat(Seat seat);
    void handle(Seat seat, const ClientMessage& message);
    void configure(Seat seat, const RunSetup& setup);
    void reload_content(Seat seat);
    void broadcast(const ServerMessage& message);
    void seat_ready_players();
    void attach(Seat seat);
    void play();
    void finish_match();
    bool is_playing(Seat seat) const { return match_ && match_->has_entered(seat); }

    std::filesystem::path content_folder_;
    SharedContent content_;
    Lobby lobby_;
    Lobby lobby_sent_;
    std::array<Member, max_players> members_;
    std::optional<Match> match_;
    Tick ticks_deserted_ = 0;
};

} // namespace throng
