#include "shared/base/command_line.hpp"
#include "shared/content/challenges.hpp"
#include "shared/report/manual/generate_flag.hpp"
#include "tools/tool/commands.hpp"

namespace {

using namespace throng;

CLI::Option* add_mode(CLI::App& command, Mode& mode) {
    const std::vector<std::string> names(mode_names.begin(), mode_names.end());
    const auto choose = [&mode](const std::string& name) {
        mode = static_cast<Mode>(std::ranges::find(mode_names, name) - mode_names.begin());
    };
    return command.add_option_function<std::string>("--mode", choose, "What to play")
        ->transform(CLI::IsMember(names, CLI::ignore_case));
}

CLI::Option* add_enemies(CLI::App& command, RunSetup& setup) {
    return command
        .add_option("--enemies", setup.sandbox_enemies, "How many are kept alive, with --mode sandbox")
        ->capture_default_str()
        ->check(CLI::Range(0, max_enemies));
}

CLI::Option* add_content(CLI::App& command, std::vector<std::filesystem::path>& places) {
    return add_paths(command, "--content", places, "A folder or a zip of mods");
}

void add_simulate(CLI::App& command, SimulateOptions& options) {
    add_mode(command, options.setup.mode)->default_str(std::string(mode_names[index_of(options.setup.mode)]));
    add_enemies(command, options.setup);
    command.add_option("--map", options.setup.map, "Which of the mode's maps, from 0");
    command.add_option("--players", options.players, "Bots in the team")
        ->capture_default_str()
        ->check(CLI::Range(1, int{max_players}));
    command.add_option("--seed", options.setup.seed, "Decides the run, and the bots' characters")
        ->capture_default_str();
    command
        .add_option_function<int>(
            "--danger", [&](int level) { options.setup.danger = static_cast<std::uint8_t>(level); },
            "Danger level")
        ->check(CLI::Range(0, 31));
    command
        .add_option("--bot", options.bot,
                    "How the bots play; random moves with skill, and picks and buys by chance")
        ->capture_default_str()
        ->transform(CLI::IsMember({"skilled", "idle", "random"}, CLI::ignore_case));
    command.add_option("--character", options.character, "Every bot's, by its id")->type_name("ID");
    command
        .add_option_function<std::string>(
            "--profile", [&](const std::string& kind) { options.maxed = kind == "maxed"; },
            "No permanent upgrades, or all of them")
        ->default_str("fresh")
        ->transform(CLI::IsMember({"fresh", "maxed"}, CLI::ignore_case));
    command.add_option("--max-ticks", options.max_ticks, "Stop after this many; there are 60 in a second")
        ->check(CLI::PositiveNumber);
    add_content(command, options.content);
    command.add_option("--record", options.record, "Write the run's input log to this file")
        ->type_name("FILE");
}

void add_bots(CLI::App& command, BotsOptions& options) {
    command.add_option("--wait-for", options.wait_for_players, "Seats to fill before they ready up")
        ->capture_default_str()
        ->check(CLI::Range(1, int{max_players}));
    command
        .add_option("--connect", options.address,
                    "HOST[:PORT] or an invitation; a hub's address is quick play")
        ->required();
    command.add_option("--count", options.count, "How many; four share a room")
        ->capture_default_str()
        ->check(CLI::Range(1, 1000));
    CLI::Option* seats = command.add_option("--seats", options.seats, "How many each connection drives")
                             ->capture_default_str()
                             ->check(CLI::Range(1, int{max_players}));
    command.add_flag("--spectate", options.spectate, "Watch a room, and take no seat")->excludes(seats);
    command.add_option("--seconds", options.seconds, "How long they play")
        ->capture_default_str()
        ->check(CLI::Range(0.1, 1e7));
    command.add_option("--room", options.room, "A room's code");
    command.add_option("--password", options.password, "The server's password");
    command.add_option("--name", options.name, "What their names begin with")->capture_default_str();
    command.add_option("--data-dir", options.data_dir, "Keeps their profiles between calls")
        ->type_name("DIR");
    command.add_option("--net-sim", options.net_sim, "Such as rtt=150,jitter=20,loss=5,dup=1");
    command.add_flag("--retire", options.retire, "End the run before leaving");
    command.add_flag("--restore", options.restore,
                     "Take every run of theirs that the server has and their profiles lack");
}

void add_browse(CLI::App& command, BrowseOptions& options) {
    command.add_option("--connect", options.address, "HOST[:PORT], or an invitation")->required();
    command.add_option("--password", options.password, "The server's password");
}

void add_balance(CLI::App& command, BalanceOptions& options) {
    add_mode(command, options.mode)->default_str(std::string(mode_names[index_of(options.mode)]));
    command.add_option("--runs", options.runs, "Seeds for each row")
        ->capture_default_str()
        ->check(CLI::Range(1, 100000));
    add_content(command, options.content);
    command
        .add_option_function<std::string>(
            "--profile",
            [&](const std::string& kind) { (kind == "fresh" ? options.maxed : options.fresh) = false; },
            "Measure only this profile's rows")
        ->transform(CLI::IsMember({"fresh", "maxed"}, CLI::ignore_case));
    command.add_option("--players", options.players, "Measure only teams of this size")
        ->check(CLI::Range(1, int{max_players}));
    command.add_option("--map", options.map, "Measure only this one of the mode's maps, from 0");
    command
        .add_option("--first-seed", options.first_seed, "Report on seeds other than those that were tuned on")
        ->capture_default_str();
    command.add_option("--table", options.tables, "Measure only these")
        ->transform(CLI::IsMember(
            {"teams", "weapons", "builds", "archetypes", "commitment", "company", "maps", "pressure"},
            CLI::ignore_case));
    command.add_option("--plot", options.plot, "Draw the result in this SVG file")->type_name("FILE");
}

void add_profile(CLI::App& command, ProfileOptions& options) {
    using enum ProfileOptions::Action;
    command.require_subcommand(1)->fallthrough();
    command.add_option("--data-dir", options.data_dir, "Where the profile is kept")->type_name("DIR");
    add_content(command, options.content);
    const auto add = [&](const char* name, ProfileOptions::Action action, const char* description) {
        return command.add_subcommand(name, description)->callback([&options, action] {
            options.action = action;
        });
    };
    add("show", Show, "Points, upgrades, challenges and bests");
    add("export", Export, "Write it, secret key and all, for another computer")
        ->add_option("FILE", options.file, "Where to")
        ->required();
    add("import", Import, "Take up an exported profile")
        ->add_option("FILE", options.file, "What export wrote")
        ->required();
    add("repair", Repair, "Set a damaged database aside, and keep what can be read");
    add("buy", Buy, "Buy the next level of a permanent upgrade")
        ->add_option("UPGRADE", options.upgrade, "Its id")
        ->required();
    add("refund", Refund, "Get back every point spent")
        ->add_option("UPGRADE", options.upgrade, "Only on this one");
}

void add_mod(CLI::App& command, ModOptions& options) {
    using enum ModOptions::Action;
    command.require_subcommand(1)->fallthrough();
    const auto add = [&](const char* name, ModOptions::Action action, const char* description) {
        return command.add_subcommand(name, description)->callback([&options, action] {
            options.action = action;
        });
    };
    CLI::App& fresh = *add("new", New, "Write a small mod that works, to start from");
    fresh.add_option("DIR", options.folder, "A folder that is new or empty")->required();
    fresh.add_option("--example", options.example, "Copy this one of the example mods instead")
        ->type_name("ID");
    CLI::App& pack = *add("pack", Pack, "Check a mod, and zip what it uses");
    pack.add_option("DIR", options.folder, "The mod's folder")->required();
    pack.add_option("FILE", options.file, "The zip to write")->required();
    add_paths(pack, "--content", options.content, "A mod that it needs");
    add("schema", Schema, "Print a JSON Schema of the content files, for editors");
}

void add_rcon(CLI::App& command, RconOptions& options) {
    command.add_option("--connect", options.address, "HOST:PORT of the server's RCON")->required();
    command.add_option("--password", options.password, "Its RCON password")->envname("THRONG_RCON_PASSWORD");
    command.add_option("--password-file", options.password_file, "A file that holds it, in place of that")
        ->type_name("FILE");
    command.add_option("COMMAND", options.words,
                       "Such as status; without one, it reads them from standard input");
}

manual::Notes tool_notes() {
    return {
        .summary = "move profiles, make mods, command servers and run bots for Throng",
        .description = "It needs no display. Each command prints aligned lines, or with --json one object.",
        .exit_codes = {{"0", "The command succeeded."},
                       {"1", "It failed, as when a server turns a bot away or a replay's hashes disagree."},
                       {"2", "There is a mistake in the flags or in a mod."}},
        .environment = {{"XDG_DATA_HOME", "Takes the place of ~/.local/share."},
                        {"THRONG_RCON_PASSWORD", "The same as rcon's --password."}},
        .files = {{"~/.local/share/throng/",
                   "The game's data directory, which profile uses unless --data-dir names another."}},
        .examples = {
            {"throng-tool profile export me.json", "Writes your profile to a file, secret key and all."},
            {"throng-tool mod new my-mod", "Starts a mod."},
            {"throng-tool content my-mod", "Checks it."},
            {"throng-tool rcon --connect localhost:27416 --password-file rcon.txt status",
             "Asks a server how it is."},
            {"throng-tool bots --connect localhost --count 3", "Sends three bots to a server."}}};
}

} // namespace

