#pragma once

#include "shared/net/carriers/carrier.hpp"
#include "shared/net/carriers/invitation.hpp"

#include <functional>
#include <memory>

namespace throng {

/// A client's WebSocket has one other end, which is called this.
inline constexpr Endpoint socket_end{.port = 1, .kind = Endpoint::Kind::WebSocket};

/// Only in a browser.
PageUrl own_page();

/// Opens carriers over the browser's WebSockets. Null anywhere else.
std::function<std::unique_ptr<Carrier>(const Address&)> page_sockets();

} // namespace throng
