#include "server/store/catch_up.hpp"
#include "shared/base/gzip.hpp"
#include "shared/bot/bot_run.hpp"
#include "shared/content/load.hpp"
#include "shared/progress/formats.hpp"
#include "shared/saves/keyframe.hpp"
#include "shared/saves/reading/replay.hpp"
#include "shared/saves/reading/verdict.hpp"
#include "shared/saves/writing/input_log.hpp"
#include "shared/storage/profile.hpp"
#include "shared/view/observe.hpp"
#include "tests/fuzz/target.hpp"
#include "tests/support/receipts.hpp"

#include <fmt/format.h>

// What is read back from the disk.
namespace throng::fuzz {
namespace {

bool is_of_everyday_size(World& world) {
    return all_leaves(world, []<class Value>(const Value& value) {
        constexpr float largest = 70000;
        if constexpr (std::is_same_v<Value, Vec2>) return inside(value, Vec2(largest));
        if constexpr (std::is_signed_v<Value>) return value >= -largest && value <= largest;
        return true;
    });
}

void resume(ByteView input) {
    World world;
    try {
        world = load_world(built_in_content(), text_of(input));
    } catch (const std::runtime_error&) {
        return;
    }
    // Endless runs reach huge numbers, so the loader lets them in. Made-up ones can overflow the step's
    // arithmetic, and only a checkpoint's checksum keeps those out.
    if (!is_of_everyday_size(world)) return;
    Scene scene;
    for (int tick = 0; tick < 3; ++tick) step(world, {});
    observe(world, 0, scene);
    summarise(world);
}

std::string quickly_packed(const World& world) {
    return pack_world(world);
}

template <std::string (*Save)(const World&)>
std::vector<Bytes> checkpoint_seeds() {
    std::vector<Bytes> seeds;
    for (const Mode mode : {Mode::Waves, Mode::Horde, Mode::Bastion}) {
        BotRun run(built_in_content(), {.mode = mode, .seed = 1},
                   team_for_seed(*built_in_content(), 1, 1 + index_of(mode)));
        run.play_until(mode == Mode::Bastion ? 800 : 400);
        seeds.push_back(copy_of(Save(run.world)));
    }
    return seeds;
}

const Checkpoint& early_checkpoint() {
    static const Checkpoint early = [] {
        BotRun run(built_in_content(), {.mode = Mode::Bastion, .seed = 1}, {Join{}});
        run.play_until(20);
        return Checkpoint{1, "ROOM", copy_world(run.world), {SeatHolder{{1}, "One"}}};
    }();
    return early;
}

void replay_steps(ByteView input) {
    LoggedRun run{early_checkpoint()};
    try {
        run.log.push_back(unpack_steps(text_of(input)));
    } catch (const std::runtime_error& error) {
        return expect(*error.what() != 0, "a refusal names its cause");
    }
    if (run.log.front().steps.size() > 20) return;
    catch_up(run);
    expect(run.checkpoint.seats_its_players(), "a resumed run's seats and players agree");
    expect(run.checkpoint.is_replayed == run.trouble.empty(), "steps are played, or it is said why not");
}

std::vector<Bytes> steps_seeds() {
    World world = *early_checkpoint().world;
    SavedSteps saved{.seats = early_checkpoint().seats, .kicked = {PublicKey{2}}};
    (*saved.seats)[1] = {{3}, "Two"};
    for (const TickInput& input :
         {TickInput{.frames = {InputFrame{100, -50, DashButton, 3}}}, TickInput{.joins = {Join{.seat = 1}}},
          TickInput{.commands = {{0, {Action::CheatTune, 1, 0, {5, 5}, 2}}}}}) {
        add_step(saved.steps, input);
        step(world, input);
    }
    saved.spot_check = spot_check(world);
    return {copy_of(pack_steps(saved))};
}

/// The header and the first keyframe of a short run, and then the line of its steps.
const std::pair<std::string, std::string>& short_log() {
    static const auto parts = [] {
        BotRun run(built_in_content(), {.mode = Mode::Bastion, .seed = 1},
                   team_for_seed(*built_in_content(), 2, 1));
        InputLog log(run.world);
        while (run.world.tick < 20) {
            TickInput input = run.next_input();
            input.commands.push_back(
                {0, {run.world.tick % 2 == 0 ? Action::CheatTune : Action::Ping, 1, 0, {5, 5}, 2}});
            step(run.world, input);
            log.note(input, run.world);
        }
        log.close_segment(run.world);
        const std::vector<LogSegment> segments = log.take_segments();
        const std::string second = encode_segment(segments.at(1));
        std::string_view rest = second;
        return std::pair(encode_segment(segments.at(0)), take_gzip_member(rest, second.size() * 100).value());
    }();
    return parts;
}

std::size_t first_keyframe_bytes() {
    static const std::size_t bytes = [] {
        std::string_view rest = short_log().first;
        take_log_header(rest);
        return rest.size();
    }();
    return bytes;
}

/// The input is tried as a whole file, as a header, and as the steps that follow a sound opening and a
/// keyframe.
void play_log(ByteView input) {
    const std::string packed = gzip(text_of(input));
    std::vector<std::string> logs{std::string(text_of(input)), packed};
    // Opening the short log loads all the content, which is too slow to do for every header that is tried.
    if (text_of(input).find("input_log_format") == std::string_view::npos) {
        const std::string& opening = short_log().first;
        logs.push_back(opening + packed);
        logs.push_back(fmt::format("{0}{1}{2}{1}", opening, packed,
                                   opening.substr(opening.size() - first_keyframe_bytes())));
    }
    for (const std::string& bytes : logs) {
        try {
            Replay replay(bytes);
            for (int steps = 0; steps < 20 && replay.advance();) ++steps;
            for (const std::int64_t place : {replay.steps(), replay.steps() / 2, std::int64_t{0}}) {
                replay.approach(place);
                expect(replay.step() <= place, "seeking never passes its place");
                replay.advance();
            }
            std::ignore = submission_of(bytes);
        } catch (const std::runtime_error& error) {
            expect(*error.what() != 0, "a refusal names its cause");
        }
    }
}

/// A board believes nothing but the steps, so the input is those, under a true seal.
void judge_steps(ByteView input) {
    constexpr int most_steps = 40;
    static const Contest contest = contest_at(
        Contest::Period::Weekly, {std::chrono::days(20000) + std::chrono::system_clock::time_point()});
    LogHeader header = header_for(*built_in_content(), {.contest = contest});
    header.content.clear();
    std::string line = gzip(text_of(input));
    try {
        LoggedSteps record = read_steps(text_of(input));
        record.seal = seal_of(record);
        line = encode_steps(record);
    } catch (const std::runtime_error& error) {
        expect(*error.what() != 0, "a refusal names its cause");
    }
    for (const std::string& submission : {std::string(text_of(input)), encode_header(header) + line}) {
        int steps = 0;
        const Judgement judgement = judge(submission, end_of(contest), [&] { return ++steps > most_steps; });
        expect(judgement.verdict != Verdict::Accepted || judgement.score.score == 0,
               "a moment's play scores nothing");
    }
}

std::vector<Bytes> submission_seeds() {
    return {
        copy_of(short_log().second),
        copy_of(
            R"({"steps":9,"orders":[{"step":1,"commands":[{"action":"set_voter","index":1}]},{"step":8,"retires":true}]})")};
}

std::vector<Bytes> log_seeds() {
    return {
        copy_of(
            R"({"input_log_format":4,"label":{"run":7,"names":["a"],"contest":{"period":1,"day":20000},"score":5}})"),
        copy_of(short_log().second),
        copy_of(R"({"input_log_format":1,"rules_version":1,"content":[{"name":"a","text":"format = 1"}]})"),
        copy_of(R"({"input_log_format":2,"rules_version":1,"content":[{"name":"a","text":"format = 1"}]})"),
        copy_of(R"({"input_log_format":3,"rules_version":1,"content":[{"name":"a","text":"format = 1"}]})")};
}

const Identity& owner() {
    static const Identity identity = fixed_identity('4');
    return identity;
}

/// The input is an export, or a career, or the body of a receipt that its issuer is willing to sign.
void take_profile(ByteView input) {
    Profile imported(owner());
    read_career(text_of(input));
    if (read_receipt_body(text_of(input)))
        imported.keep({to_hex(owner().sign(input)) + " " + std::string(text_of(input))});
    try {
        const ProfileExport file = read_export(text_of(input));
        Identity::from_secret_text(file.key);
        imported.keep(file.receipts);
        imported.allocate(file.allocation);
        for (const PublicKey& issuer : file.discarded) imported.set_discarded(issuer, true);
    } catch (const std::runtime_error& error) {
        expect(*error.what() != 0, "a refusal names its cause");
    }
    expect(imported.unspent_points() >= 0, "no more is spent than was earned");
}

std::vector<Bytes> profile_seeds() {
    const std::vector<std::string> receipts = sample_receipts(owner(), owner().public_key(), 2, 9);
    return {copy_of(write_export(
                {owner().secret_text(), {{built_in_content()->permanents[0].id, 1}}, {{1}}, receipts})),
            copy_of(receipts[0].substr(receipts[0].find(' ') + 1)), copy_of(write_career({}))};
}

} // namespace

const Target checkpoint{"checkpoint", resume, checkpoint_seeds<save_world>, true};
const Target packed_keyframe{"packed_keyframe", resume, checkpoint_seeds<quickly_packed>};
const Target saved_steps{"saved_steps", replay_steps, steps_seeds};
const Target submission{"submission", judge_steps, submission_seeds, true};
const Target input_log{"input_log", play_log, log_seeds, true};
const Target profile{"profile", take_profile, profile_seeds, true};

} // namespace throng::fuzz
