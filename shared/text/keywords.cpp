#include "shared/text/keywords.hpp"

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
    case Burn: return {tr("Burn"), tr("Damage each second. Only the strongest burn counts.")};
    case Chill: return {tr("Chill"), tr("Slows by that much. A frozen enemy is chilled too.")};
    case Shock:
        return {tr("Shock"),
                tr("Stops an enemy's special moves, and adds {percent} to the chance of a crit on it.",
                   percent(rules.reactions.shock_crit))};
    case Poison:
        return {tr("Poison"),
                tr("Damage each second. Up to {number} doses add up.", rules.combat.poison_doses)};
    case Oil:
        return {tr("Oil"), tr("The enemy slides {percent} further when it is knocked back.",
                              percent(rules.reactions.oil_knockback - 1))};
    case Heavy: return {tr("Heavy"), tr("A blow that can set off a reaction.")};
    case Hurl: return {tr("Hurl"), tr("A knockback so strong that it can set off a reaction.")};
    case Expose: return {tr("Expose"), tr("The enemy takes that much more damage from everyone.")};
    case Execute: return {tr("Execute"), tr("Kills at once. Bosses are spared.")};
    case Convert:
        return {tr("Convert"), tr("A common enemy fights for you, if you have fewer than {number} summons.",
                                  rules.combat.most_converts)};
    case Tether:
        return {
            tr("Tether"),
            tr("A line to the nearest teammate, or else to a stake behind you. It hurts what it crosses.")};
    case Decoy: return {tr("Decoy"), tr("Enemies near it chase it, and not you.")};
    case Shield:
        return {tr("Shield"), tr("Lost before HP. Shields add up to {percent} of your maximum HP.",
                                 percent(rules.harm.shield_limit))};
    case Curse: return {tr("Curse"), tr("The horde grows for the whole team, and pays no more.")};
    case Teammate: return {tr("Teammate"), tr("Alone, you count as your own teammate.")};
    default: return {tr("Healed"), tr("Any healing counts, even at full HP.")};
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
