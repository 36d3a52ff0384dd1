#include "shared/net/carriers/endpoint.hpp"

#include "shared/base/errors.hpp"
#include "shared/math/hash.hpp"
#include "shared/progress/identity.hpp"
#include <fmt/format.h>

namespace throng {

std::string Endpoint::text() const {
    if (kind == Kind::WebSocket) return host.text() + (circuit != 0 ? " (browser, relayed)" : " (browser)");
    if (kind == Kind::Memory) return "this process";
    return Address{host.text(), port}.text() + (circuit != 0 ? " (relayed)" : "");
}

std::size_t EndpointHash::operator()(const Endpoint& endpoint) const {
    // Secret, or senders could choose addresses that all fall into one bucket.
    static const std::uint64_t seed = secure_random();
    return hash_bytes({reinterpret_cast<const char*>(endpoint.host.bytes.data()), endpoint.host.bytes.size()},
                      seed + endpoint.port);
}

std::vector<Endpoint> resolve_all(const Address& address) {
    std::vector<Endpoint> endpoints;
    for (const IpAddress& host : look_up_host(address.host)) endpoints.push_back({host, address.port});
    if (endpoints.empty())
        throw Failure(tr_later("No computer called '{name}' was found; check the address.", address.host));
    return endpoints;
}

} // namespace throng
