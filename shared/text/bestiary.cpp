#include "shared/text/bestiary.hpp"

#include "shared/content/enemies.hpp"
#include "shared/text/phrases.hpp"

#include <fmt/format.h>

namespace throng {
namespace {

/// Phrases are worded for a player's abilities, so an enemy's need their sides turned round.
std::string turned_round(std::string text) {
    static constexpr std::array<std::pair<std::string_view, std::string_view>, 11> rewordings{
        {{"When an attack ends", "On death"},
         {"On hit", "On touch"},
         {"Each stage", "Once"},
         {"Survive a", "Survives a"},
         {"Through a formation's gap", "When you pass through a gap"},
         {" against enemies near you", " with you near"},
         {" near you", " near it"},
         {" near a teammate", " in a crowd"},
         {" a run)", ")"},
         {"the nearest enemy", "you"},
         {"a random enemy", "a player"}}};
    for (const auto& [from, to] : rewordings)
        if (const std::size_t at = text.find(from); at != std::string::npos)
            text.replace(at, from.size(), to);
    return text;
}

std::string phases_phrase(const AbilityDef& ability) {
    if (ability.first_phase == ability.last_phase) return fmt::format("Phase {}. ", ability.first_phase);
    if (ability.last_phase < most_boss_phases)
        return fmt::format("Phases {} to {}. ", ability.first_phase, ability.last_phase);
    return ability.first_phase > 1 ? fmt::format("From phase {}. ", ability.first_phase) : "";
}

std::string summons_phrase(const Content& content, const AbilityDef& ability) {
    const float amount = ability.amount.at(1);
    if (ability.summons == no_def) return fmt::format("brings {} of its kind", number(amount));
    const std::string& name = content.enemies[ability.summons].name;
    if (amount > 1) return fmt::format("brings {} {}s", number(amount), name);
    return (ability.effects.vanishes ? "becomes a " : "brings a ") + name;
}

std::string occasion_of(const Content& content, const AbilityDef& ability) {
    if (ability.trigger == Trigger::Stacks) return fmt::format("For every {} that it eats", ability.every);
    // A player's summons are kept up, where an enemy's come again and again.
    AbilityDef plain = ability;
    plain.delivery = Delivery::Projectile;
    return trigger_phrase(content, plain, 1);
}

std::string move_phrase(const Content& content, const AbilityDef& ability) {
    const Effects& effects = ability.effects;
    const bool is_direct = ability.delivery == Delivery::Direct;
    const std::string_view whom = !is_direct                          ? "the horde"
                                  : ability.target == Targeting::Ally ? "the boss"
                                                                      : "itself";
    std::vector<std::string> parts;
    for (Part& part : action_parts(content, ability, 1)) {
        if ((part.topic == "delivery" && is_direct) || (part.topic == "charge" && effects.snatch > 0))
            continue;
        if (part.topic == "delivery" && ability.delivery == Delivery::Summon)
            part.text = summons_phrase(content, ability);
        if (part.topic == "charge") part.text = "charges at you";
        if (part.topic == "chill") part.text = "slows " + percent(effects.slow.at(1));
        if (part.topic == "exposure")
            part.text =
                fmt::format("{} takes +{} damage", is_direct ? "it" : whom, percent(effects.mark.at(1)));
        if (part.topic == "oil" || part.topic == "shock") part.text += fmt::format(" {}", whom);
        parts.push_back(std::move(part.text));
    }
    if (effects.rally > 0) parts.push_back(fmt::format("speeds {} up by {}", whom, percent(effects.rally)));
    if (effects.ward > 0)
        parts.push_back(fmt::format("wards {} from {} of damage", whom, percent(effects.ward)));
    if (effects.cures != 0)
        parts.push_back(fmt::format("cures {} of {}", whom, reagents_phrase(effects.cures)));
    if (effects.snatch > 0) parts.push_back(fmt::format("drags you off for {} s", number(effects.snatch)));
    if (effects.devours > 0) parts.emplace_back("eats chaff");
    if (effects.formation != no_def) parts.push_back("sends a " + content.formations[effects.formation].name);
    const std::string when = occasion_of(content, ability);
    return phases_phrase(ability) +
           turned_round(fmt::format("{}{}{}.", when, parts.empty() ? "" : ": ", fmt::join(parts, ", ")));
}

void add_moves(Description& lines, const Content& content, const std::vector<DefIndex>& abilities) {
    for (const DefIndex index : abilities) {
        const AbilityDef& ability = content.abilities[index];
        lines.push_back({move_phrase(content, ability)});
        if (std::string growth = growth_phrase(content, ability); !growth.empty())
            lines.push_back({turned_round(std::move(growth))});
    }
}

} // namespace

Description describe_enemy(const Content& content, const EnemyDef& enemy) {
    if (enemy.chaff)
        return {{"Comes by the thousand, and dies of one hit."},
                {"A mass of them slows you, pushes you and then wears you down.", Tone::Bad}};
    Description lines;
    if (!enemy.hint.empty()) lines.push_back({enemy.hint, Tone::Good});
    lines.push_back({fmt::format("{:.0f} HP and {:.0f} speed in stage {}", enemy.hp.at(enemy.first_wave),
                                 enemy.speed.at(enemy.first_wave), enemy.first_wave)});
    if (enemy.damage > 0) lines.push_back({fmt::format("{:g} damage on touch", enemy.damage)});
    if (enemy.armour > 0) lines.push_back({fmt::format("{:g} armour", enemy.armour)});
    if (enemy.guard > 0) lines.push_back({fmt::format("Its front stops {} of damage", percent(enemy.guard))});
    if (enemy.standoff > 0) lines.push_back({"Keeps its distance"});
    if (enemy.flying) lines.push_back({"Flies over the crowd"});
    add_moves(lines, content, enemy.abilities);
    if (enemy.weak_to)
        lines.push_back(
            {fmt::format("Takes +{} damage while it has {}", percent(content.rules.reactions.weakness),
                         reagents_phrase(enemy.weak_to)),
             Tone::Good});
    if (enemy.immune) lines.push_back({"Immune to " + reagents_phrase(enemy.immune), Tone::Bad});
    if (enemy.steadiness >= 0.5f && !enemy.boss)
        lines.push_back({enemy.steadiness < 1 ? "Hard to knock back" : "Cannot be knocked back", Tone::Bad});
    return lines;
}

Description describe_elite(const Content& content, const EliteDef& elite) {
    Description lines;
    add_moves(lines, content, elite.abilities);
    if (elite.hp != 1) lines.push_back({fmt::format("{:g}x HP", elite.hp)});
    if (elite.speed != 1) lines.push_back({fmt::format("{:g}x speed", elite.speed)});
    if (elite.armour > 0) lines.push_back({fmt::format("+{:g} armour", elite.armour)});
    return lines;
}

} // namespace throng
