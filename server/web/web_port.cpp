#include "server/web/web_port.hpp"

#include "server/web/board_pages.hpp"
#include "shared/base/log.hpp"
#include "shared/base/version.hpp"
#include "shared/net/carriers/udp_carrier.hpp"
#include "shared/platform/process.hpp"

#include <nlohmann/json.hpp>

namespace throng {
namespace {

/// A browser fetches the page over as many as six.
constexpr std::size_t spare_for_each_address = 24;
constexpr std::size_t spare_connections = 256;
/// For the database, the log and the other ports.
constexpr std::size_t files_kept_free = 160;

Site site_for(const WebPort::Config& config) {
    const std::filesystem::path folder = config.folder.empty() ? installed_page() : config.folder;
    Site site = folder.empty() ? Site() : Site(folder);
    // By this the page knows that it came from a server, and not from a static host.
    site.put("server.json", nlohmann::json{{"name", config.name},
                                           {"version", game_version()},
                                           {"protocol", protocol_version},
                                           {"hub", config.is_hub}}
                                .dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
    return site;
}

WebLimits limits_for(const WebPort::Config& config) {
    const std::size_t wanted = config.players + spare_connections;
    const std::size_t files = allow_open_files(wanted + files_kept_free);
    return {.connections = std::min(wanted, files - std::min(files_kept_free, files / 2)),
            .per_address = config.players_per_address + spare_for_each_address};
}

} // namespace

WebPort::WebPort(const Config& config)
    : site_(site_for(config)),
      http_("browsers", config.address,
            {.answer =
                 [this, boards = config.boards, name = config.name](const HttpRequest& request) {
                     if (boards && (request.path == "/boards" || request.path == "/boards/"))
                         return boards_page(name, boards->list());
                     if (boards && request.path == "/boards.json") return boards_json(name, boards->list());
                     return site_.answer(request);
                 },
             .sockets = &sockets_,
             .limits = limits_for(config),
             .proxies = parse_blocks(config.trusted_proxies),
             .shared = parse_blocks(config.shared_addresses)}) {}

void WebPort::announce(const std::string& host) const {
    log_info("The web port is on {}", describe_port(host, http_.port(), "TCP"));
    if (!has_page())
        log_warning("There is no page to serve, so only browsers that have the game from elsewhere can join. "
                    "Run tools/build-web, or name a folder with --web-dir.");
}

} // namespace throng
