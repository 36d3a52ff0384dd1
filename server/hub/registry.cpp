#include "server/hub/registry.hpp"

#include <algorithm>

namespace throng::hub {
namespace {

constexpr Seconds host_lifetime = 4 * routing::refresh_interval;

bool is_any(const Host::Line& /*line*/) {
    return true;
}

} // namespace

bool Host::is_at(const Endpoint& endpoint) const {
    return std::ranges::count(lines, endpoint, &Line::endpoint) > 0;
}

std::vector<SocketAddress> Host::addresses_for(const Endpoint& guest) const {
    std::vector<SocketAddress> all;
    const auto add = [&](const SocketAddress& address) {
        if (all.size() < routing::max_addresses && std::ranges::count(all, address) == 0)
            all.push_back(address);
    };
    std::ranges::for_each(fleet_addresses, add);
    bool is_neighbour = false;
    for (const Line& line : lines) {
        add({line.endpoint.host, line.endpoint.port});
        is_neighbour |= line.endpoint.origin() == guest.origin();
    }
    for (const SocketAddress& address : addresses)
        if (is_neighbour || !address.host.is_private()) add(address);
    for (const Line& line : lines) add({line.endpoint.host, port});
    return all;
}

std::shared_ptr<Host> Registry::find(const std::string& id) const {
    const auto found = hosts_.find(id);
    return found == hosts_.end() ? nullptr : found->second;
}

bool Registry::refresh(const Endpoint& from, const routing::Register& request, Seconds now) {
    const std::shared_ptr<Host> host = find(request.host_id);
    if (!host || host->secret != request.secret || !host->is_at(from)) return false;
    std::ranges::find(host->lines, from, &Host::Line::endpoint)->heard_at = now;
    host->port = request.port;
    host->addresses.assign(request.addresses.begin(),
                           request.addresses.begin() + std::min<std::ptrdiff_t>(std::ssize(request.addresses),
                                                                                routing::max_addresses));
    if (host->listing != request.listing) {
        host->listing = request.listing;
        host->listing.clean();
    }
    return true;
}

std::optional<routing::Refusal::Reason> Registry::add(const Endpoint& from, bool is_shared,
                                                      const routing::Register& request, Seconds now) {
    using enum routing::Refusal::Reason;
    std::shared_ptr<Host> host = find(request.host_id);
    if (host && host->replaced == request.secret) return IdTaken;
    if (!host && std::ssize(hosts_) >= config_->max_hosts) return Full;
    const bool is_here_already = host && std::ranges::any_of(host->lines, [&](const Host::Line& line) {
                                     return line.endpoint.origin() == from.origin();
                                 });
    if (!is_shared && !is_here_already && by_address_.of(from) >= config_->max_per_address)
        return TooManyFromAddress;

    // The newer of two servers with one id has it, so that one which has crashed is back at once.
    if (!host || host->secret != request.secret) {
        if (host) drop_lines(*host, is_any);
        host = hosts_[request.host_id] = std::make_shared<Host>(
            Host{request.host_id, request.secret, host ? std::optional(host->secret) : std::nullopt});
    }
    drop_lines(*host,
               [&](const Host::Line& line) { return line.endpoint.host.is_v4() == from.host.is_v4(); });
    host->lines.push_back({from});
    by_address_.add(from);
    refresh(from, request, now);
    return {};
}

void Registry::drop_lines(Host& host, const std::function<bool(const Host::Line&)>& is_dropped) {
    for (const Host::Line& line : host.lines)
        if (is_dropped(line)) by_address_.remove(line.endpoint);
    std::erase_if(host.lines, is_dropped);
}

void Registry::remove(const Endpoint& from, const routing::Unregister& request) {
    const std::shared_ptr<Host> host = find(request.host_id);
    if (!host || host->secret != request.secret || !host->is_at(from)) return;
    drop_lines(*host, is_any);
    hosts_.erase(request.host_id);
}

void Registry::sweep(Seconds now) {
    const std::function is_stale = [&](const Host::Line& line) {
        return now - line.heard_at > host_lifetime;
    };
    constexpr std::size_t parts = 100, least = 50;
    auto next = hosts_.lower_bound(swept_to_);
    for (std::size_t left = std::max(hosts_.size() / parts, least); left > 0 && next != hosts_.end();
         --left) {
        Host& host = *next->second;
        drop_lines(host, is_stale);
        listed_so_far_ += host.is_public() && !host.lines.empty() ? 1 : 0;
        next = host.lines.empty() ? hosts_.erase(next) : std::next(next);
    }
    swept_to_ = next == hosts_.end() ? "" : next->first;
    if (next == hosts_.end()) listed_ = std::exchange(listed_so_far_, 0);
}

} // namespace throng::hub
