#include "client/connection/inviting.hpp"

#include "shared/base/errors.hpp"

namespace throng {
namespace {

// What a server gives may be empty, or anything at all.

std::optional<PageUrl> given_page(const std::string& url) try {
    return url.empty() ? std::nullopt : std::optional(parse_page_url(url));
} catch (const UsageError&) {
    return {};
}

Address given_address(const std::string& text, const Address& otherwise) try {
    return parse_address(text, otherwise.port);
} catch (const UsageError&) {
    return otherwise;
}

std::optional<PageUrl> page_of(const Lobby& lobby, const Address& dialled, const std::string& public_host) {
    if (std::optional<PageUrl> given = given_page(lobby.web_url)) return given;
    if (lobby.web_port == 0) return {};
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
    const Address address = given_address(
        lobby.public_address, {options.server.host, options.open_socket ? lobby.port : options.server.port});
    return {address, lobby.code, page_of(lobby, options.server, address.host)};
}

} // namespace throng
