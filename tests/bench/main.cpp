#include "shared/base/command_line.hpp"
#include "shared/content/challenges.hpp"
#include "shared/content/load.hpp"
#include "shared/sim/state/input.hpp"
#include "tests/bench/benchmarks.hpp"

namespace {

void add_setup(CLI::App& command, throng::RunSetup& setup) {
    using namespace throng;
    command
        .add_option_function<std::string>("--mode",
                                          [&](const std::string& name) {
                                              setup.mode = static_cast<Mode>(
                                                  std::ranges::find(mode_names, name) - mode_names.begin());
                                          })
        ->check(CLI::IsMember({"waves", "horde", "bastion"}));
    command.add_option("--map", setup.map, "Which of the mode's maps, from 0");
    command.add_option("--danger", setup.danger, "Danger level");
}

CLI::App& add_reactions_command(CLI::App& app, throng::NetOptions& options) {
    CLI::App& command =
        *app.add_subcommand("reactions", "Measure a tick and a client with reactions and without");
    command.add_option("--enemies", options.enemies, "How many")->check(CLI::Range(1, throng::max_enemies));
    command.add_option("--seconds", options.seconds, "Of game time")
        ->check(CLI::Range(1., 3600.))
        ->capture_default_str();
    return command;
}

CLI::App& add_saves_command(CLI::App& app, throng::SavesOptions& saves) {
    CLI::App& command =
        *app.add_subcommand("saves", "Measure what saving costs a real server, and what a kill loses");
    CLI::Option* saved_enemies = command.add_option("--enemies", saves.enemies, "In one late run of Horde")
                                     ->check(CLI::Range(100, throng::max_enemies))
                                     ->capture_default_str();
    command.add_option("--rooms", saves.rooms, "In mid-game, in place of that run")
        ->check(CLI::Range(1, 240))
        ->excludes(saved_enemies);
    command.add_option("--seconds", saves.seconds, "How long to measure")
        ->check(CLI::Range(1., 3600.))
        ->capture_default_str();
    command.add_option("--kills", saves.kills, "How often to kill the server afterwards")
        ->check(CLI::Range(1, 1000))
        ->capture_default_str();
    command.add_flag("--record", saves.records, "Have the server keep input logs too");
    return command;
}

CLI::App& add_moment_command(CLI::App& app, throng::MomentOptions& options) {
    using namespace throng;
    CLI::App& command =
        *app.add_subcommand("moment", "Play a run up to a moment, and save it for the game to continue");
    command.add_option("--data-dir", options.data_dir, "A new folder")->required();
    add_setup(command, options.setup);
    command.add_option("--seed", options.setup.seed, "The first to try");
    command.add_option("--players", options.players, "With bots for teammates")
        ->check(CLI::Range(1, int{max_players}));
    command.add_flag("--maxed", options.maxed, "With every permanent upgrade");
    command.add_option("--stage", options.stage, "The wave, minute or beat");
    command.add_flag("--boss", options.boss, "From then on, wait for a boss");
    command.add_option("--seconds", options.seconds, "And then this much longer")
        ->check(CLI::Range(0., 600.));
    return command;
}

CLI::App& add_net_command(CLI::App& app, throng::NetOptions& net) {
    CLI::App& net_command = *app.add_subcommand("net", "Measure bandwidth, accuracy and fairness");
    net_command.add_option("--enemies", net.enemies, "How many")->check(CLI::Range(1, throng::max_enemies));
    net_command.add_option("--net-sim", net.net_sim, "Each client's link")->capture_default_str();
    net_command.add_option("--seconds", net.seconds, "Of game time")
        ->check(CLI::Range(1., 3600.))
        ->capture_default_str();
    net_command.add_flag("--maxed", net.maxed, "Give all four players a maxed build");
    return net_command;
}

CLI::App& add_spectators_command(CLI::App& app, throng::RoomsOptions& options) {
    CLI::App& command = *app.add_subcommand(
        "spectators", "Time a real server's rooms with sixteen spectators each, and with none");
    command.add_option("--rooms", options.rooms, "How many, in mid-game")
        ->check(CLI::Range(1, 100))
        ->capture_default_str();
    command.add_option("--seconds", options.seconds, "Of each measurement")
        ->check(CLI::Range(1., 300.))
        ->capture_default_str();
    return command;
}

CLI::App& add_replay_command(CLI::App& app, throng::ReplayOptions& options) {
    CLI::App& command = *app.add_subcommand(
        "replay", "Measure a four-player run's replay, and seeking against playing it whole");
    add_setup(command, options.setup);
    command.add_option("--seed", options.setup.seed, "Decides the run");
    command.add_flag("--maxed", options.maxed, "With every permanent upgrade");
    command.add_flag("--trembles", options.trembles,
                     "With sticks that never rest, which cost the most to store");
    return command;
}

CLI::App& add_hub_command(CLI::App& app, throng::HubBenchOptions& hub) {
    CLI::App& hub_command = *app.add_subcommand(
        "hub", "Relay players through a real hub on one core, and through a bare forwarder");
    hub_command.add_option("--players", hub.players, "Relayed, four to a host")
        ->check(CLI::Range(1, 10000))
        ->capture_default_str();
    hub_command.add_option("--hosts", hub.hosts, "Others that are registered meanwhile")
        ->check(CLI::Range(0, 60000))
        ->capture_default_str();
    hub_command.add_option("--seconds", hub.seconds, "How long to measure each")
        ->check(CLI::Range(1., 300.))
        ->capture_default_str();
    return hub_command;
}

} // namespace

