#include "server/rooms/room.hpp"

#include "shared/base/log.hpp"
#include "shared/content/maps.hpp"
#include "shared/sim/modes/modes.hpp"
#include "shared/sim/state/setup.hpp"
#include "shared/sim/step/step.hpp"
#include "shared/view/observe.hpp"

namespace throng {

namespace {

/// Time to read the results, and for the last receipts to arrive.
constexpr Tick closing_ticks = 10 * ticks_per_second;
/// Other definitions put an end to the results on a player's screen, so they wait this long.
constexpr Tick results_ticks = 30 * ticks_per_second;

} // namespace

Room::Room(std::string code, const ServerConfig& config, SharedContent content, const RunSetup& setup,
           bool is_private)
    : content_(std::move(content)), roster_(config, {.server_name = config.name,
                                                     .code = std::move(code),
                                                     .is_private = is_private,
                                                     .cheats_allowed = config.cheats,
                                                     .setup = setup}) {}

Room::Room(const ServerConfig& config, const Checkpoint& checkpoint, SharedContent current)
    : Room(checkpoint.room, config, checkpoint.world->content, checkpoint.world->setup,
           checkpoint.is_private) {
    roster_.kicked = checkpoint.kicked;
    roster_.lobby.allows_spectators = checkpoint.allows_spectators;
    if (current->fingerprint != content_->fingerprint) next_content_ = std::move(current);
    const World& world = run_.emplace(checkpoint, !config.record.empty()).world();
    checkpointer_ = Checkpointer(checkpoint);
    roster_.lobby.setup.seed = 0;
    roster_.lobby.is_in_run = true;
    for (Seat seat = 0; seat < max_players; ++seat)
        if (const std::optional<SeatHolder>& holder = checkpoint.seats[seat])
            roster_.lobby.seats[seat] = {.taken = true,
                                         .ready = true,
                                         .bot = holder->is_bot(),
                                         .name = holder->name,
                                         .profile = holder->profile,
                                         .character = world.players[seat].kit.build.character};
    log_info("Room {} resumes its run at stage {}, tick {}", lobby().code, world.run.stage, world.tick);
}

void Room::tick(std::size_t left_unread) {
    ++ticks_;
    const auto end = inbox.end() - static_cast<std::ptrdiff_t>(std::min(left_unread, inbox.size()));
    for (const IncomingMessage& incoming : std::span(inbox.begin(), end)) read(incoming);
    inbox.erase(inbox.begin(), end);
    for (Member& member : roster_.members)
        if (!std::exchange(member.knows_entitlements, true))
            outbox.send(member.connection, roster_.entitlements_for(*content_, member.profile));
    roster_.note_idleness(now());
    roster_.choose_leader();
    if (ticks_ % ticks_per_second == 0) follow_contest();
    if (is_time_to_renew()) renew_content();
    content_feed_.post(outbox);
    seat_ready_players();
    if (run_)
        play();
    else if (ticks_until_closing_ && --*ticks_until_closing_ <= 0)
        evict_all(DisconnectReason::Draining);
    if (lobby() != lobby_sent_) broadcast(lobby_sent_ = lobby());
}

void Room::save() {
    if (!run_) return;
    save_run();
    run_->post_log(outbox, true);
}

void Room::drain() {
    ticks_until_closing_ = closing_ticks;
    broadcast(Notice{run_ ? Notice::Code::ClosingAfterRun : Notice::Code::Closing});
}

void Room::broadcast(const ServerMessage& message) {
    for (const Member& member : roster_.members) outbox.send(member.connection, message);
}

RoomStatus Room::status() const {
    const RoomListing listing{
        .code = lobby().code,
        .leader = lobby().seats[lobby().leader].name,
        .mode = lobby().setup.mode,
        .map = content_->maps[map_of(*content_, lobby().setup)].name,
        .danger = lobby().setup.danger,
        .people = static_cast<std::uint8_t>(std::ranges::count_if(lobby().seats, &LobbySeat::has_person)),
        .bots = static_cast<std::uint8_t>(std::ranges::count(lobby().seats, true, &LobbySeat::bot)),
        .stage = run_ ? std::max(1, run_->world().run.stage) : 0,
        .allows_spectators = lobby().allows_spectators,
        .contest = lobby().setup.contest};
    RoomStatus status{lobby(), listing, content_, roster_.kicked};
    for (Seat seat = 0; seat < max_players; ++seat)
        status.sitters[seat] = {.kills = is_playing(seat) ? run_->world().players[seat].tally.kills : 0,
                                .seated = now() - roster_.arrival_of(seat)};
    for (const Member& member : roster_.members) {
        for (const Seat seat : member.seats) status.sitters[seat].connection = member.connection;
        if (member.seats.empty())
            status.spectators.push_back({{member.profile, member.name}, member.connection});
    }
    for (const Manifest& mod : content_->mods()) status.listing.mods.push_back(mod.name);
    return status;
}

void Room::leave_forbidden_mode() {
    if (!config().cheats && !run_ && descriptor_of(lobby().setup.mode).is_practice) roster_.lobby.setup = {};
}

void Room::reconfigure(const ServerConfig& config) {
    roster_.config = config;
    roster_.lobby.server_name = config.name;
    roster_.lobby.cheats_allowed = config.cheats;
    leave_forbidden_mode();
    for (Member& member : roster_.members) member.knows_entitlements = false;
}

/// A lobby that waits past midnight goes on to the next day's.
void Room::follow_contest() {
    Lobby& shown = roster_.lobby;
    if (!shown.setup.contest) return;
    if (!run_) shown.setup = setup_of(*content_, contest_at(shown.setup.contest.period));
    for (Seat seat = 0; seat < max_players; ++seat)
        if (shown.seats[seat].taken)
            shown.seats[seat].character = join_of(*content_, shown.setup.contest, seat).character;
}

bool Room::start_run() {
    if (next_content_) {
        renew_content();
        return false; // until they have it
    }
    follow_contest();
    RunSetup setup = lobby().setup;
    // A room is opened before its first player's receipts are counted, and whoever had the unlock may have
    // left.
    if (const auto locked = roster_.locked_for_all(*content_, setup)) {
        broadcast(Notice{.code = Notice::Code::Locked, .unlock = *locked});
        roster_.lobby.setup = {
            .mode = setup.mode, .seed = setup.seed, .sandbox_enemies = setup.sandbox_enemies};
        roster_.unready_people();
        return false;
    }
    if (setup.seed == 0) setup.seed = secure_random() >> 32;
    run_.emplace(make_world(content_, setup), secure_random(), !config().record.empty());
    checkpointer_ = {};
    roster_.lobby.is_in_run = true;
    log_info("Room {} starts a run of {} with seed {}", lobby().code, mode_names[index_of(setup.mode)],
             setup.seed);
    return true;
}

/// A run starts when everyone is ready, or the countdown is over. A connection whose seats are all ready
/// later joins it as it goes, unless it is a contest.
void Room::seat_ready_players() {
    const auto& seats = lobby().seats;
    const bool may_start = !run_ && !ticks_until_closing_ && !awaits_content_;
    const std::optional<Seconds> left =
        countdown_.seconds_left(may_start ? roster_.readiness(content_feed_) : Readiness::Nobody,
                                roster_.is_open_to_strangers(), now());
    roster_.lobby.starts_in = static_cast<std::uint8_t>(std::ceil(left.value_or(0)));
    if (!run_ && (left != 0 || !start_run())) return;

    const Contest contest = run_->world().setup.contest;
    const bool is_closed = contest && run_->world().tick > 0;
    const auto enter = [&](Seat seat) {
        run_->enter(contest ? join_of(*content_, contest, seat)
                            : Join{.seat = seat,
                                   .character = seats[seat].character,
                                   .entitlements = roster_.entitlements_at(*content_, seat)});
    };
    for (Member& member : roster_.members) {
        if (run_->is_attached(member.connection) || content_feed_.is_fetching(member.connection) ||
            (is_closed && !member.seats.empty()) ||
            !std::ranges::all_of(member.seats, [&](Seat seat) { return seats[seat].ready; }))
            continue;
        std::ranges::for_each(member.seats, enter);
        attach(member);
    }
    for (Seat seat = 0; seat < max_players; ++seat)
        if (seats[seat].bot && !is_playing(seat)) enter(seat);
}

void Room::attach(Member& member) {
    run_->attach(member.connection, ++member.epoch, member.seats, member.view, outbox);
    if (member.records || member.seats.empty()) run_->feed(member.connection, member.seats.empty());
}

void Room::play() {
    bool attended = false;
    bool awaited = false;
    for (Seat seat = 0; seat < max_players; ++seat) {
        attended |= is_playing(seat) && lobby().seats[seat].connected;
        awaited |= is_playing(seat) && lobby().seats[seat].has_person();
    }
    ticks_deserted_ = attended ? 0 : ticks_deserted_ + 1;
    const bool was_assisted = run_->world().run.assisted;
    if (attended) run_->tick(outbox, config().reports_step_time);
    if (run_->world().run.assisted != was_assisted) broadcast(Notice{Notice::Code::NoLongerRanked});
    if (!awaited || ticks_deserted_ > config().rejoin_seconds * ticks_per_second) run_->retire();
    run_->post_log(outbox);
    if (run_->is_over())
        finish_run();
    else if (checkpointer_.is_due(run_->world(), run_->steps()))
        save_run();
}

void Room::save_steps() {
    if (auto steps = run_ ? run_->take_steps() : std::nullopt) outbox.steps.push_back(std::move(*steps));
}

void Room::save_run() {
    if (!Checkpointer::is_worth_keeping(run_->world())) return;
    Checkpoint checkpoint{.run = run_->run_id(),
                          .room = lobby().code,
                          .world = run_->take_keyframe(),
                          .is_private = lobby().is_private,
                          .kicked = roster_.kicked,
                          .step = run_->steps(),
                          .allows_spectators = lobby().allows_spectators};
    for (Seat seat = 0; seat < max_players; ++seat)
        if (run_->world().players[seat].present)
            checkpoint.seats[seat] = {lobby().seats[seat].profile, lobby().seats[seat].name};
    if (std::optional<SavedSteps> steps = run_->take_steps()) {
        steps->seats = checkpoint.seats;
        steps->kicked = checkpoint.kicked;
        outbox.steps.push_back(std::move(*steps));
    }
    outbox.saves.push_back(checkpointer_.save(std::move(checkpoint)));
}

FinishedRun Room::record_of_run() const {
    const World& world = run_->world();
    FinishedRun record{run_->run_id(),
                       lobby().code,
                       world.setup.mode,
                       world.map().id,
                       world.content->dangers[world.setup.danger].id,
                       world.run.outcome,
                       world.run.stage,
                       world.time / ticks_per_second};
    for (Seat seat = 0; seat < max_players; ++seat)
        if (world.players[seat].present)
            record.players.push_back({lobby().seats[seat].profile, lobby().seats[seat].name});
    for (const Manifest& mod : world.content->mods()) record.mods.push_back(mod.id);
    return record;
}

void Room::finish_run() {
    save_run();
    outbox.finished_runs.push_back(record_of_run());
    results_until_ = ticks_ + results_ticks;
    const RunSummary summary = summarise(run_->world());
    log_info("Room {} ends its run in {} at stage {}", lobby().code, outcome_names[index_of(summary.outcome)],
             summary.stage);
    if (summary.unranked == Unranked::No && !summary.players.empty()) {
        std::array<std::string, max_players> names;
        std::ranges::transform(lobby().seats, names.begin(), &LobbySeat::name);
        outbox.scores.emplace_back(score_for(run_->world(), names),
                                   lobby().seats[summary.players.front().seat].profile);
    }
    roster_.unready_people();
    for (Seat seat = 0; seat < max_players; ++seat)
        if (lobby().seats[seat].has_person() && !lobby().seats[seat].connected) free_seat(seat);
    roster_.lobby.is_in_run = false;
    // The lobby goes first, so that no client sees its results beside a lobby in which it is still ready.
    broadcast(lobby_sent_ = lobby());
    for (const Member& member : roster_.members)
        if (run_->is_attached(member.connection)) outbox.send(member.connection, summary);
    run_.reset();
    leave_forbidden_mode();
}

} // namespace throng
