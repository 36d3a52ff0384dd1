#include "server/ops/event_loop.hpp"

#include "server/core/server.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/udp.hpp>
#include <boost/asio/steady_timer.hpp>

namespace throng {

namespace asio = boost::asio;

namespace {

/// A quiet server answers at once, so that the ping it shows is the link's own. A busier one would be woken
/// by every datagram, so it leaves them to gather, and reads by the clock.
constexpr std::size_t few_connections = 16;
/// It reads sooner when more than this would gather, for the sake of a small socket buffer, or in a flood.
constexpr double datagrams_per_read = 128;
constexpr Seconds shortest_read_interval = 0.001, longest_read_interval = 0.008;

std::chrono::nanoseconds duration_of(Seconds seconds) {
    return std::chrono::ceil<std::chrono::nanoseconds>(std::chrono::duration<Seconds>(seconds));
}

} // namespace

struct EventLoop::Parts {
    EventLoop& loop;
    Server& server;
    asio::io_context context{1};
    Ticker ticker{server, steady_now()};
    /// Only waited on, for which the IP version does not matter.
    asio::ip::udp::socket socket{context, asio::ip::udp::v4(), server.socket()->handle()};
    asio::steady_timer tick_timer{context};
    asio::steady_timer read_timer{context};
    bool is_busy = false;
    Seconds counted_at = 0;
    std::uint64_t datagrams_counted = 0;

    void await_datagrams() {
        socket.async_wait(asio::socket_base::wait_read, [this](const boost::system::error_code& error) {
            if (error || is_busy) return;
            server.poll(steady_now());
            await_datagrams();
        });
    }

    void await_read() {
        const Seconds now = steady_now();
        const std::uint64_t count = server.transport().traffic().datagrams_in;
        const auto gathered = static_cast<double>(count - std::exchange(datagrams_counted, count));
        const Seconds interval =
            std::clamp((now - std::exchange(counted_at, now)) * datagrams_per_read / (gathered + 1),
                       shortest_read_interval, longest_read_interval);
        if (now + interval + shortest_read_interval > ticker.due()) return; // a tick reads too
        read_timer.expires_after(duration_of(interval));
        read_timer.async_wait([this](const boost::system::error_code& error) {
            if (error) return;
            server.poll(steady_now());
            await_read();
        });
    }

    void choose_how_to_read() {
        const bool was_busy = std::exchange(is_busy, server.gateway().connections() > few_connections);
        if (is_busy) {
            // As long as Asio has the socket, each datagram wakes the thread, awaited or not.
            if (boost::system::error_code ignored; !was_busy) socket.release(ignored);
            await_read();
        } else if (was_busy) {
            if (!socket.is_open()) socket.assign(asio::ip::udp::v4(), server.socket()->handle());
            await_datagrams();
        }
    }

    void await_tick() {
        tick_timer.expires_after(duration_of(ticker.due() - steady_now()));
        tick_timer.async_wait([this](const boost::system::error_code& error) {
            if (error) return;
            const TickTiming timing = ticker.tick(steady_now());
            if (loop.after_tick) loop.after_tick(timing);
            choose_how_to_read();
            await_tick();
        });
    }
};

EventLoop::EventLoop(Server& server) : parts_(new Parts{*this, server}) {}

EventLoop::~EventLoop() {
    boost::system::error_code ignored;
    parts_->socket.release(ignored); // it belongs to the server
}

asio::io_context& EventLoop::context() {
    return parts_->context;
}

void EventLoop::run() {
    parts_->await_datagrams();
    parts_->await_tick();
    parts_->context.run();
}

void EventLoop::stop() {
    parts_->context.stop();
}

} // namespace throng
