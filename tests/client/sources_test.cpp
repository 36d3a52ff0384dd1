#include "client/connection/playback.hpp"
#include "shared/bot/bot_run.hpp"
#include "shared/content/load.hpp"
#include "shared/saves/reading/replay.hpp"
#include "shared/saves/writing/input_log.hpp"
#include "tests/client/fixtures.hpp"
#include "tests/client/hands.hpp"

using namespace throng;
using namespace throng::client;

namespace {

std::string log_of_two_bots(Tick ticks) {
    BotRun run(built_in_content(), {.seed = 1}, team_for_seed(*built_in_content(), 2, 1));
    InputLog log(run.world);
    while (run.world.tick < ticks) {
        const TickInput input = run.next_input();
        step(run.world, input);
        log.note(input, run.world);
    }
    log.close_segment(run.world);
    std::string bytes;
    for (const LogSegment& segment : log.take_segments()) bytes += encode_segment(segment);
    return bytes;
}

#ifndef _WIN32 // it needs /proc
std::size_t count_entries(const std::filesystem::path& folder, std::string_view link_prefix = {}) {
    return std::ranges::count_if(std::filesystem::directory_iterator(folder), [&](const auto& entry) {
        std::error_code not_a_link;
        return std::filesystem::read_symlink(entry, not_a_link).string().starts_with(link_prefix);
    });
}
#endif

} // namespace

TEST_CASE("A run is drawn from a replay as it is from a session") {
    Playback source{Replay(log_of_two_bots(10 * ticks_per_second))};
    source.follow(1);
    const Settings settings;
    Presenter presenter(test_looks(), settings);
    std::map<EventType, int> events;
    while (!source.is_at_end()) {
        source.update(tick_seconds);
        presenter.present(source, tick_seconds, {1280, 720});
        for (const Event& event : presenter.events) ++events[event.type];
    }
    for (const EventType type :
         {EventType::Fired, EventType::EnemyAppeared, EventType::EnemyHit, EventType::EnemyDied})
        CHECK(events[type] > 0);

    const World& world = source.replay.world();
    CHECK(world.tick == 10 * ticks_per_second);
    CHECK(presenter.scene->me().motion.position == world.players[1].motion.position);
    CHECK(presenter.presentation->characters[1] == world.players[1].kit.build.character);
    CHECK(presenter.presentation->frame.bodies.silhouettes() > 0);
    CHECK(!presenter.presentation->cues.empty());
}

#ifndef _WIN32 // it needs /proc
TEST_CASE("Solo play on one thread opens no socket and starts no thread") {
    Hands hands({.threading = Threading::Polled});
    hands.reach("title");
    const std::size_t sockets = count_entries("/proc/self/fd", "socket:");
    const std::size_t threads = count_entries("/proc/self/task");
    hands.start_solo();
    hands.run_right(true);
    CHECK(hands.until([&] { return hands.scene().me().motion.position.x > 40; }));
    CHECK(count_entries("/proc/self/fd", "socket:") == sockets);
    CHECK(count_entries("/proc/self/task") == threads);
}
#endif

TEST_CASE("Solo play listens when it is given a port") {
    Hands hands({.venue = Venue{}, .port = 0, .solo_listens = true});
    hands.reach("combat");
    Session guest({{"127.0.0.1", hands.visit().venue.address.port}, "Guest"}, Identity::generate(),
                  steady_now());
    hands.until([&] {
        guest.update(steady_now(), {});
        return guest.state() != SessionState::Connecting;
    });
    CHECK(guest.state() == SessionState::Lobby);
}
