#include "shared/text/bestiary.hpp"

#include "shared/content/enemies.hpp"
#include "shared/text/actions.hpp"
#include "shared/text/occasions.hpp"

namespace throng {
namespace {

std::string phases_sentence(const AbilityDef& ability) {
    if (ability.first_phase == ability.last_phase) return tr("Phase {number}", ability.first_phase);
    if (ability.last_phase < most_boss_phases)
        return tr("Phases {first} to {last}", ability.first_phase, ability.last_phase);
    return ability.first_phase > 1 ? tr("From phase {number}", ability.first_phase) : "";
}

std::string summons_phrase(const Content& content, const AbilityDef& ability) {
    const int amount = std::max(1, rounded(ability.amount.at(1)));
    if (ability.summons == no_def) return tr("brings {number} of its kind", amount);
    const std::string name = tr_name(content.enemies[ability.summons]);
    return amount == 1 && ability.effects.vanishes
               ? tr("becomes a {name}", name)
               : tr_n("brings a {name}", "brings {count} × {name}", amount, name);
}

/// What an enemy does to its own side.
struct Aid {
    MsgId exposes, oils, shocks, rallies, wards, cures;
};

const Aid& aid_of(const AbilityDef& ability) {
    static constexpr Aid to_horde{msgid("the horde takes +{percent} damage"),
                                  msgid("oils the horde"),
                                  msgid("shocks the horde"),
                                  msgid("speeds the horde up by {percent}"),
                                  msgid("wards the horde from {percent} of damage"),
                                  msgid("cures the horde of {statuses}")};
    static constexpr Aid to_boss{msgid("the boss takes +{percent} damage"),
                                 msgid("oils the boss"),
                                 msgid("shocks the boss"),
                                 msgid("speeds the boss up by {percent}"),
                                 msgid("wards the boss from {percent} of damage"),
                                 msgid("cures the boss of {statuses}")};
    static constexpr Aid to_itself{msgid("it takes +{percent} damage"),
                                   msgid("oils itself"),
                                   msgid("shocks itself"),
                                   msgid("speeds itself up by {percent}"),
                                   msgid("wards itself from {percent} of damage"),
                                   msgid("cures itself of {statuses}")};
    return ability.delivery != Delivery::Direct ? to_horde
           : ability.target == Targeting::Ally  ? to_boss
                                                : to_itself;
}

std::string move_phrase(const Content& content, const AbilityDef& ability) {
    const Effects& effects = ability.effects;
    const Aid& aid = aid_of(ability);
    Texts parts;
    for (Part& part : action_parts(content, ability, 1, Side::Enemy)) {
        switch (part.topic) {
        case Topic::Delivery:
            if (ability.delivery == Delivery::Direct) continue;
            if (ability.delivery == Delivery::Summon) part.text = summons_phrase(content, ability);
            break;
        case Topic::Charge: part.text = effects.snatch > 0 ? "" : tr("charges at you"); break;
        case Topic::Chill: part.text = tr("slows {percent}", percent(effects.slow.at(1))); break;
        case Topic::Exposure: part.text = tr(aid.exposes, percent(effects.mark.at(1))); break;
        case Topic::Oil: part.text = tr(aid.oils); break;
        case Topic::Shock: part.text = tr(aid.shocks); break;
        default: break;
        }
        parts.push_back(std::move(part.text));
    }
    if (effects.rally > 0) parts.push_back(tr(aid.rallies, percent(effects.rally)));
    if (effects.ward > 0) parts.push_back(tr(aid.wards, percent(effects.ward)));
    if (effects.cures != 0) parts.push_back(tr(aid.cures, reagents_phrase(effects.cures)));
    if (effects.snatch > 0) parts.push_back(tr("drags you off for {seconds} s", effects.snatch));
    if (effects.devours > 0) parts.push_back(tr("eats chaff"));
    if (effects.formation != no_def)
        parts.push_back(tr("sends a {formation}", tr_name(content.formations[effects.formation])));
    return join_sentences({phases_sentence(ability),
                           with_label(trigger_phrase(content, ability, 1, Side::Enemy), join_list(parts))});
}

void add_moves(Description& lines, const Content& content, const std::vector<DefIndex>& abilities) {
    for (const DefIndex index : abilities) {
        const AbilityDef& ability = content.abilities[index];
        lines.push_back({move_phrase(content, ability)});
        if (std::string growth = growth_phrase(content, ability, Side::Enemy); !growth.empty())
            lines.push_back({std::move(growth)});
    }
}

} // namespace

Description describe_enemy(const Content& content, const EnemyDef& enemy) {
    if (enemy.chaff)
        return {{tr("Comes by the thousand, and dies of one hit.")},
                {tr("A mass of them slows you, pushes you and then wears you down."), Tone::Bad}};
    Description lines;
    if (!enemy.hint.empty()) lines.push_back({tr_content(enemy.hint), Tone::Good});
    lines.push_back(
        {tr("{amount} HP and {speed} speed in stage {stage}", rounded(enemy.hp.at(enemy.first_wave)),
            rounded(enemy.speed.at(enemy.first_wave)), enemy.first_wave)});
    if (enemy.damage > 0) lines.push_back({tr("{amount} damage on touch", enemy.damage)});
    if (enemy.armour > 0) lines.push_back({tr("{amount} armour", enemy.armour)});
    if (enemy.guard > 0) lines.push_back({tr("Its front stops {percent} of damage", percent(enemy.guard))});
    if (enemy.standoff > 0) lines.push_back({tr("Keeps its distance")});
    if (enemy.flying) lines.push_back({tr("Flies over the crowd")});
    add_moves(lines, content, enemy.abilities);
    if (enemy.weak_to)
        lines.push_back({tr("Takes +{percent} damage while it has {statuses}",
                            percent(content.rules.reactions.weakness), reagents_phrase(enemy.weak_to)),
                         Tone::Good});
    if (enemy.immune) lines.push_back({tr("Immune to {statuses}", reagents_phrase(enemy.immune)), Tone::Bad});
    if (enemy.steadiness >= 0.5f && !enemy.boss)
        lines.push_back(
            {enemy.steadiness < 1 ? tr("Hard to knock back") : tr("Cannot be knocked back"), Tone::Bad});
    return lines;
}

Description describe_elite(const Content& content, const EliteDef& elite) {
    Description lines;
    add_moves(lines, content, elite.abilities);
    if (elite.hp != 1) lines.push_back({tr("{factor}x HP", elite.hp)});
    if (elite.speed != 1) lines.push_back({tr("{factor}x speed", elite.speed)});
    if (elite.armour > 0) lines.push_back({tr("+{amount} armour", elite.armour)});
    return lines;
}

} // namespace throng
