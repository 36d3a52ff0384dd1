#include <fmt/format.h>

#include "shared/content/loading.hpp"

namespace throng {
namespace {

constexpr int most_steps = 250;

std::vector<std::string> stat_keys() {
    std::vector<std::string> keys;
    keys.reserve(count_of<Stat>);
    for (std::size_t i = 0; i < count_of<Stat>; ++i) keys.emplace_back(stat_info(static_cast<Stat>(i)).key);
    return keys;
}

/// Gaining and losing stacks are abilities like any other, so they have every trigger and condition.
void read_stack_changes(Loading& loading, TableReader& stacks, const Named& owner, Perk& perk) {
    const int most = loading.content.stacks[perk.stack].most;
    for (const bool gains : {true, false})
        for (TableReader& reader : stacks.tables(gains ? "gain" : "lose")) {
            AbilityDef change = read_ability(loading, reader, Caster::Player);
            change.id = fmt::format("{}.stacks.{}", owner.id, perk.abilities.size() + 1);
            change.look = owner.look;
            change.target = Targeting::Self;
            int count = gains ? 1 : most;
            reader.whole("count", count, 1, most);
            change.effects.stacks = gains ? count : -count;
            if (change.trigger == Trigger::Cooldown) reader.require({"cooldown"});
            if (change.trigger == Trigger::Stacks)
                reader.complain("trigger", "Stacks cannot set themselves off.");
            reader.finish();
            perk.abilities.push_back(loading.add_ability(std::move(change), reader.source()));
        }
}

void read_stacks(Loading& loading, TableReader& owner, const Named& named, Perk& perk) {
    for (TableReader& reader : owner.tables("stacks")) {
        if (perk.stack != no_def)
            return owner.complain("stacks", "There can be only one table of 'stacks' here.");
        StackDef stack{named};
        reader.require({"gain", "most"});
        reader.text("name", stack.name, 60);
        reader.whole("most", stack.most, 1, most_steps);
        reader.number("decay", stack.decay_seconds, 0.05f, 300);
        perk.stack = loading.stack = static_cast<DefIndex>(loading.content.stacks.size());
        loading.content.stacks.push_back(std::move(stack));
        read_stack_changes(loading, reader, named, perk);
        reader.finish();
    }
}

void read_stat_rules(Loading& loading, TableReader& owner, Perk& perk) {
    for (TableReader& reader : owner.tables("convert")) {
        Conversion& conversion = perk.conversions.emplace_back();
        reader.require({"from", "to", "ratio"});
        reader.choice("from", conversion.from, stat_keys());
        reader.choice("to", conversion.to, stat_keys());
        reader.number("ratio", conversion.ratio, -1000, 1000);
        reader.finish();
    }
    for (TableReader& reader : owner.tables("scale")) {
        reader.require({"stats"});
        const Counter counter = read_counter(loading, reader);
        perk.scalings.push_back({counter, read_stats(reader, "stats")});
        reader.finish();
    }
    for (TableReader& reader : owner.tables("gains")) {
        for (std::size_t i = 0; i < count_of<Stat>; ++i) {
            Gain gain{static_cast<Stat>(i)};
            reader.number(stat_info(gain.stat).key, gain.factor, 0, 10);
            if (gain.factor != 1) perk.gains.push_back(gain);
        }
        reader.finish();
    }
    for (TableReader& reader : owner.tables("against")) {
        for (std::size_t i = 0; i < count_of<Victim>; ++i)
            reader.number(victim_names[i], perk.against[i], -1, 20);
        reader.finish();
    }
}

} // namespace

Counter read_counter(Loading& loading, TableReader& reader) {
    Counter counter{.most = 10};
    std::vector<std::string> names(counted_names.begin(), counted_names.end());
    for (std::string& key : stat_keys()) names.push_back(std::move(key));
    std::size_t named = 0;
    reader.require({"per"});
    reader.choice("per", named, names);
    counter.what = static_cast<Counted>(std::min(named, index_of(Counted::Stat)));
    if (counter.what == Counted::Stat) counter.subject = static_cast<DefIndex>(named - counted_names.size());
    if (counter.what == Counted::ClassWeapons || counter.what == Counted::Tagged) {
        const char* kind = counter.what == Counted::Tagged ? "tag" : "class";
        reader.require({kind});
        reader.word(kind, counter.subject, loading.ids(kind), kind);
    }
    if (counter.what == Counted::Stacks && loading.stack == no_def)
        reader.complain("per", "This needs a table of 'stacks' beside it.");
    else if (counter.what == Counted::Stacks)
        counter = {Counted::Stacks, loading.stack, 1, loading.content.stacks[loading.stack].most};
    reader.number("every", counter.every, 0.001f, 100000);
    reader.whole("most", counter.most, 1, most_steps);
    return counter;
}

Perk read_perk(Loading& loading, TableReader& owner, const Named& named) {
    Perk perk{.stats = read_stats(owner, "stats")};
    read_stacks(loading, owner, named, perk);
    read_stat_rules(loading, owner, perk);
    owner.words("bans", perk.banned_classes, loading.ids("class"), "class");
    owner.words("only", perk.sole_classes, loading.ids("class"), "class");
    owner.words("leans", perk.leanings, loading.ids("tag"), "tag");
    // A weapon is known by its first ability, so those of its stacks go last.
    const std::vector<DefIndex> own = read_owned_abilities(loading, owner, named, Caster::Player);
    perk.abilities.insert(perk.abilities.begin(), own.begin(), own.end());
    loading.stack = no_def;
    return perk;
}

void read_holdable(Loading& loading, TableReader& reader, Holdable& def) {
    reader.words("tags", def.tags, loading.ids("tag"), "tag");
    def.perk = read_perk(loading, reader, def);
}

} // namespace throng
