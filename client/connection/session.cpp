#include "client/connection/session.hpp"

#include "client/connection/chat.hpp"
#include "client/connection/content_fetcher.hpp"
#include "client/connection/inviting.hpp"
#include "client/connection/known_servers.hpp"
#include "client/connection/receipt_sync.hpp"
#include "client/connection/reconnecting_link.hpp"
#include "client/connection/run_client.hpp"
#include "client/connection/run_log.hpp"
#include "client/connection/wording.hpp"
#include "shared/base/errors.hpp"
#include "shared/base/text.hpp"
#include "shared/content/enemies.hpp"
#include "shared/content/load.hpp"
#include "shared/sim/modes/modes.hpp"
#include "shared/sim/state/world.hpp"

#include <fmt/core.h>

namespace throng {
namespace {

constexpr std::size_t most_events_kept = 20000;
constexpr std::size_t most_notices_kept = 32;
/// Snapshots come 20 times a second, so this says that a link is dead long before ENet does.
constexpr Seconds longest_silence = 4;

void require(bool holds) {
    if (!holds) throw ProtocolError("something that its content does not have");
}

} // namespace

struct Session::Parts {
    SessionOptions options;
    Identity identity;
    std::optional<ReconnectingLink> link;
    std::optional<PublicKey> server_key;
    std::optional<PublicKey> changed_server_key;
    Sentence failure;
    DisconnectReason failure_reason = DisconnectReason::Goodbye;
    std::optional<Address> elsewhere;
    SessionStats stats;

    BanTerms ban;

    SharedContent content = built_in_content();
    std::optional<ContentFetcher> fetcher; ///< the link's
    ModList mods;
    bool welcomed = false;
    bool has_seen_lobby = false;
    std::vector<Seat> seats;
    Lobby lobby;
    std::optional<ReceiptAllowance> allowance; ///< none for a server in this process
    std::optional<ReceiptSync> receipt_sync;
    Entitlements entitlements;
    bool knows_entitlements = false;
    bool awaits_entitlements = false; ///< the one that follows the exchange of receipts
    Allocation allocation_sent;
    SetView view{.is_over_stream = options.open_socket && !options.own_server,
                 .has_bodies = options.has_bodies};
    bool is_away = false;

    std::uint64_t run_id = 0;
    RunSetup setup;
    std::optional<RunClient> run; ///< a player's
    std::optional<RunLog> log;
    std::vector<std::weak_ptr<const Session>> companions;
    bool has_declared_autopilot = false;
    std::array<Kit, max_players> kits;
    bool knows_kits = false;
    bool resuming = false; ///< back in the same run, and waiting for its first snapshot
    std::optional<RunSummary> results;
    Scene scene;
    bool scene_is_stale = false;
    std::vector<Event> events;
    std::vector<std::string> notices;
    std::vector<std::vector<std::string>> replies;
    std::size_t commands_unanswered = 0;
    Chat chat;
    Seconds updated_at = 0;

    void send(const ClientMessage& message) {
        if (link) link->send(Channel::Reliable, encode(message));
    }

    void fail(Sentence sentence) {
        failure = std::move(sentence);
        link.reset();
    }

    bool is_running() const {
        return !results &&
               (run ? run->started() && knows_kits : playback() && playback()->replay.world().tick > 0);
    }
    Playback* playback() const { return log ? log->playback() : nullptr; }
    Seat seat() const {
        return !seats.empty() ? seats.front() : playback() ? playback()->sight().seat : view.follows;
    }

    void set_view(const SetView& wanted) {
        if (std::exchange(view, wanted) != wanted && welcomed && !seats.empty()) send(view);
    }

    void fill_scene() {
        std::vector<const RunClient*> others;
        for (const std::weak_ptr<const Session>& companion : companions)
            if (const std::shared_ptr<const Session> other = companion.lock();
                other && other->run_id() == run_id && other->state() == SessionState::Playing &&
                other->run_client()->started())
                others.push_back(other->run_client());
        run->fill(scene, seat(), others);
    }

