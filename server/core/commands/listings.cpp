#include "server/core/commands/call.hpp"

#include "server/store/community.hpp"
#include "shared/base/version.hpp"

#include <fmt/format.h>

namespace throng::command {
namespace {

std::string line_of(const PastRun& past) {
    const FinishedRun& run = past.run;
    std::vector<std::string> names;
    names.reserve(run.players.size());
    for (const SeatHolder& player : run.players)
        names.push_back(player.is_bot() ? player.name : Person{player.profile, player.name}.label());
    return fmt::format("{} {} {} on {}, danger {}, {} at stage {} after {}:{:02}, by {}{}{}",
                       utc_text(past.ended_at), run.room, mode_names[index_of(run.mode)], run.map, run.danger,
                       outcome_names[index_of(run.outcome)], run.stage, run.seconds / 60, run.seconds % 60,
                       fmt::join(names, ", "), run.mods.empty() ? "" : ", with ", fmt::join(run.mods, ", "));
}

} // namespace

void status(const Call& call) {
    Server& server = call.server;
    const Census census = server.census();
    const std::string trouble = server.store().trouble().english();
    std::string text = fmt::format(
        "name: {}\nversion: {}\nport: {}\nstate: {}\nrooms: {} of {}, {} in a run\n"
        "players: {} connected, {} away, {} bots\nbans: {}\nstore: {}",
        server.config().name, game_version(), server.port(), server.is_draining() ? "draining" : "open",
        census.rooms, server.config().max_rooms, census.runs, census.connected, census.away, census.bots,
        server.access(ListKind::Bans).entries().size(), trouble.empty() ? "ok" : trouble);
    if (server.backups().last_written() != 0)
        text += "\nlast backup: " + utc_text(server.backups().last_written());
    if (server.reach().is_registered())
        text += "\ninvitation: throng://" + server.reach().addresses().through_hub;
    for (const std::string& warning : in_english(server.reach().troubles())) text += "\nwarning: " + warning;
    for (const std::string& warning : in_english(server.warnings())) text += "\nwarning: " + warning;
    call.reply(text);
}

void rooms(const Call& call) {
    std::vector<std::string> lines;
    for (const RoomEntry& entry : call.server.rooms()) {
        const RoomListing room = entry.status().listing;
        lines.push_back(fmt::format(
            "{} {:7} {} danger {}, {}, {} players, {} bots, led by {}{}", room.code,
            entry.status().lobby.is_private ? "private" : "public", mode_names[index_of(room.mode)],
            room.danger, room.stage == 0 ? "lobby" : fmt::format("stage {}", room.stage), room.people,
            room.bots, room.leader,
            entry.is_apart ? fmt::format(", slow at {:.0f} ms a tick", entry.tick_cost() * 1000) : ""));
    }
    call.show_page(lines, "rooms");
}

void players(const Call& call) {
    std::vector<std::string> lines;
    for (const Person& person : people_of(call.server)) {
        const auto from = call.server.gateway().endpoint_of(person.connection);
        lines.push_back(fmt::format("{} {} {:21} {:>7} {}", short_key(person.profile), person.room->code(),
                                    from ? from->text() : "away",
                                    person.ping_ms ? fmt::format("{} ms", *person.ping_ms) : "watches",
                                    person.name));
    }
    call.show_page(lines, "players");
}

void mods(const Call& call) {
    const ModLibrary& library = call.server.mods();
    const std::vector<Manifest> usual = library.usual->mods();
    std::vector<std::string> lines;
    for (const auto& [mod, is_fixed] : library.offered.mods) {
        const char* use = is_fixed                                               ? "always"
                          : std::ranges::count(usual, mod.id, &Manifest::id) > 0 ? "on"
                                                                                 : "optional";
        lines.push_back(fmt::format("{:8} {} ({})", use, mod.label(), mod.id));
    }
    for (const std::string& warning : library.warnings) lines.push_back("warning: " + warning);
    call.show_page(lines, "mods");
}

void history(const Call& call) {
    call.server.store().look_up(
        [call](Database& database) -> Store::Sequel {
            std::vector<std::string> lines;
            for (const PastRun& past : read_runs(database)) lines.push_back(line_of(past));
            return
                [call, lines = std::move(lines)] { call.attempt([&] { call.show_page(lines, "history"); }); };
        },
        call.reply);
}

void list(const Call& call, ListKind kind) {
    std::vector<std::string> lines;
    for (const auto& [target, entry] : call.server.access(kind).entries()) {
        std::string& line = lines.emplace_back(target);
        if (!entry.name.empty()) line += " " + entry.name;
        if (entry.ends_at != 0) line += " until " + utc_text(entry.ends_at);
        if (!entry.reason.empty()) line += " because " + entry.reason;
    }
    if (kind == ListKind::Admins)
        for (const PublicKey& key : call.server.config().admins)
            lines.push_back(to_hex(key) + " by the setting admins");
    if (lines.empty() && kind == ListKind::Allowed) return call.reply("Nobody is on the allow list.");
    call.show_page(lines, list_names[index_of(kind)]);
}

} // namespace throng::command
