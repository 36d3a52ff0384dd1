#pragma once

#include "server/common/address_limit.hpp"
#include "server/common/histogram.hpp"
#include "server/core/backups.hpp"
#include "server/core/board_desk.hpp"
#include "server/core/mod_desk.hpp"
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
        std::array<std::array<std::uint64_t, count_of<Outcome>>, count_of<Mode>> finished_runs{};
        /// Each player's, once a second.
        Histogram round_trips{{0.01, 0.02, 0.04, 0.06, 0.08, 0.1, 0.15, 0.2, 0.3, 0.5, 1}};
    };

    using Reply = std::function<void(const std::string&)>;

    /// What only the program round a dedicated server can do.
    struct Supervisor {
        std::function<void(const Reply&)> reload;
        std::function<void()> stop;
    };
    std::optional<Supervisor> supervisor;

    /// Throws a sentence if the content, the data directory or the port cannot be used.
    explicit Server(const ServerConfig& config);

    ~Server() { shut_down(); }
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;

    /// Logs its key, and where it is listening.
    void announce();

    /// Saves the running games, and tells the players. `store().trouble()` then says if anything was lost.
    void shut_down();
    /// What was saved and is not being used, or will not be saved. They have been logged.
    const std::vector<Sentence>& warnings() const { return data_.warnings; }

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

    /// Takes up the mods that these settings name and, if those load, whichever settings can change while it
    /// runs. Nobody is sent away, and a run keeps its content. `done` gets what is wrong, if anything is.
    void reload(const ServerConfig& wanted,
                std::function<void(const std::vector<std::string>& problems)> done);

    // In server_access.cpp.
    /// No entry takes the target off the list. It sends away whoever may then not be here, and says how many
    /// seats that frees.
    int set_access(ListKind list, const std::string& target, const std::optional<AccessEntry>& entry);
    const AccessList& access(ListKind list) const { return access_[list]; }
    bool is_admin(const PublicKey& profile) const;

    /// Ends bans and mutes, and writes backups, when their time has come. Ticking calls it.
    void follow_calendar(std::int64_t unix_time);

    Backups& backups() { return backups_; }
    const ModLibrary& mods() const { return mods_.library(); }
    const ServerConfig& config() const { return config_; }
    const Totals& totals() const { return totals_; }
    Census census() const { return directory_.census(); }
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

    Server(ServerConfig config, const std::shared_ptr<const ModLibrary>& library);

    // In server_access.cpp.
    std::optional<DisconnectReason> vet(const Gateway::News& news, std::string_view password,
                                        std::string_view code);
    bool is_allowed(const PublicKey& profile) const;
    const AccessEntry* ban_of(const PublicKey& profile, ConnectionId connection) const;
    void tell_ban(const PublicKey& profile, ConnectionId connection);
    void turn_away(ConnectionId connection, DisconnectReason reason);
    void browse(const Gateway::News& news, const Browse& request);
    void log_in(const Gateway::News& news, Login& login);
    int send_away(DisconnectReason reason,
                  const std::function<bool(const PublicKey&, ConnectionId)>& is_meant);
    void end_entries(std::int64_t unix_time);
    bool moderate(ConnectionId connection, const Visitor& visitor, const ClientMessage& message);

    // In server_rooms.cpp.
    void choose_slow_rooms();
    void assign_shifts();
    void tick_rooms();
    void report_skipped_ticks(RoomEntry& entry);
    void close_failed_room(RoomEntry& entry);
    void close_empty_rooms();

    std::vector<std::unique_ptr<Carrier>> open_carriers();
    void resume_replayed(const Checkpoint& checkpoint);
    void update_reach();
    bool ask_store(ConnectionId connection, Visitor& visitor, ClientMessage& message);
    void deliver(const Store::Answer& answer);
    void empty_outbox(RoomEntry& entry);

    ServerConfig config_;
    std::size_t most_visitors_ = config_.most_visitors(); ///< that the gateway has places for
    RoomDirectory directory_;
    ServerData data_;
    QueryResponder queries_;
    AccessLists access_;
    Boards boards_;
    Reach reach_{config_};
    const UdpSocket* socket_ = nullptr; ///< the gateway owns these two
    const WebPort* web_ = nullptr;
    Gateway gateway_;
    Store store_;
    BoardDesk board_desk_{config_, gateway_, store_, boards_};
    ModDesk mods_;
    Backups backups_{config_, store_, data_.identity, unix_now()};
    WorkerPool workers_;
    std::unordered_map<ConnectionId, Visitor> visitors_;
    std::map<ConnectionId, Gateway::News> held_logins_; ///< for runs that are still being replayed
    std::int64_t steps_serial_ = 0;                     ///< changes when the rooms' steps are to be saved
    AddressLimit wrong_guesses_{{10.0 / 60, 10}};
    AddressLimit stale_codes_{{10.0 / 60, 10}};
    std::vector<OutgoingPacket> echoes_;
    Totals totals_;
    Seconds now_ = 0;
    Seconds next_calendar_check_ = 0;
    std::int64_t next_entry_end_ = 0; ///< in Unix time; nothing on the lists ends before it
    int shift_ = 0;
    bool draining_ = false;
    bool has_shut_down_ = false;
};

} // namespace throng
