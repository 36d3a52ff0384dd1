#include "server/web/connection.hpp"

namespace throng::web {

bool Host::makes_room_for(const IpAddress& address) {
    if (is_within(rules.shared, {address}) || is_within(rules.proxies, {address})) return true;
    const auto is_neighbour = [origin = Endpoint{address}.origin()](const Connection* other) {
        return Endpoint{other->address}.origin() == origin;
    };
    if (std::cmp_less(std::ranges::count_if(connections, is_neighbour), rules.limits.per_address))
        return true;
    const auto idle = std::ranges::find_if(
        connections, [&](const Connection* other) { return is_neighbour(other) && other->is_idle(); });
    if (idle == connections.end()) return false;
    (*idle)->cut(WebCut::Crowded);
    return true;
}

Connection::Connection(Host& owner, const IpAddress& from, const Executor& executor)
    : address(from), host(owner), place_(owner.connections.insert(owner.connections.end(), this)),
      deadline_(executor) {
    ++host.totals.connections;
}

void Connection::leave() {
    if (!place_) return;
    host.connections.erase(*std::exchange(place_, std::nullopt));
    --host.totals.connections;
}

void Connection::close() {
    leave();
    boost::system::error_code ignored;
    std::ignore = socket().close(ignored);
}

void Connection::cut(WebCut reason) {
    if (!is_open()) return;
    ++host.totals.cuts[index_of(reason)];
    // Or the system would go on offering what is unsent to a peer that does not take it.
    boost::system::error_code ignored;
    std::ignore = socket().set_option(Socket::linger(true, 0), ignored);
    close();
}

void Connection::cut_after(std::chrono::milliseconds patience, std::optional<WebCut> reason) {
    deadline_.expires_after(patience);
    deadline_.async_wait([weak = weak_from_this(), reason](const boost::system::error_code& error) {
        const std::shared_ptr<Connection> self = error ? nullptr : weak.lock();
        if (self && self->deadline_.expiry() <= Timer::clock_type::now())
            reason ? self->cut(*reason) : self->close();
    });
}

} // namespace throng::web
