#include "server/core/server.hpp"

#include "server/common/secret.hpp"
#include "server/core/commands/commands.hpp"
#include "server/store/community.hpp"
#include "shared/base/log.hpp"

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
        gateway_.send({connection, Channel::Reliable,
                       encode<ServerMessage>(BanTerms{
                           ban->reason,
                           ban->ends_at == 0 ? 0 : std::max<std::int64_t>(ban->ends_at - unix_now(), 1)})});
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

void Server::follow_calendar(std::int64_t unix_time) {
    for (std::size_t kind = 0; kind < count_of<ListKind>; ++kind) {
        std::vector<std::string> ended;
        for (const auto& [target, entry] : access_.lists[kind].entries())
            if (entry.ends_at != 0 && entry.ends_at <= unix_time) ended.push_back(target);
        for (const std::string& target : ended) {
            log_info("The time of {} among the {} is over", target, list_names[kind]);
            set_access(static_cast<ListKind>(kind), target, std::nullopt);
        }
    }
    backups_.update(unix_time);
}

/// False for a message that may go on to the room.
bool Server::moderate(ConnectionId connection, const Visitor& visitor, const ClientMessage& message) {
    const auto tell = [this, connection](const ServerMessage& answer) {
        gateway_.send({connection, Channel::Reliable, encode(answer)});
    };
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
