#pragma once

#include "server/common/config.hpp"
#include "server/common/mailbox.hpp"
#include "server/rooms/content_feed.hpp"
#include "server/rooms/countdown.hpp"
#include "shared/base/rate_limit.hpp"
#include <list>
#include <map>

namespace throng {

/// A connection that is in a room.
struct Member {
    ConnectionId connection = no_connection;
    PublicKey profile{};
    std::string name;
    std::vector<Seat> seats; ///< none for a spectator
    SetView view;
    Seconds active_at = 0; ///< when it last asked for something, or was ready
    std::uint8_t epoch = 0;
    bool knows_entitlements = false;
    bool records = false;
    RateLimit chat{0.5, 6};

    bool drives(Seat seat) const { return std::ranges::count(seats, seat) > 0; }
};

/// Who is in a room, who sits where, who leads, and what each may use. A seat belongs to a profile, and
/// stays that profile's when its connection goes.
class Roster {
public:
    /// What a profile brings.
    struct Credit {
        Career career; ///< empty until the store has counted it
        Allocation allocation;
        Seconds arrived = 0;
    };

    Roster(ServerConfig settings, Lobby first) : config(std::move(settings)), lobby(std::move(first)) {}

    ServerConfig config; ///< a copy, since the server's changes while a room ticks on another thread
    Lobby lobby;
    std::list<Member> members;
    std::vector<PublicKey> kicked;

    /// Null if there is none.
    Member* member_on(ConnectionId connection);
    Member* member_with(const PublicKey& profile);

    std::vector<Seat> seats_of(const PublicKey& profile) const;

    /// The profile's own if it has any; otherwise empty ones, and then bots'. Nothing if there is no room.
    std::optional<std::vector<Seat>> seats_for(const Arrival& arrival) const;

    std::optional<DisconnectReason> refusal_for(const Arrival& arrival) const;
    /// The seats must be empty or the profile's, and it must have no other connection here.
    Member& add(ConnectionId connection, const Arrival& arrival, const std::vector<Seat>& seats, Seconds now);

    void rename(Member& member, const std::string& name);

    /// Its seats are held.
    void remove(const Member& member);
    void free_seat(Seat seat);
    void add_bot(const Content& content, Seat seat);

    /// Keeps the profile out for as long as the room lasts.
    void bar(const PublicKey& profile);
    bool has_kicked(const PublicKey& profile) const { return std::ranges::count(kicked, profile) > 0; }

    /// After any change to what is played, since nobody should find themselves in a game they did not agree
    /// to.
    void unready_people();
    /// One who is still fetching the content is not ready, whatever they have said.
    Readiness readiness(const ContentFeed& feed) const;
    bool is_open_to_strangers() const { return !lobby.is_private && !config.owner; }
    /// Call before `choose_leader`, which passes over those who are idle.
    void note_idleness(Seconds now);
    void choose_leader();
    /// Keeps the set-up and the characters that both contents have, and takes the first for the rest.
    void translate(const Content& from, const Content& to);
    void note_round_trip(const Member& member, int milliseconds);

    Credit& credit_of(const Member& member) { return credits_[member.profile]; }
    Seconds arrival_of(Seat seat) const;
    Entitlements entitlements_for(const Content& content, const PublicKey& profile) const;

    /// With the leader's upgrades, a bot neither holds back a head start nor falls behind.
    Entitlements entitlements_at(const Content& content, Seat seat) const;

    /// One player who has opened a map, a danger level or a modifier brings the others along.
    std::optional<Unlock> locked_for_all(const Content& content, const RunSetup& setup) const;

private:
    void forget_if_gone(const PublicKey& profile);

    std::map<PublicKey, Credit> credits_;
    std::array<bool, max_players> is_idle_{};
};

} // namespace throng
