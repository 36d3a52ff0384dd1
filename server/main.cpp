#include "server/event_loop.hpp"
#include "server/server.hpp"
#include "shared/base/command_line.hpp"
#include "shared/base/files.hpp"
#include "shared/base/text.hpp"

#include <fmt/core.h>

namespace {

using namespace throng;

void add_progress_options(CLI::App& app, ServerConfig& config) {
    app.add_option_function<std::string>(
           "--trust",
           [&](const std::string& whose) {
               config.trust = whose == "all" ? TrustSetting::All : TrustSetting::Listed;
           },
           "Count every server's receipts (the default), or only this one's and those of --trusted-keys")
        ->transform(CLI::IsMember({"all", "listed"}, CLI::ignore_case));
    const auto list_keys = [&](const std::vector<std::string>& keys) {
        for (const std::string& key : keys)
            if (!from_hex(trimmed(key), config.trusted_keys.emplace_back()))
                throw CLI::ValidationError("--trusted-keys",
                                           "a key is the 64 hex digits that a server logs at its start");
    };
    app.add_option_function<std::vector<std::string>>("--trusted-keys", list_keys,
                                                      "Other servers' keys, separated by commas")
        ->delimiter(',')
        ->expected(1, max_listed_issuers - 1);
    app.add_flag("--unlock-all", config.unlock_all,
                 "Open everything that challenges would, for this server's runs");
    app.add_option("--rejoin-seconds", config.rejoin_seconds, "How long a run with nobody connected waits")
        ->check(CLI::Range(0, 86400));
}

} // namespace

int main(int argc, char** argv) {
    return run_reporting_errors([&] {
        ServerConfig config;
        CLI::App app("The dedicated server of Throng. It needs no configuration.", "throng-server");
        app.option_defaults()->always_capture_default();
        app.add_option("--bind", config.bind, "IPv4 address to listen on");
        app.add_option("--port", config.port, "UDP port; 0 takes any free one");
        app.add_option("--data-dir", config.data_dir, "Where the key and the database are kept");
        app.add_option("--name", config.name, "What players see the server called");
        app.add_option("--password", config.password, "What players must give to join");
        app.add_option("--max-rooms", config.max_rooms, "Rooms of four players")->check(CLI::Range(1, 1000));
        app.add_option("--content", config.content,
                       "A folder of TOML files that add to or override the content");
        app.add_flag("--cheats", config.cheats, "Allow the sandbox and the developer overlay");
        add_progress_options(app, config);
        std::filesystem::path backup;
        app.add_subcommand("backup", "Copy the database, even while a server uses it")
            ->fallthrough()
            ->add_option("FILE", backup, "Where to")
            ->required();
        if (!parse_command_line(app, argc, argv)) return 0;
        if (config.data_dir.empty()) config.data_dir = default_data_directory() / "server";
        if (!config.trusted_keys.empty() && config.trust == TrustSetting::All)
            throw UsageError("--trusted-keys has no effect without --trust listed.");
        if (app.got_subcommand("backup")) {
            back_up_server(config.data_dir, backup);
            fmt::print("Wrote {}. Keep a copy of {} with it.\n", backup.string(),
                       (config.data_dir / server_key_file).string());
            return 0;
        }

        Server server(config);
        EventLoop loop(server);
        loop.stop_on_signals();
        loop.run();
        return 0;
    });
}
