#include "server/rooms/room.hpp"

#include "shared/base/log.hpp"
#include "shared/base/text.hpp"
#include "shared/content/builds.hpp"

namespace throng {
namespace {

/// Past this the oldest is forgotten.
constexpr std::size_t most_kicks_remembered = 100;
constexpr std::array<std::string_view, max_players> bot_names{"Bot Ash", "Bot Birch", "Bot Cedar",
                                                              "Bot Dogwood"};

} // namespace

/// Its own, else an empty one, else a bot's.
std::optional<Seat> Room::seat_for(const PublicKey& profile) const {
    const auto rank = [&](const LobbySeat& seat) {
        return !seat.taken ? 1 : seat.bot ? 2 : seat.profile == profile ? 0 : 3;
    };
    const auto* best = std::ranges::min_element(lobby_.seats, {}, rank);
    return rank(*best) == 3 ? std::nullopt : std::optional(static_cast<Seat>(best - lobby_.seats.begin()));
}

void Room::admit(ConnectionId connection, const Arrival& arrival) {
    const std::optional<Seat> found = seat_for(arrival.profile);
    if (!found || has_kicked(arrival.profile)) {
        outbox.freed_seats.push_back(arrival.profile);
        outbox.disconnects.push_back(
            {connection, found ? DisconnectReason::Kicked : DisconnectReason::RoomFull});
        return;
    }
    const Seat seat = *found;
    LobbySeat& shown = lobby_.seats[seat];
    if (shown.bot) evict(seat, DisconnectReason::Replaced);
    if (!shown.connected) share_news(arrival.name + (shown.taken ? " is back." : " joined."));

    // The profile may have left and come back since the last tick, in which case its seat is not free.
    std::erase(outbox.freed_seats, arrival.profile);
    if (members_[seat].connection != no_connection)
        outbox.disconnects.push_back({members_[seat].connection, DisconnectReason::Replaced});
    members_[seat] = {.connection = connection, .allocation = arrival.allocation, .arrived = now()};
    // A newcomer does not inherit the lead with the seat.
    if (!shown.connected) choose_leader();
    shown.taken = shown.connected = true;
    shown.name = arrival.name;
    shown.profile = arrival.profile;
    shown.ready = is_playing(seat);
    choose_leader();
    if (arrival.content_fingerprint != content_->fingerprint)
        outbox.send(connection, ContentUpdate{content_->files});
    outbox.send(connection, Welcome{seat, lobby_, is_playing(seat)});
    if (is_playing(seat)) attach(seat);
}

void Room::depart(Seat seat) {
    LobbySeat& shown = lobby_.seats[seat];
    log_info("\"{}\" ({}) leaves room {}", shown.name, short_key(shown.profile), lobby_.code);
    members_[seat].connection = no_connection;
    share_news(shown.name + (is_playing(seat) ? " is away; the autopilot holds the seat." : " left."));
    if (!is_playing(seat)) return free_seat(seat);
    shown.connected = false;
    run_->detach(seat);
    record();
}

void Room::free_seat(Seat seat) {
    if (lobby_.seats[seat].has_person()) outbox.freed_seats.push_back(lobby_.seats[seat].profile);
    members_[seat] = {};
    lobby_.seats[seat] = {};
}

/// Unlike leaving, this takes the character out of the run. What its stages paid stands.
void Room::evict(Seat seat, DisconnectReason reason) {
    if (members_[seat].connection != no_connection)
        outbox.disconnects.push_back({members_[seat].connection, reason});
    free_seat(seat);
    if (!is_playing(seat)) return;
    run_->remove(seat);
    recorder_.vacate(seat);
    record();
}

void Room::kick(const PublicKey& profile, DisconnectReason reason) {
    const std::optional<Seat> seat = seat_for(profile);
    if (!seat || !lobby_.seats[*seat].has_person()) return;
    const std::string name = lobby_.seats[*seat].name;
    log_info("\"{}\" ({}) is removed from room {}", name, short_key(profile), lobby_.code);
    if (kicked_.size() >= most_kicks_remembered) kicked_.erase(kicked_.begin());
    // A ban keeps its player out by itself, and can be lifted.
    if (reason == DisconnectReason::Kicked) kicked_.push_back(profile);
    evict(*seat, reason);
    share_news(name + (reason == DisconnectReason::Replaced ? " left." : " was removed."));
}

void Room::set_bot(const SetBot& request) {
    if (request.seat >= max_players) return;
    LobbySeat& seat = lobby_.seats[request.seat];
    if (seat.bot && !request.present) evict(request.seat, DisconnectReason::Kicked);
    if (seat.taken || !request.present) return;

    // One of the leader's characters, and if possible one that nobody has.
    const Entitlements entitlements = entitlements_at(lobby_.leader);
    const std::size_t count = content_->characters.size(), start = secure_random() % count;
    DefIndex character = lobby_.seats[lobby_.leader].character;
    for (std::size_t step = 0; step < count; ++step) {
        const auto def = static_cast<DefIndex>((start + step) % count);
        const auto has_it = [&](const LobbySeat& other) { return other.taken && other.character == def; };
        if (entitlements.allows(UnlockKind::Character, def) && std::ranges::none_of(lobby_.seats, has_it))
            character = def;
    }
    seat = {.taken = true,
            .ready = true,
            .bot = true,
            .name = std::string(bot_names[request.seat]),
            .character = character};
}

/// A player who hosts; else the leader while connected; else whoever has been here longest.
void Room::choose_leader() {
    const auto claim = [&](Seat seat) {
        const LobbySeat& sitter = lobby_.seats[seat];
        return std::tuple(sitter.connected, sitter.connected && sitter.profile == config_->owner,
                          seat == lobby_.leader, sitter.connected ? -members_[seat].arrived : 0);
    };
    Seat best = lobby_.leader;
    for (Seat seat = 0; seat < max_players; ++seat)
        if (claim(seat) > claim(best)) best = seat;
    lobby_.leader = best;
}

void Room::say(Seat seat, std::string_view text) {
    const LobbySeat& speaker = lobby_.seats[seat];
    const std::string clean = clean_text(text, max_chat_characters);
    if (clean.empty()) return;
    if (!members_[seat].chat.allows(now()))
        return outbox.send(
            members_[seat].connection,
            ChatLine{.kind = ChatLine::Kind::News, .text = "Not sent: wait a moment between messages."});
    broadcast(ChatLine{ChatLine::Kind::Player, seat, speaker.profile, speaker.name, clean});
}

void Room::share_news(std::string text) {
    broadcast(ChatLine{.kind = ChatLine::Kind::News, .text = std::move(text)});
}

} // namespace throng
