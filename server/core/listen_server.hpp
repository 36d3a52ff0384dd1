#pragma once

#include "server/common/config.hpp"
#include "shared/base/clock.hpp"
#include "shared/base/translation.hpp"
#include <memory>

namespace throng {

/// The server in the game's own process, for solo play and hosting. Its owner reaches it through
/// `config.memory`. With `Threading::Polled` it starts no thread, and does everything in `poll`.
class ListenServer {
public:
    /// Throws a sentence if the port, the data or the content cannot be used.
    explicit ListenServer(const ServerConfig& config, Seconds now = steady_now());
    ~ListenServer();
    ListenServer(const ListenServer&) = delete;
    ListenServer& operator=(const ListenServer&) = delete;

    /// Call once a frame.
    void poll(Seconds now);

    /// Only for a polled one.
    void save_runs();

    /// Saves any run and stops. `trouble` then says if anything was lost.
    void shut_down();
    /// False if it plays without its data directory.
    bool saves() const;
    /// Whether it started with a saved run.
    bool has_resumed() const;
    /// See `Server`'s.
    const std::vector<Sentence>& warnings() const;
    /// Why something is not saved yet; empty when all is well.
    Sentence trouble() const;
    /// See `Reach::troubles`.
    std::vector<Sentence> reach_troubles() const;
    /// 0 if it does not listen.
    std::uint16_t port() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace throng
