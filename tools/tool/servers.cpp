#include "client/connection/room_query.hpp"
#include "shared/net/carriers/invitation.hpp"
#include "shared/net/discovery/survey.hpp"
#include "shared/report/report.hpp"
#include "shared/storage/profile.hpp"
#include "tools/tool/commands.hpp"

#include <thread>

// What the game's join screen and room list show, for scripts.
namespace throng {

int run_servers(const ServersOptions& options, bool json) {
    constexpr Seconds patience = 1.5;
    std::vector<Endpoint> targets;
    targets.reserve(options.addresses.size());
    for (const std::string& typed : options.addresses)
        targets.push_back(resolve(parse_invitation(typed, options.port).address));
    if (targets.empty())
        for (const Address& address : lan_addresses(options.port)) targets.push_back(resolve(address));
    Report rows = Report::array();
    for (const auto& [endpoint, info, ping_ms] : without_repeats(survey(targets, patience)))
        rows.push_back({{"address", endpoint.text()},
                        {"ping_ms", ping_ms},
                        {"players", info.people},
                        {"rooms", info.rooms},
                        {"max_rooms", info.max_rooms},
                        {"password", info.has_password},
                        {"version", info.version},
                        {"name", info.name}});
    print_report({{"servers", rows}}, json);
    if (rows.empty()) throw std::runtime_error("No Throng server answered.");
    return 0;
}

int run_rooms(const std::string& address, const std::string& password, bool json) {
    RoomQuery query({.server = parse_invitation(address).address,
                     .password = password,
                     .profile = std::make_shared<Profile>(Identity::generate())},
                    steady_now());
    while (!query.is_done()) {
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
        query.update(steady_now());
    }
    if (!query.list) throw std::runtime_error(query.failure);
    Report rows = Report::array();
    for (const RoomListing& room : query.list->rooms)
        rows.push_back({{"code", room.code},
                        {"mode", mode_names[index_of(room.mode)]},
                        {"map", room.map},
                        {"danger", room.danger},
                        {"stage", room.stage},
                        {"players", room.people},
                        {"bots", room.bots},
                        {"leader", room.leader}});
    print_report({{"name", query.list->server_name},
                  {"open_rooms", query.list->open_rooms},
                  {"max_rooms", query.list->max_rooms},
                  {"rooms", rows}},
                 json);
    return 0;
}

} // namespace throng
