#include "server/rooms/served_run.hpp"
#include "shared/base/log.hpp"
#include "shared/content/load.hpp"
#include "shared/sim/step/step.hpp"
#include "shared/sim/systems/horde/quick_time.hpp"
#include "tests/net/company.hpp"

#include <spdlog/sinks/ostream_sink.h>
#include <spdlog/spdlog.h>

#include <sstream>

using namespace throng;

namespace {

/// A run whose one player sends input packets of the test's own making.
struct Liar {
    ServedRun run{make_world(built_in_content(), {.seed = 1}), 1};
    Outbox outbox;
    Player& player = staged_world(run).players[0];

    Liar() {
        run.enter({});
        run.attach(1, 1, {0}, {}, outbox);
        run.tick(outbox);
        player.god = true;
    }

    void play(Tick ticks, InputFrame frame, int frames_ahead = 1, int copies = 1) {
        for (; ticks > 0; --ticks) {
            const InputPacket packet{1, run.world().tick + frames_ahead, {std::vector(frames_ahead, frame)}};
            for (int copy = 0; copy < copies; ++copy) run.receive(1, packet, outbox);
            run.tick(outbox);
        }
    }
};

} // namespace

TEST_CASE("longer sticks, more packets and frames from the future make nobody faster") {
    for (const std::uint8_t buttons : {std::uint8_t{0}, std::uint8_t{DashButton}}) {
        Liar honest, liar;
        const Vec2 start = honest.player.position();
        honest.play(180, {-90, -90, buttons});
        liar.play(180, {-128, -128, static_cast<std::uint8_t>(buttons * 255), 255}, 200, 10);
        CHECK(distance(honest.player.position(), start) > 590);
        CHECK(distance(liar.player.position(), honest.player.position()) < 1);
    }
}

TEST_CASE("quick-time buttons win nothing unasked, early or all at once") {
    constexpr std::uint8_t every_button = QuickTimeButton0 | QuickTimeButton1 | QuickTimeButton2;
    Liar liar;
    liar.play(200, {.buttons = every_button});
    std::set<QuickTimeKind> kinds;
    for (int i = 0; i < 6; ++i) {
        offer_quick_time(staged_world(liar.run), liar.player);
        kinds.insert(liar.player.quick_time.kind);
        liar.play(45, {.buttons = every_button});
        CHECK(liar.player.quick_time.kind == QuickTimeKind::None);
    }
    CHECK(kinds == std::set{QuickTimeKind::Bar, QuickTimeKind::Dots});
    CHECK(liar.player.tally.quick_times == 0);
}

TEST_CASE("with no gold and no level-up, no command gains gold, goods or buildings") {
    const Mode mode = GENERATE(Mode::Waves, Mode::Horde, Mode::Bastion);
    Rig rig({.unlock_all = true});
    rig.start_run(1, {.setup = RunSetup{.mode = mode, .seed = 1}});
    World& world = rig.world();
    Player& player = world.players[0];
    Session& session = rig.clients.front().session;
    if (mode == Mode::Waves) {
        player.god = true;
        rig.clients.front().piloted = true;
        REQUIRE(rig.run_until([&] { return world.run.phase == Phase::Shop; }, 60));
        rig.clients.front().piloted = false;
    }
    session.send({Action::VotePause, 1});
    rig.run_for(0.5);
    player.gold = 0;
    player.kit.hand = {};
    const Build build = player.kit.build;
    const std::size_t fixtures = world.fixtures.rows();

    Random random{3};
    for (int i = 0; i < 1200; ++i) {
        const auto action = static_cast<Action>(random.below(count_of<Action>));
        // These are the honest ways to get gold, or would end the pause.
        if (action == Action::Sell || (action >= Action::Ready && action <= Action::VoteCallEarly)) continue;
        session.send({action, static_cast<std::uint16_t>(random.below(20)),
                      random.chance(0.5f) ? player.kit.shop.serial : player.kit.hand.serial,
                      random.in_disc(400), std::array{-1e30f, 0.f, 1e30f}[random.below(3)]});
        rig.run_for(0.03);
    }
    CHECK(rig.clients.front().is(SessionState::Playing));
    CHECK(player.gold == 0);
    CHECK(player.kit.build == build);
    CHECK(world.fixtures.rows() == fixtures);
    CHECK(world.train.gear == 0);
}

TEST_CASE("a name or a line of chat cannot forge a line of the log") {
    Rig rig;
    std::ostringstream log;
    const auto usual = spdlog::default_logger();
    spdlog::set_default_logger(
        std::make_shared<spdlog::logger>("", std::make_shared<spdlog::sinks::ostream_sink_mt>(log)));
    spdlog::set_pattern("LOG %v");
    RigClient& client = knock(rig, {.name = "a\r\nFAKE\u2028\x1b[1A{}%n\xc2\x85"});
    client.session.say("b\nFAKE");
    rig.run_for(0.5);
    spdlog::set_default_logger(usual);
    CHECK(last_chat(client) == "bFAKE");
    CHECK_THAT(log.str(), Catch::Matchers::StartsWith("LOG \"aFAKE[1A{}%n\" ("));
    CHECK(std::ranges::count(log.view(), '\n') == 1);
}
