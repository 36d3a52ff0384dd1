#pragma once

#include "server/common/access.hpp"

#include <span>

namespace throng {

/// Who is behind a connection from `peer`. Each proxy adds its own peer to the end of X-Forwarded-For, so the
/// list is believed from the end backward, for as long as the one who wrote the entry is among `proxies`.
IpAddress forwarded_address(const IpAddress& peer, std::string_view forwarded_for,
                            std::span<const AddressBlock> proxies);

} // namespace throng
