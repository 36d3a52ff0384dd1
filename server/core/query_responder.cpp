#include "server/core/query_responder.hpp"

#include "shared/base/version.hpp"

namespace throng {
namespace {

/// More than a datagram holds.
constexpr std::size_t most_players_listed = 120;

} // namespace

QueryResponder::QueryResponder(const ServerConfig& config, const RoomDirectory& directory)
    : config_(&config), directory_(&directory) {}

ServerInfo QueryResponder::info() const {
    const Census census = directory_->census();
    const bool has_one_game = census.rooms == 1 && !directory_->rooms.front().status().lobby.is_private;
    return {.name = config_->name,
            .map = has_one_game ? directory_->rooms.front().status().listing.map : "Throng",
            .version = std::string(game_version()),
            .people = census.connected + census.away,
            .bots = census.bots,
            .rooms = census.rooms,
            .max_rooms = config_->max_rooms,
            .has_password = !config_->password.empty(),
            .instance = instance_};
}

std::vector<QueriedPlayer> QueryResponder::players() const {
    std::vector<QueriedPlayer> players;
    for (const RoomEntry& entry : directory_->rooms) {
        const RoomStatus& room = entry.status();
        if (room.lobby.is_private || players.size() >= most_players_listed) continue;
        for (Seat seat = 0; seat < max_players; ++seat) {
            const LobbySeat& sitter = room.lobby.seats[seat];
            if (!sitter.taken) continue;
            players.push_back({sitter.name, room.sitters[seat].kills,
                               sitter.bot ? -1 : static_cast<float>(room.sitters[seat].seated)});
        }
    }
    return players;
}

Bytes QueryResponder::answer(Endpoint from, ByteView datagram, Seconds now) {
    const std::optional<QueryRequest> request = read_query(datagram);
    if (!request) return {};
    if (!proof_.accepts(from, request->challenge, now))
        return challenges_.allows(now) ? write_answer(QueryChallenge{proof_.challenge_for(from, now)})
                                       : Bytes{};
    if (!answers_by_address_.allows(from, now) || !answers_.allows(now)) return {};
    ++answered_;
    return request->kind == QueryRequest::Kind::Info ? write_answer(info()) : write_answer(players());
}

} // namespace throng
