#include "server/core/commands/call.hpp"

#include "shared/base/errors.hpp"
#include "shared/base/text.hpp"

#include <fmt/format.h>

#include <charconv>

namespace throng::command {
namespace {

constexpr std::int64_t minute = 60, hour = 60 * minute, day = 24 * hour, longest_term = 3650 * day;

struct ListWords {
    std::string_view added, removed, already;
};

constexpr std::array<ListWords, count_of<ListKind>> list_words{
    {{"Banned", "Unbanned", "banned"},
     {"Muted", "Unmuted", "muted"},
     {"Allowed", "Disallowed", "allowed"},
     {"Made an admin of", "Took admin rights from", "an admin"}}};

/// A port is ignored, since `players` shows addresses with theirs. An IPv6 address stands for its /64, as
/// its owner has all of that.
std::optional<AddressBlock> read_block(const std::string& target) try {
    if (target.find('/') != std::string::npos) return AddressBlock::parse(target);
    const std::string host = parse_address(target).host;
    return AddressBlock::parse(host.find(':') == std::string::npos ? host : host + "/64");
} catch (const UsageError&) {
    return {};
}

/// Such as "30m", "12 hours" or "2w".
std::optional<std::int64_t> read_term(std::string_view typed) {
    constexpr std::array<std::pair<std::string_view, std::int64_t>, 4> units{
        {{"minutes", minute}, {"hours", hour}, {"days", day}, {"weeks", 7 * day}}};
    std::int32_t count = 0;
    const auto [after, error] = std::from_chars(typed.data(), typed.data() + typed.size(), count);
    const std::string_view unit = trimmed(typed.substr(after - typed.data()));
    for (const auto& [name, seconds] : units)
        if (error == std::errc{} && !unit.empty() && name.starts_with(unit) && count > 0 &&
            count * seconds <= longest_term)
            return count * seconds;
    return {};
}

/// Takes "for TIME" and "because REASON" off the end, unless the whole is the name of someone who is here.
AccessEntry take_terms(const Call& call, std::string& typed) {
    AccessEntry terms;
    if (!find_present(call.server, read_target(call, typed)).empty()) return terms;
    const std::size_t after_name = typed.starts_with('"') ? std::min(typed.find('"', 1), typed.size()) : 0;
    const auto take_after = [&](std::string_view word) -> std::optional<std::string> {
        const std::size_t start = lower_case(typed).find(word, after_name);
        if (start == std::string::npos) return {};
        std::string rest(trimmed(std::string_view(typed).substr(start + word.size())));
        typed.resize(start);
        return rest;
    };
    terms.reason = take_after(" because ").value_or("");
    if (terms.reason != clean_text(terms.reason, max_reason_characters))
        throw UsageError(fmt::format("A reason has at most {} characters.", max_reason_characters));
    if (const std::optional<std::string> time = take_after(" for ")) {
        const std::optional<std::int64_t> seconds = read_term(lower_case(*time));
        if (!seconds)
            throw UsageError(fmt::format(
                "'{}' is not a time such as 30m, 12h, 7d or 2w, of up to ten years. {}", *time, call.usage));
        terms.ends_at = unix_now() + *seconds;
    }
    typed = trimmed(typed);
    return terms;
}

void report_saved(const Call& call, const std::string& answer) {
    const std::string trouble = call.server.store().trouble().english();
    call.report(trouble.empty() ? answer : fmt::format("{} That cannot be saved yet. {}", answer, trouble));
}

void spare_host(const Call& call, const PublicKey& profile) {
    if (profile == call.server.config().owner) throw UsageError("That is the player who hosts this game.");
}

void add(const Call& call, ListKind kind, const std::string& target, const AccessEntry& entry) {
    const ListWords& words = list_words[index_of(kind)];
    const auto& entries = call.server.access(kind).entries();
    const auto earlier = entries.find(target);
    if (earlier != entries.end() && earlier->second.ends_at == 0 && entry.ends_at == 0 &&
        entry.reason.empty())
        return call.reply(fmt::format("{} is {} already.", target, words.already));
    if (earlier == entries.end() && entries.size() >= AccessList::most)
        throw UsageError(fmt::format("There are {} {}, which is the limit; lift some first.",
                                     AccessList::most, list_names[index_of(kind)]));
    const int removed = call.server.set_access(kind, target, entry);
    std::string answer = fmt::format("{} {}", words.added, target);
    if (!entry.name.empty()) answer += fmt::format(" ({})", entry.name);
    if (entry.ends_at != 0) answer += " until " + utc_text(entry.ends_at);
    if (kind == ListKind::Bans) answer += fmt::format("; players removed: {}", removed);
    if (kind == ListKind::Allowed && !call.server.config().allow_list)
        answer += "; anyone can join until allow_list is set";
    report_saved(call, answer + ".");
}

} // namespace

void kick(const Call& call) {
    const std::string target = read_target(call, call.argument);
    const std::vector<Person> found = find_present(call.server, target);
    if (found.empty()) throw UsageError(fmt::format("No player here is '{}'; players lists them.", target));
    spare_host(call, found.front().profile);
    for (const Person& person : found)
        person.room->ask([profile = person.profile](Room& room) { room.kick(profile); });
    call.report(fmt::format("Kicked {}.", found.front().label()));
}

void add_to(const Call& call, ListKind kind) {
    const bool is_sanction = kind == ListKind::Bans || kind == ListKind::Mutes;
    std::string typed = call.argument;
    const bool is_address = kind == ListKind::Bans && read_block(read_target(call, typed));
    const AccessEntry terms = is_sanction && !is_address ? take_terms(call, typed) : AccessEntry{};
    const std::string target = read_target(call, typed);
    if (const std::optional<AddressBlock> block = read_block(target); block && kind == ListKind::Bans)
        return add(call, kind, block->text(), terms);
    find_person(call, target, !is_sanction, [call, kind, terms, is_sanction](const Person& person) {
        if (is_sanction) spare_host(call, person.profile);
        add(call, kind, to_hex(person.profile), {person.name, terms.reason, terms.ends_at});
    });
}

void remove_from(const Call& call, ListKind kind) {
    const auto& entries = call.server.access(kind).entries();
    std::string target = read_target(call, call.argument);
    if (const auto block = read_block(target); block && kind == ListKind::Bans && !entries.contains(target))
        target = block->text();
    std::vector<std::string> found;
    for (const auto& [listed, entry] : entries)
        if ((begins_key(target, listed) && !AddressBlock::parse(listed)) ||
            folded_text(entry.name, max_characters) == target)
            found.push_back(listed);
    if (entries.contains(target)) found = {target};
    if (found.size() != 1)
        throw UsageError(fmt::format("{0} {1} match '{2}'; {1} lists them.", found.empty() ? "No" : "Several",
                                     list_names[index_of(kind)], target));
    call.server.set_access(kind, found.front(), std::nullopt);
    PublicKey key{};
    const bool stays = kind == ListKind::Admins && from_hex(found.front(), key) && call.server.is_admin(key);
    report_saved(call, fmt::format("{} {}.{}", list_words[index_of(kind)].removed, found.front(),
                                   stays ? " The setting admins still names them." : ""));
}

} // namespace throng::command
