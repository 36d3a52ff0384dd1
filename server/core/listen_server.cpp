#include "server/core/listen_server.hpp"

#include "server/core/server.hpp"
#include "server/core/ticker.hpp"
#include "shared/platform/crash.hpp"
#include <cassert>
#include <thread>

namespace throng {

struct ListenServer::Parts {
    Server server;
    Ticker ticker;
    bool has_resumed = !server.rooms().empty() || server.store().replays().size() > 0;
    std::jthread thread;

    /// A thread's ticks begin once the server has started, which takes a while if it has a page to compress.
    Parts(const ServerConfig& config, Seconds now)
        : server(config), ticker(server, config.threading == Threading::Threads ? steady_now() : now) {}

    /// What comes through memory waits for the next tick, which is the first that could use it.
    void serve(const std::stop_token& stop) {
        reserve_crash_stack();
        while (!stop.stop_requested()) {
            const Seconds now = steady_now();
            if (now >= ticker.due()) {
                ticker.tick(now);
            } else if (const UdpSocket* socket = server.socket()) {
                socket->wait(ticker.due() - now);
                server.poll(steady_now());
            } else {
                std::this_thread::sleep_for(std::chrono::duration<Seconds>(ticker.due() - now));
            }
        }
    }
};

ListenServer::ListenServer(const ServerConfig& config, Seconds now)
    : parts_(std::make_unique<Parts>(config, now)) {
    if (config.listens) parts_->server.announce();
    if (config.threading == Threading::Threads)
        parts_->thread =
            std::jthread([parts = parts_.get()](const std::stop_token& stop) { parts->serve(stop); });
}

ListenServer::~ListenServer() = default;

void ListenServer::poll(Seconds now) {
    if (parts_->thread.joinable()) return;
    parts_->server.poll(now);
    while (now >= parts_->ticker.due()) parts_->ticker.tick(now);
    parts_->server.wait_for_store();
}

void ListenServer::save_runs() {
    assert(!parts_->thread.joinable());
    parts_->server.save_runs();
    parts_->server.wait_for_store();
}

std::uint16_t ListenServer::port() const {
    return parts_->server.port();
}

void ListenServer::shut_down() {
    parts_->thread = {};
    parts_->server.shut_down();
}

const std::vector<Sentence>& ListenServer::warnings() const {
    return parts_->server.warnings();
}

Sentence ListenServer::trouble() const {
    return parts_->server.store().trouble();
}

std::vector<Sentence> ListenServer::reach_troubles() const {
    return parts_->server.reach().troubles();
}

bool ListenServer::has_resumed() const {
    return parts_->has_resumed;
}

bool ListenServer::saves() const {
    return parts_->server.store().is_on_disk();
}

} // namespace throng
