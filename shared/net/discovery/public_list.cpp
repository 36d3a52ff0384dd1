#include "shared/net/discovery/public_list.hpp"

#include "shared/base/errors.hpp"
#include "shared/net/carriers/udp_carrier.hpp"

#include <algorithm>
#include <cmath>

namespace throng {
namespace {

constexpr Seconds list_patience = 4, page_patience = 0.6, ping_patience = 0.6;
constexpr std::size_t most_pages_under_way = 24;
/// Pings are spread out, or they would queue behind each other.
constexpr std::size_t pings_at_once = 10;
constexpr Seconds ping_interval = 0.01;

} // namespace

PublicListQuery::PublicListQuery(Address hub, std::vector<Endpoint> hub_endpoints,
                                 std::unique_ptr<Carrier> carrier, Seconds now)
    : hub_(std::move(hub)), endpoints_(std::move(hub_endpoints)), carrier_(std::move(carrier)),
      started_(now) {}

bool PublicListQuery::update(Seconds now) {
    constexpr int most_at_once = 1024;
    for (int count = 0; count < most_at_once; ++count) {
        const std::optional<Datagram> datagram = carrier_->receive();
        if (!datagram) break;
        if (datagram->is_end()) return true;
        hear(*datagram, now);
    }
    if (has_other_version_) return true;
    if ((!pages_ || received_.size() < *pages_) && now - started_ < list_patience) {
        ask(now);
        return false;
    }
    if (carrier_->local().kind != Endpoint::Kind::Udp) {
        // The first answer's time includes opening the WebSocket, so a page is timed again.
        if (!pages_ || std::exchange(is_timing_again_, true)) return true;
        received_.erase(0);
        asked_at_.erase(0);
        return false;
    }
    ping(now);
    return pinged_ == entries_.size() &&
           (now - pinged_at_ > ping_patience ||
            std::ranges::all_of(entries_, [](const Entry& entry) { return entry.ping.has_value(); }));
}

void PublicListQuery::ask(Seconds now) {
    std::size_t under_way = 0;
    for (std::uint16_t page = 0; page < pages_.value_or(1) && under_way < most_pages_under_way; ++page) {
        if (received_.contains(page)) continue;
        ++under_way;
        if (asked_at_.contains(page) && now - asked_at_[page] < page_patience) continue;
        asked_at_[page] = now;
        for (const Endpoint& hub : endpoints_)
            carrier_->send(hub, routing::write(routing::AskList{secret_, cookie_, page}));
    }
}

void PublicListQuery::ping(Seconds now) {
    if (now - pinged_at_ < ping_interval) return;
    for (std::size_t count = 0; count < pings_at_once && pinged_ < entries_.size(); ++count, ++pinged_) {
        Entry& entry = entries_[pinged_];
        entry.pinged_at = pinged_at_ = now;
        if (const auto& [host, port] = entry.listed.address; !host.is_multicast())
            carrier_->send({host, port},
                           routing::write(routing::Probe{secret_ + pinged_, entry.listed.host_id}));
    }
}

void PublicListQuery::hear(const Datagram& datagram, Seconds now) {
    const bool is_from_hub = std::ranges::count(endpoints_, datagram.from) > 0;
    has_other_version_ |= is_from_hub && routing::is_of_other_version(datagram.bytes);
    std::optional<routing::Message> message = routing::read(datagram.bytes);
    if (!message) return;
    if (const auto* answer = std::get_if<routing::ProbeAnswer>(&*message)) {
        if (const std::uint64_t index = answer->nonce - secret_; index < pinged_ && !entries_[index].ping)
            entries_[index].ping = now - entries_[index].pinged_at.value_or(now);
    } else if (const auto* challenge = std::get_if<routing::Challenge>(&*message);
               challenge && is_from_hub && challenge->secret == secret_) {
        endpoints_ = {datagram.from};
        if (std::exchange(cookie_, challenge->cookie) != cookie_) asked_at_.clear();
    } else if (auto* page = std::get_if<routing::ListPage>(&*message);
               page && is_from_hub && page->secret == secret_ && asked_at_.contains(page->page)) {
        if (!hub_ping_ || is_timing_again_) hub_ping_ = now - asked_at_[page->page];
        take(std::move(*page));
    }
}

void PublicListQuery::take(routing::ListPage page) {
    if (!pages_) pages_ = std::min<std::uint16_t>(page.pages, routing::max_listed);
    if (!received_.insert(page.page).second) return;
    for (routing::ListEntry& listed : page.entries) {
        // The list may change between two pages.
        const auto is_same = [&](const Entry& other) { return other.listed.host_id == listed.host_id; };
        if (entries_.size() >= routing::max_listed || !is_host_id(listed.host_id) ||
            std::ranges::any_of(entries_, is_same))
            continue;
        listed.listing.clean();
        entries_.push_back({std::move(listed)});
    }
}

PublicList PublicListQuery::list() const {
    PublicList list;
    if (has_other_version_)
        list.trouble = tr_later("The hub at {address} runs a version of Throng that this one cannot talk to.",
                                hub_.text());
    else if (!pages_)
        list.trouble =
            tr_later("No hub answers at {address}; check its address and your connection.", hub_.text());
    for (const Entry& entry : entries_) {
        const Seconds relayed = hub_ping_.value_or(0) + entry.listed.listing.hub_ping_ms / 1000.0;
        list.servers.push_back({{hub_.host, hub_.port, entry.listed.host_id},
                                entry.listed.listing,
                                static_cast<int>(std::ceil(entry.ping.value_or(relayed) * 1000))});
    }
    return list;
}

PublicList fetch_public_list(const Address& hub) try {
    const std::vector<Endpoint> endpoints = resolve_all(hub);
    std::unique_ptr<UdpCarrier> carrier = UdpCarrier::reaching(endpoints);
    const UdpSocket& socket = carrier->socket();
    PublicListQuery query(hub, endpoints, std::move(carrier), steady_now());
    while (!query.update(steady_now())) socket.wait(ping_interval);
    return query.list();
} catch (const std::runtime_error& error) {
    return {.trouble = sentence_of(error)};
}

} // namespace throng
