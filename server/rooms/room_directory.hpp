#pragma once

#include "server/rooms/room_runner.hpp"

#include <list>

namespace throng {

/// A room, and who has been promised a seat in it.
struct RoomEntry : RoomRunner {
    using RoomRunner::RoomRunner;

    std::vector<PublicKey> profiles; ///< once for each seat
    /// A phone drops the page while its owner sends the invitation, so their room outlasts them until then.
    Seconds kept_until = 0;
    bool is_vacant = false; ///< only kept: nobody is in it, and only its code leads there
    bool is_apart = false;
    int addresses_serial = 0;                            ///< of those that its lobby has
    int mods_serial = 0;                                 ///< of the library that it has its content from
    std::optional<std::vector<std::string>> chosen_mods; ///< without any, it has the server's usual ones
    std::int64_t steps_serial = 0;                       ///< of the last round in which its steps were saved
    RateLimit reports{1.0 / 60, 1};                      ///< of falling behind
};

/// How many are where, over all rooms.
struct Census {
    int rooms = 0;
    int runs = 0;
    int slow_rooms = 0; ///< ticked apart from the rest
    int connected = 0;
    int away = 0; ///< whose seats the autopilot holds
    int bots = 0;
};

/// Opens rooms and finds players a seat.
class RoomDirectory {
public:
    RoomDirectory(const ServerConfig& config, SharedContent content)
        : config_(&config), content_(std::move(content)) {}

    /// Reserves seats in place of any others that the profile has, or says why there are none. The login's
    /// code is as `tidy_room_code` makes it.
    std::variant<RoomEntry*, DisconnectReason> place(const PublicKey& profile, const Login& login);

    /// Null if there is none.
    RoomEntry* with_code(std::string_view code);
    RoomEntry* seating(const PublicKey& profile);

    /// The public rooms that the profile may enter.
    RoomList list_for(const PublicKey& profile);

    Census census() const;

    /// Reopens a room, with the seats of its run held.
    void resume(const Checkpoint& checkpoint);

    /// What a new room plays.
    const SharedContent& content() const { return content_; }
    void set_content(SharedContent content) { content_ = std::move(content); }

    /// A room closes when its last player's seat is freed, unless it is kept.
    std::list<RoomEntry> rooms;
    std::size_t rooms_to_come = 0; ///< for saved runs that are still being replayed

private:
    std::variant<RoomEntry*, DisconnectReason> find_room(const PublicKey& profile, const Login& login);
    std::variant<RoomEntry*, DisconnectReason> quick_join(const PublicKey& profile, const Login& login);
    std::variant<RoomEntry*, DisconnectReason> room_to_watch(const PublicKey& profile);
    RoomEntry* open_room(const Login& login);

    const ServerConfig* config_;
    SharedContent content_;
};

} // namespace throng
