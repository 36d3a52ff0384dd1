#include "server/core/listen_server.hpp"

#include "server/core/event_loop.hpp"
#include "server/core/server.hpp"

#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>

#include <thread>

namespace throng {

struct ListenServer::Parts {
    Server server;
    std::uint16_t port = server.transport().port();
    EventLoop loop{server};
    std::jthread thread{[this] {
        server.announce();
        loop.run();
    }};

    explicit Parts(const ServerConfig& config) : server(config) {}
};

ListenServer::ListenServer(const ServerConfig& config) : parts_(std::make_unique<Parts>(config)) {}

ListenServer::~ListenServer() {
    parts_->loop.stop();
}

std::uint16_t ListenServer::port() const {
    return parts_->port;
}

std::string ListenServer::lan_address() {
    ifaddrs* first = nullptr;
    if (getifaddrs(&first) != 0) first = nullptr;
    const std::unique_ptr<ifaddrs, decltype(&freeifaddrs)> interfaces(first, freeifaddrs);
    // Neither loopback nor a VPN's tunnel can broadcast, and an unused container bridge is not running.
    constexpr unsigned wanted = IFF_UP | IFF_RUNNING | IFF_BROADCAST;
    for (const ifaddrs* next = first; next; next = next->ifa_next)
        if (next->ifa_addr && next->ifa_addr->sa_family == AF_INET && (next->ifa_flags & wanted) == wanted)
            return Endpoint{reinterpret_cast<const sockaddr_in*>(next->ifa_addr)->sin_addr.s_addr}
                .host_text();
    return "127.0.0.1";
}

} // namespace throng
