#include "server/core/server.hpp"

#include "server/common/player_name.hpp"
#include "server/common/secret.hpp"
#include "server/core/commands/commands.hpp"
#include "server/store/community.hpp"
#include "shared/base/log.hpp"
#include "shared/net/carriers/invitation.hpp"

// Who may come in, speak and give commands.
namespace throng {
namespace {

/// With this many jobs waiting for the disk, a newcomer would only lengthen the wait.
constexpr std::size_t longest_store_queue = 8192;

} // namespace

bool Server::is_admin(const PublicKey& profile) const {
    return profile == config_.owner || std::ranges::count(config_.admins, profile) > 0 ||
           access_[ListKind::Admins].covers(profile);
}

bool Server::is_allowed(const PublicKey& profile) const {
    return !config_.allow_list || access_[ListKind::Allowed].covers(profile) || is_admin(profile);
}

const AccessEntry* Server::ban_of(const PublicKey& profile, ConnectionId connection) const {
    if (const AccessEntry* ban = access_[ListKind::Bans].covers(profile)) return ban;
    const std::optional<Endpoint> from = gateway_.endpoint_of(connection);
    return from ? access_[ListKind::Bans].covers(*from) : nullptr;
}

void Server::tell_ban(const PublicKey& profile, ConnectionId connection) {
    if (const AccessEntry* ban = ban_of(profile, connection))
        gateway_.send(connection,
                      BanTerms{ban->reason,
                               ban->ends_at == 0 ? 0 : std::max<std::int64_t>(ban->ends_at - unix_now(), 1)});
}

/// Why a newcomer may not go on to the rooms, if there is a reason.
std::optional<DisconnectReason> Server::vet(const Gateway::News& news, std::string_view password,
                                            std::string_view code) {
    const std::optional<Endpoint> from = gateway_.endpoint_of(news.connection);
    if (!from) return DisconnectReason::Lost;
    if (ban_of(news.profile, news.connection)) return DisconnectReason::Banned;
    const RoomEntry* own = directory_.seating(news.profile);
    const bool goes_home = own && (code.empty() || code == own->code());
    if (draining_ && !goes_home) return DisconnectReason::Draining;
    if (store_.backlog() > longest_store_queue) return DisconnectReason::Busy;

    // Past the limit a right guess is refused too, or the refusal would tell them apart. Someone going back
    // to their seat has shown before that they know the way in.
    const bool guesses = !goes_home && (!code.empty() || !config_.password.empty());
    if (guesses && wrong_guesses_.is_spent(*from, now_)) return DisconnectReason::TooManyGuesses;
    const bool knows_password = config_.password.empty() || is_same_secret(password, config_.password);
    if (knows_password ? !code.empty() && !directory_.with_code(code) : !password.empty())
        wrong_guesses_.allows(*from, now_);
    return knows_password ? std::nullopt : std::optional(DisconnectReason::WrongPassword);
}

void Server::turn_away(ConnectionId connection, DisconnectReason reason) {
    using enum DisconnectReason;
    if (config_.hub && (reason == ServerFull || reason == RoomFull || reason == Draining || reason == Busy))
        gateway_.send(connection, Elsewhere{config_.hub->text()});
    gateway_.dismiss({connection, reason});
}

void Server::browse(const Gateway::News& news, const Browse& request) {
    const std::optional<DisconnectReason> refusal = vet(news, request.password, {});
    if (!refusal && request.wants_boards)
        return is_allowed(news.profile) ? board_desk_.serve(news, request, now_)
                                        : gateway_.dismiss({news.connection, DisconnectReason::NotAllowed});
    if (!refusal) {
        // A stranger may go on to log in, by which an admin learns their name.
        RoomList list = directory_.list_for(news.profile);
        if (!is_allowed(news.profile)) list.rooms.clear();
        gateway_.send(news.connection, list);
    }
    tell_ban(news.profile, news.connection);
    gateway_.dismiss({news.connection, refusal.value_or(DisconnectReason::Goodbye)});
}

void Server::log_in(const Gateway::News& news, Login& login) {
    const ConnectionId connection = news.connection;
    const PublicKey& profile = news.profile;
    login.room = tidy_room_code(login.room);
    if (store_.replays().hurry(profile, login.room)) return void(held_logins_[connection] = news);
    // After a restart every lobby's code is stale at once, which is no reason to lock their players out.
    // Past a limit of its own such a code is only ignored, so this is no way round the limit on guesses.
    if (const std::optional<Endpoint> from = gateway_.endpoint_of(connection); from && login.returning) {
        const bool exists = directory_.with_code(login.room) != nullptr;
        if (!exists) stale_codes_.allows(*from, now_);
        if (!exists || stale_codes_.is_spent(*from, now_)) login.room.clear();
    }
    if (login.discarded.size() > max_discarded_issuers || login.seats > max_players)
        return gateway_.dismiss({connection, DisconnectReason::Malformed});
    if (draining_) login.wish = RoomWish::Any;
    if (const std::optional<DisconnectReason> refusal = vet(news, login.password, login.room)) {
        tell_ban(profile, connection);
        return turn_away(connection, *refusal);
    }
    const std::string name = name_for_player(login.name);
    // Whoever had a seat when the list came into force may finish their run.
    if (!is_allowed(profile) && !(directory_.seating(profile) && login.returning)) {
        log_info("\"{}\" ({}) is not on the allow list", name, short_key(profile));
        store_.note_name(profile, name);
        return turn_away(connection, DisconnectReason::NotAllowed);
    }
    const auto watches = [](const auto& visitor) { return visitor.second.is_spectator; };
    if (login.seats == 0 && std::ranges::count_if(visitors_, watches) >= config_.max_spectators)
        return turn_away(connection, config_.max_spectators == 0 ? DisconnectReason::NoSpectators
                                                                 : DisconnectReason::TooManySpectators);
    if (login.setup && login.setup->contest)
        login.setup = setup_of(*directory_.content(), contest_at(login.setup->contest.period));
    const auto place = directory_.place(profile, login);
    if (const DisconnectReason* refusal = std::get_if<DisconnectReason>(&place))
        return turn_away(connection, *refusal);

    RoomEntry* entry = std::get<RoomEntry*>(place);
    log_info("\"{}\" ({}) joins room {} from {}", name, short_key(profile), entry->code(),
             gateway_.endpoint_of(connection)->text());
    ++totals_.logins;
    visitors_[connection] = {profile, entry, login.seats == 0};
    store_.visit(connection, profile, name, login.discarded);
    entry->deliver({connection, Arrival{profile, name, login.content_fingerprint, login.allocation,
                                        login.seats, login.records, login.returning}});
}

int Server::send_away(DisconnectReason reason,
                      const std::function<bool(const PublicKey&, ConnectionId)>& is_meant) {
    int removed = 0;
    for (RoomEntry& entry : directory_.rooms)
        for (Seat seat = 0; seat < max_players; ++seat) {
            const LobbySeat sitter = entry.status().lobby.seats[seat];
            if (!sitter.has_person() || !is_meant(sitter.profile, entry.status().sitters[seat].connection))
                continue;
            entry.ask([profile = sitter.profile, reason](Room& room) { room.kick(profile, reason); });
            ++removed;
        }
    // Spectators too, and those who have logged in since the last tick and have no seat yet.
    for (const auto& [connection, visitor] : visitors_)
        if (is_meant(visitor.profile, connection)) {
            tell_ban(visitor.profile, connection);
            gateway_.dismiss({connection, reason});
        }
    return removed;
}

int Server::set_access(ListKind list, const std::string& target, const std::optional<AccessEntry>& entry) {
    entry ? access_[list].add(target, *entry) : access_[list].remove(target);
    if (entry && entry->ends_at != 0) next_entry_end_ = std::min(next_entry_end_, entry->ends_at);
    store_.insist(fmt::format("{} {}", list_names[index_of(list)], target),
                  [list, target, entry](Database& database) { write_access(database, list, target, entry); });
    if (list == ListKind::Bans && entry)
        return send_away(DisconnectReason::Banned, [&](const PublicKey& profile, ConnectionId connection) {
            return ban_of(profile, connection);
        });
    if (list == ListKind::Allowed && !entry)
        return send_away(DisconnectReason::NotAllowed, [&](const PublicKey& profile, ConnectionId) {
            return to_hex(profile) == target && !is_allowed(profile);
        });
    return 0;
}

void Server::end_entries(std::int64_t unix_time) {
    next_entry_end_ = std::numeric_limits<std::int64_t>::max();
    for (std::size_t kind = 0; kind < count_of<ListKind>; ++kind) {
        std::vector<std::string> ended;
        for (const auto& [target, entry] : access_.lists[kind].entries()) {
            if (entry.ends_at == 0) continue;
            if (entry.ends_at <= unix_time)
                ended.push_back(target);
            else
                next_entry_end_ = std::min(next_entry_end_, entry.ends_at);
        }
        for (const std::string& target : ended) {
            log_info("The time of {} among the {} is over", target, list_names[kind]);
            set_access(static_cast<ListKind>(kind), target, std::nullopt);
        }
    }
}

void Server::follow_calendar(std::int64_t unix_time) {
    if (unix_time >= next_entry_end_) end_entries(unix_time);
    backups_.update(unix_time);
}

/// False for a message that may go on to the room.
bool Server::moderate(ConnectionId connection, const Visitor& visitor, const ClientMessage& message) {
    const auto tell = [this, connection](const ServerMessage& answer) { gateway_.send(connection, answer); };
    if (const auto* command = std::get_if<AdminCommand>(&message)) {
        if (!is_admin(visitor.profile))
            tell(Notice{Notice::Code::NotAdmin, short_key(visitor.profile)});
        else
            run_command(
                *this, command->line, [tell](const std::string& text) { tell(CommandReply{text}); },
                visitor.profile);
        return true;
    }
    // A new name is announced, and so is a way to speak.
    const bool speaks = std::holds_alternative<Say>(message) || std::holds_alternative<SetName>(message);
    if (!speaks || !access_[ListKind::Mutes].covers(visitor.profile)) return false;
    tell(Notice{Notice::Code::Muted});
    return true;
}

} // namespace throng
