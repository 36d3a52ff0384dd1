#include "server/rooms/room.hpp"

#include "shared/base/log.hpp"
#include "shared/base/overloaded.hpp"
#include "shared/content/load.hpp"
#include "shared/progress/entitlements.hpp"
#include "shared/sim/modes/modes.hpp"
#include "shared/view/observe.hpp"

namespace throng {
namespace {

/// Smaller changes are not worth a message to everyone.
constexpr int noticeable_ping_change_ms = 12;
/// Time to read the results, and for the last receipts to arrive.
constexpr Tick closing_ticks = 10 * ticks_per_second;

} // namespace

Room::Room(std::string code, const ServerConfig& config, SharedContent content, const RunSetup& setup,
           bool is_private)
    : config_(&config), content_(std::move(content)), lobby_{.server_name = config.name,
                                                             .public_address = config.public_address,
                                                             .code = std::move(code),
                                                             .is_private = is_private,
                                                             .cheats_allowed = config.cheats,
                                                             .setup = setup} {}

Room::Room(const ServerConfig& config, const Checkpoint& checkpoint, SharedContent current)
    : Room(checkpoint.room, config, checkpoint.world->content, checkpoint.world->setup,
           checkpoint.is_private) {
    kicked_ = checkpoint.kicked;
    if (current->fingerprint != content_->fingerprint) next_content_ = std::move(current);
    const World& world = run_.emplace(*checkpoint.world, checkpoint.run).world();
    lobby_.setup.seed = 0;
    for (Seat seat = 0; seat < max_players; ++seat) {
        const std::optional<SeatHolder>& holder = checkpoint.seats[seat];
        if (!holder) continue;
        lobby_.seats[seat] = {.taken = true,
                              .ready = true,
                              .bot = holder->is_bot(),
                              .name = holder->name,
                              .profile = holder->profile,
                              .character = world.players[seat].kit.build.character};
    }
    log_info("Room {} resumes its run at stage {}, tick {}", lobby_.code, world.run.stage, world.tick);
}

void Room::tick() {
    ++ticks_;
    for (const IncomingMessage& incoming : inbox) read(incoming);
    inbox.clear();
    for (Seat seat = 0; seat < max_players; ++seat)
        if (Member& member = members_[seat];
            member.connection != no_connection && !std::exchange(member.knows_entitlements, true))
            outbox.send(member.connection, entitlements_at(seat));
    choose_leader();
    seat_ready_players();
    if (run_) {
        play();
    } else if (ticks_until_closing_ && --*ticks_until_closing_ <= 0) {
        for (Seat seat = 0; seat < max_players; ++seat) evict(seat, DisconnectReason::Draining);
    }
    if (lobby_ != lobby_sent_) broadcast(lobby_sent_ = lobby_);
}

void Room::close() {
    if (run_) record();
}

void Room::drain() {
    ticks_until_closing_ = closing_ticks;
    broadcast(ChatLine{.kind = ChatLine::Kind::Host,
                       .text = run_ ? "The server closes after this run." : "The server is closing."});
}

RoomListing Room::listing() const {
    return {.code = lobby_.code,
            .leader = lobby_.seats[lobby_.leader].name,
            .mode = lobby_.setup.mode,
            .map = content_->maps[map_of(*content_, lobby_.setup)].name,
            .danger = lobby_.setup.danger,
            .people = static_cast<std::uint8_t>(std::ranges::count_if(lobby_.seats, &LobbySeat::has_person)),
            .bots = static_cast<std::uint8_t>(std::ranges::count(lobby_.seats, true, &LobbySeat::bot)),
            .stage = run_ ? std::max(1, run_->world().run.stage) : 0};
}

void Room::read(const IncomingMessage& incoming) {
    if (const auto* arrival = std::get_if<Arrival>(&incoming.content)) return admit(incoming.from, *arrival);
    const auto* member = std::ranges::find(members_, incoming.from, &Member::connection);
    if (member == members_.end()) return;
    const auto seat = static_cast<Seat>(member - members_.begin());
    std::visit(Overloaded{[](const Arrival&) {}, [&](const Departure&) { depart(seat); },
                          [&](const RoundTrip& trip) {
                              std::int32_t& shown = lobby_.seats[seat].ping_ms;
                              if (shown == 0 ||
                                  std::abs(shown - trip.milliseconds) > noticeable_ping_change_ms + shown / 8)
                                  shown = trip.milliseconds;
                          },
                          [&](const Career& career) {
                              members_[seat].career = career;
                              members_[seat].knows_entitlements = false;
                          },
                          [&](const ClientMessage& message) { handle(seat, message); },
                          [&](const InputPacket& packet) {
                              if (run_) run_->receive(seat, packet, outbox);
                          }},
               incoming.content);
}

void Room::handle(Seat seat, const ClientMessage& message) {
    const bool leads = seat == lobby_.leader;
    std::visit(Overloaded{[](const Login&) {}, [](const Browse&) {}, [](const AskInventory&) {},
                          [](const SyncBatch&) {}, [&](const Say& speech) { say(seat, speech.text); },
                          [&](const Kick& request) {
                              if (leads && request.profile != lobby_.seats[seat].profile)
                                  kick(request.profile);
                          },
                          [&](const SetBot& request) {
                              if (leads) set_bot(request);
                          },
                          [&](const SetPrivate& request) {
                              if (leads) lobby_.is_private = request.is_private;
                          },
                          [&](const Allocate& request) {
                              members_[seat].allocation = request.allocation;
                              members_[seat].knows_entitlements = false;
                          },
                          [&](const Choose& choice) { choose(seat, choice); },
                          [&](const Configure& request) { configure(seat, request.setup); },
                          [&](const SetView& view) {
                              members_[seat].view_half_width = view.half_width;
                              if (run_) run_->set_view_half_width(seat, view.half_width);
                          },
                          [&](const Command& command) {
                              const bool allowed = !is_server_only(command.action) &&
                                                   (lobby_.cheats_allowed || !is_cheat(command.action));
                              if (allowed && is_playing(seat)) run_->order(seat, command);
                          },
                          [&](const ReloadContent&) { reload_content(seat); }},
               message);
}

void Room::choose(Seat seat, const Choose& choice) {
    if (is_playing(seat) || choice.character >= content_->characters.size()) return;
    if (!entitlements_at(seat).allows(UnlockKind::Character, choice.character))
        return tell(seat, explain_lock(*content_, {UnlockKind::Character, choice.character}));
    lobby_.seats[seat].character = choice.character;
    lobby_.seats[seat].ready = choice.ready;
}

void Room::configure(Seat seat, const RunSetup& setup) {
    if (seat != lobby_.leader || run_ || setup == lobby_.setup || !fits_content(*content_, setup)) return;
    if (descriptor_of(setup.mode).is_practice && !lobby_.cheats_allowed)
        return tell(seat, std::string(explain(DisconnectReason::CheatsOff)));
    if (const auto locked = locked_for_all(setup)) return tell(seat, explain_lock(*content_, *locked));
    lobby_.setup = setup;
    // Nobody should find themselves in a game they did not agree to.
    for (LobbySeat& other : lobby_.seats) other.ready = other.bot;
}

void Room::reload_content(Seat seat) {
    if (!lobby_.cheats_allowed) return;
    try {
        SharedContent fresh = load_modded_content(config_->content);
        if (!has_same_tables(*content_, *fresh))
            throw UsageError("Definitions were added or removed; restart the server to load them.");
        content_ = std::move(fresh);
        next_content_.reset();
        if (run_) run_->retune(content_);
        broadcast(ContentUpdate{content_->files});
        broadcast(Notice{"The content was reloaded."});
    } catch (const ContentError& error) {
        tell(seat, error.problems.front());
    } catch (const UsageError& error) {
        tell(seat, error.what());
    }
}

void Room::broadcast(const ServerMessage& message) {
    for (const Member& member : members_)
        if (member.connection != no_connection) outbox.send(member.connection, message);
}

void Room::tell(Seat seat, std::string sentence) {
    outbox.send(members_[seat].connection, Notice{std::move(sentence)});
}

Entitlements Room::entitlements_at(Seat seat) const {
    Entitlements entitlements = entitlements_of(*content_, members_[seat].career, members_[seat].allocation);
    if (config_->unlock_all) entitlements.locked.clear();
    return entitlements;
}

/// One player who has opened a map, a danger level or a modifier brings the others along.
std::optional<Unlock> Room::locked_for_all(const RunSetup& setup) const {
    Entitlements shared = entitlements_at(lobby_.leader);
    for (Seat seat = 0; seat < max_players; ++seat)
        if (lobby_.seats[seat].has_person())
            std::erase_if(shared.locked, [own = entitlements_at(seat)](const Unlock& unlock) {
                return own.allows(unlock.kind, unlock.def);
            });
    return locked_part(*content_, shared, setup);
}

/// False if the room has closed, since everything that its players hold refers to other tables.
bool Room::renew_content() {
    if (!next_content_) return true;
    broadcast(ContentUpdate{next_content_->files});
    if (!has_same_tables(*content_, *next_content_)) {
        for (Seat seat = 0; seat < max_players; ++seat) evict(seat, DisconnectReason::Goodbye);
        return false;
    }
    content_ = std::move(next_content_);
    return true;
}

bool Room::start_run() {
    if (!renew_content()) return false;
    // A room is opened before its first player's receipts are counted, and whoever had the unlock may have
    // left.
    if (const auto locked = locked_for_all(lobby_.setup)) {
        broadcast(Notice{explain_lock(*content_, *locked)});
        lobby_.setup = {.mode = lobby_.setup.mode,
                        .seed = lobby_.setup.seed,
                        .sandbox_enemies = lobby_.setup.sandbox_enemies};
        for (LobbySeat& seat : lobby_.seats) seat.ready = seat.bot;
        return false;
    }
    RunSetup setup = lobby_.setup;
    if (setup.seed == 0) setup.seed = secure_random() >> 32;
    run_.emplace(content_, setup, secure_random());
    recorder_ = {};
    log_info("Room {} starts a run of {} with seed {}", lobby_.code, mode_names[index_of(setup.mode)],
             setup.seed);
    return true;
}

/// A run starts when everyone is ready; whoever is ready later joins it as it goes.
void Room::seat_ready_players() {
    const auto& seats = lobby_.seats;
    if (std::ranges::none_of(seats, [](const LobbySeat& seat) { return seat.ready && !seat.bot; })) return;
    const auto is_choosing = [](const LobbySeat& seat) { return seat.taken && !seat.ready; };
    if (!run_ && (ticks_until_closing_ || std::ranges::any_of(seats, is_choosing) || !start_run())) return;
    for (Seat seat = 0; seat < max_players; ++seat) {
        if (!seats[seat].ready || is_playing(seat)) continue;
        // With the leader's upgrades, a bot neither holds back a head start nor falls behind.
        run_->enter({.seat = seat,
                     .character = seats[seat].character,
                     .entitlements = entitlements_at(seats[seat].bot ? lobby_.leader : seat)});
        if (!seats[seat].bot) attach(seat);
    }
}

void Room::attach(Seat seat) {
    Member& member = members_[seat];
    run_->attach(seat, member.connection, ++member.epoch, outbox);
    run_->set_view_half_width(seat, member.view_half_width);
}

void Room::play() {
    bool attended = false;
    bool awaited = false;
    for (Seat seat = 0; seat < max_players; ++seat) {
        attended |= is_playing(seat) && lobby_.seats[seat].connected;
        awaited |= is_playing(seat) && lobby_.seats[seat].has_person();
    }
    ticks_deserted_ = attended ? 0 : ticks_deserted_ + 1;
    if (attended) run_->tick(outbox);
    if (!awaited || ticks_deserted_ > config_->rejoin_seconds * ticks_per_second) run_->retire();
    if (run_->is_over())
        finish_run();
    else if (recorder_.is_due(run_->world()))
        record();
}

void Room::record() {
    Checkpoint checkpoint{
        .run = run_->run_id(), .room = lobby_.code, .is_private = lobby_.is_private, .kicked = kicked_};
    for (Seat seat = 0; seat < max_players; ++seat)
        if (run_->world().players[seat].present)
            checkpoint.seats[seat] = {lobby_.seats[seat].profile, lobby_.seats[seat].name};
    if (auto made = recorder_.record(run_->world(), std::move(checkpoint)))
        outbox.records.push_back(std::move(*made));
}

void Room::finish_run() {
    record();
    const RunSummary summary = summarise(run_->world());
    log_info("Room {} ends its run in {} at stage {}", lobby_.code, outcome_names[index_of(summary.outcome)],
             summary.stage);
    for (Seat seat = 0; seat < max_players; ++seat) {
        LobbySeat& sitter = lobby_.seats[seat];
        sitter.ready = sitter.bot;
        if (sitter.has_person() && !sitter.connected) free_seat(seat);
    }
    // The lobby goes first, so that no client sees its results beside a lobby in which it is still ready.
    broadcast(lobby_sent_ = lobby_);
    for (Seat seat = 0; seat < max_players; ++seat)
        if (is_playing(seat) && lobby_.seats[seat].connected) outbox.send(members_[seat].connection, summary);
    run_.reset();
}

} // namespace throng