int main(int argc, char** argv) {
    return run_reporting_errors([&] {
        CLI::App app("Simulates, load-tests, balances and validates Throng.", "throng-tool");
        app.require_subcommand(1)->fallthrough();
        bool json = false;
        app.add_flag("--json", json, "Print one JSON object");

        SimulateOptions simulate;
        add_simulate(
            *app.add_subcommand("simulate", "Play one run with bots and no network, as fast as it goes"),
            simulate);
        BotsOptions bots;
        RunSetup bots_setup;
        CLI::App& bots_command = *app.add_subcommand("bots", "Play on a server with real clients");
        add_bots(bots_command, bots);
        const CLI::Option* bots_mode = add_mode(bots_command, bots_setup.mode);
        add_enemies(bots_command, bots_setup);
        ServersOptions servers;
        CLI::App& servers_command = *app.add_subcommand(
            "servers", "Find servers on the local network or a hub's list, or ask the named ones");
        CLI::Option* named =
            servers_command.add_option("ADDRESS", servers.addresses, "HOST[:PORT], or an invitation");
        servers_command.add_option("--hub", servers.hub, "HOST[:PORT] of a hub, for its public list")
            ->excludes(named);
        servers_command.add_option("--port", servers.port, "The first of the four ports to search")
            ->capture_default_str()
            ->check(CLI::Range(1, 65535));
        BrowseOptions browse;
        CLI::App& rooms_command = *app.add_subcommand("rooms", "List a server's public rooms");
        add_browse(rooms_command, browse);
        CLI::App& boards_command =
            *app.add_subcommand("boards", "Show a server's daily and weekly boards, or send it a run");
        add_browse(boards_command, browse);
        boards_command.add_option("--send", browse.log, "The replay of a daily or weekly run")
            ->type_name("FILE");
        boards_command.add_option("--data-dir", browse.data_dir, "Where the profile that sends it is kept")
            ->type_name("DIR");

        BalanceOptions balance;
        add_balance(*app.add_subcommand("balance", "Measure win rates and weapons over many runs"), balance);
        ProfileOptions profile;
        add_profile(*app.add_subcommand("profile", "Show, move or spend a player's progress"), profile);
        std::filesystem::path log;
        bool as_keyframe = false;
        CLI::App& replay_command =
            *app.add_subcommand("replay", "Play an input log without a window, and check its hashes");
        replay_command.add_flag("--keyframe", as_keyframe, "Print the whole world at its end, as JSON");
        replay_command.add_option("FILE", log, "A replay, or what --record wrote")->required();
        std::vector<std::filesystem::path> places;
        CLI::App& content_command = *app.add_subcommand("content", "Validate and count the content");
        add_paths(content_command, "DIR", places, "A folder or a zip of mods");
        bool prints_template = false;
        CLI::App& languages_command =
            *app.add_subcommand("languages", "Say how much is translated into each language");
        add_paths(languages_command, "DIR", places, "A mod, whose own texts are then counted");
        languages_command.add_flag("--template", prints_template,
                                   "Print the content's texts as a .pot file, for translators");
        ModOptions mod;
        add_mod(*app.add_subcommand("mod", "Start or pack a mod"), mod);
        RconOptions rcon;
        add_rcon(*app.add_subcommand("rcon", "Give a server a command, and print its reply"), rcon);
        manual::add_generate_flag(app, tool_notes());
        if (!parse_command_line(app, argc, argv)) return 0;

        if (*bots_mode) bots.setup = bots_setup;
        if (app.got_subcommand("simulate")) return run_simulate(simulate, json);
        if (replay_command) return run_replay(log, as_keyframe, json);
        if (app.got_subcommand("bots")) return run_bots(bots, json);
        if (servers_command) return run_servers(servers, json);
        if (rooms_command) return run_rooms(browse, json);
        if (boards_command) return run_boards(browse, json);
        if (app.got_subcommand("balance")) return run_balance(balance, json);
        if (app.got_subcommand("profile")) return run_profile(profile, json);
        if (app.got_subcommand("mod")) return run_mod(mod, json);
        if (app.got_subcommand("rcon")) return run_rcon(rcon, json);
        if (languages_command) return run_languages(places, prints_template, json);
        return run_content(places, json);
    });
}
