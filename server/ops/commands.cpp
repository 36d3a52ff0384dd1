#include "server/ops/commands.hpp"

#include "shared/base/errors.hpp"
#include "shared/base/log.hpp"
#include "shared/base/text.hpp"
#include "shared/base/version.hpp"

#include <fmt/chrono.h>

#include <charconv>

namespace throng {
namespace {

constexpr std::size_t max_command_characters = 400;
constexpr std::size_t shortest_key_prefix = 8;
constexpr std::size_t lines_a_page = 18; ///< of names in any script, within one reply

struct Sitter {
    RoomEntry* entry;
    Seat seat;
    const LobbySeat& shown() const { return entry->status().lobby.seats[seat]; }
    std::string label() const { return fmt::format("{} ({})", shown().name, short_key(shown().profile)); }
};

std::vector<Sitter> sitters_of(Server& server) {
    std::vector<Sitter> sitters;
    for (RoomEntry& entry : server.rooms())
        for (Seat seat = 0; seat < max_players; ++seat)
            if (entry.status().lobby.seats[seat].has_person()) sitters.push_back({&entry, seat});
    return sitters;
}

/// Folded, and without the quotes that a name with spaces invites.
std::string read_target(std::string_view typed, std::string_view usage) {
    if (typed.size() > 2 && typed.front() == '"' && typed.back() == '"')
        typed = typed.substr(1, typed.size() - 2);
    std::string target = folded_text(typed, max_command_characters);
    if (target.empty()) throw UsageError(fmt::format("Usage: {}", usage));
    return target;
}

/// A port is ignored, since `players` shows addresses with theirs. An IPv6 address stands for its /64, as
/// its owner has all of that.
std::optional<AddressBlock> read_block(const std::string& target) try {
    if (target.find('/') != std::string::npos) return AddressBlock::parse(target);
    const std::string host = parse_address(target).host;
    return AddressBlock::parse(host.find(':') == std::string::npos ? host : host + "/64");
} catch (const UsageError&) {
    return {};
}

bool begins_key(std::string_view target, std::string_view key) {
    return target.size() >= shortest_key_prefix && key.starts_with(target);
}

/// A key comes before a name, so that nobody can hide by taking another's key as their name.
std::vector<Sitter> find_seats(Server& server, const std::string& target) {
    std::vector<Sitter> by_key, by_name;
    for (const Sitter& sitter : sitters_of(server)) {
        if (begins_key(target, to_hex(sitter.shown().profile))) by_key.push_back(sitter);
        if (folded_text(sitter.shown().name, max_name_characters) == target) by_name.push_back(sitter);
    }
    const std::vector<Sitter>& found = by_key.empty() ? by_name : by_key;
    if (found.empty()) throw UsageError(fmt::format("No player here is '{}'; players lists them.", target));
    for (const Sitter& other : found)
        if (other.shown().profile != found.front().shown().profile)
            throw UsageError(
                fmt::format("That could be {} or {}; give the key.", found.front().label(), other.label()));
    return found;
}

std::string page_of(const std::vector<std::string>& lines, std::string_view command, std::string_view typed) {
    if (lines.empty()) return fmt::format("No {}.", command);
    const std::size_t pages = (lines.size() + lines_a_page - 1) / lines_a_page;
    std::size_t page = typed.empty() ? 1 : 0;
    std::from_chars(typed.data(), typed.data() + typed.size(), page);
    if (page < 1 || page > pages) throw UsageError(fmt::format("The page must be from 1 to {}.", pages));
    const auto shown = std::span(lines).subspan((page - 1) * lines_a_page);
    std::string text = fmt::format("{}", fmt::join(shown.first(std::min(shown.size(), lines_a_page)), "\n"));
    if (page < pages)
        text += fmt::format("\nPage {} of {}; {} {} shows the next.", page, pages, command, page + 1);
    return text;
}

std::string status(Server& server, std::string_view) {
    const Census census = server.census();
    const std::string trouble = server.store().trouble();
    std::string text = fmt::format(
        "name: {}\nversion: {}\nport: {}\nstate: {}\nrooms: {} of {}, {} in a run\n"
        "players: {} connected, {} away, {} bots\nbans: {}\nstore: {}",
        server.config().name, game_version(), server.port(), server.is_draining() ? "draining" : "open",
        census.rooms, server.config().max_rooms, census.runs, census.connected, census.away, census.bots,
        server.bans().notes().size(), trouble.empty() ? "ok" : trouble);
    if (server.reach().is_registered())
        text += "\ninvitation: throng://" + server.reach().addresses().through_hub;
    for (const std::string& warning : server.reach().troubles()) text += "\nwarning: " + warning;
    for (const std::string& warning : server.warnings()) text += "\nwarning: " + warning;
    return text;
}

std::string rooms(Server& server, std::string_view page) {
    std::vector<std::string> lines;
    for (const RoomEntry& entry : server.rooms()) {
        const RoomListing room = entry.status().listing;
        lines.push_back(fmt::format(
            "{} {:7} {} danger {}, {}, {} players, {} bots, led by {}{}", room.code,
            entry.status().lobby.is_private ? "private" : "public", mode_names[index_of(room.mode)],
            room.danger, room.stage == 0 ? "lobby" : fmt::format("stage {}", room.stage), room.people,
            room.bots, room.leader,
            entry.is_apart ? fmt::format(", slow at {:.0f} ms a tick", entry.tick_cost() * 1000) : ""));
    }
    return page_of(lines, "rooms", page);
}

std::string players(Server& server, std::string_view page) {
    std::vector<std::string> lines;
    for (const Sitter& sitter : sitters_of(server)) {
        const auto from =
            server.gateway().endpoint_of(sitter.entry->status().sitters[sitter.seat].connection);
        lines.push_back(fmt::format("{} {} {:21} {:4} ms {}", short_key(sitter.shown().profile),
                                    sitter.entry->code(), from ? from->text() : "away",
                                    sitter.shown().ping_ms, sitter.shown().name));
    }
    return page_of(lines, "players", page);
}

std::string kick(Server& server, std::string_view who) {
    const std::vector<Sitter> seats = find_seats(server, read_target(who, "kick NAME|KEY"));
    const PublicKey profile = seats.front().shown().profile;
    std::string answer = fmt::format("Kicked {}.", seats.front().label());
    for (const Sitter& sitter : seats) sitter.entry->ask([profile](Room& room) { room.kick(profile); });
    return answer;
}

std::string ban(Server& server, std::string_view who) {
    std::string target = read_target(who, "ban NAME|KEY|ADDRESS[/BITS]");
    std::string name;
    if (const auto block = read_block(target)) {
        target = block->text();
    } else if (PublicKey key; !from_hex(target, key)) {
        const Sitter sitter = find_seats(server, target).front();
        target = to_hex(sitter.shown().profile);
        name = sitter.shown().name;
    }
    if (server.bans().notes().contains(target)) return fmt::format("{} is banned already.", target);
    if (server.bans().notes().size() >= Bans::most)
        throw UsageError(fmt::format("There are {} bans, which is the limit; lift some first.", Bans::most));
    const int removed = server.ban(target, name);
    return fmt::format("Banned {}{}; players removed: {}.", target, name.empty() ? "" : " (" + name + ")",
                       removed);
}

std::string unban(Server& server, std::string_view who) {
    std::string target = read_target(who, "unban NAME|KEY|ADDRESS[/BITS]");
    if (const auto block = read_block(target); block && !server.bans().notes().contains(target))
        target = block->text();
    std::vector<std::string> found;
    for (const auto& [banned, name] : server.bans().notes())
        if ((begins_key(target, banned) && !AddressBlock::parse(banned)) ||
            folded_text(name, max_name_characters) == target)
            found.push_back(banned);
    if (server.bans().notes().contains(target)) found = {target};
    if (found.size() != 1)
        throw UsageError(
            fmt::format("{} bans match '{}'; bans lists them.", found.empty() ? "No" : "Several", target));
    server.unban(found.front());
    return fmt::format("Unbanned {}.", found.front());
}

std::string bans(Server& server, std::string_view page) {
    std::vector<std::string> lines;
    for (const auto& [target, name] : server.bans().notes())
        lines.push_back(name.empty() ? target : fmt::format("{} {}", target, name));
    return page_of(lines, "bans", page);
}

std::string say(Server& server, std::string_view text) {
    if (text.empty()) throw UsageError("Usage: say TEXT");
    if (text != clean_text(text, max_chat_characters))
        throw UsageError(fmt::format("A message has at most {} characters.", max_chat_characters));
    for (RoomEntry& entry : server.rooms())
        entry.ask([line = ChatLine{.kind = ChatLine::Kind::Host, .text = std::string(text)}](Room& room) {
            room.broadcast(line);
        });
    return fmt::format("Said to {} players.", server.census().connected);
}

std::string drain(Server& server, std::string_view) {
    server.drain();
    return fmt::format("Draining; the server exits when its {} runs are over.", server.census().runs);
}

/// Only into the data directory, so that RCON's password is no key to the rest of the disk.
void back_up(Server& server, std::string_view typed, const Reply& reply) {
    if (typed.find('/') != std::string_view::npos || typed.starts_with('.'))
        throw UsageError("Give a plain file name; backups go in the data directory's backups folder.");
    const std::filesystem::path file =
        server.config().data_dir / "backups" /
        (typed.empty() ? fmt::format("throng-{:%Y%m%d-%H%M%S}.db", fmt::gmtime(std::time(nullptr)))
                       : std::string(typed));
    server.store().back_up(file, [file, reply](const std::optional<std::string>& failure) {
        reply(failure.value_or(fmt::format("Wrote {}.", file.string())));
    });
}

std::string help(Server&, std::string_view);

struct Order {
    std::string_view name;
    std::string_view arguments;
    std::string_view help;
    std::string (*run)(Server&, std::string_view); ///< null for the one that answers later
    bool is_logged = false;
};

constexpr auto orders = std::to_array<Order>({
    {"status", "", "The server's state and counts", status},
    {"rooms", "[PAGE]", "Every room, with its code", rooms},
    {"players", "[PAGE]", "Every player's key, room, address, ping and name", players},
    {"kick", "NAME|KEY", "Frees a player's seat, and keeps them out of that room", kick, true},
    {"ban", "NAME|KEY|ADDRESS", "Keeps a profile, an address or a block such as 203.0.113.0/24 out", ban,
     true},
    {"unban", "NAME|KEY|ADDRESS", "Lifts a ban", unban, true},
    {"bans", "[PAGE]", "Every ban", bans},
    {"say", "TEXT", "Writes to every room's chat", say, true},
    {"drain", "", "Takes no new players, lets the runs finish, and exits", drain},
    {"backup", "[NAME]", "Copies the database into the data directory's backups folder", nullptr},
    {"help", "", "This list", help},
});

std::string help(Server&, std::string_view) {
    std::string text;
    for (const Order& order : orders)
        text += fmt::format("{:23} {}\n", fmt::format("{} {}", order.name, order.arguments), order.help);
    return std::string(trimmed(text));
}

} // namespace

void run_command(Server& server, std::string_view line, const Reply& reply) try {
    const std::string clean = clean_text(on_one_line(line), max_command_characters);
    if (clean.empty()) return reply("");
    const std::size_t space = std::min(clean.find(' '), clean.size());
    const std::string_view argument = trimmed(std::string_view(clean).substr(space));
    const auto order = std::ranges::find(orders, lower_case(clean.substr(0, space)), &Order::name);
    if (order == orders.end()) throw UsageError("There is no such command; help lists them.");
    if (order->arguments.empty() && !argument.empty())
        throw UsageError(fmt::format("Usage: {}", order->name));
    if (!order->run) return back_up(server, argument, reply);
    const std::string answer = order->run(server, argument);
    if (order->is_logged) log_info("{}", answer);
    const std::string trouble = order->name.ends_with("ban") ? server.store().trouble() : "";
    if (!trouble.empty()) return reply(fmt::format("{} That cannot be saved yet. {}", answer, trouble));
    reply(answer);
} catch (const UsageError& error) {
    reply(error.what());
}

} // namespace throng