int main(int argc, char** argv) {
    using namespace throng;
    return run_reporting_errors([&] {
        CLI::App app("Measures Throng beside a baseline.", "throng-bench");
        app.require_subcommand(1)->fallthrough();
        bool json = false;
        app.add_flag("--json", json, "Print one JSON object");
        std::string content;
        app.add_option("--content", content, "A folder to play in place of the built-in content")
            ->check(CLI::ExistingDirectory);

        CrowdOptions crowd;
        CLI::App& crowd_command = *app.add_subcommand("crowd", "Time the simulation against Box2D");
        crowd_command.add_option("--enemies", crowd.enemies, "How many")->check(CLI::Range(1, 1000000));
        crowd_command.add_flag("--no-baseline", crowd.no_baseline, "Skip Box2D");
        crowd_command.add_flag("--portable", crowd.portable, "Do without AVX2");
        crowd_command.add_flag("--maxed", crowd.maxed, "Give all four players a maxed build");

        NetOptions net;
        CLI::App& net_command = add_net_command(app, net);

        NetOptions reactions;
        CLI::App& reactions_command = add_reactions_command(app, reactions);

        RoomsOptions rooms;
        CLI::App& rooms_command =
            *app.add_subcommand("rooms", "Fill a real server on one core with rooms in mid-game");
        rooms_command.add_option("--rooms", rooms.rooms, "How many, of four players each")
            ->check(CLI::Range(1, 240));
        rooms_command.add_option("--seconds", rooms.seconds, "How long to measure")
            ->check(CLI::Range(1., 300.))
            ->capture_default_str();

        RoomsOptions watched{.rooms = 8, .seconds = 8};
        CLI::App& spectators_command = add_spectators_command(app, watched);

        ReplayOptions replay;
        CLI::App& replay_command = add_replay_command(app, replay);

        SavesOptions saves;
        CLI::App& saves_command = add_saves_command(app, saves);

        HubBenchOptions hub;
        CLI::App& hub_command = add_hub_command(app, hub);

        MomentOptions moment;
        CLI::App& moment_command = add_moment_command(app, moment);

        std::uint64_t seed = 1;
        CLI::App& finale_command =
            *app.add_subcommand("finale", "Measure the last minutes of a won Horde run on danger 5");
        finale_command.add_option("--seed", seed, "The first to try");
        std::string start;
        finale_command.add_option("--from", start, "A gzipped keyframe to play on from, in place of a seed")
            ->check(CLI::ExistingFile);

        NetOptions links{.enemies = 2000, .seconds = 120};
        CLI::App& links_command = *app.add_subcommand("links", "Play over a table of bad links");
        links_command.add_option("--enemies", links.enemies, "How many")->check(CLI::Range(1, max_enemies));
        links_command.add_option("--seconds", links.seconds, "Of game time, for each link")
            ->check(CLI::Range(30., 3600.))
            ->capture_default_str();

        double minutes = 60;
        CLI::App& soak_command =
            *app.add_subcommand("soak", "Watch memory while bots come and go in every mode");
        soak_command.add_option("--minutes", minutes, "Of game time")
            ->check(CLI::Range(1., 6000.))
            ->capture_default_str();
        soak_command.add_option("--seed", seed, "Of the comings and goings");

        int receipts = 10000;
        bool listed = false;
        CLI::App& join_command = *app.add_subcommand("join", "Time joining with many receipts against ten");
        join_command.add_option("--receipts", receipts, "How many the server already has")
            ->check(CLI::Range(1, 50000));
        join_command.add_flag("--listed", listed, "On a server that trusts only listed issuers");

#ifdef THRONG_CLIENT
        int drawn_enemies = 10000;
        CLI::App& render_command =
            *app.add_subcommand("render", "Time a frame against one draw call a shape");
        render_command.add_option("--enemies", drawn_enemies, "How many")->check(CLI::Range(1, max_enemies));
#endif
        if (!parse_command_line(app, argc, argv)) return 0;
        if (!content.empty()) replace_built_in_content(content);

        if (crowd_command) print_report(bench_crowd(crowd), json);
        if (finale_command) print_report(bench_finale(seed, start), json);
        if (moment_command) print_report(save_moment(moment), json);
        if (links_command) print_report(bench_links(links.enemies, links.seconds), json);
        if (soak_command) print_report(bench_soak(minutes, seed), json);
        if (join_command) print_report(bench_join(receipts, listed), json);
        if (rooms_command) print_report(bench_rooms(rooms), json);
        if (spectators_command) print_report(bench_spectators(watched), json);
        if (replay_command) print_report(bench_replay(replay), json);
        if (saves_command) print_report(bench_saves(saves), json);
        if (hub_command) print_report(bench_hub(hub), json);
        if (reactions_command) print_report(bench_reactions(reactions), json);
        if (net_command) print_report(bench_net(net), json);
#ifdef THRONG_CLIENT
        if (render_command) print_report(bench_render(drawn_enemies), json);
#endif
        return 0;
    });
}
