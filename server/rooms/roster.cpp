#include "server/rooms/roster.hpp"

#include "shared/content/builds.hpp"
#include "shared/content/maps.hpp"
#include "shared/progress/entitlements.hpp"
#include "shared/text/stock_names.hpp"
#include <cassert>
#include <fmt/format.h>

namespace throng {

namespace {

/// Past this the oldest is forgotten.
constexpr std::size_t most_kicks_remembered = 100;
/// Smaller changes are not worth a message to everyone.
constexpr int noticeable_ping_change_ms = 12;
constexpr Seconds longest_idle_lead = 60;

} // namespace

Member* Roster::member_on(ConnectionId connection) {
    const auto found = std::ranges::find(members, connection, &Member::connection);
    return found == members.end() ? nullptr : &*found;
}

Member* Roster::member_with(const PublicKey& profile) {
    const auto found = std::ranges::find(members, profile, &Member::profile);
    return found == members.end() ? nullptr : &*found;
}

std::vector<Seat> Roster::seats_of(const PublicKey& profile) const {
    std::vector<Seat> seats;
    for (Seat seat = 0; seat < max_players; ++seat)
        if (lobby.seats[seat].has_person() && lobby.seats[seat].profile == profile) seats.push_back(seat);
    return seats;
}

std::optional<std::vector<Seat>> Roster::seats_for(const Arrival& arrival) const {
    std::vector<Seat> seats = seats_of(arrival.profile);
    if (!seats.empty()) return seats;

    for (const bool taken : {false, true})
        for (Seat seat = 0; seat < max_players && seats.size() < arrival.seats; ++seat)
            if (lobby.seats[seat].taken == taken && !lobby.seats[seat].has_person()) seats.push_back(seat);
    std::ranges::sort(seats);
    return seats.size() == arrival.seats ? std::optional(seats) : std::nullopt;
}

std::optional<DisconnectReason> Roster::refusal_for(const Arrival& arrival) const {
    const auto is_other_spectator = [&](const Member& other) {
        return other.seats.empty() && other.profile != arrival.profile;
    };
    const std::optional<std::vector<Seat>> seats = seats_for(arrival);
    if (!seats) return DisconnectReason::RoomFull;
    if (has_kicked(arrival.profile)) return DisconnectReason::Kicked;
    if (!seats->empty()) return {};
    if (!lobby.allows_spectators) return DisconnectReason::NoSpectators;
    if (std::cmp_greater_equal(std::ranges::count_if(members, is_other_spectator), max_spectators))
        return DisconnectReason::TooManySpectators;
    return {};
}

Member& Roster::add(ConnectionId connection, const Arrival& arrival, const std::vector<Seat>& seats,
                    Seconds now) {
    assert(!member_with(arrival.profile));
    credits_[arrival.profile] = {.allocation = arrival.allocation, .arrived = now};
    choose_leader(); // a newcomer does not inherit the lead with a seat
    for (const Seat taken : seats) {
        LobbySeat& seat = lobby.seats[taken];
        seat.taken = seat.connected = true;
        seat.profile = arrival.profile;
    }
    choose_leader();
    Member& member = members.emplace_back(Member{connection,
                                                 arrival.profile,
                                                 arrival.name,
                                                 seats,
                                                 {.follows = seats.empty() ? lobby.leader : seats.front()},
                                                 now});
    member.records = arrival.records;
    lobby.spectators += seats.empty() ? 1 : 0;
    rename(member, arrival.name);
    return member;
}

void Roster::rename(Member& member, const std::string& name) {
    member.name = name;
    for (std::size_t i = 0; i < member.seats.size(); ++i)
        lobby.seats[member.seats[i]].name = i == 0 ? name : fmt::format("{} {}", name, i + 1);
}

void Roster::remove(const Member& member) {
    const PublicKey profile = member.profile;
    lobby.spectators -= member.seats.empty() ? 1 : 0;
    for (const Seat seat : member.seats) lobby.seats[seat].connected = false;
    members.remove_if([&](const Member& other) { return other.profile == profile; });
    forget_if_gone(profile);
}

void Roster::free_seat(Seat seat) {
    forget_if_gone(std::exchange(lobby.seats[seat], {}).profile);
}

void Roster::forget_if_gone(const PublicKey& profile) {
    if (!member_with(profile) && seats_of(profile).empty()) credits_.erase(profile);
}

/// It plays one of the leader's characters, and if possible one that nobody has.
void Roster::add_bot(const Content& content, Seat seat) {
    const Entitlements entitlements = entitlements_at(content, lobby.leader);
    const std::size_t count = content.characters.size(), start = secure_random() % count;
    DefIndex character = lobby.seats[lobby.leader].character;
    for (std::size_t step = 0; step < count; ++step) {
        const auto def = static_cast<DefIndex>((start + step) % count);
        const auto has_it = [&](const LobbySeat& other) { return other.taken && other.character == def; };
        if (entitlements.allows(UnlockKind::Character, def) && std::ranges::none_of(lobby.seats, has_it))
            character = def;
    }
    lobby.seats[seat] = {
        .taken = true, .ready = true, .bot = true, .name = bot_name(seat), .character = character};
}

void Roster::bar(const PublicKey& profile) {
    if (kicked.size() >= most_kicks_remembered) kicked.erase(kicked.begin());
    kicked.push_back(profile);
}

void Roster::unready_people() {
    for (LobbySeat& seat : lobby.seats) seat.ready = seat.bot;
}

Readiness Roster::readiness(const ContentFeed& feed) const {
    const auto people = std::ranges::count_if(lobby.seats, &LobbySeat::has_person);
    auto ready = std::ranges::count_if(lobby.seats,
                                       [](const LobbySeat& seat) { return seat.has_person() && seat.ready; });
    for (const Member& member : members)
        if (feed.is_fetching(member.connection))
            ready -= std::ranges::count_if(member.seats, [&](Seat seat) { return lobby.seats[seat].ready; });
    if (ready == 0) return Readiness::Nobody;
    return ready == people ? Readiness::All : 2 * ready > people ? Readiness::Most : Readiness::Some;
}

void Roster::note_idleness(Seconds now) {
    is_idle_ = {};
    for (Member& member : members)
        for (const Seat seat : member.seats) {
            if (lobby.seats[seat].ready) member.active_at = now;
            is_idle_[seat] =
                !lobby.seats[seat].ready &&
                (lobby.is_in_run || (is_open_to_strangers() && now - member.active_at > longest_idle_lead));
        }
}

void Roster::translate(const Content& from, const Content& to) {
    const auto or_first = [](DefIndex def) { return def == no_def ? DefIndex{0} : def; };
    const RunSetup old = lobby.setup;
    const std::vector<DefIndex> maps = maps_for(to, old.mode);
    const auto map = std::ranges::find(maps, find_def(to.maps, from.maps[map_of(from, old)].id));
    lobby.setup.map = static_cast<std::uint8_t>(map == maps.end() ? 0 : map - maps.begin());
    lobby.setup.danger =
        static_cast<std::uint8_t>(or_first(find_def(to.dangers, from.dangers[old.danger].id)));
    lobby.setup.modifiers = 0;
    for (std::size_t i = 0; i < from.modifiers.size(); ++i)
        if (const DefIndex def = find_def(to.modifiers, from.modifiers[i].id);
            (old.modifiers >> i & 1) && def != no_def)
            lobby.setup.modifiers |= 1U << def;
    for (Seat seat = 0; seat < max_players; ++seat) {
        DefIndex& character = lobby.seats[seat].character;
        character = or_first(find_def(to.characters, from.characters[character].id));
        if (!entitlements_at(to, seat).allows(UnlockKind::Character, character)) character = 0;
    }
}

/// A player who hosts; else the leader while connected and not idle; else whoever has been here longest.
void Roster::choose_leader() {
    const auto claim = [&](Seat seat) {
        const LobbySeat& sitter = lobby.seats[seat];
        return std::tuple(sitter.connected, sitter.connected && sitter.profile == config.owner,
                          !is_idle_[seat], seat == lobby.leader, sitter.connected ? -arrival_of(seat) : 0);
    };
    Seat best = lobby.leader;
    for (Seat seat = 0; seat < max_players; ++seat)
        if (seat != best && claim(seat) > claim(best)) best = seat;
    lobby.leader = best;
}

void Roster::note_round_trip(const Member& member, int milliseconds) {
    for (const Seat seat : member.seats)
        if (std::int32_t& shown = lobby.seats[seat].ping_ms;
            shown == 0 || std::abs(shown - milliseconds) > noticeable_ping_change_ms + shown / 8)
            shown = milliseconds;
}

Seconds Roster::arrival_of(Seat seat) const {
    const auto credit = credits_.find(lobby.seats[seat].profile);
    return credit == credits_.end() ? 0 : credit->second.arrived;
}

Entitlements Roster::entitlements_for(const Content& content, const PublicKey& profile) const {
    static const Credit none;
    const auto found = credits_.find(profile);
    const Credit& credit = found == credits_.end() ? none : found->second;
    Entitlements entitlements = entitlements_of(content, credit.career, credit.allocation);
    if (config.unlock_all) entitlements.locked.clear();
    return entitlements;
}

Entitlements Roster::entitlements_at(const Content& content, Seat seat) const {
    return entitlements_for(content, lobby.seats[lobby.seats[seat].bot ? lobby.leader : seat].profile);
}

std::optional<Unlock> Roster::locked_for_all(const Content& content, const RunSetup& setup) const {
    if (setup.contest) return {};
    Entitlements shared = entitlements_at(content, lobby.leader);
    for (Seat seat = 0; seat < max_players; ++seat)
        if (lobby.seats[seat].has_person())
            std::erase_if(shared.locked, [own = entitlements_at(content, seat)](const Unlock& unlock) {
                return own.allows(unlock.kind, unlock.def);
            });
    return locked_part(content, shared, setup);
}

} // namespace throng
