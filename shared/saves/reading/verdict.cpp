#include "shared/saves/reading/verdict.hpp"

#include "shared/content/load.hpp"
#include "shared/saves/keyframe.hpp"
#include "shared/saves/reading/log_lines.hpp"
#include "shared/saves/reading/logged_inputs.hpp"
#include "shared/saves/reading/packed_columns.hpp"
#include "shared/saves/writing/input_log.hpp"
#include "shared/sim/step/step.hpp"

#include <algorithm>

namespace throng {
namespace {

/// Several times what four restless players make in half a minute.
constexpr std::size_t max_submitted_line_bytes = 1 << 20;

/// What no honest server would have let into the step.
std::optional<Verdict> fault_in(const World& world, const TickInput& input) {
    for (const Join& joining : input.joins) {
        const Join given = join_of(*world.content, world.setup.contest, joining.seat);
        if (world.tick > 0 || joining.character != given.character || joining.bonus != given.bonus ||
            joining.entitlements != given.entitlements)
            return Verdict::Altered;
    }
    const auto cheats = [](const SeatCommand& order) { return is_cheat(order.command.action); };
    if (std::ranges::any_of(input.commands, cheats)) return Verdict::Cheated;
    return {};
}

Verdict play(World& world, std::string_view lines, const std::function<bool()>& must_stop) {
    for (std::int64_t steps = 0; !lines.empty();) {
        const LoggedSteps record = read_steps(take_log_line(lines, max_submitted_line_bytes));
        if (record.reloads()) return Verdict::Cheated;
        if (record.seal != seal_of(record)) return Verdict::Altered;
        for (const TickInput& input : inputs_of(*world.content, record)) {
            if (++steps > max_submission_steps || must_stop()) return Verdict::TooLong;
            if (const std::optional<Verdict> fault = fault_in(world, input)) return *fault;
            step(world, input);
            if (world.run.assisted) return Verdict::Assisted;
        }
        if (record.spot_check != spot_check(world)) return Verdict::Altered;
    }
    return world.run.phase == Phase::Over ? verdict_for(unranked_for(world)) : Verdict::Partial;
}

} // namespace

std::string submission_of(std::string_view log) {
    LogHeader header = take_log_header(log);
    header.content.clear();
    std::string submission = encode_header(header);
    while (header.label.contest && !log.empty()) {
        const std::string_view rest = log;
        if (!is_packed(take_log_line(log))) submission += rest.substr(0, rest.size() - log.size());
    }
    return submission;
}

Judgement judge(std::string_view submission, std::chrono::system_clock::time_point now,
                const std::function<bool()>& must_stop) try {
    const LogHeader header = take_log_header(submission);
    const RunLabel& claim = header.label;
    const SharedContent& content = built_in_content();
    if (!claim.contest) return {Verdict::NoContest};
    if (header.rules_version != rules_version) return {Verdict::OtherRules};
    if (header.fingerprint != content->fingerprint) return {Verdict::Modded};
    if (std::ranges::count(open_contests(now), claim.contest) == 0) return {Verdict::Closed};
    if (claim.first_stage > 0) return {Verdict::Partial};

    World world = make_world(content, setup_of(*content, claim.contest));
    if (const Verdict verdict = play(world, submission, must_stop); verdict != Verdict::Accepted)
        return {verdict};
    Score score = score_for(world, claim.names);
    score.was_sent = true;
    return {score.score == claim.score ? Verdict::Accepted : Verdict::WrongScore, std::move(score)};
} catch (const std::runtime_error&) {
    return {Verdict::Unreadable};
}

} // namespace throng
