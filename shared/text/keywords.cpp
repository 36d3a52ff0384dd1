#include "shared/text/keywords.hpp"

#include <fmt/format.h>

#include "shared/text/phrases.hpp"

namespace throng {
namespace {

/// The first are in the order of `Reagent`.
enum Word : std::uint8_t {
    Burn,
    Chill,
    Shock,
    Poison,
    Oil,
    Heavy,
    Hurl,
    Expose,
    Execute,
    Convert,
    Tether,
    Decoy,
    Shield,
    Curse,
    Teammate,
    Healed,
    WordCount
};

Keyword keyword(const Rules& rules, Word word) {
    switch (word) {
    case Burn: return {"Burn", "Damage each second. Only the strongest burn counts."};
    case Chill: return {"Chill", "Slows by that much. A frozen enemy is chilled too."};
    case Shock:
        return {"Shock",
                fmt::format("Stops an enemy's special moves, and adds {} to the chance of a crit on it.",
                            percent(rules.reactions.shock_crit))};
    case Poison:
        return {"Poison",
                fmt::format("Damage each second. Up to {} doses add up.", number(rules.combat.poison_doses))};
    case Oil:
        return {"Oil", fmt::format("The enemy slides {} further when it is knocked back.",
                                   percent(rules.reactions.oil_knockback - 1))};
    case Heavy: return {"Heavy", "A blow that can set off a reaction."};
    case Hurl: return {"Hurl", "A knockback so strong that it can set off a reaction."};
    case Expose: return {"Expose", "The enemy takes that much more damage from everyone."};
    case Execute: return {"Execute", "Kills at once. Bosses are spared."};
    case Convert:
        return {"Convert", fmt::format("A common enemy fights for you, if you have fewer than {} summons.",
                                       number(rules.combat.most_converts))};
    case Tether:
        return {"Tether",
                "A line to the nearest teammate, or else to a stake behind you. It hurts what it crosses."};
    case Decoy: return {"Decoy", "Enemies near it chase it, and not you."};
    case Shield:
        return {"Shield", fmt::format("Lost before HP. Shields add up to {} of your maximum HP.",
                                      percent(rules.harm.shield_limit))};
    case Curse: return {"Curse", "The horde grows for the whole team, and pays no more."};
    case Teammate: return {"Teammate", "Alone, you count as your own teammate."};
    default: return {"Healed", "Any healing counts, even at full HP."};
    }
}

using Used = std::array<bool, WordCount>;

void note_victim(Used& used, Victim victim) {
    if (index_of(victim) < status_count) used[index_of(victim)] = true;
    used[Expose] |= victim == Victim::Exposed;
    used[Teammate] |= victim == Victim::Shared || victim == Victim::Unshared;
}

void note_ability(Used& used, const Content& content, DefIndex index) {
    if (index == no_def) return;
    const AbilityDef& ability = content.abilities[index];
    const Effects& effects = ability.effects;
    const Reagents reagents = ability.reagents(max_weapon_level, 1, content.rules.reactions.strong_knockback);
    for (std::size_t reagent = 0; reagent <= Hurl; ++reagent) used[reagent] |= (reagents >> reagent & 1) != 0;
    if (ability.when_target) note_victim(used, *ability.when_target);
    used[Expose] |= effects.mark.any();
    used[Execute] |= effects.execute.any();
    used[Convert] |= effects.converts != no_def;
    used[Tether] |= ability.delivery == Delivery::Tether;
    used[Decoy] |= ability.delivery == Delivery::Summon && effects.taunt > 0;
    used[Shield] |= effects.shield.any();
    used[Teammate] |= ability.hears_allies || ability.copies || ability.when == Condition::NearAlly ||
                      ability.counter.what == Counted::AlliesNear;
    used[Healed] |= ability.trigger == Trigger::Heal;
    for (const DefIndex next : ability.follow_ups()) note_ability(used, content, next);
}

std::vector<Keyword> list_keywords(const Content& content, const Used& used) {
    std::vector<Keyword> keywords;
    for (std::size_t word = 0; word < used.size(); ++word)
        if (used[word]) keywords.push_back(keyword(content.rules, static_cast<Word>(word)));
    return keywords;
}

} // namespace

std::vector<Keyword> keywords_of(const Content& content, const Perk& perk) {
    Used used{};
    for (const DefIndex ability : perk.abilities) note_ability(used, content, ability);
    for (std::size_t i = 0; i < perk.against.size(); ++i)
        if (perk.against[i] != 0) note_victim(used, static_cast<Victim>(i));
    for (const Scaling& scaling : perk.scalings)
        used[Teammate] |= scaling.counter.what == Counted::AlliesNear;
    used[Curse] = perk.is_curse();
    return list_keywords(content, used);
}

std::vector<Keyword> all_keywords(const Content& content) {
    Used used;
    used.fill(true);
    return list_keywords(content, used);
}

} // namespace throng
