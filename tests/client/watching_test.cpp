#include "client/connection/playback.hpp"
#include "client/screens/play/views.hpp"
#include "shared/storage/replay_library.hpp"
#include "shared/text/contests.hpp"
#include "tests/client/party.hpp"

using namespace throng;
using namespace throng::client;

namespace {

const std::filesystem::path stored_replay = THRONG_SOURCE_DIR "/tests/saves/fixtures/input-log-4.replay";

Tick time_shown(Hands& hands) {
    return hands.game->context().shown->scene->time;
}

void retire_alone(Hands& hands) {
    hands.press(Hands::Pause);
    hands.reach("pause");
    hands.select("retire");
    hands.choose("yes", Hands::Left);
    hands.reach("results");
}

} // namespace

TEST_CASE("A replay pauses, skips, changes speed and shows any player") {
    Hands hands({.replay = stored_replay});
    hands.reach("replay");
    hands.press(Hands::Confirm);
    const Tick paused_at = time_shown(hands);
    CHECK(paused_at > 0);
    hands.wait(0.3);
    CHECK(time_shown(hands) == paused_at);

    hands.press(Hands::Right);
    CHECK(hands.until([&] { return time_shown(hands) == paused_at + 10 * ticks_per_second; }));
    hands.press(Hands::Left);
    CHECK(hands.until([&] { return time_shown(hands) == paused_at; }));
    hands.tap(SDL_SCANCODE_TAB);
    CHECK(hands.until([&] { return hands.game->context().shown->scene->self == 1; }));

    for (int i = 0; i < 4; ++i) hands.press(Hands::Up);
    hands.press(Hands::Confirm);
    CHECK(hands.shows("16×"));
    CHECK(hands.until([&] { return hands.shows("The end"); }, 60));
    CHECK(hands.shows("1:56"));
}

TEST_CASE("A watcher's controls fit their strip, which covers none of the build") {
    // The second is the Steam Deck, whose small text is larger.
    for (const int height : {720, 800}) {
        CAPTURE(height);
        Hands hands({.replay = stored_replay, .width = 1280, .height = height});
        Context& context = hands.game->context();
        context.canvas.keeps_texts = true;
        hands.reach("replay");
        hands.frame();
        const auto place_of = [&](std::string_view text) {
            const auto texts = context.canvas.texts();
            const auto found = std::ranges::find(texts, text, &Canvas::Named::name);
            REQUIRE(found != texts.end());
            return found->rect;
        };
        CHECK(place_of("Back").right() <= place_of("1:56").right() + space::snug);

        PlayContext play(context, *context.shown, 0);
        for (const float width : {600.f, 880.f, 1200.f}) {
            const Rect strip = anchored(play.hud_area(), Anchor::Bottom, {width, 88});
            play.watch_strip = strip;
            for (std::size_t index = 0; index < 40; ++index) {
                const Rect slot = item_slot(play, index);
                CAPTURE(width, index);
                CHECK((slot.x >= strip.right() || slot.bottom() <= strip.y));
            }
        }
    }
}

TEST_CASE("A dropped replay is played up to any damage") {
    Hands hands;
    const std::string whole = read_file(stored_replay, max_input_log_bytes);
    const std::filesystem::path file = hands.data.path() / "from Zoë.REPLAY";
    write_file_atomically(file, whole.substr(0, 300));
    hands.game->take_dropped(file);
    CHECK(hands.until([&] { return hands.shows("Cannot replay from Zoë.REPLAY."); }));

    write_file_atomically(file, whole.substr(0, whole.size() - 10));
    hands.game->take_dropped(file);
    hands.reach("replay");
    for (int i = 0; i < 12; ++i) hands.press(Hands::Right);
    CHECK(hands.until([&] { return hands.shows("It can be played only this far."); }));
    hands.press(Hands::Back);
    hands.reach("title");
}

TEST_CASE("A daily run is played offline, watched from its results and the list, and sent to a server") {
    const Scratch elsewhere;
    const ListenServer server({.bind = "127.0.0.1", .port = 0, .data_dir = elsewhere.path()});
    Hands hands(
        {}, {},
        fmt::format("frame_cap = 30\nlow_effects = true\nrecent_servers = ['127.0.0.1:{}']", server.port()));
    hands.reach("title");
    hands.select("daily");
    hands.reach("contests");
    CHECK(hands.shows("You have no ranked run of this one yet."));
    hands.select("play");
    hands.reach("set-up");
    hands.select("ready");
    hands.reach("combat");
    CHECK(hands.visit().session().setup().contest.period == Contest::Period::Daily);
    hands.wait(1);
    retire_alone(hands);
    const Tick ticks = hands.visit().session().results()->time;

    hands.select("replay");
    hands.reach("replay");
    CHECK(hands.until([&] { return hands.shows("The end"); }));
    CHECK(hands.game->context().shown->scene->time == ticks);
    hands.press(Hands::Back);
    hands.reach("results");

    hands.select("board");
    hands.reach("contests");
    CHECK(hands.shows("Your best run scored"));
    CHECK_FALSE(hands.shows("Nobody has a score yet."));
    hands.press(Hands::Right);
    REQUIRE(hands.until([&] { return hands.shows("Nobody has a score yet."); }));
    hands.select("send");
    CHECK(hands.until([&] { return hands.shows(explain(Verdict::Accepted).text()); }));
    CHECK_FALSE(hands.shows("Nobody has a score yet."));
    hands.press(Hands::Back);
    hands.reach("results");
    hands.select("leave");
    hands.reach("title");

    hands.select("replays");
    hands.reach("replays");
    hands.select("pin 0");
    CHECK(hands.game->context().replays->list().at(0).is_pinned);
    hands.select("replay 0");
    hands.reach("replay");
}

TEST_CASE("A spectator comes from the room list, follows a run, and takes a free seat") {
    Party party({}, "format = 1\n[rules]\ncombat_seconds_first = 90\n[enemy.walker]\ndamage = 0.01");
    Hands& hands = party.hands;
    party.bring_other();
    party.other->choose(0, true);
    REQUIRE(party.until([&] { return party.other->state() == SessionState::Playing; }));

    party.browse_rooms();
    party.choose_when_listed("watch " + party.other->lobby().code);
    hands.reach("watch");
    const Tick first = hands.scene().time;
    CHECK(hands.until([&] { return hands.scene().time > first + ticks_per_second; }));
    CHECK(hands.visit().session().playback()->replay.is_exact());
    CHECK_FALSE(party.other->scene().players[1].present);

    hands.press(Hands::Confirm);
    hands.reach("lobby");
    hands.select("ready");
    hands.reach("combat");
    CHECK(hands.scene().self == 1);
}
