#include "server/event_loop.hpp"
#include "server/server.hpp"
#include "shared/base/command_line.hpp"
#include "shared/base/files.hpp"

int main(int argc, char** argv) {
    using namespace throng;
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
        if (!parse_command_line(app, argc, argv)) return 0;
        if (config.data_dir.empty()) config.data_dir = default_data_directory() / "server";

        Server server(config);
        EventLoop loop(server);
        loop.stop_on_signals();
        loop.run();
        return 0;
    });
}
