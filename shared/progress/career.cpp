#include "shared/progress/career.hpp"

#include "shared/content/builds.hpp"
#include "shared/content/maps.hpp"
#include "shared/sim/modes/modes.hpp"

#include <fmt/core.h>

namespace throng {
namespace {

std::int64_t progress_with(const Content& content, const Career& career, const ChallengeDef& challenge,
                           const Receipt& added, const Receipt* replaced) {
    const std::int64_t before = progress_of(career, challenge);
    const std::int64_t value = value_for(content, challenge, added);
    if (!challenge.total) return std::max(before, value);
    return before + value - (replaced ? value_for(content, challenge, *replaced) : 0);
}

void count_in(const Content& content, Career& career, const SignedReceipt& added, const Receipt* replaced) {
    ++career.receipts;
    career.points += added.receipt.count(Measure::Points);
    toggle(career.digest, added.hash);
    for (const ChallengeDef& challenge : content.challenges) {
        const std::int64_t progress = progress_with(content, career, challenge, added.receipt, replaced);
        career.progress[challenge.id] = progress;
    }
    career.earned.insert(added.receipt.earned.begin(), added.receipt.earned.end());
}

} // namespace

std::int64_t value_for(const Content& content, const ChallengeDef& challenge, const Receipt& receipt) {
    if (challenge.mode && mode_names[index_of(*challenge.mode)] != receipt.mode) return 0;
    if (challenge.character != no_def && content.characters[challenge.character].id != receipt.character)
        return 0;
    if (challenge.modifier != no_def &&
        std::ranges::count(receipt.modifiers, content.modifiers[challenge.modifier].id) == 0)
        return 0;
    if (challenge.danger > 0)
        if (const DefIndex danger = find_def(content.dangers, receipt.danger);
            danger == no_def || danger < challenge.danger)
            return 0;
    return receipt.count(challenge.measure);
}

void add_receipt(const Content& content, Career& career, const SignedReceipt& added) {
    count_in(content, career, added, nullptr);
}

bool replace_receipt(const Content& content, Career& career, const SignedReceipt& old,
                     const SignedReceipt& replacement) {
    const auto loses_best = [&](const ChallengeDef& challenge) {
        const std::int64_t value = value_for(content, challenge, old.receipt);
        return !challenge.total && value == progress_of(career, challenge) &&
               value_for(content, challenge, replacement.receipt) < value;
    };
    const auto is_dropped = [&](const std::string& name) {
        return std::ranges::count(replacement.receipt.earned, name) == 0;
    };
    if (std::ranges::any_of(content.challenges, loses_best) ||
        std::ranges::any_of(old.receipt.earned, is_dropped))
        return false;
    replace_keeping_bests(content, career, old, replacement);
    return true;
}

void replace_keeping_bests(const Content& content, Career& career, const SignedReceipt& old,
                           const SignedReceipt& replacement) {
    --career.receipts;
    career.points -= old.receipt.count(Measure::Points);
    toggle(career.digest, old.hash);
    count_in(content, career, replacement, &old.receipt);
}

std::int64_t progress_of(const Career& career, const ChallengeDef& challenge) {
    const auto found = career.progress.find(challenge.id);
    return found == career.progress.end() ? 0 : found->second;
}

bool is_done(const Career& career, const ChallengeDef& challenge) {
    return progress_of(career, challenge) >= challenge.goal || career.earned.contains(earned_name(challenge));
}

std::vector<std::string> earned_by(const Content& content, const Career& career, const Receipt& draft,
                                   const Receipt* previous) {
    std::vector<std::string> earned = previous ? previous->earned : std::vector<std::string>{};
    for (const ChallengeDef& challenge : content.challenges) {
        if (is_done(career, challenge) ||
            progress_with(content, career, challenge, draft, previous) < challenge.goal)
            continue;
        earned.push_back(earned_name(challenge));
        for (const Unlock& unlock : challenge.unlocks) earned.push_back(earned_name(content, unlock));
    }
    return earned;
}

const Named& named_of(const Content& content, const Unlock& unlock) {
    switch (unlock.kind) {
    case UnlockKind::Character: return content.characters.at(unlock.def);
    case UnlockKind::Weapon: return content.weapons.at(unlock.def);
    case UnlockKind::Item: return content.items.at(unlock.def);
    case UnlockKind::Map: return content.maps.at(unlock.def);
    case UnlockKind::Modifier: return content.modifiers.at(unlock.def);
    default: return content.dangers.at(unlock.def);
    }
}

std::string earned_name(const ChallengeDef& challenge) {
    return "challenge." + challenge.id;
}

std::string earned_name(const Content& content, const Unlock& unlock) {
    return fmt::format("{}.{}", unlock_kind_names[index_of(unlock.kind)], named_of(content, unlock).id);
}

const ChallengeDef* challenge_for(const Content& content, const Unlock& unlock) {
    for (const ChallengeDef& challenge : content.challenges)
        if (std::ranges::count(challenge.unlocks, unlock) > 0) return &challenge;
    return nullptr;
}

} // namespace throng
