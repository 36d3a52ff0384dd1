#pragma once

#include "shared/net/carriers/link_conditions.hpp"
#include "shared/net/carriers/memory_carrier.hpp"
#include "shared/net/carriers/page_carrier.hpp"
#include "shared/net/messages/lobby.hpp"
#include "shared/net/routing/route.hpp"

namespace throng {

class ContentCache;
class Profile;

struct SessionOptions {
    Address server;
    std::string name;
    std::string password;
    std::string room;              ///< a code; empty takes any room with a free seat
    std::optional<RunSetup> setup; ///< asks for a room that plays this
    std::optional<LinkConditions> link;
    std::shared_ptr<Profile> profile; ///< the identity's; without one, receipts last as long as the session
    std::shared_ptr<MemoryNetwork> own_server; ///< one in this process, in place of `server`
    Seconds reconnect_seconds = 120;           ///< for how long a lost connection is tried again
    RoomWish wish = RoomWish::Any;             ///< counts when `room` is empty
    std::uint8_t seats = 1;                    ///< with none it only watches
    std::uint8_t party = 1; ///< the seats that a room should have free, for others at the same screen
    bool records = false;
    bool has_bodies = true; ///< not if its player looks at another session's scene
    bool rejoins = false;   ///< for the seat that the profile says is held there
    bool restores = false;  ///< the player has asked for every run of theirs that the server has
    bool returns = false;   ///< to `room`, as after reloading a page; if that has closed, a new one will do
    /// Opens a WebSocket to `server`, in place of UDP.
    std::function<std::unique_ptr<Carrier>(const Address&)> open_socket = page_sockets();
    std::shared_ptr<ContentCache> cache; ///< without one, every mod is fetched
};

/// Of the content that a server is sending.
struct Download {
    std::string name; ///< of the mod that is coming; empty for the server's own built-in content
    std::size_t arrived = 0, bytes = 0;
};

struct SessionStats {
    double round_trip_ms = 0;
    double loss = 0; ///< recent share of snapshot datagrams
    double server_tick_ms = 0;
    double prediction_error_px = 0; ///< at the last snapshot
    double silence_seconds = 0;     ///< since the last snapshot, while playing
    std::uint64_t bytes_in = 0;     ///< on the wire, with IP and UDP headers
    std::uint64_t bytes_out = 0;
    Route route = Route::Direct;
    std::uint64_t snapshots = 0;
    std::uint64_t reconnects = 0;
    std::uint64_t corrections = 0;    ///< snapshots that moved the predicted player by over a pixel
    std::size_t largest_datagram = 0; ///< only measured under `SessionOptions::link`
};

} // namespace throng
