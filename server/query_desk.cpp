#include "server/query_desk.hpp"

#include "shared/base/version.hpp"

#include <sodium.h>

#include <bit>

namespace throng {
namespace {

/// A challenge is good for one to two of these.
constexpr Seconds challenge_window = 30;
/// More than a datagram holds.
constexpr std::size_t most_players_listed = 120;

} // namespace

Census census_of(const RoomDirectory& directory) {
    Census census;
    for (const RoomEntry& entry : directory.rooms) {
        ++census.rooms;
        census.runs += entry.room.match() ? 1 : 0;
        for (const LobbySeat& seat : entry.room.lobby().seats)
            if (seat.taken) ++(seat.bot ? census.bots : seat.connected ? census.connected : census.away);
    }
    return census;
}

QueryDesk::QueryDesk(const ServerConfig& config, const RoomDirectory& directory)
    : config_(&config), directory_(&directory) {
    static_assert(sizeof secret_ == crypto_shorthash_KEYBYTES);
    crypto_shorthash_keygen(secret_.data());
}

std::uint32_t QueryDesk::challenge_for(Endpoint from, Seconds now) const {
    const auto input = std::bit_cast<std::array<std::uint8_t, 8>>(
        std::array{from.host, static_cast<std::uint32_t>(static_cast<std::int64_t>(now / challenge_window))});
    std::array<std::uint8_t, crypto_shorthash_BYTES> hash{};
    crypto_shorthash(hash.data(), input.data(), input.size(), secret_.data());
    // Clients take 0 and -1 for "no challenge".
    return static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(hash) % 0x7fffffff) + 1;
}

ServerInfo QueryDesk::info() const {
    const Census census = census_of(*directory_);
    const bool has_one_game = census.rooms == 1 && !directory_->rooms.front().room.lobby().is_private;
    return {.name = config_->name,
            .map = has_one_game ? directory_->rooms.front().room.listing().map : "Throng",
            .version = std::string(game_version()),
            .people = census.connected + census.away,
            .bots = census.bots,
            .rooms = census.rooms,
            .max_rooms = config_->max_rooms,
            .has_password = !config_->password.empty(),
            .instance = instance_};
}

std::vector<QueriedPlayer> QueryDesk::players() const {
    std::vector<QueriedPlayer> players;
    for (const RoomEntry& entry : directory_->rooms) {
        const Room& room = entry.room;
        if (room.lobby().is_private || players.size() >= most_players_listed) continue;
        for (Seat seat = 0; seat < max_players; ++seat) {
            const LobbySeat& sitter = room.lobby().seats[seat];
            if (!sitter.taken) continue;
            const bool plays = room.match() && room.match()->has_entered(seat);
            players.push_back({sitter.name, plays ? room.match()->world().players[seat].tally.kills : 0,
                               sitter.bot ? -1 : static_cast<float>(room.seconds_seated(seat))});
        }
    }
    return players;
}

Bytes QueryDesk::answer(Endpoint from, ByteView datagram, Seconds now) {
    const std::optional<QueryRequest> request = read_query(datagram);
    if (!request) return {};
    const std::uint32_t challenge = challenge_for(from, now);
    if (request->challenge != challenge && request->challenge != challenge_for(from, now - challenge_window))
        return challenges_.allows(now) ? write_answer(QueryChallenge{challenge}) : Bytes{};
    if (!answers_by_address_.allows(from.host, now) || !answers_.allows(now)) return {};
    ++answered_;
    return request->kind == QueryRequest::Kind::Info ? write_answer(info()) : write_answer(players());
}

} // namespace throng
