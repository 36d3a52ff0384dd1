#include "client/connection/board_query.hpp"
#include "server/store/scores.hpp"
#include "shared/content/load.hpp"
#include "shared/platform/files.hpp"
#include "shared/progress/entitlements.hpp"
#include "shared/saves/reading/verdict.hpp"
#include "shared/saves/writing/input_log.hpp"
#include "shared/storage/replay_library.hpp"
#include "tests/net/company.hpp"
#include "tests/support/played_log.hpp"

using namespace throng;
using Period = Contest::Period;

namespace {

RunSetup contest_of(Period period) {
    return {.contest = {period}};
}

BoardList ask_boards(Rig& rig, const std::string& submission = {},
                     const Identity& identity = Identity::generate()) {
    BoardQuery query(
        {.server = {"127.0.0.1", rig.config.port}, .profile = std::make_shared<Profile>(identity)},
        submission, rig.now());
    REQUIRE(rig.run_until([&] {
        query.update(rig.now());
        return query.is_done();
    }));
    INFO(query.failure.english());
    REQUIRE(query.list);
    return *query.list;
}

std::vector<Score> scores_on(const BoardList& list, Contest contest) {
    return std::ranges::find(list.boards, contest, &Board::contest)->scores;
}

/// Nobody's is piloted, so that it counts.
RunSummary retire_after(Rig& rig, Seconds seconds) {
    rig.run_for(seconds);
    for (RigClient& client : rig.clients) client.session.send({Action::VoteRetire, 1});
    REQUIRE(rig.run_until([&] { return rig.clients.front().session.results().has_value(); }));
    RunSummary summary = rig.clients.front().session.results().value(); // a pilot soon starts another run
    rig.run_for(0.2);
    return summary;
}

} // namespace

TEST_CASE("a contest follows from the UTC date alone, and differs from day to day") {
    using namespace std::chrono;
    const sys_days sunday = year(2027) / 1 / 3;
    CHECK(date_of(contest_at(Period::Daily, sunday + 23h + 59min)) == "2027-01-03");
    CHECK(date_of(contest_at(Period::Daily, sunday + 24h)) == "2027-01-04");
    CHECK(date_of(contest_at(Period::Weekly, sunday + 23h)) == "2026-12-28");
    CHECK(date_of(contest_at(Period::Weekly, sunday + 24h)) == "2027-01-04");
    CHECK(end_of(contest_at(Period::Weekly, sunday)) == sunday + 24h);

    const Content& content = *built_in_content();
    std::set<std::uint64_t> seeds;
    std::set<DefIndex> maps, characters;
    for (int day = 0; day < 200; ++day) {
        const Contest daily = contest_at(Period::Daily, sunday + days(day)),
                      weekly = contest_at(Period::Weekly, sunday + weeks(day));
        const RunSetup setup = setup_of(content, daily);
        CHECK((fits_content(content, setup) && fits_content(content, setup_of(content, weekly))));
        seeds.insert(setup.seed);
        maps.insert(map_of(content, setup));
        characters.insert(join_of(content, daily, 0).character);
        std::set<DefIndex> team;
        for (Seat seat = 0; seat < max_players; ++seat) team.insert(join_of(content, weekly, seat).character);
        CHECK(team.size() == max_players);
    }
    CHECK(seeds.size() == 200);
    CHECK(maps.size() == content.maps.size());
    CHECK(characters.size() == content.characters.size());
}

