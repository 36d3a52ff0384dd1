#include "server/reach/reach.hpp"

#include "shared/base/log.hpp"
#include "shared/net/carriers/invitation.hpp"

#include <algorithm>

namespace throng {
namespace {

constexpr Seconds update_interval = 0.1;
/// A home's addresses change, and with them what its name stands for.
constexpr Seconds address_interval = 30;
constexpr std::size_t most_own_of_each_version = 2;

} // namespace

std::unique_ptr<Carrier> Reach::adopt(std::unique_ptr<Carrier> udp, const Identity& identity) {
    if constexpr (!in_browser)
        if (config_->hub) {
            auto carrier =
                std::make_unique<HubCarrier>(std::move(udp), *config_->hub, identity, config_->shares_key);
            registration_ = &carrier->registration();
            return carrier;
        }
    return udp;
}

void Reach::start(bool has_page) {
    has_page_ = has_page;
    if constexpr (!in_browser)
        if (config_->map_port && config_->listens)
            mapper_ = std::make_shared<PortMapper>(config_->port, config_->web_port);
}

std::optional<PortMapper::Mapping> Reach::mapping() const {
    if constexpr (!in_browser)
        if (mapper_) return mapper_->mapping();
    return {};
}

/// Where a guest may try this server, besides where the hub sees it.
std::vector<SocketAddress> Reach::candidates(const std::optional<SocketAddress>& mapped, Seconds now) {
    if (now >= next_lookup_) {
        next_lookup_ = now + address_interval;
        if (!config_->public_address.empty())
            lookup_.emplace(parse_address(config_->public_address, config_->port));
        const std::optional<IpAddress> bound = IpAddress::parse(config_->bind);
        own_ = bound && !bound->is_unspecified() ? std::vector{*bound} : lan_addresses_of_computer();
    }
    if (auto found = lookup_ ? lookup_->take() : std::nullopt) public_endpoints_ = std::move(*found);
    std::vector<SocketAddress> addresses;
    if (mapped) addresses.push_back(*mapped);
    for (const Endpoint& endpoint : public_endpoints_) addresses.push_back({endpoint.host, endpoint.port});
    std::array<std::size_t, 2> counts{};
    for (const IpAddress& host : own_)
        if (++counts[host.is_v4() ? 0 : 1] <= most_own_of_each_version)
            addresses.push_back({host, config_->port});
    return addresses;
}

void Reach::update(const routing::Listing& listing, Seconds now) {
    next_update_ = now + update_interval;
    ServerAddresses addresses{.public_address = config_->public_address.empty() ? config_->usual_address
                                                                                : config_->public_address,
                              .port = config_->port,
                              .web_port = has_page_ ? config_->web_port.value_or(0) : std::uint16_t{0},
                              .web_url = config_->web_url};
    std::vector<Sentence> troubles;
    std::optional<SocketAddress> mapped;
    if (const std::optional<PortMapper::Mapping> mapping = this->mapping()) {
        if (mapping->state == PortMapper::Mapping::State::Mapped) mapped = mapping->outside;
        if (mapping->state == PortMapper::Mapping::State::Failed) troubles.push_back(mapping->trouble);
        if (mapped && config_->public_address.empty()) {
            addresses.public_address = Address{mapped->host.text(), mapped->port}.text();
            if (has_page_) addresses.web_port = mapping->tcp_port.value_or(0);
        }
    }
    if (registration_) {
        registration_->describe(listing, candidates(mapped, now));
        if (registration_->is_registered()) {
            addresses.through_hub = registration_->address().text();
            addresses.hub_page = registration_->page();
        }
        if (std::exchange(hub_trouble_, registration_->trouble()) != hub_trouble_ && !hub_trouble_.empty())
            log_warning("{}", hub_trouble_.english());
        if (!hub_trouble_.empty()) troubles.push_back(hub_trouble_);
    }
    if (addresses != addresses_ || serial_ == 0) publish(std::move(addresses));
    const std::lock_guard lock(mutex_);
    troubles_ = std::move(troubles);
}

void Reach::publish(ServerAddresses addresses) {
    ++serial_;
    if (!addresses.through_hub.empty() && addresses.through_hub != addresses_.through_hub) {
        Invitation invitation{.address = registration_->address(), .is_hubs_page = true};
        log_info("The hub has this server. Its invitation is {}", invitation.text());
        if (!addresses.hub_page.empty()) {
            invitation.page = parse_page_url(addresses.hub_page);
            log_info("Browsers can join at {}", invitation.browser_link());
        }
    }
    addresses_ = std::move(addresses);
}

std::vector<Sentence> Reach::troubles() const {
    const std::lock_guard lock(mutex_);
    return troubles_;
}

} // namespace throng
