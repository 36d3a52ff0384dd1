#include "server/core/commands/commands.hpp"

#include "server/core/commands/call.hpp"
#include "shared/base/errors.hpp"
#include "shared/base/log.hpp"
#include "shared/base/text.hpp"

#include <charconv>

namespace throng {
namespace command {
namespace {

constexpr std::size_t lines_a_page = 18;
constexpr std::size_t bytes_a_page = max_reply_bytes - 100; ///< which leaves room for its number

void say(const Call& call) {
    if (call.argument.empty()) throw UsageError(call.usage);
    if (call.argument != clean_text(call.argument, max_chat_characters))
        throw UsageError(fmt::format("A message has at most {} characters.", max_chat_characters));
    for (RoomEntry& entry : call.server.rooms())
        entry.ask([line = ChatLine{.kind = ChatLine::Kind::Host, .text = call.argument}](Room& room) {
            room.broadcast(line);
        });
    call.report(fmt::format("Said to {} players.", call.server.census().connected));
}

const Server::Supervisor& supervisor_of(const Call& call) {
    if (!call.server.supervisor) throw UsageError("That is only for a dedicated server.");
    return *call.server.supervisor;
}

void drain(const Call& call) {
    supervisor_of(call);
    call.server.drain();
    call.report(
        fmt::format("Draining; the server exits when its {} runs are over.", call.server.census().runs));
}

void stop(const Call& call) {
    supervisor_of(call).stop();
    call.report(fmt::format("Stopping; runs to save: {}.", call.server.census().runs));
}

void reload(const Call& call) {
    const Server::Supervisor& supervisor = supervisor_of(call);
    if (!call.by.empty()) log_info("Reloading{}", call.by);
    supervisor.reload(call.reply);
}

/// Only into the folder for backups, so that being an admin is no key to the rest of the disk.
void back_up(const Call& call) {
    if (call.argument.find_first_of("/\\:") != std::string::npos || call.argument.starts_with('.'))
        throw UsageError("Give a plain file name; backups go in the server's backups folder.");
    call.server.backups().write(call.argument, unix_now(),
                                [call](const std::string& sentence) { call.report(sentence); });
}

void help(const Call& call);

template <void (*Run)(const Call&, ListKind), ListKind Kind>
void on(const Call& call) {
    Run(call, Kind);
}

struct Order {
    std::string_view name;
    std::string_view arguments;
    std::string_view help;
    void (*run)(const Call&);
};

using enum ListKind;

constexpr auto orders = std::to_array<Order>({
    {"status", "", "The server's state and counts", status},
    {"rooms", "[PAGE]", "Every room, with its code", rooms},
    {"players", "[PAGE]", "Every player's key, room, address, ping and name", players},
    {"history", "[PAGE]", "The runs that have ended, latest first", history},
    {"mods", "[PAGE]", "The mods that rooms can play, and their conflicts", mods},
    {"say", "TEXT", "Writes to every room's chat", say},
    {"kick", "NAME|KEY", "Frees a player's seat, and keeps them out of that room", kick},
    {"ban", "NAME|KEY|ADDRESS [for TIME] [because REASON]",
     "Keeps a profile, an address or a block such as 203.0.113.0/24 out", on<add_to, Bans>},
    {"unban", "NAME|KEY|ADDRESS", "Lifts a ban", on<remove_from, Bans>},
    {"bans", "[PAGE]", "Every ban", on<list, Bans>},
    {"mute", "NAME|KEY [for TIME] [because REASON]", "Stops a player's chat; a time is like 30m, 12h or 7d",
     on<add_to, Mutes>},
    {"unmute", "NAME|KEY", "Lifts a mute", on<remove_from, Mutes>},
    {"mutes", "[PAGE]", "Every mute", on<list, Mutes>},
    {"allow", "NAME|KEY", "Puts a player on the allow list", on<add_to, Allowed>},
    {"disallow", "NAME|KEY", "Takes them off it", on<remove_from, Allowed>},
    {"allowed", "[PAGE]", "The allow list", on<list, Allowed>},
    {"admin", "NAME|KEY", "Lets a player give these commands in the chat, after a slash", on<add_to, Admins>},
    {"unadmin", "NAME|KEY", "Takes that back", on<remove_from, Admins>},
    {"admins", "[PAGE]", "Every admin", on<list, Admins>},
    {"reload", "", "Reads the settings and the mods again, and drops nobody", reload},
    {"backup", "[NAME]", "Copies the database and the key into the backups folder", back_up},
    {"drain", "", "Takes no new players, lets the runs finish, and exits", drain},
    {"stop", "", "Saves every run, and exits", stop},
    {"help", "", "This list", help},
});

std::string form_of(const Order& order) {
    return std::string(trimmed(fmt::format("{} {}", order.name, order.arguments)));
}

void help(const Call& call) {
    std::string text;
    for (const Order& order : orders) text += fmt::format("{:22}  {}\n", form_of(order), order.help);
    call.reply(std::string(trimmed(text)));
}

} // namespace

void Call::report(const std::string& answer) const {
    log_info("{}{}", answer, by);
    reply(answer);
}

void Call::attempt(const std::function<void()>& work) const try { work(); } catch (const UsageError& error) {
    reply(error.what());
}

void Call::show_page(const std::vector<std::string>& lines, std::string_view command) const {
    if (lines.empty()) return reply(fmt::format("No {}.", command));
    std::vector<std::string> pages;
    for (std::size_t count = lines_a_page; const std::string& line : lines) {
        if (count == lines_a_page || pages.back().size() + line.size() >= bytes_a_page) {
            pages.emplace_back();
            count = 0;
        }
        pages.back() += (count++ == 0 ? "" : "\n") + line;
    }
    std::size_t page = argument.empty() ? 1 : 0;
    std::from_chars(argument.data(), argument.data() + argument.size(), page);
    if (page < 1 || page > pages.size())
        throw UsageError(fmt::format("The page must be from 1 to {}.", pages.size()));
    reply(pages[page - 1] + (page < pages.size() ? fmt::format("\nPage {} of {}; {} {} shows the next.", page,
                                                               pages.size(), command, page + 1)
                                                 : ""));
}

} // namespace command

void run_command(Server& server, std::string_view line, const Server::Reply& reply,
                 const std::optional<PublicKey>& admin) {
    using command::orders;
    std::string clean = clean_text(on_one_line(line), command::max_characters);
    if (clean.starts_with('/')) clean.erase(0, 1); // as it is typed in the game
    if (clean.empty() && !admin) return reply("");
    const std::size_t space = std::min(clean.find(' '), clean.size());
    const auto order = std::ranges::find(orders, lower_case(clean.substr(0, space)), &command::Order::name);
    if (order == orders.end()) return reply("There is no such command; help lists them.");
    const command::Call call{server, std::string(trimmed(std::string_view(clean).substr(space))),
                             "Usage: " + form_of(*order), reply,
                             admin ? fmt::format(" (by the admin {})", short_key(*admin)) : ""};
    if (order->arguments.empty() && !call.argument.empty()) return reply(call.usage);
    call.attempt([&] { order->run(call); });
}

} // namespace throng
