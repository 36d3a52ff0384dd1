#include "shared/text/challenges.hpp"

#include "shared/content/builds.hpp"
#include "shared/content/maps.hpp"
#include "shared/sim/modes/modes.hpp"

namespace throng {
namespace {

// Translators: {n} is the number with its thousands marked. Conditions such as "{task} in one run" follow.
constexpr std::array<MsgId, count_of<Measure>> tasks{
    msgid("Reach stage {n}"),
    msgid_n("Clear {n} stage", "Clear {n} stages"),
    msgid_n("Clear a stage in {n} run", "Clear a stage in {n} runs"),
    msgid_n("Win {n} run", "Win {n} runs"),
    msgid_n("Earn {n} point", "Earn {n} points"),
    msgid("Reach level {n}"),
    msgid_n("Defeat {n} enemy", "Defeat {n} enemies"),
    msgid_n("Defeat {n} elite", "Defeat {n} elites"),
    msgid_n("Defeat {n} boss", "Defeat {n} bosses"),
    msgid("Deal {n} damage"),
    msgid("Take {n} damage"),
    msgid("Earn {n} gold"),
    msgid_n("Revive {n} teammate", "Revive {n} teammates"),
    msgid_n("Win {n} quick-time event", "Win {n} quick-time events"),
    msgid_n("Hold {n} weapon", "Hold {n} weapons"),
    msgid_n("Hold {n} evolved weapon", "Hold {n} evolved weapons"),
    msgid_n("Hold {n} item", "Hold {n} items"),
    msgid_n("Start {n} reaction", "Start {n} reactions"),
    msgid_n("Start {n} reaction with a teammate", "Start {n} reactions with a teammate"),
    msgid("Heal or shield teammates for {n} HP"),
    msgid_n("Outlast {n} bell", "Outlast {n} bells"),
    msgid_n("Pass through the gap of {n} formation", "Pass through the gap of {n} formations"),
    msgid_n("Give away {n} card or item", "Give away {n} cards or items"),
    msgid_n("Convert {n} enemy", "Convert {n} enemies"),
    msgid_n("Hold {n} forked weapon", "Hold {n} forked weapons"),
    msgid_n("Hold {n} curse", "Hold {n} curses"),
};

std::string with_thousands(int number) {
    std::string digits = std::to_string(number);
    for (std::ptrdiff_t place = std::ssize(digits) - 3; place > 0; place -= 3)
        digits.insert(static_cast<std::size_t>(place), tr_in("between thousands", ","));
    return digits;
}

} // namespace

std::string describe_challenge(const Content& content, const ChallengeDef& challenge) {
    std::string task =
        tr_n(tasks[index_of(challenge.measure)], challenge.goal, with_thousands(challenge.goal));
    const bool is_reached = challenge.measure == Measure::Stage || challenge.measure == Measure::Level;
    if (!challenge.total && challenge.goal > 1 && !is_reached) task = tr("{task} in one run", task);
    if (challenge.mode) task = tr("{task} in {mode}", task, tr(descriptor_of(*challenge.mode).title));
    if (challenge.character != no_def)
        task = tr("{task} as {character}", task, tr_name(content.characters[challenge.character]));
    if (challenge.modifier != no_def)
        task = tr("{task} with {modifier}", task, tr_name(content.modifiers[challenge.modifier]));
    return challenge.danger > 0 ? tr("{task} on danger {level} or higher", task, challenge.danger) : task;
}

} // namespace throng
