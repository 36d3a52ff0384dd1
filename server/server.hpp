#pragma once

#include "server/gateway.hpp"
#include "server/room_directory.hpp"
#include "server/store/store.hpp"

namespace throng {

/// Carries mail between the gateway, the rooms and the store. Whoever owns it supplies the time.
class Server {
public:
    /// Throws a sentence if the content, the data directory or the port cannot be used.
    explicit Server(ServerConfig config);

    /// Saves the running games, and tells the players.
    ~Server();
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;

    /// Reads the socket.
    void poll(Seconds now);

    /// Call 60 times a second.
    void tick(Seconds now);

    /// With nobody connected and no run waiting, ticks may be far apart.
    bool is_idle() const { return gateway_.is_idle() && directory_.rooms.empty(); }

    /// Until the store has caught up, for a caller whose clock runs faster than the disk.
    void wait_for_store() { store_.wait(); }

    Transport& transport() { return gateway_.transport(); }
    std::list<RoomEntry>& rooms() { return directory_.rooms; }

private:
    struct Visitor {
        PublicKey profile;
        RoomEntry* room;
        bool awaits_store = true;
    };

    void log_in(ConnectionId connection, const PublicKey& profile, const Login& login);
    bool ask_store(ConnectionId connection, Visitor& visitor, ClientMessage& message);
    void deliver(const Store::Answer& answer);
    void tick_room(RoomEntry& entry);
    void empty_outbox(RoomEntry& entry);

    ServerConfig config_;
    RoomDirectory directory_;
    Identity identity_;
    Gateway gateway_;
    Store store_;
    std::map<ConnectionId, Visitor> visitors_;
};

} // namespace throng
