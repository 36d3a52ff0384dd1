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
    return parse_server_address(text, otherwise.port);
} catch (const UsageError&) {
    return otherwise;
}

std::optional<PageUrl> page_of(const ServerAddresses& given, const Address& dialled,
                               const std::string& public_host) {
    if (std::optional<PageUrl> page = given_page(given.web_url)) return page;
    if (given.web_port == 0) return {};
    // Behind a proxy, only a browser knows the way that works. Its own computer's address is no use to
    // others.
    if constexpr (in_browser)
        if (PageUrl own = own_page();
            own.address == dialled && (own.is_secure || own.address.host == public_host))
            return own;
    return PageUrl{.address = {public_host, given.web_port}};
}

} // namespace

Invitation invitation_to(const Lobby& lobby, const SessionOptions& options) {
    const ServerAddresses& given = lobby.addresses;
    const bool is_through_hub = !options.server.host_id.empty();
    const Address direct =
        given_address(given.public_address,
                      is_through_hub ? options.server
                                     : Address{options.server.host,
                                               options.open_socket ? given.port : options.server.port});
    const Address address = given_address(given.through_hub, direct);
    if (address.host_id.empty()) return {address, lobby.code, page_of(given, options.server, address.host)};
    // A page of the server's own spares the relay, but is likely to be out of reach unless it has been named.
    if (std::optional<PageUrl> own = given_page(given.web_url)) return {address, lobby.code, std::move(own)};
    if (std::optional<PageUrl> hubs = given_page(given.hub_page))
        return {address, lobby.code, std::move(hubs), true};
    if (!direct.host_id.empty()) return {address, lobby.code};
    return {address, lobby.code, page_of(given, options.server, direct.host)};
}

} // namespace throng