TEST_CASE("a board believes only what the steps of a log lead to") {
    const Contest daily{Period::Daily, 20820}, weekly{Period::Weekly, 20815};
    PlayedLog log(daily);
    REQUIRE(log.header.label.score > 0);
    REQUIRE(log.verdict() == Verdict::Accepted);
    const auto with = [&](Tick when, const std::function<void(TickInput&)>& change) {
        return PlayedLog(
                   daily, 1,
                   [&](Tick tick, TickInput& input) {
                       if (tick == when) change(input);
                   },
                   400)
            .verdict();
    };

    SECTION("any one input altered") {
        Random random{1};
        for (int i = 0; i < 12; ++i) {
            PlayedLog altered = log;
            LoggedFrames& frames = altered.lines[random.below(log.lines.size())].frames[0];
            const std::size_t place = random.below(frames.held.size());
            i % 2 == 0 ? void(frames.move_x[place] ^= 1) : void(frames.view_delay[place] ^= 1);
            CHECK(altered.verdict() == Verdict::Altered);
        }
    }
    SECTION("an input altered and sealed again") {
        LoggedSteps& line = log.lines.at(3);
        line.frames[0].move_x[5] = static_cast<std::int8_t>(line.frames[0].move_x[5] > 0 ? -127 : 127);
        line.seal = seal_of(line);
        CHECK(log.verdict() == Verdict::Altered);
    }
    SECTION("a raised score") {
        ++log.header.label.score;
        CHECK(log.verdict() == Verdict::WrongScore);
    }
    SECTION("its end cut off") {
        log.lines.pop_back();
        CHECK(log.verdict() == Verdict::Partial);
    }
    SECTION("another day's") {
        CHECK(judge(log.submission(), end_of(daily) + std::chrono::days(1), [] { return false; }).verdict ==
              Verdict::Closed);
        ++log.header.label.contest.day;
        CHECK(log.verdict() == Verdict::Altered);
    }
    SECTION("other rules or content, or more work than is allowed") {
        CHECK(judge(log.submission(), end_of(daily), [] { return true; }).verdict == Verdict::TooLong);
        ++log.header.fingerprint;
        CHECK(log.verdict() == Verdict::Modded);
        ++log.header.rules_version;
        CHECK(log.verdict() == Verdict::OtherRules);
    }
    SECTION("advantages that play consistently") {
        CHECK(with(0, [](TickInput& input) {
                  input.joins[0].entitlements = maxed_entitlements(*built_in_content());
              }) == Verdict::Altered);
        CHECK(with(0, [](TickInput& input) { input.joins[0].bonus[Stat::MaxHp] = 500; }) == Verdict::Altered);
        CHECK(with(0, [](TickInput& input) { input.joins[0].character ^= 1; }) == Verdict::Altered);
        CHECK(with(99, [&](TickInput& input) {
                  input.joins.push_back(join_of(*built_in_content(), daily, 1));
              }) == Verdict::Altered);
        CHECK(with(99, [](TickInput& input) { input.commands.push_back({0, {Action::CheatGodMode, 1}}); }) ==
              Verdict::Cheated);
        CHECK(with(99, [](TickInput& input) { input.content = built_in_content(); }) == Verdict::Cheated);
        CHECK(with(99, [](TickInput& input) { input.commands.push_back({0, {Action::NoteAutopilot}}); }) ==
              Verdict::Assisted);
    }
    SECTION("the size of the team") {
        CHECK(PlayedLog(daily, 2, {}, 200).verdict() == Verdict::TeamSize);
        CHECK(PlayedLog(weekly, 1, {}, 200).verdict() == Verdict::TeamSize);
        CHECK(PlayedLog(weekly, 3, {}, 200).verdict() == Verdict::Accepted);
    }
}

TEST_CASE("a server ranks a contest that it ran, without upgrades or locks, and another takes its log") {
    std::string submission;
    RunSummary summary;
    {
        Rig rig;
        rig.start_run(2, {.setup = contest_of(Period::Weekly), .records = true});
        const Session& session = rig.clients.front().session;
        const Contest contest = session.lobby().setup.contest;
        CHECK(rig.world().setup == setup_of(*built_in_content(), contest));
        for (Seat seat = 0; seat < 2; ++seat) {
            CHECK(rig.world().players[seat].kit.build.character ==
                  join_of(*built_in_content(), contest, seat).character);
            CHECK(rig.world().players[seat].locked.empty());
        }
        // Nobody comes into it late, and quick join does not lead there.
        RigClient& late = knock(rig, {.room = session.lobby().code});
        late.session.choose(0, true);
        CHECK(code_of(knock(rig)) != session.lobby().code);
        rig.run_for(1);
        CHECK_FALSE(rig.world().players[2].present);
        rig.disconnect(late);

        summary = retire_after(rig, 15);
        CHECK(summary.unranked == Unranked::No);
        const Recording recording = session.recording({.contest = contest, .score = summary.score}).value();
        submission = submission_of(encode_header(recording.header) + recording.lines);
        rig.server.reset();
        rig.server.emplace(rig.config);
        const BoardList list = ask_boards(rig, submission);
        CHECK(list.verdict == Verdict::Known);
        const std::vector<Score> scores = scores_on(list, contest);
        REQUIRE(scores.size() == 1);
        CHECK(scores[0].score == summary.score);
        CHECK(scores[0].names == std::vector<std::string>{"Client 1", "Client 2"});
        CHECK_FALSE(scores[0].was_sent);
    }
    Rig other;
    const BoardList list = ask_boards(other, submission);
    CHECK(list.verdict == Verdict::Accepted);
    CHECK(scores_on(list, summary.setup.contest).at(0).score == summary.score);
    CHECK(scores_on(list, summary.setup.contest).at(0).was_sent);
}