    void log_in(const PublicKey& key) {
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
        const RoomWish wish = !welcomed          ? options.wish
                              : lobby.is_private ? RoomWish::NewPrivate
                                                 : RoomWish::Any;
        send(Login{options.name, options.password, welcomed ? lobby.code : options.room, options.setup,
                   content->fingerprint, welcomed || options.returns, options.profile->discarded(),
                   allocation_sent, wish, options.seats, welcomed ? options.seats : options.party,
                   options.records});
        receipt_sync.emplace(*options.profile, key, allowance ? &*allowance : nullptr);
        if (options.restores) receipt_sync->restore();
        awaits_entitlements = true;
    }

    void hold_seat(bool held) {
        if (!options.own_server && !seats.empty())
            options.profile->set_held_seat(held ? std::optional(options.server) : std::nullopt);
    }

    void handle(Welcome& welcome) {
        require(std::ranges::adjacent_find(welcome.seats, std::greater_equal{}) == welcome.seats.end() &&
                (welcome.seats.empty() ? options.seats == 0 : welcome.seats.back() < max_players));
        require(!welcomed || link->seconds_left());
        seats = welcome.seats;
        if (welcomed) ++stats.reconnects;
        link->established();
        has_seen_lobby |= !welcome.in_run;
        if (!welcome.in_run && options.profile->held_seat() == options.server) hold_seat(false);
        if (seats.empty() && !welcome.lobby.is_in_run) log.reset();
        if (!welcome.in_run && run && !results) {
            notify(tr("The run ended while you were away; you keep what it paid."));
            run.reset();
            resuming = false;
        }
        handle(welcome.lobby);
        welcomed = true;
        mods = {};
        options.profile->set_content(content);
        view.follows = seats.empty() ? lobby.leader : seats.front();
        send(view);
    }

    void take_content(SharedContent fresh) {
        if (welcomed && !has_same_tables(*content, *fresh)) forget_tables();
        content = std::move(fresh);
        options.profile->set_content(content);
    }

    void handle(ModList& list) {
        require(list.mods.size() <= max_mods);
        for (auto& [mod, is_fixed] : list.mods)
            for (std::string* text : {&mod.name, &mod.version, &mod.about})
                *text = clean_text(*text, max_about_bytes);
        mods = std::move(list);
    }

    void handle(const CommandReply& reply) {
        if (commands_unanswered == 0) throw ProtocolError("a reply that nobody asked for");
        --commands_unanswered;
        replies.push_back(lines_of(reply));
    }

    /// Whatever has been received so far refers to the old tables by position. The lobby and the entitlements
    /// are sent again.
    void forget_tables() {
        run.reset();
        log.reset();
        setup = {};
        run_id = 0;
        resuming = false;
        results.reset();
        kits = {};
        scene = {};
        events.clear();
        entitlements = {.points = entitlements.points};
        has_seen_lobby = true;
        lobby.setup = {.mode = lobby.setup.mode};
        for (LobbySeat& other : lobby.seats) other.character = 0;
    }

    void handle(Lobby& update) {
        require(update.leader < max_players && fits_content(*content, update.setup));
        update.server_name = clean_text(update.server_name, max_server_name_characters);
        update.code = clean_text(update.code, max_name_characters);
        for (LobbySeat& other : update.seats) {
            require(other.character < content->characters.size());
            other.name = clean_text(other.name, max_name_characters);
        }
        lobby = std::move(update);
    }

    void handle(Entitlements& update) {
        require(welcomed && update.points >= 0 && update.levels.size() == content->permanents.size());
        for (const Unlock& unlock : update.locked) require(challenge_for(*content, unlock) != nullptr);
        entitlements = std::move(update);
        settle_entitlements();
    }

    void settle_entitlements() {
        if (!receipt_sync->has_sent_essentials() || !std::exchange(awaits_entitlements, false)) return;
        knows_entitlements = true;
        if (entitlements.levels != levels_of(*content, allocation_sent))
            notify(tr(
                receipt_sync->meets_list()
                    ? msgid("This server trusts only servers that it lists, so you have fewer upgrades on "
                            "this visit: it counts {counted} of your {points} points, and they cost {cost}.")
                    : msgid("This server counts differently, so you have fewer upgrades on this visit: it "
                            "counts {counted} of your {points} points, and they cost {cost}."),
                entitlements.points, options.profile->career().points,
                cost_of(*content, levels_of(*content, allocation_sent))));
    }

