#include "server/store/checkpoints.hpp"
#include "shared/bot/bot_run.hpp"
#include "shared/content/load.hpp"
#include "shared/saves/keyframe.hpp"
#include "shared/sim/systems/horde/enemies.hpp"
#include "tests/bench/machine.hpp"
#include "tests/bench/mid_game.hpp"
#include "tests/bench/real_server.hpp"

// A real throng-server plays saved runs on. Then it is killed, started again, and asked where they stand.
namespace throng {
namespace {

constexpr Seconds seconds_between_counts = 10;
constexpr Seconds longest_life_between_kills = 4;

/// Bots play a whole run on the last danger, and go on into endless until the horde keeps its size.
World late_horde(int enemies) {
    BotRun run = hardest_horde_run(1);
    World& world = run.world;
    // Between its peaks the director fills four fifths of the limit.
    world.rules.horde.most_alive = 1.25f * static_cast<float>(enemies);
    for (Tick full_ticks = 0; full_ticks < to_ticks(settling_seconds);) {
        if (world.run.phase == Phase::Over)
            throw std::runtime_error("The run ended before its horde had grown.");
        TickInput& input = run.next_input();
        for (Seat seat = 0; seat < max_players && world.run.phase == Phase::Triumph; ++seat)
            input.commands.push_back({seat, {Action::Ready, 1}});
        step(world, input);
        for (Player& player : world.players) player.god = true;
        const bool is_full =
            world.run.stage > world.descriptor->final_stage && world.horde.crowd.count() >= enemies;
        full_ticks = is_full ? full_ticks + 1 : 0;
        if (world.tick % (300 * ticks_per_second) == 0)
            fmt::print(stderr, "Played to minute {}\n", world.run.stage);
    }
    return world;
}

/// More than the rules allow. They are put into a run whose weapons are still too weak to thin them out.
World staged_horde(int enemies) {
    const SharedContent content = built_in_content();
    BotRun run(content, {.mode = Mode::Horde, .seed = 1}, team_for_seed(*content, max_players, 1));
    World& world = run.world;
    run.advance();
    for (Player& player : world.players) player.god = true;
    for (Random random{1}; world.horde.crowd.count() < enemies;) {
        const float x = random.between(-1, 1), y = random.between(-1, 1);
        Enemy& enemy = world.horde.at(spawn_enemy(world, 0, Vec2(x, y) * world.arena.half_size).value());
        enemy.hp = enemy.max_hp = 1'000'000;
    }
    run.play_until(to_ticks(settling_seconds));
    return world;
}

std::vector<World> worlds_for(const SavesOptions& options) {
    if (options.rooms > 0) return mid_game_worlds(options.rooms);
    const bool is_allowed = options.enemies <= rounded(built_in_content()->rules.horde.most_alive);
    return {is_allowed ? late_horde(options.enemies) : staged_horde(options.enemies)};
}

/// Until a room is slow, the store's are the only threads with a lower priority.
std::vector<std::filesystem::path> store_threads(const Process& process) {
    const auto niceness = [](const std::filesystem::path& thread) {
        constexpr int its_place = 19;
        std::ifstream words(thread / "stat");
        std::string word;
        for (int place = 0; place < its_place; ++place) words >> word;
        return word;
    };
    const std::filesystem::path folder = fmt::format("/proc/{}", process.id());
    std::vector<std::filesystem::path> threads;
    for (const std::filesystem::path& thread : std::filesystem::directory_iterator(folder / "task"))
        if (niceness(thread) != niceness(folder)) threads.push_back(thread);
    return threads;
}

double processor_ms(const std::vector<std::filesystem::path>& threads) {
    double sum = 0;
    for (const std::filesystem::path& thread : threads) {
        double nanoseconds = 0;
        std::ifstream(thread / "schedstat") >> nanoseconds;
        sum += nanoseconds / 1e6;
    }
    return sum;
}

/// By room, in the order in which they were saved. It waits for them all.
std::vector<Tick> resumed_ticks(const Process& server, std::size_t rooms) {
    for (const Seconds deadline = steady_now() + joining_patience; steady_now() < deadline;) {
        const std::string log = server.output();
        std::vector<Tick> ticks;
        for (std::size_t at = 0;
             (at = log.find(fmt::format("ROOM{:04} resumes", ticks.size()))) != std::string::npos;)
            ticks.push_back(std::stoi(log.substr(log.find("tick ", at) + 5, 12)));
        if (ticks.size() == rooms) return ticks;
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    throw std::runtime_error("Not every run was resumed.");
}

/// In this process. The first copy is into memory that has not been touched, as a server's first is.
void add_keyframe_costs(Report& report, const World& world) {
    std::vector<double> copy_ms(9), pack_ms(copy_ms.size());
    std::shared_ptr<const World> copy;
    for (double& sample : copy_ms)
        sample = milliseconds_for([&] { copy = copy_world(world, std::move(copy)); });
    for (double& sample : pack_ms) sample = milliseconds_for([&] { pack_world(world); });
    std::size_t json_bytes = 0;
    report["keyframe_bytes"] = pack_world(world).size();
    report["first_copy_ms"] = copy_ms.front();
    report["copy_ms"] = percentile(copy_ms, 0.5);
    report["pack_ms"] = percentile(pack_ms, 0.5);
    report["baseline_json_ms"] = milliseconds_for([&] { json_bytes = save_world(world).size(); });
    report["baseline_json_bytes"] = json_bytes;
}

double saved_enemies(const std::filesystem::path& data_dir, const Identity& player) {
    return find_saved_run(data_dir, player.public_key()).runs.at(0).world->horde.crowd.count();
}

} // namespace

Report bench_saves(const SavesOptions& options) {
    const std::vector<World> worlds = worlds_for(options);
    const auto rooms = static_cast<int>(worlds.size());
    Report report{{"rooms", rooms}, {"stage", worlds.front().run.stage}};
    add_keyframe_costs(report, worlds.front());
    const Scratch data, no_data, logs;
    const std::vector<Identity> players = save_as_rooms(worlds, data.path());
    const double idle_bytes = peak_resident_bytes(PinnedServer(no_data.path(), rooms).process);
    const Words flags = options.records ? Words{"--record", logs.path()} : Words{};
    std::optional<PinnedServer> server(std::in_place, data.path(), rooms, flags);
    std::this_thread::sleep_for(std::chrono::milliseconds(200)); // for the threads to lower their priority
    const std::vector<std::filesystem::path> threads = store_threads(server->process);

    fmt::print(stderr, "Measuring for {:g} s\n", options.seconds);
    std::deque<LightClient> clients = bring_back(players, server->port);
    play_for(clients, 1);
    const auto written = [&] { return figure_of(server->process, "io", "write_bytes:"); };
    const double written_before = written(), store_ms_before = processor_ms(threads);
    std::vector<double> enemies;
    const Interval busy(*server, [&] {
        for (const Seconds end = steady_now() + options.seconds; steady_now() < end;) {
            play_for(clients, std::min(seconds_between_counts, end - steady_now()));
            enemies.push_back(saved_enemies(data.path(), players.front()));
        }
    });
    const double room_seconds = rooms * busy.seconds;
    if (rooms == 1) {
        report["least_enemies"] = std::ranges::min(enemies);
        report["median_enemies"] = percentile(enemies, 0.5);
    }
    report["written_bytes_per_room_per_s"] = (written() - written_before) / room_seconds;
    report["store_ms_per_room_per_s"] = (processor_ms(threads) - store_ms_before) / room_seconds;
    report["server_ms_per_room_per_s"] = 1000 * busy.gain("cpu_seconds_total") / room_seconds;
    report["peak_rss_bytes_per_room"] = (peak_resident_bytes(server->process) - idle_bytes) / rooms;
    report["idle_rss_bytes"] = idle_bytes;
    report["ticks"] = busy.gain("tick_duration_seconds_count");
    report["tick_p50_ms"] = busy.tick_ms(0.5);
    report["longest_tick_at_most_ms"] = busy.tick_ms(1); // the top of its bucket
    report["late_ticks"] = busy.gain("late_ticks_total");
    report["skipped_ticks"] = busy.gain("skipped_ticks_total");
    report["slow_rooms"] = busy.after.at("slow_rooms");
    report["skipped_room_ticks"] = busy.gain("skipped_room_ticks_total");

    Tick most_lost = 0;
    double start_ms = 0, replay_ms = 0, replay_bytes = 0, replay_cpu = 0;
    Random random{1};
    for (int kill = 1; kill <= options.kills; ++kill) {
        play_for(clients, random.between(1, longest_life_between_kills));
        server->process.kill();
        play_for(clients, 0.05); // for the snapshots that are on their way
        const Seconds killed = steady_now();
        server.emplace(data.path(), rooms, flags);
        start_ms = std::max(start_ms, 1000 * (steady_now() - killed));
        const std::vector<Tick> ticks = resumed_ticks(server->process, worlds.size());
        replay_ms = std::max(replay_ms, 1000 * (steady_now() - killed));
        replay_bytes = std::max(replay_bytes, peak_resident_bytes(server->process));
        replay_cpu = std::max(replay_cpu, scrape(server->http_port).at("cpu_seconds_total"));
        for (std::size_t i = 0; i < clients.size(); ++i)
            most_lost = std::max(most_lost, clients[i].newest_tick() - ticks[i / max_players]);
        fmt::print(stderr, "Killed {} times, and at most {} ticks were lost\n", kill, most_lost);
        if (kill < options.kills) clients = bring_back(players, server->port);
    }
    report["most_lost_s"] = most_lost * tick_seconds;
    report["longest_start_ms"] = start_ms;
    report["longest_start_and_replay_ms"] = replay_ms;
    report["most_start_and_replay_cpu_ms"] = 1000 * replay_cpu;
    report["replay_rss_bytes_per_room"] = (replay_bytes - idle_bytes) / rooms;
    return report;
}

} // namespace throng
