#pragma once

#include <memory>

namespace throng {

class Server;

/// Drives a server from the wall clock: it reads the socket as datagrams come, and ticks 60 times a second.
class EventLoop {
public:
    explicit EventLoop(Server& server);
    ~EventLoop();
    EventLoop(const EventLoop&) = delete;
    EventLoop& operator=(const EventLoop&) = delete;

    /// Makes SIGINT and SIGTERM end `run`.
    void stop_on_signals();
    void run();

    /// From any thread.
    void stop();

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace throng
