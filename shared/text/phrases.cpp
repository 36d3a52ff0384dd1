#include "shared/text/phrases.hpp"

#include "shared/content/builds.hpp"
#include "shared/text/describe.hpp"

namespace throng {
namespace {

std::string per_count(const Content& content, const std::string& change, const Counter& counter, Side side) {
    const float every = counter.every;
    const std::int64_t count = plural_count(every);
    const auto per = [&](const MsgId& text) { return tr_n(text, count, change, every); };
    switch (counter.what) {
    // Translators: in this and the next, {change} is such as "+4% Damage", and {n} is the number.
    case Counted::MissingHealth: return tr("{change} per {n}% HP missing", change, every);
    case Counted::Gold: return per(msgid_n("{change} per gold held", "{change} per {n} gold held"));
    case Counted::EnemiesNear:
        return side == Side::Enemy
                   ? per(msgid_n("{change} per enemy near it", "{change} per {n} enemies near it"))
                   : per(msgid_n("{change} per enemy near you", "{change} per {n} enemies near you"));
    case Counted::AlliesNear:
        return side == Side::Enemy
                   ? per(msgid_n("{change} per ally near it", "{change} per {n} allies near it"))
                   : per(msgid_n("{change} per teammate near you", "{change} per {n} teammates near you"));
    case Counted::SecondsStill:
        return per(msgid_n("{change} per second standing still", "{change} per {n} s standing still"));
    case Counted::SecondsUnhurt:
        return per(msgid_n("{change} per second unhurt", "{change} per {n} s unhurt"));
    case Counted::Distance:
        return tr_n("{change} per pace without a stop", "{change} per {count} paces without a stop",
                    std::max(1, rounded(every / pixels_per_pace)), change);
    case Counted::Summons: return per(msgid_n("{change} per summon", "{change} per {n} summons"));
    case Counted::Shield: return per(msgid_n("{change} per shield", "{change} per {n} shield"));
    case Counted::Stacks: return per(msgid_n("{change} per stack", "{change} per {n} stacks"));
    case Counted::ClassWeapons:
        return tr_n("{change} per {class} weapon", "{change} per {n} {class} weapons", count, change, every,
                    tr_name(content.classes[counter.subject]));
    case Counted::Tagged:
        return tr_n("{change} per {tag} tag", "{change} per {n} {tag} tags", count, change, every,
                    tr_name(content.tags[counter.subject]));
    case Counted::EmptySlots:
        return per(msgid_n("{change} per empty weapon slot", "{change} per {n} empty weapon slots"));
    default:
        return tr("{change} per {other_change}", change,
                  stat_change(static_cast<Stat>(counter.subject), every));
    }
}

} // namespace

std::string percent(float share) {
    return tr("{number}%", share * 100.0);
}

std::string with_sign(float value, bool is_share) {
    return (value >= 0 ? "+" : "") + (is_share ? percent(value) : decimal(value));
}

std::int64_t plural_count(float value) {
    return value == std::round(value) ? rounded(value) : 2;
}

std::string stat_change(Stat stat, float change) {
    const std::string figure = format_stat(stat, change, true);
    const auto counted = [&](const MsgId& text) { return tr_n(text, plural_count(change), figure); };
    switch (stat) {
    // Translators: in this and the next, {change} is a number with its sign.
    case Stat::Amount: return counted(msgid_n("{change} Projectile", "{change} Projectiles"));
    case Stat::Bounce: return counted(msgid_n("{change} Bounce", "{change} Bounces"));
    case Stat::Split: return counted(msgid_n("{change} Split", "{change} Splits"));
    case Stat::Chain: return counted(msgid_n("{change} Chain", "{change} Chains"));
    case Stat::WeaponSlots: return counted(msgid_n("{change} Weapon slot", "{change} Weapon slots"));
    case Stat::ItemSlots: return counted(msgid_n("{change} Item slot", "{change} Item slots"));
    default: return tr("{change} {stat}", figure, tr(stat_info(stat).label));
    }
}

std::string victim_phrase(Victim victim) {
    // Translators: these only ever follow "against" and "damage to", so give both one grammatical case.
    constexpr std::array<MsgId, count_of<Victim>> phrases{msgid("burning enemies"),
                                                          msgid("chilled enemies"),
                                                          msgid("shocked enemies"),
                                                          msgid("poisoned enemies"),
                                                          msgid("oiled enemies"),
                                                          msgid("elites and bosses"),
                                                          msgid("frozen or stunned enemies"),
                                                          msgid("exposed enemies"),
                                                          msgid("unhurt enemies"),
                                                          msgid("what a teammate has hit"),
                                                          msgid("what no teammate has hit"),
                                                          msgid("enemies near you"),
                                                          msgid("distant enemies")};
    return tr(phrases[index_of(victim)]);
}

std::string reagents_phrase(Reagents reagents) {
    // Translators: nouns, which fill {statuses} in other messages.
    constexpr std::array<MsgId, count_of<Reagent>> phrases{msgid_in("status", "burn"),
                                                           msgid_in("status", "chill"),
                                                           msgid_in("status", "shock"),
                                                           msgid_in("status", "poison"),
                                                           msgid_in("status", "oil"),
                                                           msgid_in("status", "heavy hits"),
                                                           msgid_in("status", "strong knockback"),
                                                           msgid_in("status", "death")};
    Texts named;
    for (std::size_t i = 0; i < phrases.size(); ++i)
        if (reagents >> i & 1) named.push_back(tr(phrases[i]));
    return join_and(named);
}

std::string per_counter(const Content& content, const std::string& change, const Counter& counter,
                        bool shows_limit, Side side) {
    return with_note(per_count(content, change, counter, side),
                     shows_limit ? tr("up to ×{most}", counter.most) : "");
}

std::string growth_phrase(const Content& content, const AbilityDef& ability, Side side) {
    Texts steps;
    for (const Figure& figure : figures_of(ability))
        if (const float step = figure.value.step; step != 0)
            steps.push_back(tr("{change} {stat}", with_sign(step, figure.is_share), tr(figure.label)));
    if (steps.empty()) return {};
    return per_counter(content, join_list(steps), ability.counter, ability.counter.what != Counted::Stacks,
                       side);
}

std::vector<Figure> figures_of(const AbilityDef& ability) {
    const Effects& effects = ability.effects;
    return {{effects.damage, msgid("Damage")},       {effects.burn, msgid("Burn")},
            {effects.poison, msgid("Poison")},       {effects.slow, msgid("Chill"), true},
            {effects.freeze, msgid("Freeze")},       {effects.stun, msgid("Stun")},
            {effects.shock, msgid("Shock")},         {effects.oil, msgid("Oil")},
            {effects.mark, msgid("Exposure"), true}, {effects.execute, msgid("Execute"), true},
            {effects.knockback, msgid("Knockback")}, {effects.pull, msgid("Pull")},
            {effects.heal, msgid("Healing")},        {effects.shield, msgid("Shield")},
            {ability.pierce, msgid("Pierce")},       {ability.bounce, msgid("Bounces")},
            {ability.split, msgid("Splits")},        {ability.chain, msgid("Chains")},
            {ability.repeat, msgid("Repeats")},      {ability.amount, msgid("Amount")},
            {ability.cooldown, msgid("Cooldown")},   {ability.chance, msgid("Chance"), true},
            {ability.size, msgid("Size")},           {ability.length, msgid("Reach")},
            {ability.speed, msgid("Speed")},         {ability.duration, msgid("Duration")}};
}

} // namespace throng
