#include "client/connection/room_query.hpp"
#include "shared/net/carriers/invitation.hpp"
#include "shared/net/discovery/public_list.hpp"
#include "shared/net/discovery/survey.hpp"
#include "shared/report/report.hpp"
#include "shared/storage/profile.hpp"
#include "tools/tool/commands.hpp"

#include <thread>

// What the game's join screen and room list show, for scripts.
namespace throng {

namespace {

Report row_for(const Address& address, int ping_ms, const ServerInfo& info) {
    return {{"address", address.text()},   {"ping_ms", ping_ms},
            {"players", info.people},      {"rooms", info.rooms},
            {"max_rooms", info.max_rooms}, {"password", info.has_password},
            {"version", info.version},     {"name", info.name}};
}

/// With an id, only that one.
void add_listed(Report& rows, const Address& wanted) {
    const PublicList list = fetch_public_list(wanted.without_id());
    if (!list.trouble.empty()) throw Failure(list.trouble);
    for (const auto& [address, listing, ping_ms] : list.servers) {
        if (!wanted.host_id.empty() && address != wanted) continue;
        rows.push_back(row_for(address, ping_ms,
                               {.name = listing.name,
                                .version = listing.game_version,
                                .people = listing.people,
                                .rooms = listing.rooms,
                                .max_rooms = listing.max_rooms,
                                .has_password = listing.has_password}));
        rows.back()["modes"] = listing.modes;
        rows.back()["mods"] = listing.mods;
    }
}

} // namespace

int run_servers(const ServersOptions& options, bool json) {
    constexpr Seconds patience = 1.5;
    Report rows = Report::array();
    std::vector<Endpoint> targets;
    bool asks_hub = !options.hub.empty();
    if (asks_hub) add_listed(rows, parse_hub_address(options.hub));
    for (const std::string& typed : options.addresses)
        if (const Address address = parse_invitation(typed, options.port).address; address.host_id.empty()) {
            std::ranges::copy(resolve_all(address), std::back_inserter(targets));
        } else {
            add_listed(rows, address);
            asks_hub = true;
        }
    if (targets.empty() && !asks_hub)
        for (const Address& address : lan_addresses(options.port)) targets.push_back(resolve(address));
    if (!targets.empty())
        for (const auto& [endpoint, info, ping_ms] : without_repeats(survey(targets, patience)))
            rows.push_back(row_for({endpoint.host.text(), endpoint.port}, ping_ms, info));
    print_report({{"servers", rows}}, json);
    if (rows.empty())
        throw std::runtime_error(
            asks_hub ? "The hub lists no such server; only those that are public are on its list."
                     : "No Throng server answered.");
    return 0;
}

int run_rooms(const BrowseOptions& options, bool json) {
    RoomQuery query({.server = parse_invitation(options.address).address,
                     .password = options.password,
                     .profile = std::make_shared<Profile>(Identity::generate())},
                    steady_now());
    while (!query.is_done()) {
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
        query.update(steady_now());
    }
    if (!query.list) throw Failure(query.failure);
    Report rows = Report::array();
    for (const RoomListing& room : query.list->rooms)
        rows.push_back({{"code", room.code},
                        {"mode", mode_names[index_of(room.mode)]},
                        {"map", room.map},
                        {"danger", room.danger},
                        {"stage", room.stage},
                        {"players", room.people},
                        {"bots", room.bots},
                        {"leader", room.leader},
                        {"takes_spectators", room.allows_spectators},
                        {"mods", room.mods}});
    print_report({{"name", query.list->server_name},
                  {"open_rooms", query.list->open_rooms},
                  {"max_rooms", query.list->max_rooms},
                  {"rooms", rows}},
                 json);
    return 0;
}

} // namespace throng
