#include "shared/sim/state/synergy.hpp"

#include "shared/content/fixtures.hpp"
#include "shared/sim/state/perks.hpp"

namespace throng {

Reagents reagents_of(const Content& content, DefIndex ability, int level, float knockback) {
    if (ability == no_def) return 0;
    const AbilityDef& def = content.abilities[ability];
    Reagents reagents = def.reagents(level, knockback, content.rules.reactions.strong_knockback);
    for (const DefIndex next : def.follow_ups()) reagents |= reagents_of(content, next, level, knockback);
    return reagents;
}

Reagents reagents_of(const Content& content, const Perk& perk, int level, float knockback) {
    Reagents reagents = 0;
    for (const DefIndex ability : perk.abilities) reagents |= reagents_of(content, ability, level, knockback);
    return reagents;
}

Reagents reagents_of(const Content& content, const FixtureDef& fixture) {
    Reagents reagents = reagents_of(content, fixture.lends, 1);
    for (const DefIndex ability : fixture.abilities) reagents |= reagents_of(content, ability, 1);
    return reagents;
}

Reagents reagents_of(const Content& content, const Build& build) {
    const float knockback = stats_of(content, build)[Stat::Knockback];
    Reagents reagents = bit_of(Reagent::Death);
    for_each_perk(content, build, [&](const HeldPerk& held) {
        reagents |= reagents_of(content, held.perk, held.level, knockback);
    });
    return reagents;
}

std::vector<DefIndex> reactions_opened(const Content& content, Reagents before, Reagents after) {
    std::vector<DefIndex> opened;
    for (std::size_t index = 0; index < content.reactions.size(); ++index)
        if (can_start(content.reactions[index], after) && !can_start(content.reactions[index], before))
            opened.push_back(static_cast<DefIndex>(index));
    return opened;
}

Completion completion_by(const Content& content, const Build& build, const Offer& offer) {
    Completion completion;
    if (!can_take(content, build, offer) || needs_room(content, build, offer)) return completion;
    Build after = build;
    take(content, after, offer);
    for (std::size_t index = 0; index < content.weapons.size(); ++index)
        if (const auto& recipe = content.weapons[index].recipe; recipe && recipe->partner == no_def &&
                                                                has_own_parts(content, after, *recipe) &&
                                                                !has_own_parts(content, build, *recipe))
            completion.evolution = static_cast<DefIndex>(index);
    if (const auto opened =
            reactions_opened(content, reagents_of(content, build), reagents_of(content, after));
        !opened.empty())
        completion.reaction = opened.front();
    const std::array<int, most_tags> tags_before = tag_counts(content, build),
                                     tags = tag_counts(content, after);
    for (std::size_t tag = 0; tag < content.tags.size(); ++tag)
        if (tags[tag] > tags_before[tag] && std::ranges::count(tag_set_sizes, tags[tag]) > 0 &&
            !content.tags[tag].archetype.empty())
            completion.tag = static_cast<DefIndex>(tag);
    if (after.weapons.size() > build.weapons.size())
        for (const DefIndex held : content.weapons[offer.def].classes)
            if (std::ranges::count(set_sizes, class_count(content, after, held)) > 0)
                completion.weapon_class = held;
    return completion;
}

} // namespace throng
