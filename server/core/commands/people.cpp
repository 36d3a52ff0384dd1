#include "server/core/commands/call.hpp"

#include "server/store/community.hpp"
#include "shared/base/errors.hpp"
#include "shared/base/text.hpp"

#include <fmt/format.h>

namespace throng::command {
namespace {

constexpr std::size_t shortest_key_prefix = 8, most_namesakes_shown = 5;

/// A key comes before a name, so that nobody can hide by taking another's key as their name.
template <class Someone>
std::vector<Someone> those_meant(const std::vector<Someone>& all, const std::string& target) {
    std::vector<Someone> by_key, by_name;
    for (const Someone& one : all) {
        if (begins_key(target, to_hex(one.profile))) by_key.push_back(one);
        if (folded_text(one.name, max_characters) == target) by_name.push_back(one);
    }
    return by_key.empty() ? by_name : by_key;
}

Person the_one_of(const std::vector<PastVisitor>& found, const std::string& target) {
    if (found.empty()) throw UsageError(fmt::format("No player who is or was here is '{}'.", target));
    if (found.size() == 1) return {found[0].profile, found[0].name};
    std::string text =
        fmt::format("{} players have been '{}'; give the key. The latest:", found.size(), target);
    for (const PastVisitor& one : std::span(found).first(std::min(found.size(), most_namesakes_shown)))
        text +=
            fmt::format("\n{} {}, last came {}", short_key(one.profile), one.name, utc_text(one.last_seen));
    throw UsageError(text);
}

} // namespace

std::string Person::label() const {
    return fmt::format("{} ({})", name, short_key(profile));
}

std::vector<Person> people_of(Server& server) {
    std::vector<Person> people;
    for (RoomEntry& entry : server.rooms())
        for (Seat seat = 0; seat < max_players; ++seat)
            if (const LobbySeat& shown = entry.status().lobby.seats[seat]; shown.has_person())
                people.push_back({shown.profile, shown.name, &entry, entry.status().sitters[seat].connection,
                                  shown.ping_ms});
    for (RoomEntry& entry : server.rooms())
        for (const auto& [spectator, connection] : entry.status().spectators)
            people.push_back({spectator.profile, spectator.name, &entry, connection});
    return people;
}

std::string read_target(const Call& call, std::string_view typed) {
    if (typed.size() > 2 && typed.front() == '"' && typed.back() == '"')
        typed = typed.substr(1, typed.size() - 2);
    std::string target = folded_text(typed, max_characters);
    if (target.empty()) throw UsageError(call.usage);
    return target;
}

bool begins_key(std::string_view target, std::string_view key) {
    return target.size() >= shortest_key_prefix && key.starts_with(target);
}

std::vector<Person> find_present(Server& server, const std::string& target) {
    std::vector<Person> found = those_meant(people_of(server), target);
    for (const Person& other : found)
        if (other.profile != found.front().profile)
            throw UsageError(
                fmt::format("That could be {} or {}; give the key.", found.front().label(), other.label()));
    return found;
}

void find_person(const Call& call, const std::string& target, bool grants_rights,
                 const std::function<void(const Person&)>& then) {
    if (PublicKey key; from_hex(target, key)) return then({key});
    // Somebody here may have taken the key of somebody who is not as their name.
    const bool may_be_key = target.size() >= shortest_key_prefix &&
                            target.find_first_not_of("0123456789abcdef") == std::string::npos;
    const auto is_by_name = [target](const auto& one) { return !begins_key(target, to_hex(one.profile)); };
    if (const std::vector<Person> here = find_present(call.server, target);
        !here.empty() && !(may_be_key && is_by_name(here.front())))
        return then(here.front());
    call.server.store().look_up(
        [call, target, then, is_by_name,
         needs_key = may_be_key && grants_rights](Database& database) -> Store::Sequel {
            std::vector<PastVisitor> found = those_meant(recent_visitors(database), target);
            if (needs_key) std::erase_if(found, is_by_name);
            return [call, target, then, found] { call.attempt([&] { then(the_one_of(found, target)); }); };
        },
        call.reply);
}

} // namespace throng::command
