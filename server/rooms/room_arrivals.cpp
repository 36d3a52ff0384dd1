#include "server/rooms/room.hpp"
#include "shared/base/log.hpp"

#include <sstream>

namespace throng {

void Room::admit(ConnectionId connection, const Arrival& arrival) {
    if (const std::optional<DisconnectReason> refusal = roster_.refusal_for(arrival)) {
        if (arrival.seats > 0) outbox.freed_seats.push_back(arrival.profile);
        outbox.disconnects.push_back({connection, *refusal});
        return;
    }
    const std::optional<std::vector<Seat>> seats = roster_.seats_for(arrival);
    if (const Member* earlier = roster_.member_with(arrival.profile))
        disconnect(*earlier, DisconnectReason::Replaced);
    else if (seats->empty())
        broadcast(Notice{Notice::Code::Watching, arrival.name});
    else
        broadcast(
            Notice{lobby().seats[seats->front()].has_person() ? Notice::Code::Returned : Notice::Code::Joined,
                   arrival.name});
    for (const Seat seat : *seats) {
        if (lobby().seats[seat].bot) evict(seat);
        roster_.lobby.seats[seat].ready = is_playing(seat);
    }
    // The profile may have left and come back since the last tick, in which case its seats are not free.
    if (!seats->empty()) std::erase(outbox.freed_seats, arrival.profile);
    Member& member = roster_.add(connection, arrival, *seats, now());

    follow_contest();
    if (arrival.content_fingerprint != content_->fingerprint) offer_content(member);
    outbox.send(connection, Welcome{*seats, lobby(), is_playing(member)});
    if (!mods_.mods.empty()) outbox.send(connection, mods_);
    std::istringstream motd(arrival.is_returning ? "" : config().motd);
    for (std::string line; std::getline(motd, line);)
        outbox.send(connection, ChatLine{.kind = ChatLine::Kind::Host, .text = line});
    if (is_playing(member)) attach(member);
}

void Room::depart(const Member& member) {
    log_info("\"{}\" ({}) leaves room {}", member.name, short_key(member.profile), lobby().code);
    const bool holds_seats = is_playing(member);
    const Notice news{holds_seats ? Notice::Code::Away : Notice::Code::Left, member.name};
    const std::vector<Seat> seats = member.seats;
    disconnect(member, std::nullopt);
    broadcast(news);
    if (holds_seats) return;
    for (const Seat seat : seats) free_seat(seat);
}

/// With no reason, the connection has ended by itself.
void Room::disconnect(const Member& member, std::optional<DisconnectReason> reason) {
    if (reason) outbox.disconnects.push_back({member.connection, *reason});
    if (run_) run_->detach(member.connection);
    content_feed_.remove(member.connection);
    roster_.remove(member);
}

void Room::free_seat(Seat seat) {
    if (lobby().seats[seat].has_person()) outbox.freed_seats.push_back(lobby().seats[seat].profile);
    roster_.free_seat(seat);
}

/// For a seat that no connection drives. Unlike leaving, this takes the character out of the run. What its
/// stages paid stands.
void Room::evict(Seat seat) {
    free_seat(seat);
    if (!is_playing(seat)) return;
    run_->remove(seat);
    checkpointer_.vacate(seat);
    save_run();
}

void Room::evict_all(DisconnectReason reason) {
    while (!roster_.members.empty()) disconnect(roster_.members.front(), reason);
    for (Seat seat = 0; seat < max_players; ++seat) evict(seat);
}

void Room::allow_spectators(bool allows) {
    roster_.lobby.allows_spectators = allows;
    for (auto next = roster_.members.begin(); !allows && next != roster_.members.end();)
        if (const Member& member = *next++; member.seats.empty())
            disconnect(member, DisconnectReason::NoSpectators);
}

void Room::kick(const PublicKey& profile, DisconnectReason reason) {
    const std::vector<Seat> seats = roster_.seats_of(profile);
    const Member* member = roster_.member_with(profile);
    if (seats.empty() && !member) return;
    const std::string name = member ? member->name : lobby().seats[seats.front()].name;
    log_info("\"{}\" ({}) is removed from room {}", name, short_key(profile), lobby().code);
    // A ban keeps its player out by itself, and can be lifted.
    if (reason == DisconnectReason::Kicked) roster_.bar(profile);
    if (member) disconnect(*member, reason);
    // From the last, so that no later seat becomes the one that earns.
    for (auto seat = seats.rbegin(); seat != seats.rend(); ++seat) evict(*seat);
    broadcast(
        Notice{reason == DisconnectReason::Replaced ? Notice::Code::Left : Notice::Code::Removed, name});
}

} // namespace throng
