#include "server/core/server.hpp"

#include "server/core/listing.hpp"
#include "server/store/community.hpp"
#include "server/web/web_port.hpp"
#include "shared/base/log.hpp"
#include "shared/platform/files.hpp"

namespace throng {
namespace {

/// Half of what a killed server may lose, which leaves the other half for the disk. A page copies its whole
/// database after each write.
constexpr Seconds seconds_between_saved_steps = in_browser ? 2 : 0.5;

/// The rest were used to open sockets, files or threads.
void take_live_settings(ServerConfig& config, const ServerConfig& wanted, std::size_t most_visitors) {
    const auto take = [&](auto... settings) { ((config.*settings = wanted.*settings), ...); };
    using C = ServerConfig;
    take(&C::name, &C::motd, &C::password, &C::content, &C::optional_content, &C::fixed_mods, &C::cheats,
         &C::unlock_all, &C::rejoin_seconds, &C::max_per_address, &C::takes_logs, &C::admins, &C::allow_list,
         &C::backup_dir, &C::backup_minutes, &C::backups_kept);
    if (wanted.most_visitors() <= most_visitors) take(&C::max_rooms, &C::max_spectators);
    if (config.hub) take(&C::is_public);
}

} // namespace

Server::Server(const ServerConfig& config) : Server(config, load_library(config)) {}

Server::Server(ServerConfig config, const std::shared_ptr<const ModLibrary>& library)
    : config_(std::move(config)), directory_(config_, library->usual), data_(open_server_data(config_)),
      queries_(config_, directory_),
      gateway_(config_, data_.identity, access_[ListKind::Bans], open_carriers(),
               [this](Endpoint from, ByteView query) { return queries_.answer(from, query, now_); }),
      store_(config_, *library, data_, boards_), mods_(library, directory_, store_),
      workers_(config_.threads) {
    if (!config_.record.empty()) require_writable_folder(config_.record, "folder for input logs", "--record");
    for (const std::string& warning : library->warnings) log_warning("{}", warning);
    for (const std::string& warning : in_english(warnings())) log_warning("{}", warning);
    reach_.start(web_ && web_->has_page());
    access_ = store_.take_access();
    for (const Checkpoint& checkpoint : store_.take_checkpoints()) directory_.resume(checkpoint);
    directory_.rooms_to_come = store_.replays().size();
    store_.start_replays([this](const Checkpoint& checkpoint) { resume_replayed(checkpoint); });
}

void Server::resume_replayed(const Checkpoint& checkpoint) {
    --directory_.rooms_to_come;
    directory_.resume(checkpoint);
    if (draining_) directory_.rooms.back().ask(&Room::drain);
    for (auto& [connection, news] : std::exchange(held_logins_, {}))
        log_in(news, std::get<Login>(std::get<ClientMessage>(news.content)));
}

std::vector<std::unique_ptr<Carrier>> Server::open_carriers() {
    std::vector<std::unique_ptr<Carrier>> carriers;
    if (config_.memory)
        carriers.push_back(std::make_unique<MemoryCarrier>(config_.memory, MemoryCarrier::End::Server));
    if (config_.listens) {
        std::unique_ptr<UdpCarrier> udp = UdpCarrier::listen({config_.bind, config_.port});
        udp->read_ahead();
        socket_ = &udp->socket();
        config_.port = port();
        carriers.push_back(reach_.adopt(std::move(udp), data_.identity));
    }
    if constexpr (!in_browser)
        if (config_.web_port) {
            auto web =
                std::make_unique<WebPort>(WebPort::Config{.address = {config_.web_host(), *config_.web_port},
                                                          .folder = config_.web_dir,
                                                          .name = config_.name,
                                                          .players = config_.most_visitors(),
                                                          .players_per_address = config_.max_per_address,
                                                          .trusted_proxies = config_.trusted_proxies,
                                                          .shared_addresses = config_.shared_addresses,
                                                          .boards = &boards_});
            web_ = web.get();
            config_.web_port = web->local().port;
            carriers.push_back(std::move(web));
        }
    return carriers;
}

void Server::announce() {
    log_info("The server's key is {}", to_hex(data_.identity.public_key()));
    for (const Mod& mod : mods().mods)
        log_info("It has the mod {} ({})", mod.manifest.label(), mod.manifest.id);
    if constexpr (!in_browser)
        if (web_) web_->announce(config_.web_host());
    log_info("Throng is listening on {}, with data in {}", describe_port(config_.bind, port(), "UDP"),
             config_.data_dir.string());
}

void Server::update_reach() {
    if (reach_.is_due(now_)) {
        reach_.update(listing_of(config_, directory_, draining_), now_);
        gateway_.host_id = reach_.host_id();
    }
    for (RoomEntry& entry : directory_.rooms)
        if (std::exchange(entry.addresses_serial, reach_.serial()) != reach_.serial())
            entry.ask([addresses = reach_.addresses()](Room& room) { room.set_addresses(addresses); });
}

void Server::save_runs() {
    for (RoomEntry& entry : directory_.rooms) {
        entry.room().save();
        empty_outbox(entry);
    }
}

void Server::shut_down() try {
    if (std::exchange(has_shut_down_, true)) return;
    save_runs();
    gateway_.shut_down();
    store_.finish();
} catch (const std::exception& error) {
    log_error("Shutting down failed: {}", error.what());
}

/// False for a message that is the room's.
bool Server::ask_store(ConnectionId connection, Visitor& visitor, ClientMessage& message) {
    auto* batch = std::get_if<SyncBatch>(&message);
    const auto* request = std::get_if<AskInventory>(&message);
    if (!batch && !request) return false;
    // A few at a time, so that nobody can queue work ahead of other players' receipts.
    if (++visitor.requests_unanswered > (batch ? max_batches_unanswered : 1))
        gateway_.dismiss({connection, DisconnectReason::Flooding});
    else if (batch)
        store_.sync(connection, visitor.profile, std::move(*batch));
    else
        store_.list(connection, visitor.profile, *request);
    return true;
}

void Server::deliver(const Store::Answer& answer) {
    if (answer.then) return answer.then();
    for (auto& [connection, visitor] : visitors_) {
        if (visitor.profile != answer.profile) continue;
        if (answer.career) visitor.room->deliver({connection, *answer.career});
        if (answer.connection == connection)
            --visitor.requests_unanswered;
        else if (answer.connection != no_connection)
            continue;
        for (const ServerMessage& message : answer.messages) gateway_.send(connection, message);
    }
}

void Server::poll(Seconds now) {
    now_ = now;
    for (Gateway::News& news : gateway_.poll(now)) {
        auto* message = std::get_if<ClientMessage>(&news.content);
        if (auto* login = std::get_if<Login>(message)) {
            log_in(news, *login);
        } else if (const auto* request = std::get_if<Browse>(message)) {
            browse(news, *request);
        } else if (const auto visitor = visitors_.find(news.connection); visitor != visitors_.end()) {
            if (message && (ask_store(news.connection, visitor->second, *message) ||
                            moderate(news.connection, visitor->second, *message)))
                continue;
            if (const auto* trip = std::get_if<RoundTrip>(&news.content);
                trip && !visitor->second.is_spectator)
                totals_.round_trips.note(trip->milliseconds / 1000.0);
            if (const auto* departure = std::get_if<Departure>(&news.content);
                departure && departure->is_lost_tab)
                visitor->second.room->kept_until = now + config_.rejoin_seconds;
            std::visit(
                [&](auto& content) { visitor->second.room->deliver({news.connection, std::move(content)}); },
                news.content);
            if (std::holds_alternative<Departure>(news.content)) visitors_.erase(visitor);
        } else {
            if (std::holds_alternative<Departure>(news.content)) held_logins_.erase(news.connection);
            board_desk_.hear(news);
        }
    }
}

void Server::empty_outbox(RoomEntry& entry) {
    if (std::exchange(entry.steps_serial, steps_serial_) != steps_serial_) entry.room().save_steps();
    Outbox outbox = std::exchange(entry.room().outbox, {});
    for (const OutgoingPacket& packet : outbox.packets) gateway_.send(packet);
    std::ranges::move(outbox.echoes, std::back_inserter(echoes_));
    for (const Disconnect& disconnect : outbox.disconnects) {
        gateway_.dismiss(disconnect);
        visitors_.erase(disconnect.connection);
    }
    for (const Disconnect& dismissal : outbox.dismissals) gateway_.dismiss(dismissal);
    for (const PublicKey& profile : outbox.freed_seats) std::erase(entry.profiles, profile);
    for (SavedSteps& steps : outbox.steps) store_.add_steps(std::move(steps));
    for (RunSave& save : outbox.saves) store_.save(std::move(save));
    for (LogPiece& piece : outbox.log_pieces) store_.write_log(config_.record, std::move(piece));
    for (auto& [score, profile] : outbox.scores) store_.rank(std::move(score), profile);
    for (auto& [run, world] : outbox.to_pack)
        store_.pack(std::move(world), [this, code = entry.code(), id = run](std::string line) {
            if (RoomEntry* asking = directory_.with_code(code))
                asking->deliver({no_connection, PackedKeyframe{id, std::move(line)}});
        });
    if (outbox.content_request) mods_.serve(entry, *outbox.content_request, config_);
    for (auto& [profile, name] : outbox.new_names) store_.note_name(profile, std::move(name));
    for (const FinishedRun& run : outbox.finished_runs) {
        ++totals_.finished_runs[index_of(run.mode)][index_of(run.outcome)];
        store_.insist(fmt::format("history {}", run.run),
                      [run](Database& database) { write_run(database, run); });
    }
    totals_.datagrams_sent += outbox.datagrams_sent;
    totals_.datagrams_lost += outbox.datagrams_lost;
}

void Server::drain() {
    if (std::exchange(draining_, true)) return;
    log_info("Draining: no new players or runs, and {} runs to finish", census().runs);
    for (RoomEntry& entry : directory_.rooms) entry.ask(&Room::drain);
}

void Server::reload(const ServerConfig& wanted, std::function<void(const std::vector<std::string>&)> done) {
    mods_.reload(wanted, [this, wanted, done = std::move(done)](const std::vector<std::string>& problems) {
        if (problems.empty()) {
            take_live_settings(config_, wanted, most_visitors_);
            for (RoomEntry& entry : directory_.rooms)
                entry.ask([config = config_](Room& room) { room.reconfigure(config); });
        }
        done(problems);
    });
}

void Server::tick(Seconds now) {
    poll(now);
    for (const Store::Answer& answer : store_.take_answers()) deliver(answer);
    update_reach();
    board_desk_.sweep(now);
    mods_.update();
    if (now >= next_calendar_check_) {
        next_calendar_check_ = now + 1;
        follow_calendar(unix_now());
    }
    for (const OutgoingPacket& echo : std::exchange(echoes_, {})) gateway_.send(echo);
    steps_serial_ = static_cast<std::int64_t>(now / seconds_between_saved_steps);
    tick_rooms();
    store_.write_steps();
    close_empty_rooms();
    transport().flush();
}

} // namespace throng
