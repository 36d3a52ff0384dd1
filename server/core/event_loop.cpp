#include "server/core/event_loop.hpp"

#include "server/core/server.hpp"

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
/// Every read of the socket walks all of ENet's peers, so datagrams are left to gather for this long.
constexpr auto read_interval = std::chrono::milliseconds(4);
constexpr std::size_t few_connections = 16;

} // namespace

struct EventLoop::Parts {
    EventLoop& loop;
    Server& server;
    asio::io_context context{1};
    asio::posix::stream_descriptor socket{context, server.transport().socket()};
    asio::steady_timer tick_timer{context};
    asio::steady_timer read_timer{context};
    std::list<asio::signal_set> signals;

    void await_datagrams() {
        socket.async_wait(asio::posix::stream_descriptor::wait_read, [this](const asio::error_code& error) {
            if (error) return;
            server.poll(steady_now());
            // A quiet server answers at once, so that the ping it shows is the link's own.
            if (server.gateway().connections() <= few_connections) return await_datagrams();
            read_timer.expires_after(read_interval);
            read_timer.async_wait([this](const asio::error_code&) { await_datagrams(); });
        });
    }

    void await_tick(Clock::time_point due) {
        tick_timer.expires_at(due);
        tick_timer.async_wait([this, due](const asio::error_code& error) {
            if (error) return;
            const Seconds started = steady_now();
            server.tick(started);
            const Clock::time_point now = Clock::now();
            const Clock::time_point next = std::max(due + tick_interval, now - longest_catch_up);
            if (loop.after_tick)
                loop.after_tick({steady_now() - started, now > due + tick_interval,
                                 static_cast<int>((next - due) / tick_interval) - 1, server.is_idle()});
            await_tick(server.is_idle() ? now + idle_interval : next);
        });
    }

    static void await_signal(asio::signal_set& set, std::function<void()> handler) {
        set.async_wait([&set, handler = std::move(handler)](const asio::error_code& error, int) {
            if (error) return;
            handler();
            await_signal(set, handler);
        });
    }
};

EventLoop::EventLoop(Server& server) : parts_(new Parts{*this, server}) {}

EventLoop::~EventLoop() {
    parts_->socket.release(); // it belongs to ENet
}

void EventLoop::on_signal(int signal, std::function<void()> handler) {
    Parts::await_signal(parts_->signals.emplace_back(parts_->context, signal), std::move(handler));
}

asio::io_context& EventLoop::context() {
    return parts_->context;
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
