#include "client/connection/session_parts.hpp"

namespace throng {
namespace {

constexpr std::size_t most_events_kept = 20000;
constexpr std::size_t most_notices_kept = 32;
/// Snapshots come 20 times a second, so this says that a link is dead long before ENet does.
constexpr Seconds longest_silence = 4;

} // namespace

void Session::Parts::fail(Sentence sentence) {
    failure = std::move(sentence);
    link.reset();
}

void Session::Parts::log_in(const PublicKey& key) {
    options.server = link->destination().address; // quick play has picked one by now
    if (!recognise_server(options, key, std::exchange(server_key, key)))
        notify(tr("This server's key has changed since your last visit."));
    fetcher.emplace(options.cache, ContentFetcher::Handlers{
                                       [this](const ClientMessage& request) { send(request); },
                                       [this](SharedContent fresh) { take_content(std::move(fresh)); },
                                       [this](ServerMessage& message) {
                                           std::visit([this](auto& any) { this->handle(any); }, message);
                                       }});
    allocation_sent = options.profile->allocation();
    // Someone whose private room has closed meanwhile is not put among strangers.
    const RoomWish wish = !welcomed ? options.wish : lobby.is_private ? RoomWish::NewPrivate : RoomWish::Any;
    send(Login{options.name, options.password, welcomed ? lobby.code : options.room, options.setup,
               content->fingerprint, welcomed || options.returns, options.profile->discarded(),
               allocation_sent, wish, options.seats, welcomed ? options.seats : options.party,
               options.records});
    receipt_sync.emplace(*options.profile, key, allowance ? &*allowance : nullptr);
    if (options.restores) receipt_sync->restore();
    awaits_entitlements = true;
}

void Session::Parts::hold_seat(bool held) {
    if (!options.own_server && !seats.empty())
        options.profile->set_held_seat(held ? std::optional(options.server) : std::nullopt);
}

/// A hub cannot know that a server has just filled up or gone, so quick play asks it again.
bool Session::Parts::tries_another(DisconnectReason reason, Seconds now) {
    using enum DisconnectReason;
    routing::Destination failed = link->destination();
    constexpr std::array lacks{ServerFull, RoomFull, Draining, PrivateGame,  Kicked,
                               Banned,     Busy,     Lost,     ShuttingDown, WrongPassword};
    if (welcomed || std::ranges::count(lacks, reason) == 0 || !failed.quick_play_hub ||
        failed.quick_play_hub == failed.address || failed.avoided.size() >= routing::max_avoided)
        return false;
    options.server = *failed.quick_play_hub;
    server_key.reset();
    try {
        routing::Destination next = destination_of(options);
        next.avoided = std::move(failed.avoided);
        next.avoided.push_back(failed.address.host_id.empty() ? failed.address.text()
                                                              : failed.address.host_id);
        link.emplace(options, std::move(next), identity, now);
    } catch (const std::runtime_error& error) {
        fail(sentence_of(error));
    }
    return true;
}

void Session::Parts::notify(std::string sentence) {
    if (notices.size() < most_notices_kept) notices.push_back(std::move(sentence));
}

void Session::Parts::update(Seconds now, std::span<const Controls> controls) {
    updated_at = now;
    const bool was_reconnecting = link->seconds_left().has_value();
    link->poll(now, {[&] { log_in(link->server_key()); },
                     [&](Channel channel, ByteView bytes) { receive(channel, bytes, now); }});
    if (!was_reconnecting && link->cause() == DisconnectReason::ShuttingDown)
        notify(tr("The server has shut down and saved your run, which goes on when it is back."));
    if (const auto request =
            welcomed && !link->seconds_left() ? receipt_sync->next_request(*content, now) : std::nullopt)
        send(*request);
    if (knows_entitlements && allocation_sent != options.profile->allocation())
        send(Allocate{allocation_sent = options.profile->allocation()});
    resuming &= !is_running();
    const bool running = run && run->started() && !results && !link->seconds_left();
    if (running && link->silence() > longest_silence) link->redial(now);
    link->expect_snapshots(running);
    link->waits_for_restart = (run || playback()) && !results;
    if (log && log->update(now) && !results) send(AskKeyframe{});
    if (const auto packet = running ? run->update(now, controls, events) : std::nullopt)
        link->send(Channel::Unreliable, encode(*packet));
    link->flush(now);
    link->measure(stats);
    stats.silence_seconds = running ? now - run->last_heard() : 0;
    scene_is_stale = true;
    if (events.size() > most_events_kept) events.erase(events.begin(), events.end() - most_events_kept / 2);
}

Session::Session(const SessionOptions& options, const Identity& identity, Seconds now)
    : parts_(new Parts{options, identity}) {
    if (!options.profile) parts_->options.profile = std::make_shared<Profile>(identity);
    if (!options.cache) parts_->options.cache = std::make_shared<ContentCache>();
    if (!options.own_server)
        parts_->allowance.emplace(now, parts_->options.profile->held_seat() == options.server);
    try {
        parts_->link.emplace(options, destination_of(options), parts_->identity, now);
    } catch (const std::runtime_error& error) {
        parts_->fail(sentence_of(error));
    }
}

Session::~Session() = default;

void Session::update_seats(Seconds now, std::span<const Controls> controls) {
    if (!parts_->link) return;
    try {
        parts_->update(now, controls);
    } catch (const ServerKeyChanged& change) {
        parts_->changed_server_key = change.key;
        parts_->fail(change.sentence);
    } catch (const LinkClosed& closed) {
        if (parts_->tries_another(closed.reason, now)) return;
        // A server that cannot be joined is not offered again.
        const bool lost_seat = closed.reason == DisconnectReason::Kicked ||
                               closed.reason == DisconnectReason::Banned ||
                               (parts_->options.rejoins && !parts_->welcomed);
        if (lost_seat && parts_->options.profile->held_seat() == parts_->options.server)
            parts_->options.profile->set_held_seat({});
        parts_->failure_reason = closed.reason;
        parts_->fail(followed_by(
            explain(closed, parts_->ban, parts_->identity.public_key()),
            parts_->elsewhere && !parts_->welcomed
                ? tr_later("Quick play at {address} may find you another game.", parts_->elsewhere->text())
                : Sentence()));
    } catch (const ContentError& error) {
        parts_->fail(tr_later("The server's content cannot be used, so tell its host: {problem}",
                              error.problems.front()));
    } catch (const ProtocolError& error) {
        parts_->fail(explain(error));
    }
}

SessionState Session::state() const {
    const Parts& parts = *parts_;
    if (!parts.link) return SessionState::Failed;
    if (parts.resuming || parts.is_running()) return SessionState::Playing;
    // Someone who comes back to a held seat goes straight into the run.
    const bool has_lobby = parts.knows_entitlements && (parts.has_seen_lobby || parts.results);
    return has_lobby ? SessionState::Lobby : SessionState::Connecting;
}

std::optional<Recording> Session::recording(RunLabel label) const {
    return parts_->log ? parts_->log->recording(std::move(label)) : std::nullopt;
}

Playback* Session::playback() const {
    return parts_->playback();
}

const RunSetup& Session::setup() const {
    return parts_->setup;
}

SessionOptions Session::options_for_room() const {
    const SessionOptions& own = parts_->options;
    return {.server = own.server,
            .password = own.password,
            .room = lobby().code,
            .link = own.link,
            .own_server = own.own_server,
            .open_socket = own.open_socket,
            .cache = own.cache};
}

const std::optional<PublicKey>& Session::server_key() const {
    return parts_->server_key;
}

const Address& Session::server() const {
    return parts_->options.server;
}

const std::optional<Address>& Session::elsewhere() const {
    return parts_->elsewhere;
}

Invitation Session::invitation() const {
    return invitation_to(parts_->lobby, parts_->options);
}

std::vector<std::vector<std::string>> Session::take_replies() {
    return std::exchange(parts_->replies, {});
}

std::optional<Download> Session::download() const {
    return parts_->link && parts_->fetcher ? parts_->fetcher->download() : std::nullopt;
}

const std::vector<OfferedMod>& Session::offered_mods() const {
    return parts_->mods.mods;
}

Chat& Session::chat() {
    return parts_->chat;
}

const Sentence& Session::failure() const {
    return parts_->failure;
}

const SessionStats& Session::stats() const {
    return parts_->stats;
}

const SharedContent& Session::content() const {
    return parts_->content;
}

const Lobby& Session::lobby() const {
    return parts_->lobby;
}

Seat Session::seat() const {
    return parts_->seat();
}

const std::vector<Seat>& Session::seats() const {
    return parts_->seats;
}

DisconnectReason Session::failure_reason() const {
    return parts_->failure_reason;
}

std::int64_t Session::lifetime_points() const {
    return parts_->entitlements.points + (parts_->receipt_sync ? parts_->receipt_sync->points_to_come() : 0);
}

bool Session::has_exchanged_receipts() const {
    return parts_->receipt_sync && parts_->receipt_sync->is_done();
}

std::size_t Session::restorable_runs() const {
    return parts_->receipt_sync ? parts_->receipt_sync->restorable() : 0;
}

void Session::restore_runs() {
    if (parts_->receipt_sync) parts_->receipt_sync->restore();
}

const Entitlements& Session::entitlements() const {
    return parts_->entitlements;
}

const Profile& Session::profile() const {
    return *parts_->options.profile;
}

std::optional<Seconds> Session::reconnecting() const {
    return parts_->link ? parts_->link->seconds_left() : std::nullopt;
}

const std::optional<PublicKey>& Session::changed_server_key() const {
    return parts_->changed_server_key;
}

std::uint64_t Session::run_id() const {
    return parts_->run_id;
}

const std::optional<RunSummary>& Session::results() const {
    return parts_->results;
}

const Kit& Session::kit(Seat seat) const {
    return playback() ? playback()->kit(seat) : parts_->kits.at(seat);
}

std::vector<Event> Session::take_events() {
    return playback() ? playback()->take_events() : std::exchange(parts_->events, {});
}

std::vector<std::string> Session::take_notices() {
    return std::exchange(parts_->notices, {});
}

const RunClient* Session::run_client() const {
    return parts_->run ? &*parts_->run : nullptr;
}

} // namespace throng
