#pragma once

#include "client/connection/pilot.hpp"
#include "server/core/server.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/staging.hpp"

#include <functional>

namespace throng {

struct RigClient {
    RigClient(const SessionOptions& options, const Identity& key, Seconds now, std::uint64_t seed)
        : identity(key), session(options, key, now), pilot(seed) {}

    Identity identity;
    Session session;
    Pilot pilot;
    bool piloted = false;
    bool stalled = false; ///< it neither reads nor sends
    Controls controls;    ///< used when not piloted; presses last one frame

    bool is(SessionState state) const { return session.state() == state; }
};

/// A real server and real clients over ENet on loopback, in one thread, on a clock that runs as fast as
/// they do. Only one may exist at a time, since ENet's clock is global.
class Rig {
public:
    static constexpr int frames_per_tick = 2;

    /// It binds to loopback and a free port unless the config names others, and keeps its data in a temporary
    /// folder unless the config names one.
    explicit Rig(ServerConfig server_config = {.port = 0, .cheats = true});
    ~Rig() { set_transport_clock(now()); }
    Rig(const Rig&) = delete;
    Rig& operator=(const Rig&) = delete;

    /// `options.server` is filled in if it is empty.
    RigClient& connect(SessionOptions options = {}, const Identity& identity = Identity::generate());
    void disconnect(const RigClient& client);

    /// Connects this many clients, readies them, and waits until they are playing.
    void start_run(int players, SessionOptions options = {});

    /// One frame of every client, after a server tick if one is due. True if there was one.
    bool frame();
    void run_for(Seconds seconds);

    /// False if it did not come true in time.
    bool run_until(const std::function<bool()>& condition, Seconds patience = 30);

    Seconds now() const { return 1000 + static_cast<double>(frames_) / (frames_per_tick * ticks_per_second); }

    /// Of the first room's run.
    World& world() { return staged_world(*server->rooms().front().room().run()); }

    std::function<void(Seconds)> each_frame; ///< for whatever else runs on this clock

    Scratch scratch;
    ServerConfig config; ///< as the server was started, with its real port
    std::optional<Server> server;
    std::list<RigClient> clients;

private:
    std::int64_t frames_ = 0;
};

} // namespace throng
