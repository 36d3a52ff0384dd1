#include <fmt/format.h>

#include "shared/content/loading.hpp"
#include "shared/content/warnings.hpp"

namespace throng {
namespace {

/// One of an ability's leveled numbers, with its range.
struct RangedKey {
    const char* key;
    Leveled& value;
    float least, most;
};

std::vector<RangedKey> figures_in(AbilityDef& ability) {
    Effects& effects = ability.effects;
    return {{"cooldown", ability.cooldown, 0.05f, 300},
            {"chance", ability.chance, 0, 1},
            {"amount", ability.amount, 1, 48},
            {"size", ability.size, 1, 1000},
            {"length", ability.length, 0, 2000},
            {"speed", ability.speed, 0, ability.delivery == Delivery::Orbital ? 20.f : 2000.f},
            {"duration", ability.duration, 0, 60},
            {"pierce", ability.pierce, 0, 1000},
            {"bounce", ability.bounce, 0, 50},
            {"split", ability.split, 0, 12},
            {"chain", ability.chain, 0, 50},
            {"repeat", ability.repeat, 0, 12},
            {"damage", effects.damage, 0, 100000},
            {"knockback", effects.knockback, 0, 1500},
            {"pull", effects.pull, 0, 1500},
            {"slow", effects.slow, 0, 0.9f},
            {"freeze", effects.freeze, 0, 10},
            {"stun", effects.stun, 0, 10},
            {"burn", effects.burn, 0, 10000},
            {"poison", effects.poison, 0, 10000},
            {"shock", effects.shock, 0, 30},
            {"oil", effects.oil, 0, 30},
            {"mark", effects.mark, 0, 5},
            {"execute", effects.execute, 0, 1},
            {"heal", effects.heal, 0, 1000},
            {"shield", effects.shield, 0, 1000}};
}

void read_figures(Loading& loading, TableReader& reader, AbilityDef& ability) {
    const std::vector<RangedKey> figures = figures_in(ability);
    for (const RangedKey& figure : figures)
        reader.leveled(figure.key, figure.value, figure.least, figure.most);
    std::vector<TableReader> scales = reader.tables("scale");
    if (scales.size() > 1) reader.complain("scale", "An ability scales with one count.");
    if (scales.empty()) return;
    TableReader& scale = scales.front();
    ability.counter = read_counter(loading, scale);
    for (const RangedKey& figure : figures) {
        scale.number(figure.key, figure.value.step, -figure.most, figure.most);
        for (int level = 1; level <= max_weapon_level && figure.value.step != 0; ++level)
            if (const float last = figure.value.at(level, ability.counter.most);
                last < figure.least || last > figure.most) {
                scale.complain(figure.key,
                               fmt::format("After {} steps '{}' would be {:g}; it must be from {} to {}.",
                                           ability.counter.most, figure.key, last, figure.least,
                                           figure.most));
                break;
            }
    }
    scale.finish();
}

void read_trigger(Loading& loading, TableReader& reader, AbilityDef& ability, Caster caster) {
    reader.choice("trigger", ability.trigger,
                  {"cooldown", "hit",      "crit",        "kill",     "expiry", "dash",     "hurt",
                   "pickup",   "level_up", "stage_start", "lethal",   "dodge",  "heal",     "revive",
                   "fall",     "purchase", "reroll",      "reaction", "gap",    "distance", "stacks"});
    reader.whole("charges", ability.charges, 0, 1000);
    reader.whole("uses", ability.uses, 0, 1000);
    reader.whole("every", ability.every, 1, 100000);
    reader.whole("first_phase", ability.first_phase, 1, most_boss_phases);
    reader.whole("last_phase", ability.last_phase, ability.first_phase, most_boss_phases);
    reader.choice("hears", ability.hears_allies, {"self", "allies"});
    if (ability.trigger == Trigger::Distance) reader.require({"every"});
    if (ability.trigger == Trigger::Stacks && loading.stack == no_def && caster != Caster::Enemy)
        reader.complain("trigger", "This needs a table of 'stacks' beside it.");

    std::vector<std::string> conditions{"always",      "moving",    "still",   "low_health",
                                        "full_health", "near_ally", "shielded"};
    for (const std::string_view victim : victim_names) conditions.push_back(fmt::format("target_{}", victim));
    std::size_t condition = 0;
    reader.choice("when", condition, conditions);
    if (condition < count_of<Condition>)
        ability.when = static_cast<Condition>(condition);
    else
        ability.when_target = static_cast<Victim>(condition - count_of<Condition>);
}

void read_effects(Loading& loading, TableReader& reader, Effects& effects) {
    reader.number("damage_per_wave", effects.damage_per_wave, 0, 1000);
    reader.number("status_per_wave", effects.status_per_wave, 0, 1000);
    reader.flag("heavy", effects.heavy);
    reader.number("status_seconds", effects.status_seconds, 0.1f, 30);
    reader.number("heal_share", effects.heal_share, 0, 1);
    effects.boost = read_stats(reader, "boost");
    effects.boosts = effects.boost != Stats{};
    reader.number("boost_seconds", effects.boost_seconds, 0, 120);
    reader.number("gold", effects.gold, 0, 1000);
    reader.number("taunt", effects.taunt, 0, 10);
    reader.number("lunge", effects.lunge, 0, 1000);
    reader.number("hasten", effects.hasten, 0, 60);
    reader.flag("revives", effects.revives);
    reader.number("rally", effects.rally, 0, 3);
    reader.number("ward", effects.ward, 0, 0.95f);
    effects.cures = read_reagents(reader, "cures", status_count);
    reader.number("snatch", effects.snatch, 0, 10);
    reader.whole("devours", effects.devours, 0, 2000);
    reader.word("formation", effects.formation, loading.ids("formation"), "formation");
    reader.flag("vanishes", effects.vanishes);
    reader.word("cast", effects.cast, loading.ids("ability"), "ability");
    reader.word("converts", effects.converts, loading.ids("ability"), "ability");
}

void read_delivery(Loading& loading, TableReader& reader, AbilityDef& ability) {
    reader.choice("carrier", ability.delivery, {delivery_names.begin(), delivery_names.end()});
    reader.choice("shape", ability.shape, {"circle", "rectangle", "ring", "arc"});
    reader.number("spread", ability.spread, 0, 6.3f);
    reader.number("interval", ability.interval, 0.05f, 30);
    reader.number("delay", ability.delay, 0, 5);
    reader.number("homing", ability.homing, 0, 20);
    reader.flag("returns", ability.returns);
    reader.word("trail", ability.trail, loading.ids("ability"), "ability");
    reader.number("collects", ability.collects, 0, 2000);
    reader.number("carries", ability.carries, 0, 10);
    reader.flag("copies", ability.copies);
    reader.choice("affects", ability.affects, {"players", "horde", "all"});
    reader.flag("aura", ability.aura);
    reader.flag("placed", ability.placed);
    reader.word("summons", ability.summons, loading.ids("enemy"), "enemy");

    if (ability.delivery == Delivery::Projectile) reader.require({"speed"});
    if (ability.delivery == Delivery::Orbital) reader.require({"speed", "length"});
    if (ability.delivery == Delivery::Prop) reader.require({"duration"});
    const bool has_length = ability.shape == AreaShape::Rectangle || ability.shape == AreaShape::Ring;
    if (ability.delivery == Delivery::Beam || ability.delivery == Delivery::Tether ||
        (ability.delivery == Delivery::Area && has_length))
        reader.require({"length"});
}

} // namespace

Stats read_stats(TableReader& owner, std::string_view key) {
    Stats stats;
    for (TableReader& reader : owner.tables(key)) {
        for (std::size_t i = 0; i < count_of<Stat>; ++i) {
            const StatInfo& info = stat_info(static_cast<Stat>(i));
            const float span = info.most - info.least;
            reader.number(info.key, stats.values[i], -span, span);
        }
        reader.finish();
    }
    return stats;
}

Reagents read_reagents(TableReader& reader, std::string_view key, std::size_t count) {
    std::vector<DefIndex> named;
    reader.words(key, named, std::vector<std::string>(reagent_names.begin(), reagent_names.begin() + count),
                 count == status_count ? "status" : "status or cause");
    Reagents reagents = 0;
    for (const DefIndex reagent : named) reagents |= 1U << reagent;
    return reagents;
}

AbilityDef read_ability(Loading& loading, TableReader& reader, Caster caster) {
    AbilityDef ability{.stack = loading.stack};
    read_look(loading, reader, "ability", ability.look);
    read_trigger(loading, reader, ability, caster);
    if (ability.trigger != Trigger::Cooldown && !(caster == Caster::Enemy && ability.trigger == Trigger::Hit))
        ability.target = Targeting::Here;
    reader.choice("target", ability.target,
                  {"nearest", "random", "toughest", "densest", "facing", "behind", "self", "ally", "here"});
    reader.number("range", ability.range, 0, 2000);
    reader.flag("lead", ability.lead);
    read_delivery(loading, reader, ability);
    read_figures(loading, reader, ability);
    read_effects(loading, reader, ability.effects);
    warn_of_unused_keys(loading, reader, ability, caster);
    return ability;
}

std::vector<DefIndex> read_owned_abilities(Loading& loading, TableReader& owner, const Named& named,
                                           Caster caster) {
    std::vector<DefIndex> indices;
    for (TableReader& reader : owner.tables("ability")) {
        AbilityDef ability = read_ability(loading, reader, caster);
        ability.id = named.id + "." + std::to_string(indices.size() + 1);
        if (ability.look.empty()) ability.look = named.look;
        if (ability.trigger == Trigger::Cooldown) reader.require({"cooldown"});
        reader.finish();
        indices.push_back(loading.add_ability(std::move(ability), reader.source()));
    }
    return indices;
}

} // namespace throng
