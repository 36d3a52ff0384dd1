#include "server/server.hpp"

#include "shared/base/text.hpp"
#include "shared/content/load.hpp"

#include <sodium.h>
#include <spdlog/spdlog.h>

namespace throng {
namespace {

/// Takes as long for a near miss as for a wild one.
bool is_same_secret(std::string_view typed, std::string_view actual) {
    return typed.size() == actual.size() && sodium_memcmp(typed.data(), actual.data(), typed.size()) == 0;
}

} // namespace

Server::Server(ServerConfig config)
    : config_(std::move(config)), directory_(config_, load_modded_content(config_.content)),
      identity_(Identity::load_or_create(config_.data_dir / server_key_file)), gateway_(config_, identity_),
      store_(config_, directory_.content(), identity_) {
    for (const Checkpoint& checkpoint : store_.take_checkpoints()) directory_.resume(checkpoint);
    spdlog::info("The server's key is {}", to_hex(identity_.public_key()));
    spdlog::info("Throng is listening on {}:{} (UDP), with data in {}", config_.bind, transport().port(),
                 config_.data_dir.string());
}

Server::~Server() {
    try {
        for (RoomEntry& entry : directory_.rooms) {
            entry.room.close();
            empty_outbox(entry);
        }
        gateway_.shut_down();
    } catch (const std::exception& error) {
        spdlog::error("Shutting down failed: {}", error.what());
    }
}

void Server::log_in(ConnectionId connection, const PublicKey& profile, const Login& login) {
    if (!config_.password.empty() && !is_same_secret(login.password, config_.password))
        return gateway_.dismiss({connection, Farewell::WrongPassword});
    if (login.discarded.size() > max_discarded_issuers)
        return gateway_.dismiss({connection, Farewell::Malformed});
    const auto place = directory_.place(profile, login);
    if (const Farewell* refusal = std::get_if<Farewell>(&place))
        return gateway_.dismiss({connection, *refusal});

    RoomEntry* entry = std::get<RoomEntry*>(place);
    std::string name = clean_text(login.name, max_name_characters);
    if (name.empty()) name = "Player";
    spdlog::info("\"{}\" ({}) joins room {}", name, short_key(profile), entry->room.lobby().code);
    visitors_[connection] = {profile, entry};
    store_.visit(connection, profile, name, login.discarded);
    entry->room.inbox.push_back(
        {connection, Arrival{profile, name, login.content_fingerprint, login.allocation}});
}

/// False for a message that is the room's.
bool Server::ask_store(ConnectionId connection, Visitor& visitor, ClientMessage& message) {
    auto* trade = std::get_if<Trade>(&message);
    const auto* request = std::get_if<AskInventory>(&message);
    if (!trade && !request) return false;
    // One at a time, so that nobody can queue work ahead of other players' receipts.
    if (std::exchange(visitor.awaits_store, true))
        gateway_.dismiss({connection, Farewell::Flooding});
    else if (trade)
        store_.trade(connection, visitor.profile, std::move(*trade));
    else
        store_.list(connection, visitor.profile, *request);
    return true;
}

void Server::deliver(const Store::Answer& answer) {
    for (auto& [connection, visitor] : visitors_) {
        if (visitor.profile != answer.profile) continue;
        if (answer.career) visitor.room->room.inbox.push_back({connection, *answer.career});
        if (answer.connection == connection)
            visitor.awaits_store = false;
        else if (answer.connection != no_connection)
            continue;
        for (const ServerMessage& message : answer.messages)
            gateway_.send({connection, Channel::Reliable, encode(message)});
    }
}

void Server::poll(Seconds now) {
    for (Gateway::News& news : gateway_.poll(now)) {
        auto* message = std::get_if<ClientMessage>(&news.content);
        if (const auto* login = message ? std::get_if<Login>(message) : nullptr) {
            log_in(news.connection, news.profile, *login);
        } else if (const auto visitor = visitors_.find(news.connection); visitor != visitors_.end()) {
            if (message && ask_store(news.connection, visitor->second, *message)) continue;
            std::vector<Letter>& inbox = visitor->second.room->room.inbox;
            std::visit([&](auto& content) { inbox.push_back({news.connection, std::move(content)}); },
                       news.content);
            if (std::holds_alternative<Departure>(news.content)) visitors_.erase(visitor);
        }
    }
}

void Server::empty_outbox(RoomEntry& entry) {
    Outbox outbox = std::exchange(entry.room.outbox, {});
    for (const Parcel& parcel : outbox.parcels) gateway_.send(parcel);
    for (const Dismissal& dismissal : outbox.dismissals) {
        gateway_.dismiss(dismissal);
        visitors_.erase(dismissal.connection);
    }
    for (const PublicKey& profile : outbox.freed_seats) std::erase(entry.profiles, profile);
    for (RunRecord& record : outbox.records) store_.record(std::move(record));
}

void Server::tick_room(RoomEntry& entry) {
    try {
        entry.room.tick();
    } catch (const std::exception& error) {
        spdlog::error("Room {} failed and is closed: {}", entry.room.lobby().code, error.what());
        entry.room.outbox.freed_seats = entry.profiles;
        for (const auto& [connection, visitor] : visitors_)
            if (visitor.room == &entry)
                entry.room.outbox.dismissals.push_back({connection, Farewell::RoomFailed});
    }
    empty_outbox(entry);
}

void Server::tick(Seconds now) {
    poll(now);
    for (const Store::Answer& answer : store_.take_answers()) deliver(answer);
    for (RoomEntry& entry : directory_.rooms) tick_room(entry);
    std::erase_if(directory_.rooms, [](const RoomEntry& entry) { return entry.profiles.empty(); });
    transport().flush();
}

} // namespace throng
