#include "shared/text/actions.hpp"

#include "shared/content/enemies.hpp"

namespace throng {
namespace {

/// No shot meets more in its flight.
constexpr float endless_pierce = 30;

// Translators: each of these fills {attack}, which is the subject of no verb.
MsgId attack_noun(const AbilityDef& ability) {
    constexpr std::array<MsgId, count_of<AreaShape>> shapes{
        msgid_n("a pulse", "{count} pulses"), msgid_n("a square blast", "{count} square blasts"),
        msgid_n("a ring", "{count} rings"), msgid_n("a sweep", "{count} sweeps")};
    switch (ability.delivery) {
    case Delivery::Projectile:
        return ability.returns      ? msgid_n("a returning shot", "{count} returning shots")
               : ability.homing > 0 ? msgid_n("a homing shot", "{count} homing shots")
                                    : msgid_n("a shot", "{count} shots");
    case Delivery::Orbital: return msgid_n("a circling shield", "{count} circling shields");
    case Delivery::Area:
        if (ability.aura && ability.shape != AreaShape::Ring) return msgid_n("a halo", "{count} halos");
        return ability.aura || !ability.duration.any() ? shapes[index_of(ability.shape)]
               : ability.speed.any()                   ? msgid_n("a rolling wave", "{count} rolling waves")
                                                       : msgid_n("a field", "{count} fields");
    case Delivery::Beam: return msgid_n("a beam", "{count} beams");
    case Delivery::Strike: return msgid_n("a strike", "{count} strikes");
    case Delivery::Flicker: return msgid_n("a hopping spark", "{count} hopping sparks");
    case Delivery::Prop:
        return ability.placed ? msgid_n("a mine", "{count} mines")
                              : msgid_n("a lobbed shell", "{count} lobbed shells");
    case Delivery::Tether: return msgid_n("a tether", "{count} tethers");
    case Delivery::Summon:
        if (ability.effects.taunt > 0) return msgid_n("a decoy", "{count} decoys");
        if (!ability.speed.any()) return msgid_n("a turret", "{count} turrets");
        return ability.effects.damage.any() && ability.collects == 0 ? msgid_n("a hunter", "{count} hunters")
                                                                     : msgid_n("a pet", "{count} pets");
    default: return {};
    }
}

/// With no attack, it is the target alone.
std::string aimed(const std::string& attack, Targeting target, Side side) {
    struct Aim {
        MsgId with_attack, alone;
    };
    constexpr std::array<Aim, count_of<Targeting>> aims{{
        {msgid("{attack} at the nearest enemy"), msgid("at the nearest enemy")},
        {msgid("{attack} at a random enemy"), msgid("at a random enemy")},
        {msgid("{attack} at the toughest enemy"), msgid("at the toughest enemy")},
        {msgid("{attack} at the densest pack"), msgid("at the densest pack")},
        {msgid("{attack} ahead of you"), msgid("ahead of you")},
        {msgid("{attack} behind you"), msgid("behind you")},
        {},
        {msgid("{attack} on the weakest teammate"), msgid("on the weakest teammate")},
        {},
    }};
    const Aim& aim = aims[index_of(target)];
    if (attack.empty()) return tr(aim.alone);
    if (side == Side::Enemy && target == Targeting::Nearest) return tr("{attack} at you", attack);
    if (side == Side::Enemy && target == Targeting::Random) return tr("{attack} at a player", attack);
    return aim.with_attack.empty() ? attack : tr(aim.with_attack, attack);
}

std::string delivery_phrase(const Content& content, const AbilityDef& ability, int level, Side side) {
    if (ability.delivery == Delivery::Direct) return aimed("", ability.target, side);
    const int amount = std::max(1, rounded(ability.amount.at(level)));
    const std::string attack =
        ability.delivery == Delivery::Summon && ability.summons != no_def
            ? tr_n("a {name}", "{count} × {name}", amount, tr_name(content.enemies[ability.summons]))
            : tr_n(attack_noun(ability), amount);
    const bool is_all_round =
        amount > 2 && amount * ability.spread > 5.5f && ability.delivery != Delivery::Area;
    const std::string phrase =
        is_all_round ? tr("{attack} all round", attack) : aimed(attack, ability.target, side);
    const bool stays = ability.delivery == Delivery::Area || ability.delivery == Delivery::Summon ||
                       ability.delivery == Delivery::Orbital || ability.delivery == Delivery::Tether;
    return stays && ability.duration.at(level) > 0
               ? tr("{effect} for {seconds} s", phrase, ability.duration.at(level))
               : phrase;
}

std::string with_growth(float figure, float per_stage) {
    return with_note(decimal(figure), per_stage > 0 ? tr("+{amount} a stage", per_stage) : "");
}

std::string damage_phrase(const AbilityDef& ability, int level) {
    const Effects& effects = ability.effects;
    const std::string amount = with_growth(effects.damage.at(level), effects.damage_per_wave);
    if (ability.delivery == Delivery::Tether ||
        (ability.delivery == Delivery::Area && (ability.aura || ability.duration.any())))
        return effects.heavy ? tr("{amount} heavy damage every {seconds} s", amount, ability.interval)
                             : tr("{amount} damage every {seconds} s", amount, ability.interval);
    return effects.heavy ? tr("{amount} heavy damage", amount) : tr("{amount} damage", amount);
}

void add_harm(std::vector<Part>& parts, const Content& content, const AbilityDef& ability, int level) {
    const Effects& effects = ability.effects;
    const auto add = [&](Topic topic, const Leveled& value, const MsgId& text, const auto& shown) {
        if (const float figure = value.at(level); figure > 0)
            parts.push_back({topic, tr_n(text, plural_count(figure), shown(figure))});
    };
    const auto growing = [&](float figure) { return with_growth(figure, effects.status_per_wave); };
    if (effects.damage.at(level) > 0 || effects.damage_per_wave > 0)
        parts.push_back({Topic::Damage, damage_phrase(ability, level)});
    else if (effects.heavy)
        parts.push_back({Topic::Damage, tr("a heavy hit")});
    // Translators: these clauses are listed with commas, and say what an attack does.
    add(Topic::Burning, effects.burn, msgid("burns {damage} a second"), growing);
    add(Topic::Poison, effects.poison, msgid("poisons {damage} a second"), growing);
    add(Topic::Chill, effects.slow, msgid("chills {percent}"), percent);
    add(Topic::Freezing, effects.freeze, msgid("freezes for {seconds} s"), decimal);
    add(Topic::Shock, effects.shock, msgid("shocks"), decimal);
    add(Topic::Oil, effects.oil, msgid("oils"), decimal);
    add(Topic::Stun, effects.stun, msgid("stuns for {seconds} s"), decimal);
    add(Topic::Exposure, effects.mark, msgid("exposes {percent}"), percent);
    add(Topic::Executing, effects.execute, msgid("executes under {percent} HP"), percent);
    const bool hurls = effects.knockback.at(level) >= content.rules.reactions.strong_knockback;
    add(Topic::Knockback, effects.knockback, hurls ? msgid("hurls back") : msgid("knocks back"), decimal);
    add(Topic::Pull, effects.pull, msgid("pulls in"), decimal);
    add(Topic::Healing, effects.heal, msgid("heals {amount} HP"), decimal);
    add(Topic::Shield, effects.shield, msgid("+{amount} shield"), decimal);
    add(Topic::Piercing, ability.pierce,
        ability.pierce.at(level) >= endless_pierce
            ? msgid("goes through everything")
            : msgid_n("goes through an enemy", "goes through {n} enemies"),
        decimal);
    add(Topic::Bouncing, ability.bounce,
        ability.delivery == Delivery::Flicker ? msgid_n("hops once", "hops {n} times")
                                              : msgid_n("bounces once", "bounces {n} times"),
        decimal);
    add(Topic::Splitting, ability.split, msgid("splits in {number}"), decimal);
    add(Topic::Chaining, ability.chain, msgid("chains to {number} more"), decimal);
    add(Topic::Repeats, ability.repeat, msgid_n("repeats once", "repeats {n} times"), decimal);
}

void add_help(std::vector<Part>& parts, const AbilityDef& ability) {
    const Effects& effects = ability.effects;
    if (effects.heal_share > 0)
        parts.push_back({Topic::Healing, tr("heals {percent}", percent(effects.heal_share))});
    if (effects.revives) parts.push_back({Topic::Reviving, tr("revives the fallen")});
    if (effects.gold > 0) parts.push_back({Topic::Gold, tr("+{amount} gold", effects.gold)});
    if (effects.taunt > 0 && ability.delivery != Delivery::Summon)
        parts.push_back({Topic::Taunt, tr("nearby enemies rush you")});
    if (effects.lunge > 0) parts.push_back({Topic::Charge, tr_in("rushes forward", "charges")});
    if (effects.hasten > 0)
        parts.push_back({Topic::Haste, tr("weapons and dash recharge {seconds} s sooner", effects.hasten)});
    if (ability.collects > 0) parts.push_back({Topic::Fetching, tr("fetches pickups")});
    if (ability.carries > 0)
        parts.push_back(
            {Topic::Carrying, tr("fires your first weapon at {percent} damage", percent(ability.carries))});
    if (ability.copies) parts.push_back({Topic::Copying, tr("copies a teammate's status")});
    if (!effects.boosts) return;
    Texts boosts;
    for (std::size_t i = 0; i < count_of<Stat>; ++i)
        if (effects.boost.values[i] != 0)
            boosts.push_back(stat_change(static_cast<Stat>(i), effects.boost.values[i]));
    // One that is renewed before it ends is simply there.
    const bool is_steady = ability.trigger == Trigger::Cooldown && ability.cooldown.any() &&
                           effects.boost_seconds > ability.cooldown.at(1);
    const std::string boost = join_list(boosts);
    parts.push_back({Topic::Boost, is_steady ? boost
                                   : effects.boost_seconds > 0
                                       ? tr("{effect} for {seconds} s", boost, effects.boost_seconds)
                                       : tr("{effect} for the run", boost)});
}

void add_follow_ups(std::vector<Part>& parts, const Content& content, const AbilityDef& ability, int level,
                    Side side) {
    const auto phrase_of = [&](DefIndex index) {
        const AbilityDef& next = content.abilities[index];
        const std::string action = action_phrase(content, next, level, side);
        return next.chance.at(level) < 1 ? tr("({chance}) {action}", percent(next.chance.at(level)), action)
                                         : action;
    };
    // Translators: in this and the next, {action} is a whole list of clauses, so a colon before it may read
    // best.
    if (const DefIndex next = ability.effects.converts; next != no_def)
        parts.push_back({Topic::Converting, tr("converts to {action}", phrase_of(next))});
    if (ability.trail != no_def)
        parts.push_back({Topic::Trail, tr("trails {action}", phrase_of(ability.trail))});
    if (const DefIndex next = ability.effects.cast; next != no_def)
        parts.push_back(
            {Topic::FollowUp, ability.delivery == Delivery::Summon
                                  ? tr("every {seconds} s {action}", ability.interval, phrase_of(next))
                              : parts.empty() ? phrase_of(next)
                                              : tr("then {action}", phrase_of(next))});
}

} // namespace

std::vector<Part> action_parts(const Content& content, const AbilityDef& ability, int level, Side side) {
    std::vector<Part> parts;
    if (std::string delivery = delivery_phrase(content, ability, level, side); !delivery.empty())
        parts.push_back({Topic::Delivery, std::move(delivery)});
    add_harm(parts, content, ability, level);
    add_help(parts, ability);
    add_follow_ups(parts, content, ability, level, side);
    return parts;
}

std::string action_phrase(const Content& content, const AbilityDef& ability, int level, Side side) {
    std::string phrase;
    for (const Part& part : action_parts(content, ability, level, side))
        phrase = !phrase.empty() && part.topic >= Topic::Trail ? tr("{first}; {next}", phrase, part.text)
                                                               : join_list({phrase, part.text});
    return phrase;
}

std::string topic_phrase(Topic topic) {
    // Translators: nouns, which fill {topics} in "No more {topics}".
    constexpr std::array<MsgId, count_of<Topic>> nouns{
        msgid_in("lost", "delivery"), msgid_in("lost", "damage"),    msgid_in("lost", "burning"),
        msgid_in("lost", "poison"),   msgid_in("lost", "chill"),     msgid_in("lost", "freezing"),
        msgid_in("lost", "shock"),    msgid_in("lost", "oil"),       msgid_in("lost", "stun"),
        msgid_in("lost", "exposure"), msgid_in("lost", "executing"), msgid_in("lost", "knockback"),
        msgid_in("lost", "pull"),     msgid_in("lost", "healing"),   msgid_in("lost", "shield"),
        msgid_in("lost", "piercing"), msgid_in("lost", "bouncing"),  msgid_in("lost", "splitting"),
        msgid_in("lost", "chaining"), msgid_in("lost", "repeats"),   msgid_in("lost", "reviving"),
        msgid_in("lost", "gold"),     msgid_in("lost", "taunt"),     msgid_in("lost", "charge"),
        msgid_in("lost", "haste"),    msgid_in("lost", "fetching"),  msgid_in("lost", "carrying"),
        msgid_in("lost", "copying"),  msgid_in("lost", "boost"),     msgid_in("lost", "converting"),
        msgid_in("lost", "trail"),    msgid_in("lost", "follow-up")};
    return tr(nouns[index_of(topic)]);
}

} // namespace throng
