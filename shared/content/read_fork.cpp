#include "shared/content/loading.hpp"

// A fork is written as a change to its weapon. Here it becomes whole perks, so that a run only looks them up.

namespace throng {
namespace {

constexpr std::size_t most_forks = 3;

void append(auto& list, const auto& more) {
    list.insert(list.end(), more.begin(), more.end());
}

Perk joined(Perk perk, const Perk& added) {
    perk.stats.add(added.stats);
    append(perk.conversions, added.conversions);
    append(perk.abilities, added.abilities);
    append(perk.scalings, added.scalings);
    append(perk.gains, added.gains);
    append(perk.banned_classes, added.banned_classes);
    append(perk.sole_classes, added.sole_classes);
    append(perk.leanings, added.leanings);
    for (std::size_t i = 0; i < perk.against.size(); ++i) perk.against[i] += added.against[i];
    if (added.stack != no_def) perk.stack = added.stack;
    return perk;
}

/// An evolution keeps the statuses that the fork gave its weapon, since a build may rest on them.
AbilityDef with_statuses(AbilityDef evolved, const AbilityDef& unforked, const AbilityDef& fork) {
    const Effects &plain = unforked.effects, &forked = fork.effects;
    const bool is_summon = evolved.delivery == Delivery::Summon;
    if (fork.trail != unforked.trail && fork.trail != no_def) {
        evolved.trail = fork.trail;
        if (!is_summon) evolved.interval = fork.interval;
    } else if (is_summon && forked.cast != plain.cast && evolved.trail == no_def) {
        evolved.trail = forked.cast; // beside what it casts itself
    }
    Effects& effects = evolved.effects;
    for (const auto status :
         {&Effects::burn, &Effects::slow, &Effects::freeze, &Effects::stun, &Effects::shock, &Effects::poison,
          &Effects::oil, &Effects::mark, &Effects::knockback, &Effects::execute})
        if (const float given = (forked.*status).at(max_weapon_level);
            given > std::max((plain.*status).at(max_weapon_level), (effects.*status).at(max_weapon_level)))
            effects.*status = given;
    effects.heavy |= forked.heavy;
    return evolved;
}

void add_forms(Loading& loading, ForkDef& fork, DefIndex weapon, const AbilityDef& forked,
               const toml::source_region& source) {
    const Content& content = loading.content;
    const AbilityDef plain = content.abilities[content.weapons[weapon].perk.abilities.front()];
    for (std::size_t index = weapon; index < content.weapons.size(); ++index) {
        const WeaponDef& form = content.weapons[index];
        if (index != weapon && (!form.recipe || form.recipe->weapon != weapon)) continue;
        Perk& perk =
            fork.forms.emplace_back(ForkDef::Form{static_cast<DefIndex>(index), joined(form.perk, fork.perk)})
                .perk;
        if (form.perk.abilities.empty()) continue;
        AbilityDef first = index == weapon
                               ? forked
                               : with_statuses(content.abilities[perk.abilities.front()], plain, forked);
        first.id = form.id + "." + fork.id;
        perk.abilities.front() = loading.add_ability(std::move(first), source);
    }
}

} // namespace

void read_fork(Loading& loading, TableReader& reader, ForkDef& fork) {
    Content& content = loading.content;
    DefIndex weapon = no_def;
    reader.require({"weapon"});
    reader.word("weapon", weapon, loading.ids("weapon"), "weapon");
    read_holdable(loading, reader, fork);
    const std::vector<TableReader> changes = reader.tables("change");
    if (changes.size() > 1) reader.complain("change", "A fork has one table of changes.");
    if (weapon == no_def || content.weapons[weapon].perk.abilities.empty()) return;

    Problems reported_already;
    TableReader base(loading.sections.at("weapon").layers[weapon], reported_already);
    const std::vector<TableReader> abilities = base.tables("ability");
    const bool is_replaced = loading.is_in_later_file(base.source_of("ability"), reader.source()) &&
                             (loading.sections.at("weapon").layers[weapon].size() > 1 ||
                              loading.replaced.contains("weapon." + content.weapons[weapon].id));
    if (abilities.empty() || is_replaced) return;

    AbilityDef forked = content.abilities[content.weapons[weapon].perk.abilities.front()];
    forked.look = fork.look;
    if (!changes.empty() && loading.problems.empty()) {
        TableReader changed = changes.front().over(abilities.front());
        loading.stack = fork.perk.stack != no_def ? fork.perk.stack : content.weapons[weapon].perk.stack;
        forked = read_ability(loading, changed, Caster::Anyone);
        loading.stack = no_def;
        if (!changes.front().has("look")) forked.look = fork.look;
        changed.finish();
    }
    add_forms(loading, fork, weapon, forked, reader.source());
    content.weapons[weapon].forks.push_back(static_cast<DefIndex>(content.forks.size()));
    if (content.weapons[weapon].forks.size() > most_forks)
        reader.complain("weapon", "A weapon has at most three forks.");
}

} // namespace throng
