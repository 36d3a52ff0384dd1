#pragma once

#include "server/common/config.hpp"
#include "server/mapping/port_mapper.hpp"
#include "server/reach/hub_carrier.hpp"
#include "shared/net/messages/lobby.hpp"

#include <mutex>

namespace throng {

/// How a server can be reached from elsewhere: through its hub, by a port that its router has mapped, or at
/// the addresses that its settings give.
class Reach {
public:
    /// The config must outlive it.
    explicit Reach(const ServerConfig& config) : config_(&config) {}

    /// Returns the carrier to use in place of the game port's. That and the identity must outlive any
    /// `update`.
    std::unique_ptr<Carrier> adopt(std::unique_ptr<Carrier> udp, const Identity& identity);
    /// Once the ports are open.
    void start(bool has_page);

    bool is_due(Seconds now) const { return now >= next_update_; }
    void update(const routing::Listing& listing, Seconds now);

    const ServerAddresses& addresses() const { return addresses_; }
    /// It rises whenever those change.
    int serial() const { return serial_; }
    /// Empty without a hub.
    std::string host_id() const { return registration_ ? registration_->address().host_id : ""; }
    bool is_registered() const { return !addresses_.through_hub.empty(); }

    /// A sentence for each way that was asked for and does not work. Any thread may call it.
    std::vector<Sentence> troubles() const;

private:
    std::optional<PortMapper::Mapping> mapping() const;
    std::vector<SocketAddress> candidates(const std::optional<SocketAddress>& mapped, Seconds now);
    void publish(ServerAddresses addresses);

    const ServerConfig* config_;
    Registration* registration_ = nullptr;
    std::shared_ptr<const PortMapper> mapper_;
    bool has_page_ = false;
    std::optional<NameLookup> lookup_; ///< of the public address
    std::vector<Endpoint> public_endpoints_;
    std::vector<IpAddress> own_;
    Seconds next_lookup_ = 0;
    Seconds next_update_ = 0;
    ServerAddresses addresses_;
    int serial_ = 0;
    Sentence hub_trouble_;

    mutable std::mutex mutex_;
    std::vector<Sentence> troubles_;
};

} // namespace throng
