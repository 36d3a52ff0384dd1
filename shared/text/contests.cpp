#include "shared/text/contests.hpp"

#include "shared/base/joining.hpp"
#include "shared/content/maps.hpp"
#include "shared/sim/modes/modes.hpp"
#include "shared/sim/state/setup.hpp"

#include <fmt/format.h>

namespace throng {

std::string outcome_title(Outcome outcome) {
    constexpr std::array<MsgId, count_of<Outcome>> titles{
        msgid_in("a run, before its end", "Left"), msgid("Victory"), msgid("Defeat"), msgid("Retired")};
    return tr(titles[index_of(outcome)]);
}

std::string mode_title(const std::string& name) {
    const auto known = std::ranges::find(mode_names, name);
    return known == mode_names.end() ? name
                                     : tr(descriptor_of(static_cast<Mode>(known - mode_names.begin())).title);
}

Sentence title_of(Contest contest) {
    return contest.period == Contest::Period::Weekly ? tr_later("Weekly run, from {date}", date_of(contest))
                                                     : tr_later("Daily run, {date}", date_of(contest));
}

std::string describe_setup(const Content& content, const RunSetup& setup) {
    std::string text = fmt::format("{}  ·  {}  ·  danger {}", descriptor_of(setup.mode).title.id,
                                   content.maps[map_of(content, setup)].name, setup.danger);
    for (std::size_t i = 0; i < content.modifiers.size(); ++i)
        if (setup.modifiers >> i & 1) text += "  ·  " + content.modifiers[i].name;
    return text;
}

Description describe_contest(const Content& content, const RunSetup& setup) {
    const DifficultyDef& danger = content.dangers[setup.danger];
    Description lines{{tr("{mode}, on the map {map}", tr(descriptor_of(setup.mode).title),
                          tr_name(content.maps[map_of(content, setup)]))},
                      {tr("Danger {level}: {name}", setup.danger, tr_name(danger))}};
    for (std::size_t i = 0; i < content.modifiers.size(); ++i) {
        if (!(setup.modifiers >> i & 1)) continue;
        Texts changes;
        for (const DescriptionLine& line : describe_difficulty(content, content.modifiers[i]))
            changes.push_back(line.text);
        lines.push_back({with_label(tr_name(content.modifiers[i]), join_list(changes)), Tone::Bad});
    }
    lines.push_back({tr("It is the same for everyone. Nothing is locked, and nobody has permanent upgrades."),
                     Tone::Aside});
    lines.push_back({tr("A stage scores {stage}, a victory {victory}, and each kill 1, chaff aside.",
                        score_for_a_stage, score_for_victory),
                     Tone::Aside});
    return lines;
}

Sentence explain(Verdict verdict) {
    using enum Verdict;
    switch (verdict) {
    case Accepted: return tr_later("The run is on the board.");
    case Unreadable: return tr_later("The log is damaged, so it is not ranked.");
    case OtherRules:
        return tr_later(
            "The run was played under other rules than the server's; both need the same version.");
    case NoContest: return tr_later("Only daily and weekly runs are ranked.");
    case Closed: return tr_later("That run's board has closed.");
    case Modded: return tr_later("A run with mods is not ranked.");
    case Cheated: return tr_later("A run with cheats is not ranked.");
    case Assisted: return tr_later("A run that the autopilot has played in is not ranked.");
    case TeamSize: return tr_later("A daily run is ranked alone, and a weekly one with two or more.");
    case Partial: return tr_later("Only a run that was played to its end in one sitting can be sent.");
    case Altered: return tr_later("The log has been changed, so it is not ranked.");
    case WrongScore: return tr_later("The run does not earn the score that its log claims.");
    case TooLong: return tr_later("The run is too long for the server to replay.");
    case Known: return tr_later("That run is on the board already.");
    case Outscored:
        return tr_later("The run holds, but the board has a better one of yours, or is full of better ones.");
    case Busy: return tr_later("The server cannot take a run at the moment; try again in a few minutes.");
    case NotTaken: return tr_later("This server ranks only the runs that are played on it.");
    case Count: break;
    }
    return {};
}

Report report_on(const std::string& server_name, const std::vector<Board>& boards) {
    Report listed = Report::array();
    for (const Board& board : boards) {
        Report scores = Report::array();
        for (const Score& score : board.scores)
            scores.push_back({{"place", scores.size() + 1},
                              {"players", score.names},
                              {"score", score.score},
                              {"stage", score.stage},
                              {"seconds", score.seconds},
                              {"won", score.won},
                              {"replayed", score.was_sent}});
        listed.push_back({{"period", period_names[index_of(board.contest.period)]},
                          {"date", date_of(board.contest)},
                          {"scores", scores}});
    }
    return {{"server", server_name}, {"boards", listed}};
}

} // namespace throng
