#include "shared/content/loading.hpp"
#include "shared/content/warnings.hpp"

namespace throng {
namespace {

using Words = std::vector<std::string>;

Words stat_keys() {
    Words keys;
    for (std::size_t i = 0; i < count_of<Stat>; ++i) keys.emplace_back(stat_info(static_cast<Stat>(i)).key);
    return keys;
}

void read_effects(Loading& loading, TableReader& reader, Effects& effects) {
    reader.leveled("damage", effects.damage, 0, 100000);
    reader.number("damage_per_wave", effects.damage_per_wave, 0, 1000);
    reader.leveled("knockback", effects.knockback, 0, 1500);
    reader.leveled("pull", effects.pull, 0, 1500);
    reader.leveled("slow", effects.slow, 0, 0.9f);
    reader.leveled("freeze", effects.freeze, 0, 10);
    reader.leveled("stun", effects.stun, 0, 10);
    reader.leveled("burn", effects.burn, 0, 10000);
    reader.leveled("poison", effects.poison, 0, 10000);
    reader.leveled("mark", effects.mark, 0, 5);
    reader.number("status_seconds", effects.status_seconds, 0.1f, 30);
    reader.leveled("heal", effects.heal, 0, 1000);
    reader.number("heal_share", effects.heal_share, 0, 1);
    reader.leveled("shield", effects.shield, 0, 1000);
    effects.boost = read_stats(reader, "boost");
    effects.boosts = effects.boost != Stats{};
    reader.number("boost_seconds", effects.boost_seconds, 0, 120);
    reader.number("gold", effects.gold, 0, 1000);
    reader.number("taunt", effects.taunt, 0, 10);
    reader.number("lunge", effects.lunge, 0, 1000);
    reader.word("cast", effects.cast, loading.ids("ability"), "ability");
}

void read_delivery(Loading& loading, TableReader& reader, AbilityDef& ability) {
    reader.choice("carrier", ability.delivery,
                  {"direct", "projectile", "orbital", "area", "beam", "strike", "flicker", "prop", "summon"});
    reader.choice("shape", ability.shape, {"circle", "rectangle", "ring", "arc"});
    reader.leveled("amount", ability.amount, 1, 48);
    reader.leveled("size", ability.size, 1, 1000);
    reader.leveled("length", ability.length, 0, 2000);
    reader.leveled("speed", ability.speed, 0, ability.delivery == Delivery::Orbital ? 20 : 2000);
    reader.leveled("duration", ability.duration, 0, 60);
    reader.number("spread", ability.spread, 0, 6.3f);
    reader.number("interval", ability.interval, 0.05f, 30);
    reader.number("delay", ability.delay, 0, 5);
    reader.flag("aura", ability.aura);
    reader.flag("placed", ability.placed);
    reader.word("summons", ability.summons, loading.ids("enemy"), "enemy");

    if (ability.delivery == Delivery::Projectile) reader.require({"speed"});
    if (ability.delivery == Delivery::Orbital) reader.require({"speed", "length"});
    if (ability.delivery == Delivery::Prop) reader.require({"duration"});
    const bool has_length = ability.shape == AreaShape::Rectangle || ability.shape == AreaShape::Ring;
    if (ability.delivery == Delivery::Beam || (ability.delivery == Delivery::Area && has_length))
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

AbilityDef read_ability(Loading& loading, TableReader& reader, Caster caster) {
    AbilityDef ability;
    read_look(loading, reader, "ability", ability.look);
    reader.choice(
        "trigger", ability.trigger,
        {"cooldown", "hit", "crit", "kill", "expiry", "dash", "hurt", "pickup", "level_up", "stage_start"});
    reader.leveled("cooldown", ability.cooldown, 0.05f, 300);
    reader.leveled("chance", ability.chance, 0, 1);
    reader.whole("charges", ability.charges, 0, 1000);
    reader.choice("when", ability.when,
                  {"always", "moving", "still", "low_health", "full_health", "near_ally", "target_burning",
                   "target_chilled", "target_poisoned", "target_elite"});

    if (ability.trigger != Trigger::Cooldown) ability.target = Targeting::Here;
    reader.choice("target", ability.target,
                  {"nearest", "random", "toughest", "densest", "facing", "behind", "self", "ally", "here"});
    reader.number("range", ability.range, 0, 2000);
    reader.flag("lead", ability.lead);

    read_delivery(loading, reader, ability);
    reader.leveled("pierce", ability.pierce, 0, 1000);
    reader.leveled("bounce", ability.bounce, 0, 50);
    reader.leveled("split", ability.split, 0, 12);
    reader.leveled("chain", ability.chain, 0, 50);
    reader.leveled("repeat", ability.repeat, 0, 12);
    reader.number("homing", ability.homing, 0, 20);
    reader.flag("returns", ability.returns);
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
        indices.push_back(static_cast<DefIndex>(loading.content.abilities.size()));
        loading.content.abilities.push_back(std::move(ability));
        loading.ability_sources.push_back(reader.source());
    }
    return indices;
}

Perk read_perk(Loading& loading, TableReader& owner, const Named& named) {
    Perk perk{.stats = read_stats(owner, "stats")};
    for (TableReader& reader : owner.tables("convert")) {
        Conversion& conversion = perk.conversions.emplace_back();
        reader.require({"from", "to", "ratio"});
        reader.choice("from", conversion.from, stat_keys());
        reader.choice("to", conversion.to, stat_keys());
        reader.number("ratio", conversion.ratio, -1000, 1000);
        reader.finish();
    }
    perk.abilities = read_owned_abilities(loading, owner, named, Caster::Player);
    return perk;
}

} // namespace throng
