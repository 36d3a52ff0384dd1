#include "server/room.hpp"

#include "shared/base/overloaded.hpp"
#include "shared/content/load.hpp"
#include "shared/sim/observe.hpp"

#include <spdlog/spdlog.h>

namespace throng {
namespace {

/// A run with nobody connected stands still this long, and then pays out.
constexpr Tick most_ticks_deserted = 120 * ticks_per_second;
/// Smaller changes are not worth a message to everyone.
constexpr int noticeable_ping_change_ms = 12;

} // namespace

Room::Room(std::string code, const ServerConfig& config, SharedContent content, const RunSetup& setup)
    : content_folder_(config.content), content_(std::move(content)), lobby_{.server_name = config.name,
                                                                            .code = std::move(code),
                                                                            .cheats_allowed = config.cheats,
                                                                            .setup = setup} {}

void Room::tick() {
    for (const Letter& letter : inbox) read(letter);
    inbox.clear();
    if (const LobbySeat& leader = lobby_.seats[lobby_.leader]; !leader.connected)
        if (const auto* heir = std::ranges::find(lobby_.seats, true, &LobbySeat::connected);
            heir != lobby_.seats.end())
            lobby_.leader = static_cast<Seat>(heir - lobby_.seats.begin());
    seat_ready_players();
    if (match_) play();
    if (lobby_ != lobby_sent_) broadcast(lobby_sent_ = lobby_);
}

void Room::close() {
    if (!match_) return;
    match_->retire();
    finish_match();
}

void Room::read(const Letter& letter) {
    if (const auto* arrival = std::get_if<Arrival>(&letter.content)) return admit(letter.from, *arrival);
    const auto* member = std::ranges::find(members_, letter.from, &Member::connection);
    if (member == members_.end()) return;
    const auto seat = static_cast<Seat>(member - members_.begin());
    std::visit(Overloaded{[](const Arrival&) {}, [&](const Departure&) { depart(seat); },
                          [&](const RoundTrip& trip) {
                              std::int32_t& shown = lobby_.seats[seat].ping_ms;
                              if (shown == 0 ||
                                  std::abs(shown - trip.milliseconds) > noticeable_ping_change_ms + shown / 8)
                                  shown = trip.milliseconds;
                          },
                          [&](const ClientMessage& message) { handle(seat, message); },
                          [&](const InputPacket& packet) {
                              if (match_) match_->receive(seat, packet);
                          }},
               letter.content);
}

void Room::admit(ConnectionId connection, const Arrival& arrival) {
    Seat seat = max_players;
    for (Seat other = max_players; other-- > 0;)
        if (!lobby_.seats[other].taken) seat = other;
    for (Seat other = 0; other < max_players; ++other)
        if (lobby_.seats[other].taken && members_[other].profile == arrival.profile) seat = other;
    if (seat == max_players) {
        outbox.freed_seats.push_back(arrival.profile);
        outbox.dismissals.push_back({connection, Farewell::RoomFull});
        return;
    }

    // The profile may have left and come back since the last tick, in which case its seat is not free.
    std::erase(outbox.freed_seats, arrival.profile);
    if (members_[seat].connection != no_connection)
        outbox.dismissals.push_back({members_[seat].connection, Farewell::Replaced});
    members_[seat] = {arrival.profile, connection};
    LobbySeat& shown = lobby_.seats[seat];
    shown.taken = shown.connected = true;
    shown.name = arrival.name;
    if (arrival.content_fingerprint != content_->fingerprint)
        outbox.send(connection, ContentUpdate{content_->files});
    outbox.send(connection, Welcome{seat, lobby_});
    if (is_playing(seat)) attach(seat);
}

void Room::depart(Seat seat) {
    if (!is_playing(seat)) return free_seat(seat);
    members_[seat].connection = no_connection;
    lobby_.seats[seat].connected = false;
    match_->detach(seat);
}

void Room::free_seat(Seat seat) {
    outbox.freed_seats.push_back(members_[seat].profile);
    members_[seat] = {};
    lobby_.seats[seat] = {};
}

void Room::handle(Seat seat, const ClientMessage& message) {
    std::visit(Overloaded{[](const Login&) {},
                          [&](const Choose& choice) {
                              if (is_playing(seat) || choice.character >= content_->characters.size()) return;
                              lobby_.seats[seat].character = choice.character;
                              lobby_.seats[seat].ready = choice.ready;
                          },
                          [&](const Configure& request) { configure(seat, request.setup); },
                          [&](const SetView& view) {
                              members_[seat].view_half_width = view.half_width;
                              if (match_) match_->set_view_half_width(seat, view.half_width);
                          },
                          [&](const Command& command) {
                              const bool allowed = !is_server_only(command.action) &&
                                                   (lobby_.cheats_allowed || !is_cheat(command.action));
                              if (allowed && is_playing(seat)) match_->order(seat, command);
                          },
                          [&](const ReloadContent&) { reload_content(seat); }},
               message);
}

void Room::configure(Seat seat, const RunSetup& setup) {
    if (seat != lobby_.leader || match_ || setup == lobby_.setup || !fits_content(*content_, setup)) return;
    if (setup.mode == Mode::Sandbox && !lobby_.cheats_allowed)
        return outbox.send(members_[seat].connection, Notice{std::string(explain(Farewell::CheatsOff))});
    lobby_.setup = setup;
    // Nobody should find themselves in a game they did not agree to.
    for (LobbySeat& other : lobby_.seats) other.ready = false;
}

void Room::reload_content(Seat seat) {
    if (!lobby_.cheats_allowed) return;
    try {
        SharedContent fresh = load_modded_content(content_folder_);
        if (!has_same_tables(*content_, *fresh))
            throw UsageError("Definitions were added or removed; restart the server to load them.");
        content_ = std::move(fresh);
        if (match_) match_->retune(content_);
        broadcast(ContentUpdate{content_->files});
        broadcast(Notice{"The content was reloaded."});
    } catch (const ContentError& error) {
        outbox.send(members_[seat].connection, Notice{error.problems.front()});
    } catch (const UsageError& error) {
        outbox.send(members_[seat].connection, Notice{error.what()});
    }
}

void Room::broadcast(const ServerMessage& message) {
    for (const Member& member : members_)
        if (member.connection != no_connection) outbox.send(member.connection, message);
}

/// A run starts when everyone is ready; whoever is ready later joins it as it goes.
void Room::seat_ready_players() {
    const auto& seats = lobby_.seats;
    if (std::ranges::none_of(seats, &LobbySeat::ready)) return;
    if (!match_) {
        if (std::ranges::any_of(seats, [](const LobbySeat& seat) { return seat.taken && !seat.ready; }))
            return;
        RunSetup setup = lobby_.setup;
        if (setup.seed == 0) setup.seed = secure_random() >> 32;
        match_.emplace(content_, setup, secure_random());
        spdlog::info("Room {} starts a run of {} with seed {}", lobby_.code, mode_names[index_of(setup.mode)],
                     setup.seed);
    }
    for (Seat seat = 0; seat < max_players; ++seat) {
        if (!seats[seat].ready || is_playing(seat)) continue;
        match_->enter({seat, seats[seat].character});
        attach(seat);
    }
}

void Room::attach(Seat seat) {
    Member& member = members_[seat];
    match_->attach(seat, member.connection, ++member.epoch, outbox);
    match_->set_view_half_width(seat, member.view_half_width);
}

void Room::play() {
    bool attended = false;
    for (Seat seat = 0; seat < max_players; ++seat)
        attended |= is_playing(seat) && lobby_.seats[seat].connected;
    ticks_deserted_ = attended ? 0 : ticks_deserted_ + 1;
    if (attended) match_->tick(outbox);
    if (ticks_deserted_ > most_ticks_deserted) match_->retire();
    if (match_->is_over()) finish_match();
}

void Room::finish_match() {
    RunResult result{match_->run_id(), content_, summarise(match_->world())};
    spdlog::info("Room {} ends its run in {} at stage {}", lobby_.code,
                 outcome_names[index_of(result.summary.outcome)], result.summary.stage);
    for (Seat seat = 0; seat < max_players; ++seat) {
        result.profiles[seat] = members_[seat].profile;
        lobby_.seats[seat].ready = false;
        if (is_playing(seat) && !lobby_.seats[seat].connected) free_seat(seat);
    }
    // The lobby goes first, so that no client sees its results beside a lobby in which it is still ready.
    broadcast(lobby_sent_ = lobby_);
    for (Seat seat = 0; seat < max_players; ++seat)
        if (is_playing(seat) && lobby_.seats[seat].connected)
            outbox.send(members_[seat].connection, result.summary);
    outbox.results.push_back(std::move(result));
    match_.reset();
}

} // namespace throng
