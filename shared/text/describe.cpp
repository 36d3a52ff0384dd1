#include "shared/text/describe.hpp"

#include <fmt/format.h>

#include "shared/content/enemies.hpp"
#include "shared/text/phrases.hpp"

namespace throng {
namespace {

using Words = std::vector<std::string>;

Tone tone_of(bool is_gain) {
    return is_gain ? Tone::Good : Tone::Bad;
}

/// It leaves any text but English as it is.
std::string with_first_letter(std::string text, int (*change)(int)) {
    if (!text.empty() && static_cast<unsigned char>(text[0]) < 128)
        text[0] = static_cast<char>(change(text[0]));
    return text;
}

void add_stats(Description& lines, const Stats& stats, float times) {
    for (std::size_t i = 0; i < count_of<Stat>; ++i)
        if (const auto stat = static_cast<Stat>(i); stats[stat] != 0)
            lines.push_back({stat_change(stat, stats[stat] * times), tone_of(is_good(stat, stats[stat]))});
}

/// What its numbers, and those of what it leads to, grow with.
void add_growth(Description& lines, const Content& content, const AbilityDef& ability) {
    if (std::string growth = growth_phrase(content, ability); !growth.empty())
        lines.push_back({std::move(growth), Tone::Good});
    for (const DefIndex next : ability.follow_ups())
        if (next != no_def) add_growth(lines, content, content.abilities[next]);
}

void add_stacks(Description& lines, const Content& content, const Perk& perk, int level) {
    if (perk.stack == no_def) return;
    const StackDef& stack = content.stacks[perk.stack];
    Words ways;
    for (const DefIndex index : perk.abilities)
        if (const AbilityDef& ability = content.abilities[index];
            ability.stack == perk.stack && ability.effects.stacks != 0) {
            const int change = ability.effects.stacks;
            ways.push_back(
                fmt::format("{} {}", change <= -stack.most ? "all lost" : fmt::format("{:+}", change),
                            with_first_letter(trigger_phrase(content, ability, level), std::tolower)));
        }
    if (stack.decay_seconds > 0) ways.push_back(fmt::format("-1 every {} s", number(stack.decay_seconds)));
    lines.push_back({fmt::format("Stacks to {}: {}.", stack.most, fmt::join(ways, ", "))});
}

void add_stat_rules(Description& lines, const Content& content, const Perk& perk, float times) {
    for (const Conversion& conversion : perk.conversions) {
        const StatInfo& from = stat_info(conversion.from);
        const float step = from.percent ? 0.1f : from.base >= 100 ? 10 : 1;
        lines.push_back({fmt::format("{} per {}", stat_change(conversion.to, conversion.ratio * step * times),
                                     stat_change(conversion.from, step)),
                         tone_of(is_good(conversion.to, conversion.ratio))});
    }
    for (const Scaling& scaling : perk.scalings) {
        Description changes;
        add_stats(changes, scaling.stats, times);
        if (changes.empty()) continue;
        std::string text;
        for (const DescriptionLine& change : changes) text += (text.empty() ? "" : ", ") + change.text;
        const Counter& counter = scaling.counter;
        const bool has_own_limit = counter.what == Counted::Stacks || counter.what == Counted::AlliesNear ||
                                   counter.what == Counted::EmptySlots ||
                                   (counter.what == Counted::MissingHealth &&
                                    counter.every * static_cast<float>(counter.most + 1) >= 100);
        lines.push_back({fmt::format("{} {}{}", text, counter_phrase(content, counter),
                                     has_own_limit ? "" : fmt::format(" (up to ×{})", counter.most)),
                         changes.front().tone});
    }
    for (std::size_t i = 0; i < perk.against.size(); ++i)
        if (const float edge = perk.against[i] * times; edge != 0)
            lines.push_back({fmt::format("{} damage to {}",
                                         edge <= -1 ? "Almost no" : (edge > 0 ? "+" : "") + percent(edge),
                                         victim_phrase(static_cast<Victim>(i))),
                             tone_of(edge > 0)});
    for (const Gain& gain : perk.gains) {
        const std::string_view label = stat_info(gain.stat).label;
        lines.push_back({gain.factor == 0 ? fmt::format("{} gains nothing", label)
                                          : fmt::format("{} gains ×{}", label, number(gain.factor)),
                         tone_of(is_good(gain.stat, gain.factor - 1))});
    }
}

void add_offer_rules(Description& lines, const Content& content, const Perk& perk) {
    const auto add = [&](const char* wording, const std::vector<DefIndex>& named, const auto& table,
                         Tone tone) {
        Words names;
        for (const DefIndex index : named) names.push_back(table[index].name);
        if (!names.empty())
            lines.push_back(
                {fmt::format(fmt::runtime(wording), fmt::format("{}", fmt::join(names, " or "))), tone});
    };
    add("No new {} weapons", perk.banned_classes, content.classes, Tone::Bad);
    add("Only {} weapons", perk.sole_classes, content.classes, Tone::Bad);
    add("Offers lean toward {}", perk.leanings, content.tags, Tone::Good);
}

void add_figure_changes(Description& lines, const AbilityDef& before, int level_before,
                        const AbilityDef& after, int level, std::size_t first = 0) {
    const std::vector<Figure> old = figures_of(before), now = figures_of(after);
    for (std::size_t i = first; i < now.size(); ++i)
        if (const float was = old[i].value.at(level_before);
            was != now[i].value.at(level) && (first == 0 || (was > 0 && now[i].value.at(level) > 0)))
            lines.push_back(
                {fmt::format("{} {} > {}", now[i].label, old[i].at(level_before), now[i].at(level)),
                 tone_of((now[i].value.at(level) > was) != (&now[i].value == &after.cooldown))});
}

void add_level_gain(Description& lines, const Content& content, DefIndex index, int level) {
    if (index == no_def) return;
    const AbilityDef& ability = content.abilities[index];
    add_figure_changes(lines, ability, level - 1, ability, level);
    for (const DefIndex next : ability.follow_ups()) add_level_gain(lines, content, next, level);
}

} // namespace

Description describe_perk(const Content& content, const Perk& perk, int level, float times) {
    Description lines;
    add_stacks(lines, content, perk, level);
    for (const DefIndex index : perk.abilities) {
        const AbilityDef& ability = content.abilities[index];
        if (ability.effects.stacks != 0) continue;
        const std::string action = action_phrase(content, ability, level);
        lines.push_back({fmt::format("{}{}{}.", trigger_phrase(content, ability, level),
                                     action.empty() ? "" : ": ", action)});
        add_growth(lines, content, ability);
    }
    add_stats(lines, perk.stats, times);
    add_stat_rules(lines, content, perk, times);
    add_offer_rules(lines, content, perk);
    return lines;
}

Description describe_fork(const Content& content, const ForkDef& fork, DefIndex weapon, int level) {
    const auto found = std::ranges::find(fork.forms, weapon, &ForkDef::Form::weapon);
    const ForkDef::Form& form = found == fork.forms.end() || content.weapons[weapon].perk.abilities.empty()
                                    ? fork.forms.front()
                                    : *found;
    const AbilityDef& plain = content.abilities[content.weapons[form.weapon].perk.abilities.front()];
    const AbilityDef& forked = content.abilities[form.perk.abilities.front()];
    const std::vector<Part> before = action_parts(content, plain, level),
                            after = action_parts(content, forked, level);
    Words changed, lost;
    if (const std::string trigger = trigger_phrase(content, forked, level);
        trigger != trigger_phrase(content, plain, level))
        changed.push_back(with_first_letter(trigger, std::tolower));
    for (const Part& part : after)
        if (std::ranges::count(before, part.text, &Part::text) == 0) changed.push_back(part.text);
    for (const Part& part : before)
        if (std::ranges::count(after, part.topic, &Part::topic) == 0) lost.emplace_back(part.topic);

    Description lines;
    if (!changed.empty()) lines.push_back({fmt::format("Now {}.", fmt::join(changed, ", "))});
    const std::vector<Figure> figures = figures_of(forked);
    const auto unworded =
        std::ranges::find_if(figures, [&](const Figure& figure) { return &figure.value == &forked.size; });
    if (plain.delivery == forked.delivery && plain.shape == forked.shape) {
        add_figure_changes(lines, plain, level, forked, level, unworded - figures.begin());
        std::erase_if(lines, [](const DescriptionLine& line) {
            return line.text.starts_with("Duration ") || line.text.starts_with("Speed ");
        });
    }
    if (forked.counter.most > 0) add_growth(lines, content, forked);
    std::ranges::move(describe_perk(content, fork.perk, level, static_cast<float>(level)),
                      std::back_inserter(lines));
    if (!lost.empty()) lines.push_back({fmt::format("No more {}", fmt::join(lost, " or ")), Tone::Bad});
    return lines;
}

Description describe_reaction(const Content& content, const ReactionDef& reaction) {
    const AbilityDef& effect = content.abilities[reaction.ability];
    Description lines{
        {fmt::format("From {}: {}.", reagents_phrase(reaction.needs), action_phrase(content, effect, 1))}};
    add_growth(lines, content, effect);
    const bool is_thrown = (reaction.needs & bit_of(Reagent::Knockback)) != 0;
    if (reaction.branches > 0)
        lines.push_back(
            {fmt::format("It runs on to {}, {} weaker at each step.",
                         is_thrown          ? "the bodies in its way"
                         : reaction.through ? "touching bodies that have " + reagents_phrase(reaction.through)
                                            : "touching bodies",
                         percent(reaction.fade))});
    if (reaction.consumes)
        lines.push_back({fmt::format("It uses up the {}.", reagents_phrase(reaction.consumes))});
    return lines;
}

std::string describe_fixture(const Content& content, const FixtureDef& fixture) {
    Words parts;
    switch (fixture.role) {
    case Role::Relic:
        parts.emplace_back(content.rules.chests.choices >= 1 ? "Each player chooses a rare item"
                                                             : "A rare item for each player");
        break;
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
    case Role::Site: break;
    case Role::Car:
        parts.push_back("Rams for " + action_phrase(content, content.abilities[content.bastion.ram], 1));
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
    if (fixture.lends != no_def)
        parts.push_back("Neighbours' attacks: " +
                        action_phrase(content, content.abilities[fixture.lends], 1));
    if (fixture.strengthens > 0)
        parts.push_back(fmt::format("Neighbours deal +{} damage", percent(fixture.strengthens)));
    if (fixture.quickens > 0)
        parts.push_back(fmt::format("Neighbours fire {} faster", percent(fixture.quickens)));
    if (fixture.rewards > 0)
        parts.push_back(fixture.rewards > 1 ? fmt::format("Leaves a chest of {} or more", fixture.rewards | 1)
                                            : "Leaves a chest");
    return fmt::format("{}.", fmt::join(parts, ". "));
}

Description describe_level_gain(const Content& content, const Perk& perk, int level, float times) {
    Description lines;
    add_stats(lines, perk.stats, times);
    Perk each_time = perk;
    each_time.gains.clear();
    add_stat_rules(lines, content, each_time, times);
    for (const DefIndex ability : perk.abilities) add_level_gain(lines, content, ability, level);
    return lines.empty() ? describe_perk(content, perk, level) : lines;
}

Description describe_character(const Content& content, const CharacterDef& character) {
    Description lines{{fmt::format("Starts with {}.", content.weapons[character.weapon].name)}};
    if (!character.dashes) lines.push_back({"The dash does not move you.", Tone::Bad});
    Perk rule = character.perk;
    rule.stats = {};
    std::ranges::move(describe_perk(content, rule), std::back_inserter(lines));
    // Its rule comes first, and its stats take a line for the gains and one for the losses.
    Description stats;
    add_stats(stats, character.perk.stats, 1);
    for (const Tone tone : {Tone::Good, Tone::Bad}) {
        Words changes;
        for (const DescriptionLine& line : stats)
            if (line.tone == tone) changes.push_back(line.text);
        if (!changes.empty()) lines.push_back({fmt::format("{}", fmt::join(changes, ", ")), tone});
    }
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
    if (const std::size_t added = difficulty.adds.size(); added > 0)
        lines.push_back({fmt::format("Adds the {}{}", content.enemies[difficulty.adds.back()].name,
                                     added > 1 ? fmt::format(" +{}", added - 1) : ""),
                         Tone::Bad});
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
