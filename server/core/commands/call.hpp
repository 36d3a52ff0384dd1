#pragma once

#include "server/core/server.hpp"

// What the commands share. A mistake throws a UsageError, which becomes the reply.
namespace throng::command {

inline constexpr std::size_t max_characters = 400;

/// One command being carried out. A copy can answer later.
struct Call {
    Server& server;
    std::string argument;
    std::string usage;
    Server::Reply reply;
    std::string by; ///< for the log, if an admin in the game gave it

    /// For what has changed something: it is logged too.
    void report(const std::string& answer) const;
    void attempt(const std::function<void()>& work) const;
    /// Replies with the page that the argument names, of those that the lines fill.
    void show_page(const std::vector<std::string>& lines, std::string_view command) const;
};

struct Person {
    PublicKey profile{};
    std::string name;
    RoomEntry* room = nullptr; ///< null for someone who is not here
    ConnectionId connection = no_connection;
    std::optional<int> ping_ms; ///< none for a spectator

    std::string label() const;
};

/// Once for each seat, and then the spectators.
std::vector<Person> people_of(Server& server);

/// Folded, and without the quotes that a name with spaces invites.
std::string read_target(const Call& call, std::string_view typed);
bool begins_key(std::string_view target, std::string_view key);
/// All that are one person; none if nobody here is meant.
std::vector<Person> find_present(Server& server, const std::string& target);
/// By a whole key, or among those who are here, or else among those who have been.
void find_person(const Call& call, const std::string& target, bool grants_rights,
                 const std::function<void(const Person&)>& then);

// In listings.cpp.
void status(const Call& call);
void rooms(const Call& call);
void players(const Call& call);
void mods(const Call& call);
void history(const Call& call);
void list(const Call& call, ListKind kind);

// In moderation.cpp.
void kick(const Call& call);
void add_to(const Call& call, ListKind kind);
void remove_from(const Call& call, ListKind kind);

} // namespace throng::command
