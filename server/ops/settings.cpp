#include "server/ops/options.hpp"

#include "server/ops/setting_kinds.hpp"
#include "shared/base/errors.hpp"
#include "shared/base/text.hpp"
#include "shared/net/carriers/invitation.hpp"
#include "shared/net/messages/lobby.hpp"
#include "shared/net/messages/receipt_sync.hpp"

#include <fmt/format.h>

#include <algorithm>

// Every setting of a server and of a hub.
namespace throng {
namespace {

using namespace setting;
using Kind = Setting::Kind;

/// As many as the lobby's chat shows at once.
constexpr std::size_t most_motd_lines = 3;

Setting public_address(ServerConfig& config) {
    const auto set = [&config](std::string_view text) {
        const Address address = text.empty() ? Address{"", 0} : read_address(text, 0);
        config.public_address = address.port == 0 ? address.host : address.text();
    };
    return {"public_address", Kind::Text, "HOST[:PORT] for invitations, if not the one that a player dialled",
            set, [&config] { return config.public_address; }};
}

Setting hub_address(ServerConfig& config) {
    const auto set = [&config](std::string_view text) {
        config.hub =
            text.empty() ? std::nullopt : std::optional(usable([&] { return parse_hub_address(text); }));
    };
    return {"hub", Kind::Text, "HOST[:PORT] of a hub, through which players join with no port forwarded", set,
            [&config] { return config.hub ? config.hub->text() : ""; }};
}

Setting trust(ServerConfig& config) {
    const auto set = [&config](std::string_view text) {
        const std::string whose = folded_text(text, max_quoted_characters);
        if (whose != "all" && whose != "listed") refuse("all or listed", text);
        config.trust = whose == "all" ? TrustSetting::All : TrustSetting::Listed;
    };
    return {"trust", Kind::Text, "Count all servers' receipts, or only this one's and those listed", set,
            [&config] { return config.trust == TrustSetting::All ? "all" : "listed"; }};
}

/// `source` says where to find one.
Setting public_keys(std::string_view name, std::vector<PublicKey>& keys, std::string_view source,
                    std::string_view help) {
    const auto set = [&keys, source](std::string_view text) {
        keys.clear();
        for (const std::string_view key : split_list(text, max_listed_issuers - 1))
            if (!from_hex(key, keys.emplace_back()))
                throw UsageError(fmt::format("must be keys of 64 hex digits, as {}.", source));
    };
    const auto show = [&keys] {
        std::vector<std::string> texts(keys.size());
        std::ranges::transform(keys, texts.begin(), short_key);
        return fmt::format("{}", fmt::join(texts, ","));
    };
    return {name, Kind::List, help, set, show};
}

} // namespace

std::vector<Setting> settings_of(ServerOptions& options) {
    ServerConfig& server = options.server;
    return {
        line("name", server.name, max_server_name_characters, "What players see the server called"),
        lines("motd", server.motd, most_motd_lines, max_chat_characters,
              "What each player reads in the chat on joining"),
        network_address("bind", server.bind, "Address to listen on; :: is every one of both IP versions"),
        number("port", server.port, 0, 0xffff, "UDP port; 0 takes any free one"),
        public_address(server),
        hub_address(server),
        toggle("public", server.is_public, "Be on the hub's list, and take its quick play"),
        toggle("map_port", server.map_port, "Ask the router to forward the ports, by UPnP or NAT-PMP"),
        secret("password", server.password, "What players must give to join"),
        secret_file("password_file", server.password, "A file that holds the password"),
        toggle("allow_list", server.allow_list,
               "Let in only admins, and those whom the command allow has named"),
        public_keys("admins", server.admins, "throng-tool profile show prints a player's",
                    "Players who may give commands in the game, by their keys"),
        path("data_dir", server.data_dir, "Where the key and the database are kept"),
        number("max_database_megabytes", server.max_database_megabytes, 1, 1000000,
               "Past this size, receipts that players bring are not taken"),
        path("backup_dir", server.backup_dir, "Where backups go, if not in backups in the data directory"),
        number("backup_minutes", server.backup_minutes, 0, 1000000,
               "Between scheduled backups; 0 writes none"),
        number("backups_kept", server.backups_kept, 1, 10000, "How many of those are kept"),
        path("key_file", server.key_file, "A key from make-key, in place of the data directory's"),
        number("max_rooms", server.max_rooms, 1, 1000, "Rooms of four players"),
        number("max_spectators", server.max_spectators, 0, 2000, "Spectators in all rooms together"),
        toggle("take_logs", server.takes_logs, "Replay daily and weekly runs from elsewhere, and rank them"),
        number("max_per_address", server.max_per_address, 1, 4000, "Connections from one address"),
        address_blocks("shared_addresses", server.shared_addresses,
                       "Proxies and load testers, which max_per_address spares"),
        optional_port("web_port", server.web_port,
                      "TCP port that serves the browser game and takes its players"),
        network_address("web_bind", server.web_bind, "Address for the web port, if not the same as bind"),
        path("web_dir", server.web_dir,
             "The browser game's folder, if not the one that came with the server"),
        page_url("web_url", server.web_url,
                 "The page's address for invitations, such as https://play.example.com"),
        address_blocks("trusted_proxies", server.trusted_proxies,
                       "Web proxies whose X-Forwarded-For is believed"),
        number("threads", server.threads, 0, 64, "Threads that tick rooms; 0 is one for each core, up to 4"),
        path("record", server.record, "A folder in which to keep the input log of every run"),
        paths("content", server.content, "A folder or a zip of mods that rooms start with; may be repeated"),
        paths("optional_content", server.optional_content,
              "The same for mods that a room's leader may turn on"),
        toggle("fixed_mods", server.fixed_mods, "No room may turn off a mod that content names"),
        toggle("cheats", server.cheats, "Allow the sandbox and the developer overlay"),
        trust(server),
        public_keys("trusted_keys", server.trusted_keys, "each server logs its own on starting",
                    "Other servers' keys, separated by commas"),
        toggle("unlock_all", server.unlock_all,
               "Open everything that challenges would, for this server's runs"),
        number("rejoin_seconds", server.rejoin_seconds, 0, 86400,
               "How long a run with nobody connected waits"),
        optional_port("http_port", options.http_port, "TCP port for /healthz, /readyz and /metrics"),
        network_address("http_bind", options.http_bind, "Address for HTTP"),
        optional_port("rcon_port", options.rcon_port, "TCP port for Source RCON"),
        network_address("rcon_bind", options.rcon_bind, "Address for RCON, which is not encrypted"),
        secret("rcon_password", options.rcon_password, "What RCON clients must give"),
        secret_file("rcon_password_file", options.rcon_password, "A file that holds the RCON password"),
        toggle("agones", options.agones, "Report to the Agones sidecar"),
        number("agones_empty_seconds", options.agones_empty_seconds, 1, 86400,
               "How long an allocated server stays up with no room"),
        toggle("log_json", options.log_json, "Log one JSON object a line"),
        path("log_file", options.log_file, "A file that gets the log too, and is rotated at 10 MiB"),
    };
}

std::vector<Setting> settings_of(HubOptions& options) {
    hub::Config& hub = options.hub;
    AllocatorOptions& allocator = options.allocator;
    return {
        line("name", hub.name, max_server_name_characters, "What its page calls it"),
        network_address("bind", hub.bind, "Address to listen on; :: is every one of both IP versions"),
        number("port", hub.port, 0, 0xffff, "UDP port; 0 takes any free one"),
        optional_port("web_port", hub.web_port,
                      "TCP port that serves the browser game and relays its players"),
        network_address("web_bind", hub.web_bind, "Address for the web port, if not the same as bind"),
        path("web_dir", hub.web_dir, "The browser game's folder, if not the one that came with the server"),
        page_url("web_url", hub.web_url,
                 "The page's address for invitations, such as https://hub.example.com"),
        address_blocks("trusted_proxies", hub.trusted_proxies,
                       "Web proxies whose X-Forwarded-For is believed"),
        number("max_hosts", hub.max_hosts, 1, 1000000, "Servers and hosting games that may be registered"),
        number("max_relayed", hub.max_relayed, 0, 100000, "Guests on the relay; 0 only introduces them"),
        number("relay_kilobytes", hub.relay_kilobytes, 16, 100000, "A second, to each of those guests"),
        number("max_per_address", hub.max_per_address, 1, 100000, "Hosts, and guests, from one address"),
        address_blocks("shared_addresses", hub.shared_addresses,
                       "A fleet's nodes and load testers, which max_per_address spares"),
        line("allocator", allocator.url, longest_allocator_url, "URL of an Agones allocator, for quick play"),
        line("allocator_fleet", allocator.fleet, longest_kubernetes_name, "The Fleet to allocate from"),
        line("allocator_namespace", allocator.name_space, longest_kubernetes_name, "That Fleet's namespace"),
        path("allocator_cert", allocator.cert, "The hub's certificate for the allocator"),
        path("allocator_key", allocator.key, "That certificate's key"),
        path("allocator_ca", allocator.ca, "The authority that signed the allocator's own certificate"),
        optional_port("http_port", options.http_port, "TCP port for /healthz, /readyz and /metrics"),
        network_address("http_bind", options.http_bind, "Address for HTTP"),
        toggle("log_json", options.log_json, "Log one JSON object a line"),
    };
}

} // namespace throng
