#include "server/ops/hub_service.hpp"
#include "server/ops/service.hpp"
#include "server/store/backup.hpp"
#include "shared/base/command_line.hpp"
#include "shared/report/manual/generate_flag.hpp"

#include <fmt/format.h>

namespace {

using namespace throng;

void add_setting(CLI::App& app, const Setting& setting, std::vector<Given>& flags) {
    const auto give = [&flags, key = std::string(setting.key), flag = setting.flag()](
                          const std::string& text) { flags.push_back({key, text, flag}); };
    const std::string help(setting.help);
    CLI::Option* option = nullptr;
    if (setting.kind == Setting::Kind::Switch) {
        app.add_flag_function(
            setting.flag(), [give](std::int64_t count) { give(count > 0 ? "true" : "false"); }, help);
        return;
    }
    const bool has_paths = setting.kind == Setting::Kind::Paths;
    if (setting.kind == Setting::Kind::List || has_paths)
        option = app.add_option_function<std::vector<std::string>>(
                        setting.flag(),
                        [give, has_paths](const std::vector<std::string>& texts) {
                            give(fmt::format("{}", fmt::join(texts, has_paths ? "\n" : ",")));
                        },
                        help)
                     ->allow_extra_args(!has_paths);
    else
        option = app.add_option_function<std::string>(setting.flag(), give, help);
    option
        ->type_name(setting.kind == Setting::Kind::Number              ? "N"
                    : setting.kind == Setting::Kind::Path || has_paths ? "PATH"
                    : setting.key == "trust"                           ? "TEXT:{all,listed}"
                                                                       : "TEXT")
        ->default_str(setting.show());
}

void make_key(const std::filesystem::path& file) {
    if (std::filesystem::exists(file))
        throw UsageError(
            fmt::format("{} exists, and a key is never replaced; name another file.", file.string()));
    fmt::print("{}\n", to_hex(Identity::load_or_create(file).public_key()));
}

void run_hub(const CLI::App& command, const HubOptions& options) {
    if (command.got_subcommand("check-config")) return check_hub_config(options);
    command.got_subcommand("health") ? check_hub_health(options) : serve_hub(options);
}

manual::Notes server_notes(const std::vector<Setting>& settings) {
    manual::Notes notes{
        .summary = "dedicated server for the co-op horde survivor Throng",
        .description =
            "With no command it serves, and reads an operator's commands from standard input. SIGINT and "
            "SIGTERM save every run and stop it, SIGUSR1 lets the runs end first, and SIGHUP reloads the "
            "settings and the mods. Each option is also a key of the TOML file, such as max_rooms, and an "
            "environment variable. A flag beats the environment, which beats the file.",
        .exit_codes = {{"0", "It stopped with everything saved, or the command succeeded."},
                       {"1", "It could not start or could not save, or the command failed."},
                       {"2", "There is a mistake in the flags, the settings or a mod."}},
        .environment = {{"XDG_DATA_HOME", "Takes the place of ~/.local/share."},
                        {"AGONES_SDK_HTTP_PORT", "Where the sidecar listens, with --agones."},
                        {"THRONG_CONFIG", "The same as --config."}},
        .files = {{"~/.local/share/throng/server/", "The data directory, unless --data-dir names another."},
                  {"server.key, throng.db",
                   "In that directory: the key that signs receipts, and the database."},
                  {"/usr/share/throng/server.toml", "Settings to start from."},
                  {"/etc/throng/server.toml, /var/lib/throng/",
                   "The settings and the data of throng-server.service."}},
        .examples = {
            {"throng-server --web-port 27415", "Serves the game and browsers."},
            {"throng-server --hub hub.example.com --public", "Is listed there, and needs no forwarded port."},
            {"throng-server hub --web-port 27415", "Runs a hub."},
            {"throng-server backup copy.db",
             "Copies the database and the key of a server that is running."}}};
    for (const Setting& setting : settings)
        notes.environment.push_back({setting.variable(), "The same as " + setting.flag() + "."});
    return notes;
}

} // namespace

int main(int argc, char** argv) {
    return run_reporting_errors([&] {
        CLI::App app("The dedicated server of Throng. It needs no configuration.", "throng-server");
        app.footer("Each option is also a key of the TOML file (max_rooms) and an environment variable\n"
                   "(THRONG_MAX_ROOMS). A flag beats the environment, which beats the file.");
        app.require_subcommand(0, 1)->fallthrough();
        std::filesystem::path config_file, file, key;
        app.add_option("--config", config_file, "A TOML file of settings")->type_name("PATH");
        ServerOptions defaults;
        std::vector<Given> flags;
        for (const Setting& setting : settings_of(defaults)) add_setting(app, setting, flags);
        app.add_subcommand("check-config", "Validate the settings and the content, and print the settings")
            ->add_option("FILE", config_file, "The same as --config");
        app.add_subcommand("backup", "Copy the database and the key into one file, even while a server runs")
            ->add_option("FILE", file, "Where to")
            ->required();
        CLI::App& restore = *app.add_subcommand(
            "restore", "Put a backup in place of the database and the key, while no server runs");
        restore.add_option("FILE", file, "What backup wrote")->required();
        restore.add_option("--key", key, "A copy of server.key, for a backup that has none in it")
            ->type_name("PATH");
        app.add_subcommand("repair", "Set a damaged database aside, and keep what can be read");
        app.add_subcommand("health", "Exit with 0 if the server with these settings is up");
        app.add_subcommand("make-key", "Write a new signing key, and print its public half")
            ->add_option("FILE", file, "Where to")
            ->required();
        CLI::App& hub = *app.add_subcommand("hub", "Run a hub: a meeting point, public list and relay");
        hub.add_option("--config", config_file, "A TOML file of the hub's settings")->type_name("PATH");
        HubOptions hub_defaults;
        for (const Setting& setting : settings_of(hub_defaults)) add_setting(hub, setting, flags);
        hub.add_subcommand("check-config", "Validate the hub's settings, and print them")
            ->add_option("FILE", config_file, "The same as --config");
        hub.add_subcommand("health", "Exit with 0 if the hub with these settings is up");
        manual::add_generate_flag(app, server_notes(settings_of(defaults)));
        if (!parse_command_line(app, argc, argv)) return 0;

        if (hub) {
            run_hub(hub, gather_hub_options(config_file, flags));
            return 0;
        }
        const ServerOptions options = gather_options(config_file, flags);
        if (app.got_subcommand("check-config")) {
            check_config(options);
        } else if (app.got_subcommand("health")) {
            check_health(options);
        } else if (app.got_subcommand("make-key")) {
            make_key(file);
        } else if (restore) {
            fmt::print("{}\n", restore_server(options.server, file, key));
        } else if (app.got_subcommand("repair")) {
            fmt::print("{}\n", repair_server(options.server.data_dir).english());
        } else if (app.got_subcommand("backup")) {
            fmt::print("Wrote {}. {}\n", file.string(),
                       back_up_server(options.server, file)
                           ? "It holds the server's secret key, so keep it private."
                           : "The server's key could not be read, so keep a copy of that with it.");
        } else {
            serve([&] { return gather_options(config_file, flags); });
        }
        return 0;
    });
}
