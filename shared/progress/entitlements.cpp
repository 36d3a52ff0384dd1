#include "shared/progress/entitlements.hpp"

#include "shared/sim/state/world.hpp"
#include "shared/text/challenges.hpp"

namespace throng {
namespace {

void scale_down(const Content& content, std::vector<std::uint8_t>& levels, std::int64_t points) {
    for (std::int64_t cost = cost_of(content, levels); cost > points;) {
        const auto last_price = [&](std::size_t def) {
            return price_of(content.permanents[def], levels[def]);
        };
        std::size_t dearest = 0;
        for (std::size_t def = 0; def < levels.size(); ++def)
            if (last_price(def) > last_price(dearest)) dearest = def;
        cost -= last_price(dearest);
        --levels[dearest];
    }
}

std::vector<Unlock> locked_for(const Content& content, const Career& career) {
    std::vector<Unlock> locked;
    for (const ChallengeDef& challenge : content.challenges)
        for (const Unlock& unlock : challenge.unlocks)
            if (!career.earned.contains(earned_name(content, unlock)) &&
                std::ranges::count(locked, unlock) == 0)
                locked.push_back(unlock);
    for (const ChallengeDef& challenge : content.challenges)
        if (is_done(career, challenge))
            for (const Unlock& unlock : challenge.unlocks) std::erase(locked, unlock);
    return locked;
}

} // namespace

std::vector<std::uint8_t> levels_of(const Content& content, const Allocation& allocation) {
    std::vector<std::uint8_t> levels(content.permanents.size());
    for (const Purchase& purchase : allocation)
        if (const DefIndex def = find_def(content.permanents, purchase.id); def != no_def)
            levels[def] =
                static_cast<std::uint8_t>(std::min<int>(purchase.level, content.permanents[def].levels));
    return levels;
}

std::int64_t cost_of(const Content& content, const std::vector<std::uint8_t>& levels) {
    std::int64_t cost = 0;
    for (std::size_t def = 0; def < levels.size(); ++def)
        for (int level = 1; level <= levels[def]; ++level) cost += price_of(content.permanents[def], level);
    return cost;
}

Entitlements entitlements_of(const Content& content, const Career& career, const Allocation& allocation) {
    Entitlements entitlements{career.points, levels_of(content, allocation), locked_for(content, career)};
    scale_down(content, entitlements.levels, career.points);
    return entitlements;
}

Entitlements maxed_entitlements(const Content& content) {
    Entitlements entitlements;
    for (const PermanentDef& upgrade : content.permanents)
        entitlements.levels.push_back(static_cast<std::uint8_t>(upgrade.levels));
    entitlements.points = cost_of(content, entitlements.levels);
    return entitlements;
}

std::optional<Unlock> locked_part(const Content& content, const Entitlements& entitlements,
                                  const RunSetup& setup) {
    for (const Unlock& unlock : entitlements.locked)
        if ((unlock.kind == UnlockKind::Map && unlock.def == map_of(content, setup)) ||
            (unlock.kind == UnlockKind::Danger && unlock.def == setup.danger) ||
            (unlock.kind == UnlockKind::Modifier && (setup.modifiers >> unlock.def & 1)))
            return unlock;
    return {};
}

std::string explain_lock(const Content& content, const Unlock& unlock) {
    const ChallengeDef* challenge = challenge_for(content, unlock);
    const std::string name = tr_name(named_of(content, unlock));
    return challenge ? tr("{name} is locked: {challenge}.", name, describe_challenge(content, *challenge))
                     : tr("{name} is locked.", name);
}

} // namespace throng
