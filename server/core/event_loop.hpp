#pragma once

#include "shared/base/clock.hpp"

#include <functional>
#include <memory>

namespace asio {
class io_context;
}

namespace throng {

class Server;

/// Drives a server from the wall clock: it reads the socket as datagrams come, and ticks 60 times a second.
class EventLoop {
public:
    struct TickTiming {
        Seconds took = 0;
        bool late = false; ///< it ended after the next one was due
        int skipped = 0;   ///< after it, to catch up with the clock
        bool idle = false;
    };

    explicit EventLoop(Server& server);
    ~EventLoop();
    EventLoop(const EventLoop&) = delete;
    EventLoop& operator=(const EventLoop&) = delete;

    std::function<void(const TickTiming&)> after_tick;

    /// The handler is called from `run`.
    void on_signal(int signal, std::function<void()> handler);
    void run();

    /// From any thread.
    void stop();

    /// For other sockets that should be served between ticks.
    asio::io_context& context();

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace throng
