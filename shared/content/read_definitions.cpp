#include "shared/content/loading.hpp"
#include "shared/content/warnings.hpp"

#include <bit>

#include <fmt/core.h>

namespace throng {
namespace {

/// Calls `read(reader, def)` for each definition of a section, with its id, name and look filled in.
template <class Def, class Read>
void read_section(Loading& loading, const char* name, std::vector<Def>& table, Read read) {
    const Section& section = loading.sections.at(name);
    for (std::size_t i = 0; i < section.ids.size(); ++i) {
        TableReader reader = loading.reader_of(name, i);
        Def def;
        def.id = def.look = section.ids[i];
        reader.require({"name"});
        reader.text("name", def.name, 60);
        read_look(loading, reader, name, def.look);
        read(loading, reader, def);
        loading.finish(reader, name, def.id);
        if constexpr (std::is_same_v<Def, ForkDef>)
            if (def.forms.empty()) continue; // its weapon is no longer the one that it was written for
        table.push_back(std::move(def));
    }
}

void read_tier_and_price(TableReader& reader, int& tier, int& price) {
    reader.choice("tier", tier, {"common", "rare", "epic", "legendary"});
    reader.require({"price"});
    reader.whole("price", price, 1, 10000);
}

void read_weapon_traits(Loading& loading, TableReader& reader, WeaponDef& weapon) {
    reader.require({"ability"});
    reader.words("classes", weapon.classes, loading.ids("class"), "class");
    reader.flag("support", weapon.support);
    read_holdable(loading, reader, weapon);
}

void read_weapon(Loading& loading, TableReader& reader, WeaponDef& weapon) {
    read_tier_and_price(reader, weapon.tier, weapon.price);
    read_weapon_traits(loading, reader, weapon);
}

void read_evolution(Loading& loading, TableReader& reader, WeaponDef& weapon) {
    Recipe& recipe = weapon.recipe.emplace();
    reader.require({"weapon"});
    reader.word("weapon", recipe.weapon, loading.ids("weapon"), "weapon");
    reader.word("upgrade", recipe.upgrade, loading.ids("upgrade"), "upgrade");
    reader.word("item", recipe.item, loading.ids("item"), "item");
    reader.word("partner", recipe.partner, loading.ids("weapon"), "weapon");
    if (std::ranges::count_if(std::array{"upgrade", "item", "partner"},
                              [&](auto key) { return reader.has(key); }) != 1)
        reader.complain("weapon", "An evolution needs exactly one of 'upgrade', 'item' and 'partner'.");
    weapon.tier = tier_count - 1;
    if (recipe.weapon != no_def) {
        const WeaponDef& base = loading.content.weapons[recipe.weapon];
        weapon.price = 2 * base.price;
        weapon.support = base.support;
        if (!reader.has("classes")) weapon.classes = base.classes;
        if (!reader.has("tags")) weapon.tags = base.tags;
    }
    reader.whole("price", weapon.price, 1, 10000);
    read_weapon_traits(loading, reader, weapon);
}

void read_item(Loading& loading, TableReader& reader, ItemDef& item) {
    read_tier_and_price(reader, item.tier, item.price);
    reader.whole("limit", item.limit, 1, 20);
    read_holdable(loading, reader, item);
    for (const DefIndex ability : item.perk.abilities)
        loading.content.abilities[ability].item = static_cast<DefIndex>(loading.content.items.size());
}

void read_upgrade(Loading& loading, TableReader& reader, UpgradeDef& upgrade) {
    reader.whole("levels", upgrade.levels, 1, 20);
    read_holdable(loading, reader, upgrade);
}

template <class Def>
void read_bonuses(Loading& loading, TableReader& reader, Def& def, std::initializer_list<const char*> keys) {
    for (auto bonus = def.bonuses.begin(); const char* key : keys) {
        for (TableReader& table : reader.tables(key)) {
            *bonus = read_perk(loading, table, def);
            table.finish();
        }
        ++bonus;
    }
}

void read_tag(Loading& loading, TableReader& reader, TagDef& tag) {
    read_bonuses(loading, reader, tag, {"six", "ten"});
    reader.text("archetype", tag.archetype, 60);
}

void read_reaction(Loading& loading, TableReader& reader, ReactionDef& reaction) {
    reader.require({"needs", "effect"});
    reaction.needs = read_reagents(reader, "needs", count_of<Reagent>);
    if (reader.has("needs") && (reaction.needs == 0 || std::popcount(reaction.needs & ~all_statuses) > 1))
        reader.complain("needs", "A reaction needs something, and at most one thing that is not a status.");
    reaction.consumes = read_reagents(reader, "consumes", status_count);
    reaction.through = read_reagents(reader, "through", status_count);
    reader.number("reach", reaction.reach, 0, 120);
    reader.number("fade", reaction.fade, 0.005f, 1);
    reader.number("seconds", reaction.seconds, 0.05f, 1);
    reader.whole("branches", reaction.branches, 0, 12);
    for (TableReader& effect : reader.tables("effect")) {
        AbilityDef ability = read_ability(loading, effect, Caster::Reaction);
        ability.id = reaction.id + ".effect";
        ability.look = reaction.look;
        ability.target = Targeting::Here;
        ability.reaction = static_cast<DefIndex>(loading.content.reactions.size());
        if (reaction.ability != no_def ||
            (ability.delivery != Delivery::Direct && ability.delivery != Delivery::Area))
            effect.complain("carrier", "A reaction has one effect, whose carrier is 'direct' or 'area'.");
        effect.finish();
        reaction.ability = loading.add_ability(std::move(ability), effect.source());
    }
    if (reader.has("effect") && reaction.ability == no_def)
        reader.complain("effect", "A reaction needs an effect.");
}

void read_class(Loading& loading, TableReader& reader, ClassDef& weapon_class) {
    read_bonuses(loading, reader, weapon_class, {"two", "four", "six"});
}

void read_character(Loading& loading, TableReader& reader, CharacterDef& character) {
    reader.require({"weapon"});
    reader.word("weapon", character.weapon, loading.ids("weapon"), "weapon");
    reader.flag("dashes", character.dashes);
    read_holdable(loading, reader, character);
}

void read_difficulty(Loading& loading, TableReader& reader, DifficultyDef& difficulty) {
    reader.number("reward", difficulty.reward, 0, 10);
    reader.number("enemy_count", difficulty.enemy_count, 0.1f, 20);
    reader.number("enemy_hp", difficulty.enemy_hp, 0.1f, 20);
    reader.number("enemy_speed", difficulty.enemy_speed, 0.1f, 3);
    reader.number("enemy_damage", difficulty.enemy_damage, 0, 20);
    reader.number("formations", difficulty.formations, 0, 10);
    reader.number("elites", difficulty.elites, 0, 1);
    reader.flag("dash", difficulty.dash);
    reader.words("adds", difficulty.adds, loading.ids("enemy"), "enemy");
    difficulty.perk = read_perk(loading, reader, difficulty);
}

void read_permanent(Loading& loading, TableReader& reader, PermanentDef& upgrade) {
    reader.require({"cost"});
    reader.whole("cost", upgrade.cost, 1, 100000);
    reader.whole("levels", upgrade.levels, 1, 20);
    reader.whole("stages_skipped", upgrade.stages_skipped, 0, 5);
    upgrade.perk = read_perk(loading, reader, upgrade);
}

/// Whether a later file has put its own thing under the id, which an earlier challenge then does not lock.
bool is_mods_own(const Loading& loading, const TableReader& challenge, std::string_view section,
                 DefIndex def) {
    const Section& all = loading.sections.find(section)->second;
    return loading.replaced.contains(fmt::format("{}.{}", section, all.ids[def])) &&
           loading.is_in_later_file(all.layers[def].front()->source(), challenge.source());
}

void read_unlocks(Loading& loading, TableReader& reader, ChallengeDef& challenge) {
    for (std::size_t index = 0; index < count_of<UnlockKind>; ++index) {
        const auto kind = static_cast<UnlockKind>(index);
        const std::string_view section = unlock_kind_names[index];
        DefIndex def = no_def;
        reader.spare_word(section, def, loading.ids(section), section);
        const bool is_first = kind == UnlockKind::Map && def != no_def
                                  ? maps_for(loading.content, loading.content.maps[def].mode).front() == def
                                  : def == 0 && (kind == UnlockKind::Character || kind == UnlockKind::Danger);
        if (is_first && loading.has_removed(section)) continue; // it has moved up, and is open from now on
        if (is_first)
            reader.complain(section,
                            fmt::format("The first {} cannot be locked: new players need it.", section));
        else if (def != no_def && !is_mods_own(loading, reader, section, def))
            challenge.unlocks.push_back({kind, def});
    }
    reader.finish();
}

void read_challenge(Loading& loading, TableReader& reader, ChallengeDef& challenge) {
    reader.require({"measure", "goal"});
    reader.choice("measure", challenge.measure, {measure_names.begin(), measure_names.end()});
    reader.whole("goal", challenge.goal, 1, 1'000'000'000);
    reader.flag("total", challenge.total);
    Mode mode{};
    reader.choice("mode", mode, {mode_names.begin(), mode_names.end()});
    if (reader.has("mode")) challenge.mode = mode;
    reader.word("character", challenge.character, loading.ids("character"), "character");
    reader.word("modifier", challenge.modifier, loading.ids("modifier"), "modifier");
    reader.word("danger", challenge.danger, loading.ids("danger"), "danger");
    for (TableReader& unlocks : reader.tables("unlocks")) read_unlocks(loading, unlocks, challenge);
}

/// They come first in the table, so their places are known before any `cast` names one.
void read_shared_abilities(Loading& loading) {
    const Section& section = loading.sections.at("ability");
    for (std::size_t i = 0; i < section.ids.size(); ++i) {
        TableReader reader = loading.reader_of("ability", i);
        AbilityDef ability = read_ability(loading, reader, Caster::Anyone);
        ability.id = section.ids[i];
        if (!reader.has("target")) ability.target = Targeting::Here;
        for (const char* key : {"trigger", "cooldown", "charges", "when", "uses", "every", "hears"})
            if (reader.has(key))
                reader.complain(key, fmt::format("'{}' does nothing in an ability that another casts.", key));
        loading.finish(reader, "ability", ability.id);
        loading.add_ability(std::move(ability), reader.source());
    }
}

} // namespace

void read_settings(Loading& loading) {
    TableReader rules = loading.reader_of("rules");
    for (const RuleInfo& info : rule_infos()) {
        float& value = info.in(loading.content.rules) = info.fallback.value_or(0);
        if (!info.fallback) rules.require({info.key});
        rules.number(info.key, value, info.least, info.most);
    }
    rules.finish();

    TableReader sandbox = loading.reader_of("sandbox");
    sandbox.words("weapons", loading.content.sandbox_weapons, loading.ids("weapon"), "weapon");
    sandbox.words("enemies", loading.content.sandbox_enemies, loading.ids("enemy"), "enemy");
    if (loading.content.sandbox_enemies.empty() && loading.has_removed("enemy"))
        loading.content.sandbox_enemies = {0};
    if (loading.content.sandbox_enemies.empty()) sandbox.complain("enemies", "The sandbox needs an enemy.");
    sandbox.words("small_enemies", loading.content.sandbox_small_enemies, loading.ids("enemy"), "enemy");
    sandbox.finish();
}

void read_definitions(Loading& loading) {
    Content& content = loading.content;
    read_shared_abilities(loading);
    read_section(loading, "tag", content.tags, read_tag);
    read_section(loading, "reaction", content.reactions, read_reaction);
    read_section(loading, "class", content.classes, read_class);
    read_section(loading, "weapon", content.weapons, read_weapon);
    read_section(loading, "evolution", content.weapons, read_evolution);
    read_section(loading, "fork", content.forks, read_fork);
    read_section(loading, "augment", content.augments, read_holdable);
    read_section(loading, "item", content.items, read_item);
    read_section(loading, "upgrade", content.upgrades, read_upgrade);
    read_section(loading, "character", content.characters, read_character);
    read_section(loading, "enemy", content.enemies, read_enemy);
    read_section(loading, "boss", content.enemies, read_boss);
    read_section(loading, "elite", content.elites, read_elite);
    read_section(loading, "formation", content.formations, read_formation);
    read_section(loading, "raid", content.raids, read_raid);
    read_section(loading, "hazard", content.hazards, read_hazard);
    read_section(loading, "danger", content.dangers, read_difficulty);
    read_section(loading, "modifier", content.modifiers, read_difficulty);
    read_section(loading, "terrain", content.terrain, read_terrain);
    read_section(loading, "map", content.maps, read_map);
    read_section(loading, "fixture", content.fixtures, read_fixture);
    read_section(loading, "event", content.events, read_event);
    read_bastion(loading);
    read_section(loading, "permanent", content.permanents, read_permanent);
    read_section(loading, "challenge", content.challenges, read_challenge);
}

} // namespace throng
