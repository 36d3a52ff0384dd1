#pragma once

#include "shared/base/errors.hpp"
#include "shared/net/carriers/address.hpp"
#include "shared/net/carriers/endpoint.hpp"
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

/// Gives `welcome` each new socket, until the acceptor is closed.
template <class Acceptor, class Timer, class Welcome>
void keep_accepting(Acceptor& acceptor, Timer& pause, Welcome welcome) {
    acceptor.async_accept([&acceptor, &pause, welcome](const boost::system::error_code& error, auto socket) {
        if (!acceptor.is_open()) return;
        if (!error) {
            keep_accepting(acceptor, pause, welcome); // first, in case the welcome throws
            welcome(std::move(socket));
            return;
        }
        // Out of descriptors, most likely; trying again at once would spin.
        pause.expires_after(std::chrono::milliseconds(200));
        pause.async_wait([&acceptor, &pause, welcome](const boost::system::error_code&) {
            keep_accepting(acceptor, pause, welcome);
        });
    });
}

/// Nothing if it has gone already.
template <class Socket>
std::optional<Endpoint> peer_of(const Socket& socket) {
    boost::system::error_code error;
    const boost::asio::ip::tcp::endpoint remote = socket.remote_endpoint(error);
    // A link-local address ends in its zone, as fe80::1%eth0 does.
    const std::string text = remote.address().to_string();
    const std::optional<IpAddress> host = IpAddress::parse(text.substr(0, text.find('%')));
    if (error || !host) return {};
    return Endpoint{*host, remote.port()};
}

inline Failure cannot_serve(const Sentence& what, const Address& address,
                            const boost::system::error_code& error) {
    // Windows has a long sentence of its own for the usual cause.
    const bool is_taken = error == boost::asio::error::address_in_use;
    return Failure(tr_later("Cannot serve {service} on {address}: {cause}.", what, address.text(),
                            is_taken ? tr_later("Address already in use") : error.message()));
}

} // namespace throng
