#include "shared/text/phrases.hpp"

#include <fmt/format.h>

#include "shared/base/text.hpp"
#include "shared/content/builds.hpp"
#include "shared/content/enemies.hpp"
#include "shared/text/describe.hpp"

namespace throng {
namespace {

using Phrases = std::vector<std::string>;

/// No shot meets more in its flight.
constexpr float endless_pierce = 30;
constexpr float pixels_per_pace = 40;

/// "enemy" or "5 enemies".
std::string some(float count, std::string_view one, std::string_view many) {
    return count == 1 ? std::string(one) : fmt::format("{} {}", number(count), many);
}

std::string ordinal(int place) {
    const int last = place / 10 % 10 == 1 ? 0 : place % 10;
    return fmt::format("{}{}", place, last == 1 ? "st" : last == 2 ? "nd" : last == 3 ? "rd" : "th");
}

std::string times(int count) {
    return count == 1 ? "once" : count == 2 ? "twice" : fmt::format("{} times", count);
}

struct TriggerWords {
    const char *own, *counted, *of_ally;
};

std::string occasion_phrase(const AbilityDef& ability) {
    constexpr std::array<TriggerWords, count_of<Trigger>> triggers{{
        {"", "", ""},
        {"On hit", "hit", "hits"},
        {"On crit", "crit", "crits"},
        {"On kill", "kill", "kills"},
        {"When an attack ends", "attack that ends", "ends an attack"},
        {"On dash", "dash", "dashes"},
        {"When hurt", "wound", "is hurt"},
        {"On pickup", "pickup", "picks something up"},
        {"On level-up", "level", "levels up"},
        {"Each stage", "stage", "begins a stage"},
        {"Survive a lethal hit", "lethal hit", "would fall, they survive"},
        {"On dodge", "dodge", "dodges"},
        {"When healed", "healing", "is healed"},
        {"On reviving a teammate", "revive", "revives someone"},
        {"When you fall", "fall", "falls"},
        {"On buying", "purchase", "buys"},
        {"On reroll", "reroll", "rerolls"},
        {"On a reaction", "reaction", "starts a reaction"},
        {"Through a formation's gap", "gap", "passes through a gap"},
        {"", "", "runs"},
        {"At full stacks, spend them", "time that stacks fill", "fills their stacks"},
    }};
    const TriggerWords& words = triggers[index_of(ability.trigger)];
    if (ability.trigger == Trigger::Distance)
        return fmt::format(
            "Every {}{}",
            some(std::max(1.f, std::round(static_cast<float>(ability.every) / pixels_per_pace)), "pace",
                 "paces"),
            ability.hears_allies ? " that a teammate runs" : "");
    if (ability.every > 1)
        return fmt::format("Every {} {}{}", ordinal(ability.every), words.counted,
                           ability.hears_allies ? " of a teammate's" : "");
    return ability.hears_allies ? fmt::format("When a teammate {}", words.of_ally) : words.own;
}

std::string delivery_noun(const Content& content, const AbilityDef& ability) {
    constexpr std::array<const char*, count_of<AreaShape>> shapes{"pulse", "square blast", "ring", "sweep"};
    switch (ability.delivery) {
    case Delivery::Projectile:
        return ability.returns ? "returning shot" : ability.homing > 0 ? "homing shot" : "shot";
    case Delivery::Orbital: return "circling shield";
    case Delivery::Area:
        if (ability.aura) return ability.shape == AreaShape::Ring ? "ring" : "halo";
        return !ability.duration.any() ? shapes[index_of(ability.shape)]
               : ability.speed.any()   ? "rolling wave"
                                       : "field";
    case Delivery::Beam: return "beam";
    case Delivery::Strike: return "strike";
    case Delivery::Flicker: return "hopping spark";
    case Delivery::Prop: return ability.placed ? "mine" : "lobbed shell";
    case Delivery::Tether: return "tether";
    case Delivery::Summon:
        if (ability.summons != no_def) return content.enemies[ability.summons].name;
        if (ability.effects.taunt > 0) return "decoy";
        if (!ability.speed.any()) return "turret";
        return ability.effects.damage.any() && ability.collects == 0 ? "hunter" : "pet";
    default: return "";
    }
}

std::string delivery_phrase(const Content& content, const AbilityDef& ability, int level) {
    constexpr std::array<const char*, count_of<Targeting>> targets{" at the nearest enemy",
                                                                   " at a random enemy",
                                                                   " at the toughest enemy",
                                                                   " at the densest pack",
                                                                   " ahead of you",
                                                                   " behind you",
                                                                   "",
                                                                   " on the weakest teammate",
                                                                   ""};
    const std::string_view target = targets[index_of(ability.target)];
    if (ability.delivery == Delivery::Direct) return std::string(target.substr(target.empty() ? 0 : 1));
    const float amount = ability.amount.at(level);
    const std::string noun = delivery_noun(content, ability);
    std::string phrase = amount > 1 ? fmt::format("{} {}s", number(amount), noun) : "a " + noun;
    const bool is_all_round =
        amount > 2 && amount * ability.spread > 5.5f && ability.delivery != Delivery::Area;
    phrase += is_all_round ? " all round" : target;
    const bool stays = ability.delivery == Delivery::Area || ability.delivery == Delivery::Summon ||
                       ability.delivery == Delivery::Orbital || ability.delivery == Delivery::Tether;
    if (stays && ability.duration.at(level) > 0)
        phrase += fmt::format(" for {} s", number(ability.duration.at(level)));
    return phrase;
}

std::string with_growth(float figure, float per_wave) {
    return number(figure) + (per_wave > 0 ? fmt::format(" (+{} a stage)", number(per_wave)) : "");
}

std::string damage_phrase(const AbilityDef& ability, int level) {
    const Effects& effects = ability.effects;
    const bool pulses = ability.delivery == Delivery::Tether ||
                        (ability.delivery == Delivery::Area && (ability.aura || ability.duration.any()));
    return fmt::format("{}{} damage{}", with_growth(effects.damage.at(level), effects.damage_per_wave),
                       effects.heavy ? " heavy" : "",
                       pulses ? fmt::format(" every {} s", number(ability.interval)) : "");
}

void add_harm(std::vector<Part>& parts, const Content& content, const AbilityDef& ability, int level) {
    const Effects& effects = ability.effects;
    const auto add = [&](std::string_view topic, const Leveled& value, const char* wording,
                         const std::string& figure) {
        if (value.at(level) > 0) parts.push_back({topic, fmt::format(fmt::runtime(wording), figure)});
    };
    const auto plain = [&](std::string_view topic, const Leveled& value, const char* wording) {
        add(topic, value, wording, number(value.at(level)));
    };
    const auto share = [&](std::string_view topic, const Leveled& value, const char* wording) {
        add(topic, value, wording, percent(value.at(level)));
    };
    if (effects.damage.at(level) > 0 || effects.damage_per_wave > 0)
        parts.push_back({"damage", damage_phrase(ability, level)});
    else if (effects.heavy)
        parts.push_back({"damage", "a heavy hit"});
    add("burning", effects.burn, "burns {} a second",
        with_growth(effects.burn.at(level), effects.status_per_wave));
    add("poison", effects.poison, "poisons {} a second",
        with_growth(effects.poison.at(level), effects.status_per_wave));
    share("chill", effects.slow, "chills {}");
    plain("freezing", effects.freeze, "freezes for {} s");
    plain("shock", effects.shock, "shocks");
    plain("oil", effects.oil, "oils");
    plain("stun", effects.stun, "stuns for {} s");
    share("exposure", effects.mark, "exposes {}");
    share("executing", effects.execute, "executes under {} HP");
    plain("knockback", effects.knockback,
          effects.knockback.at(level) >= content.rules.reactions.strong_knockback ? "hurls back"
                                                                                  : "knocks back");
    plain("pull", effects.pull, "pulls in");
    plain("healing", effects.heal, "heals {} HP");
    plain("shield", effects.shield, "+{} shield");
    const float pierce = ability.pierce.at(level);
    add("piercing", ability.pierce, "goes through {}",
        pierce >= endless_pierce ? "everything"
        : pierce == 1            ? "an enemy"
                                 : some(pierce, "", "enemies"));
    add("bouncing", ability.bounce, ability.delivery == Delivery::Flicker ? "hops {}" : "bounces {}",
        times(static_cast<int>(ability.bounce.at(level))));
    plain("splitting", ability.split, "splits in {}");
    plain("chaining", ability.chain, "chains to {} more");
    add("repeats", ability.repeat, "repeats {}", times(static_cast<int>(ability.repeat.at(level))));
}

void add_help(std::vector<Part>& parts, const AbilityDef& ability) {
    const Effects& effects = ability.effects;
    if (effects.heal_share > 0)
        parts.push_back({"healing", fmt::format("heals {}", percent(effects.heal_share))});
    if (effects.revives) parts.push_back({"reviving", "revives the fallen"});
    if (effects.gold > 0) parts.push_back({"gold", fmt::format("+{} gold", number(effects.gold))});
    if (effects.taunt > 0 && ability.delivery != Delivery::Summon)
        parts.push_back({"taunt", "nearby enemies rush you"});
    if (effects.lunge > 0) parts.push_back({"charge", "charges"});
    if (effects.hasten > 0)
        parts.push_back(
            {"haste", fmt::format("weapons and dash recharge {} s sooner", number(effects.hasten))});
    if (ability.collects > 0) parts.push_back({"fetching", "fetches pickups"});
    if (ability.carries > 0)
        parts.push_back(
            {"carrying", fmt::format("fires your first weapon at {} damage", percent(ability.carries))});
    if (ability.copies) parts.push_back({"copying", "copies a teammate's status"});
    if (!effects.boosts) return;
    Phrases boosts;
    for (std::size_t i = 0; i < count_of<Stat>; ++i)
        if (effects.boost.values[i] != 0)
            boosts.push_back(stat_change(static_cast<Stat>(i), effects.boost.values[i]));
    // One that is renewed before it ends is simply there.
    const bool is_steady = ability.trigger == Trigger::Cooldown && ability.cooldown.any() &&
                           effects.boost_seconds > ability.cooldown.at(1);
    parts.push_back({"boost", fmt::format("{}{}", fmt::join(boosts, ", "),
                                          is_steady ? ""
                                          : effects.boost_seconds > 0
                                              ? fmt::format(" for {} s", number(effects.boost_seconds))
                                              : " for the run")});
}

void add_follow_ups(std::vector<Part>& parts, const Content& content, const AbilityDef& ability, int level) {
    const auto add = [&](std::string_view topic, DefIndex index, const std::string& link) {
        if (index == no_def) return;
        const AbilityDef& next = content.abilities[index];
        const std::string odds =
            next.chance.at(level) < 1 ? fmt::format("({}) ", percent(next.chance.at(level))) : "";
        parts.push_back({topic, link + odds + action_phrase(content, next, level)});
    };
    add("converting", ability.effects.converts, "converts to ");
    add("trail", ability.trail, "trails ");
    add("follow-up", ability.effects.cast,
        ability.delivery == Delivery::Summon ? fmt::format("every {} s ", number(ability.interval))
        : parts.empty()                      ? ""
                                             : "then ");
}

} // namespace

std::string number(float value) {
    return fmt::format("{:g}", std::round(value * 100.0) / 100);
}

std::string percent(float share) {
    return number(share * 100) + "%";
}

std::string stat_change(Stat stat, float change) {
    std::string_view label = stat_info(stat).label;
    if (std::abs(change) == 1 && !stat_info(stat).percent && label.ends_with('s')) label.remove_suffix(1);
    return fmt::format("{} {}", format_stat(stat, change, true), label);
}

std::string_view victim_phrase(Victim victim) {
    constexpr std::array<std::string_view, count_of<Victim>> phrases{
        "burning enemies", "chilled enemies",         "shocked enemies",           "poisoned enemies",
        "oiled enemies",   "elites and bosses",       "frozen or stunned enemies", "exposed enemies",
        "unhurt enemies",  "what a teammate has hit", "what no teammate has hit",  "enemies near you",
        "distant enemies"};
    return phrases[index_of(victim)];
}

std::string_view reagent_phrase(Reagent reagent) {
    constexpr std::array<std::string_view, count_of<Reagent>> phrases{
        "burn", "chill", "shock", "poison", "oil", "heavy hits", "strong knockback", "death"};
    return phrases[index_of(reagent)];
}

std::string reagents_phrase(Reagents reagents) {
    Phrases named;
    for (std::size_t i = 0; i < count_of<Reagent>; ++i)
        if (reagents >> i & 1) named.emplace_back(reagent_phrase(static_cast<Reagent>(i)));
    if (named.size() < 2) return named.empty() ? "" : named.front();
    return fmt::format("{} and {}", fmt::join(named.begin(), named.end() - 1, ", "), named.back());
}

std::string counter_phrase(const Content& content, const Counter& counter) {
    const float every = counter.every;
    switch (counter.what) {
    case Counted::MissingHealth: return fmt::format("per {}% HP missing", number(every));
    case Counted::Gold: return fmt::format("per {} held", some(every, "gold", "gold"));
    case Counted::EnemiesNear: return fmt::format("per {} near you", some(every, "enemy", "enemies"));
    case Counted::AlliesNear: return fmt::format("per {} near you", some(every, "teammate", "teammates"));
    case Counted::SecondsStill: return fmt::format("per {} standing still", some(every, "second", "s"));
    case Counted::SecondsUnhurt: return fmt::format("per {} unhurt", some(every, "second", "s"));
    case Counted::Distance:
        return fmt::format("per {} without a stop",
                           some(std::max(1.f, std::round(every / pixels_per_pace)), "pace", "paces"));
    case Counted::Summons: return "per " + some(every, "summon", "summons");
    case Counted::Shield: return "per " + some(every, "shield", "shield");
    case Counted::Stacks: return "per " + some(every, "stack", "stacks");
    case Counted::ClassWeapons: {
        const std::string& name = content.classes[counter.subject].name;
        return "per " + some(every, name + " weapon", name + " weapons");
    }
    case Counted::Tagged: {
        const std::string& name = content.tags[counter.subject].name;
        return "per " + some(every, name + " tag", name + " tags");
    }
    case Counted::EmptySlots: return "per " + some(every, "empty weapon slot", "empty weapon slots");
    default: return "per " + stat_change(static_cast<Stat>(counter.subject), every);
    }
}

std::string trigger_phrase(const Content& content, const AbilityDef& ability, int level) {
    constexpr std::array<const char*, count_of<Condition>> conditions{"",
                                                                      " while moving",
                                                                      " while still",
                                                                      " under {} HP",
                                                                      " at full HP",
                                                                      " near a teammate",
                                                                      " while shielded"};
    const bool timed = ability.trigger == Trigger::Cooldown;
    const float cooldown = ability.cooldown.at(level);
    const bool is_steady = timed && (ability.is_kept_up() || (ability.delivery == Delivery::Direct &&
                                                              ability.effects.boost_seconds > cooldown));
    std::string phrase = is_steady ? "Always"
                         : timed   ? fmt::format("Every {} s", number(cooldown))
                                   : occasion_phrase(ability);
    phrase += fmt::format(fmt::runtime(conditions[index_of(ability.when)]),
                          percent(content.rules.combat.low_health));
    if (phrase.starts_with("Always ")) phrase = static_cast<char>(std::toupper(phrase[7])) + phrase.substr(8);
    if (ability.when_target) phrase += fmt::format(" against {}", victim_phrase(*ability.when_target));
    Phrases limits;
    if (ability.chance.at(level) < 1) limits.push_back(percent(ability.chance.at(level)));
    if (!timed && cooldown >= 0.5f) limits.push_back(fmt::format("once in {} s", number(cooldown)));
    if (ability.charges > 0) limits.push_back(times(ability.charges) + " a stage");
    if (ability.uses > 0) limits.push_back(times(ability.uses) + " a run");
    return limits.empty() ? phrase : fmt::format("{} ({})", phrase, fmt::join(limits, ", "));
}

std::vector<Part> action_parts(const Content& content, const AbilityDef& ability, int level) {
    std::vector<Part> parts;
    if (std::string delivery = delivery_phrase(content, ability, level); !delivery.empty())
        parts.push_back({"delivery", std::move(delivery)});
    add_harm(parts, content, ability, level);
    add_help(parts, ability);
    add_follow_ups(parts, content, ability, level);
    return parts;
}

std::string action_phrase(const Content& content, const AbilityDef& ability, int level) {
    std::string phrase;
    for (const Part& part : action_parts(content, ability, level))
        phrase += (phrase.empty()                                       ? ""
                   : part.topic == "follow-up" || part.topic == "trail" ? "; "
                                                                        : ", ") +
                  part.text;
    return phrase;
}

std::string growth_phrase(const Content& content, const AbilityDef& ability) {
    Phrases steps;
    for (const Figure& figure : figures_of(ability))
        if (const float step = figure.value.step; step != 0)
            steps.push_back(
                fmt::format("{}{} {}", step > 0 ? "+" : "", figure.text(step), lower_case(figure.label)));
    if (steps.empty()) return {};
    const Counter& counter = ability.counter;
    return fmt::format("{} {}{}", fmt::join(steps, ", "), counter_phrase(content, counter),
                       counter.what == Counted::Stacks ? "" : fmt::format(" (up to ×{})", counter.most));
}

std::vector<Figure> figures_of(const AbilityDef& ability) {
    const Effects& effects = ability.effects;
    return {{effects.damage, "Damage"},       {effects.burn, "Burn"},
            {effects.poison, "Poison"},       {effects.slow, "Chill", true},
            {effects.freeze, "Freeze"},       {effects.stun, "Stun"},
            {effects.shock, "Shock"},         {effects.oil, "Oil"},
            {effects.mark, "Exposure", true}, {effects.execute, "Execute", true},
            {effects.knockback, "Knockback"}, {effects.pull, "Pull"},
            {effects.heal, "Healing"},        {effects.shield, "Shield"},
            {ability.pierce, "Pierce"},       {ability.bounce, "Bounces"},
            {ability.split, "Splits"},        {ability.chain, "Chains"},
            {ability.repeat, "Repeats"},      {ability.amount, "Amount"},
            {ability.cooldown, "Cooldown"},   {ability.chance, "Chance", true},
            {ability.size, "Size"},           {ability.length, "Reach"},
            {ability.speed, "Speed"},         {ability.duration, "Duration"}};
}

} // namespace throng
