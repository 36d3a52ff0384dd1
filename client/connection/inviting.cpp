#include "client/connection/inviting.hpp"

#include "shared/base/errors.hpp"

namespace throng {
namespace {

std::optional<PageUrl> page_of(const Lobby& lobby, const Address& dialled, const std::string& public_host) {
    try {
        return parse_page_url(lobby.web_url);
    } catch (const UsageError&) {
        if (lobby.web_port == 0) return {};
    }
    // Behind a proxy, only a browser knows the way that works. Its own computer's address is no use to
    // others.
    if constexpr (in_browser)
        if (PageUrl own = own_page();
            own.address == dialled && (own.is_secure || own.address.host == public_host))
            return own;
    return PageUrl{.address = {public_host, lobby.web_port}};
}

} // namespace

Invitation invitation_to(const Lobby& lobby, const SessionOptions& options) {
    Invitation invitation{{options.server.host, options.open_socket ? lobby.port : options.server.port},
                          lobby.code};
    try {
        invitation.address = parse_address(lobby.public_address, invitation.address.port);
    } catch (const UsageError&) {
        invitation.address.host = options.server.host;
    }
    invitation.page = page_of(lobby, options.server, invitation.address.host);
    return invitation;
}

} // namespace throng
