#include "server/event_loop.hpp"

#include "server/server.hpp"

#include <asio/io_context.hpp>
#include <asio/posix/stream_descriptor.hpp>
#include <asio/signal_set.hpp>
#include <asio/steady_timer.hpp>

namespace throng {
namespace {

using Clock = std::chrono::steady_clock;
constexpr auto tick_interval = std::chrono::nanoseconds(1'000'000'000 / ticks_per_second);
constexpr auto idle_interval = std::chrono::milliseconds(100);
/// After a longer stall the lost ticks are given up, instead of being played in one rush.
constexpr auto longest_catch_up = std::chrono::milliseconds(200);

} // namespace

struct EventLoop::Parts {
    Server& server;
    asio::io_context context{1};
    asio::posix::stream_descriptor socket{context, server.transport().socket()};
    asio::steady_timer timer{context};
    asio::signal_set signals{context};

    void await_datagrams() {
        socket.async_wait(asio::posix::stream_descriptor::wait_read, [this](const asio::error_code& error) {
            if (error) return;
            server.poll(steady_now());
            await_datagrams();
        });
    }

    void await_tick(Clock::time_point due) {
        timer.expires_at(due);
        timer.async_wait([this, due](const asio::error_code& error) {
            if (error) return;
            server.tick(steady_now());
            await_tick(server.is_idle() ? Clock::now() + idle_interval
                                        : std::max(due + tick_interval, Clock::now() - longest_catch_up));
        });
    }
};

EventLoop::EventLoop(Server& server) : parts_(new Parts{server}) {}

EventLoop::~EventLoop() {
    parts_->socket.release(); // it belongs to ENet
}

void EventLoop::stop_on_signals() {
    parts_->signals.add(SIGINT);
    parts_->signals.add(SIGTERM);
    parts_->signals.async_wait([this](const asio::error_code&, int) { stop(); });
}

void EventLoop::run() {
    parts_->await_datagrams();
    parts_->await_tick(Clock::now());
    parts_->context.run();
}

void EventLoop::stop() {
    parts_->context.stop();
}

} // namespace throng
