#pragma once

#include "shared/base/errors.hpp"
#include "shared/net/carriers/address.hpp"
#include "shared/platform/sockets.hpp"

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ip/v6_only.hpp>
#include <fmt/core.h>

namespace throng {

/// Bound to ::, it takes both IP versions. Throws a boost::system::system_error.
template <class Acceptor>
void listen_on(Acceptor& acceptor, const Address& address) {
    const IpAddress host = resolve(address).host;
    const boost::asio::ip::tcp::endpoint local(
        boost::asio::ip::make_address((host == IpAddress{} ? every_address() : host).text()), address.port);
    acceptor.open(local.protocol());
    claim_listening_port(acceptor.native_handle());
    if (local.address().is_v6()) acceptor.set_option(boost::asio::ip::v6_only(false));
    acceptor.bind(local);
    acceptor.listen();
}

inline Failure cannot_serve(const Sentence& what, const Address& address,
                            const boost::system::error_code& error) {
    // Windows has a long sentence of its own for the usual cause.
    const bool is_taken = error == boost::asio::error::address_in_use;
    return Failure(tr_later("Cannot serve {service} on {address}: {cause}.", what, address.text(),
                            is_taken ? tr_later("Address already in use") : error.message()));
}

} // namespace throng
