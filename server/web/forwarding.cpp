#include "server/web/forwarding.hpp"

#include "shared/base/text.hpp"

#include <algorithm>

namespace throng {
namespace {

/// Some proxies add the port, and brackets round an IPv6 address.
std::optional<IpAddress> read_forwarded(std::string_view entry) {
    if (entry.starts_with('[')) return IpAddress::parse(entry.substr(1, entry.find(']') - 1));
    return IpAddress::parse(std::ranges::count(entry, ':') == 1 ? entry.substr(0, entry.find(':')) : entry);
}

} // namespace

IpAddress forwarded_address(const IpAddress& peer, std::string_view forwarded_for,
                            std::span<const AddressBlock> proxies) {
    IpAddress address = peer;
    while (!forwarded_for.empty() && is_within(proxies, {address})) {
        const std::size_t start = forwarded_for.rfind(',') + 1; // 0 if there is none
        const std::optional<IpAddress> earlier = read_forwarded(trimmed(forwarded_for.substr(start)));
        if (!earlier) break;
        address = *earlier;
        forwarded_for = forwarded_for.substr(0, start == 0 ? 0 : start - 1);
    }
    return address;
}

} // namespace throng
