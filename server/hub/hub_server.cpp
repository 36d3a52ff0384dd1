#include "server/hub/hub_server.hpp"

#include "shared/base/log.hpp"

namespace throng::hub {
namespace {

/// A virtual processor that sleeps can take milliseconds to get back, and a busy hub many more to catch up.
constexpr double busy_datagrams_per_second = 40000;
constexpr Seconds counting_interval = 0.1;

std::unique_ptr<WebPort> open_web_port(const Config& config) {
    if (!config.web_port) return nullptr;
    return std::make_unique<WebPort>(WebPort::Config{.address = {config.web_host(), *config.web_port},
                                                     .folder = config.web_dir,
                                                     .name = config.name,
                                                     .is_hub = true,
                                                     .players = static_cast<std::size_t>(config.max_relayed),
                                                     .players_per_address = config.max_per_address,
                                                     .trusted_proxies = config.trusted_proxies,
                                                     .shared_addresses = config.shared_addresses});
}

} // namespace

HubServer::HubServer(Config config, Seconds now)
    : config_(std::move(config)), udp_(UdpCarrier::listen({config_.bind, config_.port})),
      web_(open_web_port(config_)),
      hub_(
          config_, web_ && web_->has_page() ? web_->local().port : 0,
          [this](const Endpoint& to, ByteView bytes) {
              to.kind == Endpoint::Kind::Udp ? udp_->send(to, bytes) : web_->send(to, bytes);
          },
          now) {
    config_.port = udp_->local().port;
    if (web_) config_.web_port = web_->local().port;
}

void HubServer::announce() const {
    if (web_) web_->announce(config_.web_host());
    log_info("The hub is listening on {}", describe_port(config_.bind, config_.port, "UDP"));
}

void HubServer::poll(Seconds now) {
    // So that a flood on one port does not starve the other.
    constexpr int most_at_once = 256;
    const Seconds started = steady_now();
    const int before = recent_datagrams_;
    for (Carrier* port : std::array<Carrier*, 2>{udp_.get(), web_.get()})
        for (int count = 0; port && count < most_at_once; ++count) {
            const std::optional<Datagram> datagram = port->receive();
            if (!datagram) break;
            ++recent_datagrams_;
            hub_.hear(*datagram, now);
        }
    if (recent_datagrams_ > before) busy_seconds_ += steady_now() - started;
    if (now >= counted_until_) {
        counted_until_ = now + counting_interval;
        is_busy_ = std::exchange(recent_datagrams_, 0) > busy_datagrams_per_second * counting_interval;
    }
    hub_.update(now);
    if (!web_ || now < next_vouching_) return;
    next_vouching_ = now + 1;
    for (const auto& [id, circuit] : hub_.circuits().all())
        if (circuit.relays && circuit.guest.kind == Endpoint::Kind::WebSocket) web_->vouch_for(circuit.guest);
}

void HubServer::wait() const {
    // The web port's thread cannot wake this one.
    constexpr Seconds with_browsers = 0.001, without = 0.02;
    if (is_busy_ || (web_ && web_->has_datagrams())) return;
    socket().wait(web_ && web_->totals().sockets > 0 ? with_browsers : without);
}

} // namespace throng::hub