    void handle(const ReceiptDigest& digest) { receipt_sync->receive(digest); }
    void handle(const Inventory& inventory) { receipt_sync->receive(inventory); }
    void handle(const Receipts& receipts) {
        const bool was_cut_short = receipt_sync->was_cut_short();
        receipt_sync->receive(receipts, updated_at);
        if (receipt_sync->was_cut_short() != was_cut_short)
            notify(tr("This server cannot store your runs from elsewhere, so not all of them count here."));
        // No newer entitlements may follow.
        if (receipts.refuses_offers && !entitlements.levels.empty()) settle_entitlements();
    }

    void handle(const RunStart& start) {
        require(welcomed && fits_content(*content, start.setup));
        if (!log || start.run_id != run_id) log.emplace(seats.empty());
        setup = start.setup;
        has_declared_autopilot = false;
        if (seats.empty()) {
            run_id = start.run_id;
            run.reset();
            return results.reset();
        }
        resuming = start.run_id == run_id && (resuming || is_running());
        if (resuming && run->started()) fill_scene();
        if (!resuming) kits = {};
        if (!descriptor_of(start.setup.mode).is_practice) hold_seat(true);
        run_id = start.run_id;
        if (allowance) allowance->note_run(run_id);
        run.emplace(content, start, seats);
        knows_kits = false;
        results.reset();
        if (is_away) send(SetAway{true});
    }

    void handle(const LogStart& start) {
        require(log.has_value());
        if (seats.empty() && start.rules_version != rules_version)
            throw LinkClosed(DisconnectReason::OtherVersion, explain(DisconnectReason::OtherVersion));
        log->receive(start, content);
    }

    void handle(const LogBytes& part) {
        require(log.has_value());
        log->receive(part);
    }

    void handle(KitUpdate& update) {
        require(welcomed && update.seat < max_players && fits_content(*content, update.kit));
        kits[update.seat] = std::move(update.kit);
        knows_kits |= update.seat == max_players - 1; // the first batch has every seat, in order
    }

    void handle(const Announcements& news) {
        for (const Event& event : news.events) {
            require(welcomed && fits_content(*content, event));
            events.push_back(event);
        }
    }

    void handle(RunSummary& summary) {
        require(welcomed && fits_content(*content, summary.setup) && summary.players.size() <= max_players &&
                summary.last_fall.victim < max_players &&
                (summary.last_fall.enemy == no_def || summary.last_fall.enemy < content->enemies.size()));
        for (const PlayerSummary& player : summary.players) {
            require(player.seat < max_players && fits_content(*content, Kit{player.build}) &&
                    fits_content(*content, player.tally));
        }
        results = std::move(summary);
        resuming = false;
        hold_seat(false);
    }

    void handle(ChatLine& line) { chat.hear(std::move(line), updated_at); }
    void handle(BanTerms& terms) { ban = std::move(terms); }
    // The fetcher has taken these.
    static void handle(const ContentOffer&) {}
    static void handle(const ContentPiece&) {}
    static void handle(const RoomList&) { throw ProtocolError("a room list that nobody asked for"); }
    static void handle(const BoardList&) { throw ProtocolError("boards that nobody asked for"); }
    static void handle(const AskLog&) { throw ProtocolError("a request out of turn"); }

    void handle(const Elsewhere& advice) try {
        elsewhere = parse_address(advice.hub);
    } catch (const UsageError&) {
        throw ProtocolError("an address that is none");
    }

