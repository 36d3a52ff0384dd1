#include "shared/text/describe.hpp"

#include "shared/content/ability.hpp"
#include "shared/content/enemies.hpp"

#include <fmt/format.h>

#include <cmath>

namespace throng {
namespace {

using Phrases = std::vector<std::string>;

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

Description stat_lines(const Stats& stats) {
    Description lines;
    for (std::size_t i = 0; i < count_of<Stat>; ++i)
        if (const float change = stats.values[i]; change != 0)
            lines.push_back({stat_change(static_cast<Stat>(i), change), change > 0 ? Tone::Good : Tone::Bad});
    return lines;
}

std::string trigger_phrase(const Content& content, const AbilityDef& ability, int level) {
    constexpr std::array<const char*, count_of<Trigger>> triggers{
        "",        "On hit",    "On crit",   "On kill",     "When an attack ends",
        "On dash", "When hurt", "On pickup", "On level-up", "Each stage"};
    constexpr std::array<const char*, count_of<Condition>> conditions{
        "",
        " while moving",
        " while still",
        " under {} HP",
        " at full HP",
        " near a teammate, or with none in the run",
        " against burning enemies",
        " against chilled enemies",
        " against poisoned enemies",
        " against elites and bosses"};
    const bool timed = ability.trigger == Trigger::Cooldown;
    const float cooldown = ability.cooldown.at(level);
    const bool permanent =
        timed && ability.duration.at(level) == 0 && (ability.delivery == Delivery::Orbital || ability.aura);
    std::string phrase = permanent ? "Always"
                         : timed   ? fmt::format("Every {} s", number(cooldown))
                                   : triggers[index_of(ability.trigger)];
    phrase += fmt::format(fmt::runtime(conditions[index_of(ability.when)]),
                          percent(content.rules.combat.low_health));
    Phrases limits;
    if (ability.chance.at(level) < 1) limits.push_back(percent(ability.chance.at(level)));
    if (!timed && cooldown >= 0.5f) limits.push_back(fmt::format("once in {} s", number(cooldown)));
    if (ability.charges > 0)
        limits.push_back(ability.charges == 1 ? "once a stage"
                                              : fmt::format("{} times a stage", ability.charges));
    return limits.empty() ? phrase : fmt::format("{} ({})", phrase, fmt::join(limits, ", "));
}

std::string delivery_noun(const Content& content, const AbilityDef& ability) {
    constexpr std::array<const char*, count_of<AreaShape>> shapes{"pulse", "square blast", "ring", "sweep"};
    switch (ability.delivery) {
    case Delivery::Projectile:
        return ability.returns ? "returning shot" : ability.homing > 0 ? "homing shot" : "shot";
    case Delivery::Orbital: return "circling shield";
    case Delivery::Area:
        return ability.aura ? "halo" : ability.duration.any() ? "field" : shapes[index_of(ability.shape)];
    case Delivery::Beam: return "beam";
    case Delivery::Strike: return "strike";
    case Delivery::Flicker: return "hopping spark";
    case Delivery::Prop: return ability.placed ? "mine" : "lobbed shell";
    case Delivery::Summon:
        return ability.summons != no_def ? content.enemies[ability.summons].name
               : ability.speed.any()     ? "hunter"
                                         : "turret";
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
    phrase += target;
    const bool stays = ability.delivery == Delivery::Area || ability.delivery == Delivery::Summon ||
                       ability.delivery == Delivery::Orbital;
    if (stays && ability.duration.at(level) > 0)
        phrase += fmt::format(" for {} s", number(ability.duration.at(level)));
    return phrase;
}

/// The leveled numbers, with how to word each in a sentence and in a list of gains.
struct Figure {
    const Leveled& value;
    const char* label;
    const char* wording; ///< null when another phrase covers it
    bool share = false;

    std::string at(int level) const { return share ? percent(value.at(level)) : number(value.at(level)); }
};

std::vector<Figure> figures_of(const AbilityDef& ability) {
    const Effects& effects = ability.effects;
    return {{effects.damage, "Damage", nullptr},
            {effects.burn, "Burn", "burns {} HP a second"},
            {effects.poison, "Poison", "poisons {} HP a second"},
            {effects.slow, "Slow", "slows {}", true},
            {effects.freeze, "Freeze", "freezes for {} s"},
            {effects.stun, "Stun", "stuns for {} s"},
            {effects.mark, "Exposure", "targets take {} more damage", true},
            {effects.knockback, "Knockback", "knocks back"},
            {effects.pull, "Pull", "pulls in"},
            {effects.heal, "Healing", "heals {} HP"},
            {effects.shield, "Shield", "+{} shield"},
            {ability.pierce, "Pierce", "pierces {}"},
            {ability.bounce, "Bounces", "bounces {}x"},
            {ability.split, "Splits", "splits in {}"},
            {ability.chain, "Chains", "chains to {} more"},
            {ability.repeat, "Repeats", "repeats {}x"},
            {ability.amount, "Amount", nullptr},
            {ability.cooldown, "Cooldown", nullptr},
            {ability.chance, "Chance", nullptr, true},
            {ability.size, "Size", nullptr},
            {ability.length, "Reach", nullptr},
            {ability.speed, "Speed", nullptr},
            {ability.duration, "Duration", nullptr}};
}

std::string damage_phrase(const AbilityDef& ability, int level) {
    std::string phrase = number(ability.effects.damage.at(level));
    if (ability.effects.damage_per_wave > 0)
        phrase += fmt::format(" (+{} a wave)", number(ability.effects.damage_per_wave));
    const bool pulses = ability.delivery == Delivery::Area && (ability.aura || ability.duration.any());
    return phrase + (pulses ? fmt::format(" damage every {} s", number(ability.interval)) : " damage");
}

std::string action_phrase(const Content& content, const AbilityDef& ability, int level) {
    const Effects& effects = ability.effects;
    Phrases parts;
    if (std::string delivery = delivery_phrase(content, ability, level); !delivery.empty())
        parts.push_back(std::move(delivery));
    if (effects.damage.at(level) > 0) parts.push_back(damage_phrase(ability, level));
    for (const Figure& figure : figures_of(ability))
        if (figure.wording && figure.value.at(level) > 0)
            parts.push_back(fmt::format(fmt::runtime(figure.wording), figure.at(level)));
    if (effects.heal_share > 0) parts.push_back(fmt::format("heals {}", percent(effects.heal_share)));
    if (effects.gold > 0) parts.push_back(fmt::format("+{} gold", number(effects.gold)));
    if (effects.taunt > 0) parts.emplace_back("nearby enemies rush you");
    if (effects.lunge > 0) parts.emplace_back("charges");
    if (const Description boosts = stat_lines(effects.boost); !boosts.empty()) {
        for (const DescriptionLine& boost : boosts) parts.push_back(boost.text);
        parts.back() += effects.boost_seconds > 0 ? fmt::format(" for {} s", number(effects.boost_seconds))
                                                  : " for the run";
    }
    std::string phrase = fmt::format("{}", fmt::join(parts, ", "));
    if (effects.cast == no_def) return phrase;
    const AbilityDef& next = content.abilities[effects.cast];
    const std::string odds =
        next.chance.at(level) < 1 ? fmt::format("({}) ", percent(next.chance.at(level))) : "";
    const std::string link = ability.delivery == Delivery::Summon
                                 ? fmt::format("; every {} s, ", number(ability.interval))
                             : phrase.empty() ? ""
                                              : "; then ";
    return phrase + link + odds + action_phrase(content, next, level);
}

} // namespace

Description describe_perk(const Content& content, const Perk& perk, int level) {
    Description lines;
    for (const DefIndex index : perk.abilities) {
        const AbilityDef& ability = content.abilities[index];
        lines.push_back({fmt::format("{}: {}.", trigger_phrase(content, ability, level),
                                     action_phrase(content, ability, level))});
    }
    std::ranges::move(stat_lines(perk.stats), std::back_inserter(lines));
    for (const Conversion& conversion : perk.conversions) {
        const StatInfo& from = stat_info(conversion.from);
        const float step = from.percent ? 0.1f : from.base >= 100 ? 10 : 1;
        lines.push_back({fmt::format("{} for every {}", stat_change(conversion.to, conversion.ratio * step),
                                     stat_change(conversion.from, step)),
                         conversion.ratio > 0 ? Tone::Good : Tone::Bad});
    }
    return lines;
}

std::string describe_fixture(const Content& content, const FixtureDef& fixture) {
    Phrases parts;
    switch (fixture.role) {
    case Role::Relic: parts.emplace_back("A rare item for each player"); break;
    case Role::Merchant:
        parts.push_back(fmt::format("Trades for {} s, and keeps the horde off", number(fixture.seconds)));
        break;
    case Role::Spring:
        parts.push_back(fmt::format("Heals {} HP a second, until it runs dry", number(fixture.heals)));
        break;
    case Role::Magnet: parts.emplace_back("Pulls in every gem on the map"); break;
    case Role::Hoarder: parts.push_back(fmt::format("Catch it within {} s", number(fixture.seconds))); break;
    case Role::Altar: parts.emplace_back("Fills faster with more players"); break;
    case Role::Chest: parts.emplace_back("Rewards for each player, and evolutions"); break;
    case Role::Car:
        parts.push_back(
            fmt::format("Rams for {}", number(content.abilities[content.bastion.ram].effects.damage.at(1))));
        break;
    case Role::Base:
    case Role::Building:
        parts.push_back(fmt::format("{} HP", fixture.hp));
        if (fixture.heals > 0)
            parts.push_back(
                fmt::format("Repairs buildings near it by {} HP a second", number(fixture.heals)));
        break;
    default: break;
    }
    for (const DefIndex index : fixture.abilities) {
        const AbilityDef& ability = content.abilities[index];
        parts.push_back(fmt::format(
            "{}: {}", is_attractor(fixture.role) ? "For the team" : trigger_phrase(content, ability, 1),
            action_phrase(content, ability, 1)));
    }
    if (fixture.rewards > 0)
        parts.push_back(fixture.rewards > 1 ? fmt::format("Leaves a chest of {} or more", fixture.rewards | 1)
                                            : "Leaves a chest");
    return fmt::format("{}.", fmt::join(parts, ". "));
}

Description describe_level_gain(const Content& content, const Perk& perk, int level) {
    Description lines = stat_lines(perk.stats);
    for (const DefIndex first : perk.abilities)
        for (DefIndex index = first; index != no_def; index = content.abilities[index].effects.cast)
            for (const Figure& figure : figures_of(content.abilities[index]))
                if (figure.value.at(level) != figure.value.at(level - 1))
                    lines.push_back(
                        {fmt::format("{} {} > {}", figure.label, figure.at(level - 1), figure.at(level)),
                         Tone::Good});
    return lines.empty() ? describe_perk(content, perk, level) : lines;
}

Description describe_character(const Content& content, const CharacterDef& character) {
    Description lines{{fmt::format("Starts with {}.", content.weapons[character.weapon].name)}};
    if (!character.dashes) lines.push_back({"The dash does not move you.", Tone::Bad});
    std::ranges::move(describe_perk(content, character.perk), std::back_inserter(lines));
    return lines;
}

Description describe_difficulty(const Content& content, const DifficultyDef& difficulty) {
    Description lines = describe_perk(content, difficulty.perk);
    const auto scales = [&](float factor, const char* what) {
        if (factor != 1)
            lines.push_back(
                {fmt::format("{}x {}", number(factor), what), factor > 1 ? Tone::Bad : Tone::Good});
    };
    if (!difficulty.dash) lines.push_back({"No dash", Tone::Bad});
    scales(difficulty.enemy_count, "enemies");
    scales(difficulty.enemy_hp, "enemy HP");
    scales(difficulty.enemy_speed, "enemy speed");
    scales(difficulty.enemy_damage, "enemy damage");
    scales(difficulty.formations, "formations");
    if (difficulty.elites > 0)
        lines.push_back({fmt::format("+{} elites", percent(difficulty.elites)), Tone::Bad});
    lines.push_back({fmt::format("{}x points", number(difficulty.reward)),
                     difficulty.reward > 1 ? Tone::Good : Tone::Neutral});
    return lines;
}

std::string describe_recipe(const Content& content, const Recipe& recipe) {
    const std::string base =
        fmt::format("{} level {} + ", content.weapons[recipe.weapon].name, max_weapon_level);
    if (recipe.item != no_def) return base + content.items[recipe.item].name;
    if (recipe.partner != no_def)
        return base + fmt::format("a teammate's {} (alone, your own)", content.weapons[recipe.partner].name);
    const UpgradeDef& upgrade = content.upgrades[recipe.upgrade];
    return base + fmt::format("{} level {}", upgrade.name, std::max(upgrade.levels, 1));
}

std::string_view tier_name(int tier) {
    return std::array<std::string_view, tier_count>{"Common", "Rare", "Epic", "Legendary"}.at(tier);
}

std::string format_stat(Stat stat, float value, bool as_change) {
    const bool percent = stat_info(stat).percent;
    const double shown = std::round(value * (percent ? 10000.0 : 100.0)) / 100;
    return fmt::format("{}{:g}{}", as_change && shown >= 0 ? "+" : "", shown, percent ? "%" : "");
}

} // namespace throng
