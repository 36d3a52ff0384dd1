#pragma once

#include "server/hub/registry.hpp"

namespace throng::hub {

/// The public hosts, in pages that each fit a datagram.
class ServerList {
public:
    /// One past the end is empty.
    routing::ListPage page(const Registry& registry, std::uint16_t number, Seconds now);

private:
    void gather(const Registry& registry);

    std::vector<std::vector<routing::ListEntry>> pages_;
    Seconds stale_at_ = 0;
};

} // namespace throng::hub
