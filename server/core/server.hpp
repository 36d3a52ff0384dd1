#pragma once

#include "server/core/board_desk.hpp"
#include "server/core/query_responder.hpp"
#include "server/core/worker_pool.hpp"
#include "server/gateway/gateway.hpp"
#include "server/reach/reach.hpp"
#include "server/store/store.hpp"
#include "shared/net/carriers/udp_carrier.hpp"

namespace throng {

class WebPort;

/// Carries mail between the gateway, the rooms and the store. Whoever owns it supplies the time, and calls it
/// from one thread.
class Server {
public:
    /// Since the start.
    struct Totals {
        std::uint64_t logins = 0;
        std::uint64_t room_failures = 0;
        std::uint64_t skipped_room_ticks = 0;
        std::uint64_t datagrams_sent = 0; ///< of snapshots
        std::uint64_t datagrams_lost = 0;
    };

    /// Throws a sentence if the content, the data directory or the port cannot be used.
    explicit Server(ServerConfig config);

    ~Server() { shut_down(); }
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;

    /// Logs its key, and where it is listening.
    void announce();

    /// Saves the running games, and tells the players. `store().trouble()` then says if anything was lost.
    void shut_down();
    /// What was saved and is not being used, or will not be saved. They have been logged.
    const std::vector<std::string>& warnings() const { return data_.warnings; }

    /// Saves the running games now, and not when they are next due.
    void save_runs();

    /// Reads what has come.
    void poll(Seconds now);

    /// Call 60 times a second. The rooms tick side by side on `config.threads` threads.
    void tick(Seconds now);

    /// With nobody connected and no run waiting, ticks may be far apart.
    bool is_idle() const { return !config_.memory && gateway_.is_idle() && directory_.rooms.empty(); }

    /// Until the store has caught up, for a caller whose clock runs faster than the disk.
    void wait_for_store() { store_.wait(); }

    /// From now on only those with a seat get in, and each room closes when its run is over.
    void drain();
    bool is_draining() const { return draining_; }

    /// Also sends away whoever it covers, and says how many that was. See `Bans` for the target.
    int ban(const std::string& target, const std::string& note);
    void unban(const std::string& target);
    const Bans& bans() const { return bans_; }

    const ServerConfig& config() const { return config_; }
    const Totals& totals() const { return totals_; }
    Census census() const { return census_of(directory_); }
    const QueryResponder& queries() const { return queries_; }
    const Gateway& gateway() const { return gateway_; }
    const Reach& reach() const { return reach_; }
    Store& store() { return store_; }
    /// Null, and 0, if it does not listen.
    const UdpSocket* socket() const { return socket_; }
    std::uint16_t port() const { return socket_ ? socket_->local().port : 0; }
    /// Null without a web port.
    const WebPort* web() const { return web_; }
    Transport& transport() { return gateway_.transport(); }
    std::list<RoomEntry>& rooms() { return directory_.rooms; }

private:
    struct Visitor {
        PublicKey profile;
        RoomEntry* room;
        bool is_spectator;
        int requests_unanswered = 1; ///< by the store
    };

    std::optional<DisconnectReason> vet(const Gateway::News& news, std::string_view password,
                                        std::string_view code);
    std::vector<std::unique_ptr<Carrier>> open_carriers();
    void resume_replayed(const Checkpoint& checkpoint);
    void update_reach();
    void turn_away(ConnectionId connection, DisconnectReason reason);
    void browse(const Gateway::News& news, const Browse& request);
    void log_in(const Gateway::News& news, Login& login);
    bool ask_store(ConnectionId connection, Visitor& visitor, ClientMessage& message);
    void deliver(const Store::Answer& answer);
    void choose_slow_rooms();
    void assign_shifts();
    void tick_rooms();
    void report_skipped_ticks(RoomEntry& entry);
    void close_failed_room(RoomEntry& entry);
    void empty_outbox(RoomEntry& entry);
    void close_empty_rooms();

    ServerConfig config_;
    RoomDirectory directory_;
    ServerData data_;
    QueryResponder queries_;
    Bans bans_;
    Boards boards_;
    Reach reach_{config_};
    const UdpSocket* socket_ = nullptr; ///< the gateway owns these two
    const WebPort* web_ = nullptr;
    Gateway gateway_;
    Store store_;
    BoardDesk board_desk_{config_, gateway_, store_, boards_};
    WorkerPool workers_;
    std::unordered_map<ConnectionId, Visitor> visitors_;
    std::map<ConnectionId, Gateway::News> held_logins_; ///< for runs that are still being replayed
    std::int64_t steps_serial_ = 0;                     ///< changes when the rooms' steps are to be saved
    AddressLimit wrong_guesses_{{10.0 / 60, 10}};
    AddressLimit stale_codes_{{10.0 / 60, 10}};
    std::vector<OutgoingPacket> echoes_;
    Totals totals_;
    Seconds now_ = 0;
    int shift_ = 0;
    bool draining_ = false;
    bool has_shut_down_ = false;
};

} // namespace throng
