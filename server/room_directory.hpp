#pragma once

#include "server/room.hpp"

#include <list>

namespace throng {

/// A room, and who has been promised a seat in it.
struct RoomEntry {
    Room room;
    std::vector<PublicKey> profiles;
};

/// Opens rooms and finds players a seat.
class RoomDirectory {
public:
    RoomDirectory(const ServerConfig& config, SharedContent content)
        : config_(&config), content_(std::move(content)) {}

    /// Reserves a seat, or says why there is none.
    std::variant<RoomEntry*, Farewell> place(const PublicKey& profile, const Login& login);

    /// Reopens a room, with the seats of its run held.
    void resume(const Checkpoint& checkpoint);

    const SharedContent& content() const { return content_; }

    /// A room closes when its last seat is freed.
    std::list<RoomEntry> rooms;

private:
    std::variant<RoomEntry*, Farewell> find_room(const PublicKey& profile, const Login& login);

    const ServerConfig* config_;
    SharedContent content_;
};

} // namespace throng