    /// A hub cannot know that a server has just filled up or gone, so quick play asks it again.
    bool tries_another(DisconnectReason reason, Seconds now) {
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

    void handle(const Notice& notice) {
        if (notice.code == Notice::Code::CannotSave && options.own_server)
            return; // the game names the cause itself
        std::string sentence = explain(*content, notice);
        if (notice.code < Notice::Code::ClosingAfterRun) return notify(std::move(sentence));
        const bool is_from_host = notice.code <= Notice::Code::Closing;
        chat.hear(
            {.kind = is_from_host ? ChatLine::Kind::Host : ChatLine::Kind::News, .text = std::move(sentence)},
            updated_at);
    }

    void notify(std::string sentence) {
        if (notices.size() < most_notices_kept) notices.push_back(std::move(sentence));
    }

    void receive(Channel channel, ByteView bytes, Seconds now) {
        if (channel == Channel::Reliable)
            fetcher->receive(bytes, now);
        else if (run && !link->seconds_left())
            run->receive(bytes, now, stats, events);
    }

    void update(Seconds now, std::span<const Controls> controls) {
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
        if (events.size() > most_events_kept)
            events.erase(events.begin(), events.end() - most_events_kept / 2);
    }
};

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

const Scene& Session::scene() {
    if (Playback* watched = playback()) return watched->scene();
    if (std::exchange(parts_->scene_is_stale, false) && parts_->run && parts_->run->started())
        parts_->fill_scene();
    return parts_->scene;
}

void Session::set_view_half_width(float world_pixels) {
    // In steps, so that dragging a window's edge does not flood the server.
    constexpr float step = 50;
    SetView view = parts_->view;
    view.half_width =
        std::clamp(view_half_size.x + step * std::ceil((world_pixels - view_half_size.x - 1) / step),
                   view_half_size.x, widest_view_half_width);
    parts_->set_view(view);
}

void Session::widen_view(std::uint8_t seats, float zoom) {
    constexpr float step = 0.1f;
    SetView view = parts_->view;
    view.also_follows = seats;
    // It narrows a step late, so that a zoom which hovers at one sends nothing.
    if (zoom > view.zoom || zoom < view.zoom - 2 * step || seats == 0)
        view.zoom = 1 + step * std::ceil((zoom - 1) / step);
    parts_->set_view(view);
}

void Session::follow(Seat seat) {
    SetView view = parts_->view;
    view.follows = seat % max_players;
    parts_->set_view(view);
    if (Playback* watched = playback()) watched->follow(seat);
}

void Session::share_screen_with(std::vector<std::weak_ptr<const Session>> companions) {
    parts_->companions = std::move(companions);
}

void Session::declare_autopilot() {
    if (parts_->setup.contest && !std::exchange(parts_->has_declared_autopilot, true))
        parts_->send(DeclareAutopilot{});
}

void Session::allow_spectators(bool allows) {
    parts_->send(AllowSpectators{allows});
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

void Session::set_away(bool is_away) {
    if (std::exchange(parts_->is_away, is_away) != is_away && parts_->run) parts_->send(SetAway{is_away});
}
void Session::rename(std::string_view name) {
    parts_->send(SetName{parts_->options.name = name});
}
void Session::say(std::string_view text) {
    const std::string line = clean_text(text, max_chat_characters);
    if (!line.starts_with('/')) return parts_->send(Say{line});
    ++parts_->commands_unanswered;
    parts_->send(AdminCommand{line.substr(1)});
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
void Session::choose_mods(std::vector<std::string> ids) {
    parts_->send(ChooseMods{std::move(ids)});
}
Chat& Session::chat() {
    return parts_->chat;
}
void Session::set_private(bool is_private) {
    parts_->send(SetPrivate{is_private});
}
void Session::set_bot(Seat seat, bool present) {
    parts_->send(SetBot{seat, present});
}
void Session::kick(const PublicKey& profile) {
    parts_->send(Kick{profile});
}
void Session::choose(Seat own, DefIndex character, bool ready) {
    parts_->send(Choose{character, ready, own});
}
void Session::configure(const RunSetup& setup) {
    parts_->send(Configure{setup});
}
void Session::reload_content() {
    parts_->send(ReloadContent{});
}
void Session::send(Seat own, const Command& command) {
    parts_->send(SeatCommand{own, command});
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
