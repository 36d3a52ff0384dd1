#include "shared/text/describe.hpp"

#include "shared/base/letters.hpp"
#include "shared/content/enemies.hpp"
#include "shared/text/actions.hpp"
#include "shared/text/occasions.hpp"
#include "shared/text/phrases.hpp"

namespace throng {
namespace {

Tone tone_of(bool is_gain) {
    return is_gain ? Tone::Good : Tone::Bad;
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
    Texts ways;
    for (const DefIndex index : perk.abilities)
        if (const AbilityDef& ability = content.abilities[index];
            ability.stack == perk.stack && ability.effects.stacks != 0) {
            const int change = ability.effects.stacks;
            const std::string occasion = with_small_first_letter(trigger_phrase(content, ability, level));
            ways.push_back(change <= -stack.most
                               ? tr("all lost {occasion}", occasion)
                               : tr("{change} {occasion}", with_sign(static_cast<float>(change)), occasion));
        }
    if (stack.decay_seconds > 0) ways.push_back(tr("-1 every {seconds} s", stack.decay_seconds));
    lines.push_back({tr("Stacks to {most}: {ways}.", stack.most, join_list(ways))});
}

void add_stat_rules(Description& lines, const Content& content, const Perk& perk, float times) {
    for (const Conversion& conversion : perk.conversions) {
        const StatInfo& from = stat_info(conversion.from);
        const float step = from.percent ? 0.1f : from.base >= 100 ? 10 : 1;
        lines.push_back(
            {tr("{change} per {other_change}", stat_change(conversion.to, conversion.ratio * step * times),
                stat_change(conversion.from, step)),
             tone_of(is_good(conversion.to, conversion.ratio))});
    }
    for (const Scaling& scaling : perk.scalings) {
        Description changes;
        add_stats(changes, scaling.stats, times);
        if (changes.empty()) continue;
        Texts texts;
        for (const DescriptionLine& change : changes) texts.push_back(change.text);
        const Counter& counter = scaling.counter;
        const bool has_own_limit = counter.what == Counted::Stacks || counter.what == Counted::AlliesNear ||
                                   counter.what == Counted::EmptySlots ||
                                   (counter.what == Counted::MissingHealth &&
                                    counter.every * static_cast<float>(counter.most + 1) >= 100);
        lines.push_back(
            {per_counter(content, join_list(texts), counter, !has_own_limit), changes.front().tone});
    }
    for (std::size_t i = 0; i < perk.against.size(); ++i)
        if (const float edge = perk.against[i] * times; edge != 0) {
            const std::string victims = victim_phrase(static_cast<Victim>(i));
            lines.push_back({edge <= -1 ? tr("Almost no damage to {victims}", victims)
                                        : tr("{change} damage to {victims}", with_sign(edge, true), victims),
                             tone_of(edge > 0)});
        }
    for (const Gain& gain : perk.gains) {
        const std::string label = tr(stat_info(gain.stat).label);
        lines.push_back({gain.factor == 0 ? tr("{stat} gains nothing", label)
                                          : tr("{stat} gains ×{factor}", label, gain.factor),
                         tone_of(is_good(gain.stat, gain.factor - 1))});
    }
}

void add_offer_rules(Description& lines, const Content& content, const Perk& perk) {
    const auto add = [&](const MsgId& wording, const std::vector<DefIndex>& named, const auto& table,
                         Tone tone) {
        Texts names;
        for (const DefIndex index : named) names.push_back(tr_name(table[index]));
        if (!names.empty()) lines.push_back({tr(wording, join_or(names)), tone});
    };
    add(msgid("No new {classes} weapons"), perk.banned_classes, content.classes, Tone::Bad);
    add(msgid("Only {classes} weapons"), perk.sole_classes, content.classes, Tone::Bad);
    add(msgid("Offers lean toward {tags}"), perk.leanings, content.tags, Tone::Good);
}

void add_figure_change(Description& lines, const Figure& before, int level_before, const Figure& after,
                       int level, bool is_burden) {
    if (const float was = before.value.at(level_before), now = after.value.at(level); was != now)
        lines.push_back(
            {tr("{stat} {before} > {after}", tr(after.label), before.at(level_before), after.at(level)),
             tone_of((now > was) != is_burden)});
}

void add_level_gain(Description& lines, const Content& content, DefIndex index, int level) {
    if (index == no_def) return;
    const AbilityDef& ability = content.abilities[index];
    for (const Figure& figure : figures_of(ability))
        add_figure_change(lines, figure, level - 1, figure, level, &figure.value == &ability.cooldown);
    for (const DefIndex next : ability.follow_ups()) add_level_gain(lines, content, next, level);
}

} // namespace

std::string run_together(const Description& lines) {
    std::string text;
    for (const DescriptionLine& line : lines)
        text = text.ends_with(tr_in("full stop", ".")) ? followed_by(text, line.text).text()
                                                       : join_list({text, line.text});
    return text;
}

std::string set_name(const Named& def) {
    return tr("{name} set", tr_name(def));
}

Description describe_perk(const Content& content, const Perk& perk, int level, float times) {
    Description lines;
    add_stacks(lines, content, perk, level);
    for (const DefIndex index : perk.abilities) {
        const AbilityDef& ability = content.abilities[index];
        if (ability.effects.stacks != 0) continue;
        lines.push_back({join_sentences(
            {with_label(trigger_phrase(content, ability, level), action_phrase(content, ability, level))})});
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
    Texts changed, lost;
    if (const std::string trigger = trigger_phrase(content, forked, level);
        trigger != trigger_phrase(content, plain, level))
        changed.push_back(with_small_first_letter(trigger));
    for (const Part& part : after)
        if (std::ranges::count(before, part.text, &Part::text) == 0) changed.push_back(part.text);
    for (const Part& part : before)
        if (std::ranges::count(after, part.topic, &Part::topic) == 0)
            lost.push_back(topic_phrase(part.topic));

    Description lines;
    if (!changed.empty()) lines.push_back({tr("Now {changes}.", join_list(changed))});
    // The clauses have every figure but these two.
    const std::vector<Figure> old = figures_of(plain), now = figures_of(forked);
    if (plain.delivery == forked.delivery && plain.shape == forked.shape)
        for (std::size_t i = 0; i < now.size(); ++i)
            if ((&now[i].value == &forked.size || &now[i].value == &forked.length) &&
                old[i].value.at(level) > 0 && now[i].value.at(level) > 0)
                add_figure_change(lines, old[i], level, now[i], level, false);
    if (forked.counter.most > 0) add_growth(lines, content, forked);
    std::ranges::move(describe_perk(content, fork.perk, level, static_cast<float>(level)),
                      std::back_inserter(lines));
    if (!lost.empty()) lines.push_back({tr("No more {topics}", join_or(lost)), Tone::Bad});
    return lines;
}

Description describe_reaction(const Content& content, const ReactionDef& reaction) {
    const AbilityDef& effect = content.abilities[reaction.ability];
    Description lines{{tr("From {statuses}: {action}.", reagents_phrase(reaction.needs),
                          action_phrase(content, effect, 1))}};
    add_growth(lines, content, effect);
    const bool is_thrown = (reaction.needs & bit_of(Reagent::Knockback)) != 0;
    if (const std::string fade = percent(reaction.fade); reaction.branches > 0)
        lines.push_back(
            {is_thrown ? tr("It runs on to the bodies in its way, {percent} weaker at each step.", fade)
             : reaction.through
                 ? tr("It runs on to touching bodies that have {statuses}, {percent} weaker at each step.",
                      reagents_phrase(reaction.through), fade)
                 : tr("It runs on to touching bodies, {percent} weaker at each step.", fade)});
    if (reaction.consumes)
        lines.push_back({tr("It uses up the {statuses}.", reagents_phrase(reaction.consumes))});
    return lines;
}

std::string describe_fixture(const Content& content, const FixtureDef& fixture) {
    Texts parts;
    switch (fixture.role) {
    case Role::Relic:
        parts.emplace_back(content.rules.chests.choices >= 1 ? tr("Each player chooses a rare item")
                                                             : tr("A rare item for each player"));
        break;
    case Role::Merchant:
        parts.push_back(tr("Trades for {seconds} s, and keeps the horde off", fixture.seconds));
        break;
    case Role::Spring:
        parts.push_back(tr("Heals {amount} HP a second, until it runs dry", fixture.heals));
        break;
    case Role::Magnet: parts.emplace_back(tr("Pulls in every gem on the map")); break;
    case Role::Hoarder: parts.push_back(tr("Catch it within {seconds} s", fixture.seconds)); break;
    case Role::Altar: parts.emplace_back(tr("Fills faster with more players")); break;
    case Role::Chest: parts.emplace_back(tr("Rewards for each player, and evolutions")); break;
    case Role::Site: break;
    case Role::Car:
        parts.push_back(
            tr("Rams for {action}", action_phrase(content, content.abilities[content.bastion.ram], 1)));
        break;
    case Role::Base:
    case Role::Building:
        parts.push_back(tr("{amount} HP", fixture.hp));
        if (fixture.heals > 0)
            parts.push_back(tr("Repairs buildings near it by {amount} HP a second", fixture.heals));
        break;
    default: break;
    }
    for (const DefIndex index : fixture.abilities) {
        const AbilityDef& ability = content.abilities[index];
        parts.push_back(
            with_label(is_attractor(fixture.role) ? tr("For the team") : trigger_phrase(content, ability, 1),
                       action_phrase(content, ability, 1)));
    }
    if (fixture.lends != no_def)
        parts.push_back(
            tr("Neighbours' attacks: {action}", action_phrase(content, content.abilities[fixture.lends], 1)));
    if (fixture.strengthens > 0)
        parts.push_back(tr("Neighbours deal +{percent} damage", percent(fixture.strengthens)));
    if (fixture.quickens > 0)
        parts.push_back(tr("Neighbours fire {percent} faster", percent(fixture.quickens)));
    if (fixture.rewards > 0)
        parts.push_back(fixture.rewards > 1 ? tr("Leaves a chest of {number} or more", fixture.rewards | 1)
                                            : tr("Leaves a chest"));
    return join_sentences(parts);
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
    Description lines{{tr("Starts with {weapon}.", tr_name(content.weapons[character.weapon]))}};
    if (!character.dashes) lines.push_back({tr("The dash does not move you."), Tone::Bad});
    Perk rule = character.perk;
    rule.stats = {};
    std::ranges::move(describe_perk(content, rule), std::back_inserter(lines));
    // Its rule comes first, and its stats take a line for the gains and one for the losses.
    Description stats;
    add_stats(stats, character.perk.stats, 1);
    for (const Tone tone : {Tone::Good, Tone::Bad}) {
        Texts changes;
        for (const DescriptionLine& line : stats)
            if (line.tone == tone) changes.push_back(line.text);
        if (!changes.empty()) lines.push_back({join_list(changes), tone});
    }
    return lines;
}

Description describe_difficulty(const Content& content, const DifficultyDef& difficulty) {
    Description lines = describe_perk(content, difficulty.perk);
    const auto scales = [&](float factor, const MsgId& text) {
        if (factor != 1) lines.push_back({tr(text, factor), factor > 1 ? Tone::Bad : Tone::Good});
    };
    if (!difficulty.dash) lines.push_back({tr("No dash"), Tone::Bad});
    if (const std::size_t added = difficulty.adds.size(); added > 0) {
        const std::string name = tr_name(content.enemies[difficulty.adds.back()]);
        lines.push_back(
            {added > 1 ? tr("Adds the {enemy} +{more}", name, added - 1) : tr("Adds the {enemy}", name),
             Tone::Bad});
    }
    scales(difficulty.enemy_count, msgid("{factor}x enemies"));
    scales(difficulty.enemy_hp, msgid("{factor}x enemy HP"));
    scales(difficulty.enemy_speed, msgid("{factor}x enemy speed"));
    scales(difficulty.enemy_damage, msgid("{factor}x enemy damage"));
    scales(difficulty.formations, msgid("{factor}x formations"));
    if (difficulty.elites > 0)
        lines.push_back({tr("+{percent} elites", percent(difficulty.elites)), Tone::Bad});
    lines.push_back(
        {tr("{factor}x points", difficulty.reward), difficulty.reward > 1 ? Tone::Good : Tone::Neutral});
    return lines;
}

std::string describe_recipe(const Content& content, const Recipe& recipe) {
    const auto at_level = [](const Named& def, int level) {
        return tr("{name} level {level}", tr_name(def), level);
    };
    const std::string base = at_level(content.weapons[recipe.weapon], max_weapon_level) + " + ";
    if (recipe.item != no_def) return base + tr_name(content.items[recipe.item]);
    if (recipe.partner != no_def)
        return base + tr("a teammate's {weapon} (alone, your own)", tr_name(content.weapons[recipe.partner]));
    const UpgradeDef& upgrade = content.upgrades[recipe.upgrade];
    return base + at_level(upgrade, std::max(upgrade.levels, 1));
}

std::string format_stat(Stat stat, float value, bool as_change) {
    const bool is_share = stat_info(stat).percent;
    return as_change ? with_sign(value, is_share) : is_share ? percent(value) : decimal(value);
}

} // namespace throng
