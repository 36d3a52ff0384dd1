#include "server/rooms/room_directory.hpp"

#include "shared/sim/modes/modes.hpp"

namespace throng {
namespace {

std::string random_code() {
    // No letters or digits that look alike.
    constexpr std::string_view alphabet = "ABCDEFGHJKMNPQRSTUVWXYZ23456789";
    std::string code(8, ' ');
    for (char& letter : code) letter = alphabet[secure_random() % alphabet.size()];
    return code;
}

bool seats(const RoomEntry& entry, const PublicKey& profile) {
    return std::ranges::count(entry.profiles, profile) > 0;
}

/// A bot gives its seat up.
bool has_space(const RoomEntry& entry, const Login& login) {
    return entry.profiles.size() + login.seats <= max_players;
}

bool is_open_to(const RoomEntry& entry, const PublicKey& profile) {
    return !entry.is_vacant && !entry.status().lobby.is_private && !entry.status().has_kicked(profile);
}

template <class Test>
RoomEntry* first_of(std::list<RoomEntry>& rooms, Test suits) {
    const auto found = std::ranges::find_if(rooms, suits);
    return found == rooms.end() ? nullptr : &*found;
}

} // namespace

RoomEntry* RoomDirectory::with_code(std::string_view code) {
    return first_of(rooms, [&](const RoomEntry& entry) { return entry.code() == code; });
}

RoomEntry* RoomDirectory::seating(const PublicKey& profile) {
    return first_of(rooms, [&](const RoomEntry& entry) { return seats(entry, profile); });
}

RoomEntry* RoomDirectory::open_room(const Login& login) {
    if (std::cmp_greater_equal(rooms.size() + rooms_to_come, config_->max_rooms)) {
        const auto vacant = std::ranges::find(rooms, true, &RoomEntry::is_vacant);
        if (vacant == rooms.end()) return nullptr;
        rooms.erase(vacant);
    }
    std::string code = random_code();
    while (with_code(code)) code = random_code();
    return &rooms.emplace_back(
        Room(code, *config_, content_, login.setup.value_or(RunSetup{}), login.wish == RoomWish::NewPrivate));
}

std::variant<RoomEntry*, DisconnectReason> RoomDirectory::quick_join(const PublicKey& profile,
                                                                     const Login& login) {
    const auto admits = [&](const RoomEntry& entry) {
        const RoomStatus& room = entry.status();
        const bool has_contest_open =
            login.setup && login.setup->contest == room.lobby.setup.contest && !room.has_run();
        return entry.profiles.size() + std::max(login.seats, login.party) <= max_players &&
               is_open_to(entry, profile) &&
               (!room.lobby.setup.contest || has_contest_open || config_->max_rooms == 1);
    };
    // A resumed run may have older content, in which the set-up means something else.
    const auto suits = [&](const RoomEntry& entry) {
        return admits(entry) && (!login.setup || entry.status().lobby.setup == *login.setup) &&
               has_same_tables(*entry.status().content, *content_);
    };
    if (RoomEntry* waiting = first_of(
            rooms, [&](const RoomEntry& entry) { return suits(entry) && !entry.status().has_run(); }))
        return waiting;
    if (RoomEntry* fresh = open_room(login)) return fresh;
    if (RoomEntry* running = first_of(rooms, suits)) return running;
    if (RoomEntry* any = first_of(rooms, admits)) return any;
    if (config_->max_rooms > 1 || rooms.empty()) return DisconnectReason::ServerFull;
    const RoomStatus& only = rooms.front().status();
    return only.has_kicked(profile) ? DisconnectReason::Kicked
           : only.lobby.is_private  ? DisconnectReason::PrivateGame
                                    : DisconnectReason::RoomFull;
}

/// One with a run, if there is any.
std::variant<RoomEntry*, DisconnectReason> RoomDirectory::room_to_watch(const PublicKey& profile) {
    for (const bool needs_run : {true, false})
        if (RoomEntry* found = first_of(rooms, [&](const RoomEntry& entry) {
                const RoomStatus& room = entry.status();
                return is_open_to(entry, profile) && room.lobby.allows_spectators &&
                       room.lobby.spectators < max_spectators && (room.has_run() || !needs_run);
            }))
            return found;
    return DisconnectReason::NothingToWatch;
}

std::variant<RoomEntry*, DisconnectReason> RoomDirectory::find_room(const PublicKey& profile,
                                                                    const Login& login) {
    if (!login.room.empty()) {
        RoomEntry* named = with_code(login.room);
        if (named && named->is_vacant && login.seats == 0) return DisconnectReason::NoSuchRoom;
        if (named && named->status().has_kicked(profile)) return DisconnectReason::Kicked;
        if (named && (has_space(*named, login) || seats(*named, profile))) return named;
        if (!named || !login.returning)
            return named ? DisconnectReason::RoomFull : DisconnectReason::NoSuchRoom;
    }
    if (login.seats == 0 && login.returning) return DisconnectReason::RoomClosed;
    if (login.seats == 0) return room_to_watch(profile);
    if (RoomEntry* own = seating(profile); own && (login.wish == RoomWish::Any || login.returning))
        return own;

    const RunSetup setup = login.setup.value_or(RunSetup{});
    if (descriptor_of(setup.mode).is_practice && !config_->cheats) return DisconnectReason::CheatsOff;
    if (!fits_content(*content_, setup)) return DisconnectReason::UnknownSetup;
    if (login.wish == RoomWish::Any) return quick_join(profile, login);
    if (RoomEntry* fresh = open_room(login)) return fresh;
    return DisconnectReason::ServerFull;
}

RoomList RoomDirectory::list_for(const PublicKey& profile) {
    RoomList list{config_->name,
                  static_cast<std::int32_t>(std::ranges::count(rooms, false, &RoomEntry::is_vacant)),
                  config_->max_rooms, seating(profile) != nullptr};
    for (const RoomEntry& entry : rooms)
        if (is_open_to(entry, profile)) list.rooms.push_back(entry.status().listing);
    std::ranges::stable_sort(list.rooms, {}, [](const RoomListing& room) {
        return std::pair(room.people == max_players, room.stage > 0);
    });
    list.rooms.resize(std::min(list.rooms.size(), max_rooms_listed));
    return list;
}

std::variant<RoomEntry*, DisconnectReason> RoomDirectory::place(const PublicKey& profile,
                                                                const Login& login) {
    const auto found = find_room(profile, login);
    RoomEntry* const* entry = std::get_if<RoomEntry*>(&found);
    if (!entry || login.seats == 0 || seats(**entry, profile)) return found;
    // One room each, or a single player could hold every room.
    if (RoomEntry* earlier = seating(profile))
        earlier->ask([profile](Room& room) { room.kick(profile, DisconnectReason::Replaced); });
    (*entry)->is_vacant = false;
    (*entry)->profiles.insert((*entry)->profiles.end(), login.seats, profile);
    return found;
}

void RoomDirectory::resume(const Checkpoint& checkpoint) {
    RoomEntry& entry = rooms.emplace_back(Room(*config_, checkpoint, content_));
    for (const std::optional<SeatHolder>& holder : checkpoint.seats)
        if (holder && !holder->is_bot()) entry.profiles.push_back(holder->profile);
}

Census RoomDirectory::census() const {
    Census census;
    for (const RoomEntry& entry : rooms) {
        ++census.rooms;
        census.slow_rooms += entry.is_apart ? 1 : 0;
        census.runs += entry.status().has_run() ? 1 : 0;
        for (const LobbySeat& seat : entry.status().lobby.seats)
            if (seat.taken) ++(seat.bot ? census.bots : seat.connected ? census.connected : census.away);
    }
    return census;
}

} // namespace throng
