#include "shared/net/carriers/endpoint.hpp"

#include "shared/math/hash.hpp"
#include "shared/progress/identity.hpp"
#include <fmt/format.h>

namespace throng {

std::string Endpoint::text() const {
    if (kind == Kind::WebSocket) return host.text() + " (browser)";
    return kind == Kind::Memory ? "this process" : Address{host.text(), port}.text();
}

std::size_t EndpointHash::operator()(const Endpoint& endpoint) const {
    // Secret, or senders could choose addresses that all fall into one bucket.
    static const std::uint64_t seed = secure_random();
    return hash_bytes({reinterpret_cast<const char*>(endpoint.host.bytes.data()), endpoint.host.bytes.size()},
                      seed + endpoint.port);
}

Endpoint resolve(const Address& address) {
    const std::optional<IpAddress> host = look_up_host(address.host);
    if (!host)
        throw std::runtime_error(
            fmt::format("No computer called '{}' was found; check the address.", address.host));
    return {*host, address.port};
}

} // namespace throng