TEST_CASE("a contest with cheats, mods or the autopilot is not ranked") {
    const Unranked reason =
        GENERATE(Unranked::Cheated, Unranked::Modded, Unranked::Assisted, Unranked::Count);
    const Scratch mods;
    if (reason == Unranked::Modded)
        write_file_atomically(mods.path() / "mod.toml", "[rules]\nstart_gold = 60");
    Rig rig({.content = std::vector(reason == Unranked::Modded ? 1 : 0, mods.path()), .cheats = true});
    rig.start_run(1, {.setup = contest_of(Period::Daily)});
    RigClient& player = rig.clients.front();
    if (reason == Unranked::Cheated) player.session.send({Action::CheatGodMode, 1});
    // At the client's end, or at the server's.
    player.piloted = reason == Unranked::Assisted;
    player.session.set_away(reason == Unranked::Count);
    rig.run_for(6);
    player.session.set_away(false);
    CHECK(retire_after(rig, 0.5).unranked == (reason == Unranked::Count ? Unranked::Assisted : reason));
    for (const Board& board : ask_boards(rig).boards) CHECK(board.scores.empty());
}

TEST_CASE("a server takes logs within its limits, or not at all") {
    const std::string submission = PlayedLog(contest_at(Period::Daily), 1, {}, 600).submission();
    SECTION("not at all") {
        Rig rig({.takes_logs = false});
        CHECK(ask_boards(rig, submission).verdict == Verdict::NotTaken);
    }
    SECTION("by size and by rate") {
        Rig rig;
        CHECK(ask_boards(rig, std::string(max_submission_bytes + 1, 'x')).verdict == Verdict::TooLong);
        for (int i = 0; i < 10; ++i)
            CHECK(ask_boards(rig, std::string(20000, 'x')).verdict == Verdict::Unreadable);
        CHECK(ask_boards(rig, submission).verdict == Verdict::Busy);
        rig.run_for(60);
        CHECK(ask_boards(rig, submission).verdict == Verdict::Accepted);
    }
}

TEST_CASE("a board keeps each profile's best, and its hundred best") {
    Database database = Database::in_memory();
    migrate(database);
    const Contest contest{Period::Daily, 20820};
    std::uint64_t ending = 0;
    const auto add = [&](std::uint8_t profile, std::int64_t score, const std::string& name = "x") {
        return add_score(database, {.contest = contest, .names = {name}, .score = score, .ending = ++ending},
                         PublicKey{profile});
    };
    for (std::uint8_t profile = 1; profile <= max_scores_on_a_board; ++profile)
        REQUIRE(add(profile, 1000 + profile) == Verdict::Accepted);
    CHECK(add(200, 1001) == Verdict::Outscored);
    CHECK(add(50, 1049) == Verdict::Outscored);
    CHECK(add(50, 5000, "'); DROP--\nZoë") == Verdict::Accepted);
    CHECK(add(200, 1002) == Verdict::Accepted);

    const std::vector<Score> scores = read_board(database, contest).scores;
    REQUIRE(scores.size() == max_scores_on_a_board);
    REQUIRE(scores.front().names.size() == 1);
    CHECK(scores.front().names[0].starts_with("'); DROP--"));
    CHECK(scores.back().score == 1002);
    CHECK(read_board(database, previous_contest(contest)).scores.empty());
}
