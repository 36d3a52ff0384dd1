#include "shared/content/loading.hpp"
#include "shared/content/warnings.hpp"

#include <fmt/core.h>

namespace throng {
namespace {

/// Calls `read(reader, def)` for each definition of a section, with its id, name and look filled in.
template <class Def, class Read>
void read_section(Loading& loading, const char* name, std::vector<Def>& table, Read read) {
    const Section& section = loading.sections.at(name);
    for (std::size_t i = 0; i < section.ids.size(); ++i) {
        TableReader reader(section.layers[i], loading.problems);
        Def def;
        def.id = def.look = section.ids[i];
        reader.require({"name"});
        reader.text("name", def.name, 60);
        read_look(loading, reader, name, def.look);
        read(loading, reader, def);
        reader.finish();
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
    weapon.perk = read_perk(loading, reader, weapon);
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
    }
    reader.whole("price", weapon.price, 1, 10000);
    read_weapon_traits(loading, reader, weapon);
}

void read_item(Loading& loading, TableReader& reader, ItemDef& item) {
    read_tier_and_price(reader, item.tier, item.price);
    reader.whole("limit", item.limit, 1, 20);
    item.perk = read_perk(loading, reader, item);
}

void read_upgrade(Loading& loading, TableReader& reader, UpgradeDef& upgrade) {
    reader.whole("levels", upgrade.levels, 1, 20);
    upgrade.perk = read_perk(loading, reader, upgrade);
}

void read_class(Loading& loading, TableReader& reader, ClassDef& weapon_class) {
    constexpr std::array<const char*, set_sizes.size()> keys{"two", "four", "six"};
    for (std::size_t i = 0; i < keys.size(); ++i)
        for (TableReader& bonus : reader.tables(keys[i])) {
            weapon_class.bonuses[i] = read_perk(loading, bonus, weapon_class);
            bonus.finish();
        }
}

void read_character(Loading& loading, TableReader& reader, CharacterDef& character) {
    reader.require({"weapon"});
    reader.word("weapon", character.weapon, loading.ids("weapon"), "weapon");
    reader.flag("dashes", character.dashes);
    character.perk = read_perk(loading, reader, character);
}

std::vector<DefIndex> read_enemy_abilities(Loading& loading, TableReader& reader, const Named& owner) {
    std::vector<DefIndex> abilities = read_owned_abilities(loading, reader, owner, Caster::Enemy);
    for (const DefIndex index : abilities) {
        const Trigger trigger = loading.content.abilities[index].trigger;
        if (trigger != Trigger::Cooldown && trigger != Trigger::Expiry)
            report(loading.problems, loading.ability_sources[index],
                   "An enemy's trigger is 'cooldown', or 'expiry' for its death.");
    }
    return abilities;
}

void read_enemy(Loading& loading, TableReader& reader, EnemyDef& enemy) {
    reader.require({"hp", "speed"});
    reader.number("hp", enemy.hp.base, 1, 1e7f);
    reader.number("hp_per_wave", enemy.hp.step, 0, 1e6f);
    reader.number("speed", enemy.speed.base, 0, 400);
    reader.number("speed_per_wave", enemy.speed.step, 0, 20);
    reader.number("radius", enemy.radius, 4, 90);
    reader.number("damage", enemy.damage, 0, 1000);
    reader.number("armour", enemy.armour, 0, 1000);
    reader.number("xp", enemy.xp, 0, 10000);
    reader.number("steadiness", enemy.steadiness, 0, 1);
    reader.number("standoff", enemy.standoff, 0, 900);
    reader.number("weight", enemy.weight, 0, 1000);
    reader.whole("first_wave", enemy.first_wave, 1, 1000);
    reader.flag("flying", enemy.flying);
    enemy.abilities = read_enemy_abilities(loading, reader, enemy);
}

void read_boss(Loading& loading, TableReader& reader, EnemyDef& boss) {
    boss.boss = true;
    boss.steadiness = 1;
    read_enemy(loading, reader, boss);
}

void read_elite(Loading& loading, TableReader& reader, EliteDef& elite) {
    reader.number("hp", elite.hp, 0.1f, 100);
    reader.number("speed", elite.speed, 0.1f, 4);
    reader.number("size", elite.size, 0.5f, 2);
    reader.number("armour", elite.armour, 0, 1000);
    elite.abilities = read_enemy_abilities(loading, reader, elite);
}

void read_formation(Loading& loading, TableReader& reader, FormationDef& formation) {
    reader.require({"pattern", "enemy"});
    reader.choice("pattern", formation.pattern, {"wall", "ring", "spiral", "lanes", "pincer", "checker"});
    reader.word("enemy", formation.enemy, loading.ids("enemy"), "enemy");
    reader.whole("first_wave", formation.first_wave, 1, 1000);
    // Within these limits the slowest player can walk through the gap.
    reader.number("speed", formation.speed, 60, 130);
    reader.number("gap", formation.gap, 140, 400);
}

void read_hazard(Loading& loading, TableReader& reader, HazardDef& hazard) {
    reader.whole("first_wave", hazard.first_wave, 1, 1000);
    reader.flag("common", hazard.common);
    const std::vector<DefIndex> abilities = read_owned_abilities(loading, reader, hazard, Caster::Hazard);
    if (abilities.size() == 1 && loading.content.abilities[abilities[0]].delivery == Delivery::Area)
        hazard.ability = abilities[0];
    else
        reader.complain("ability", "A hazard needs one ability, whose carrier is 'area'.");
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
    difficulty.perk = read_perk(loading, reader, difficulty);
}

void read_permanent(Loading& loading, TableReader& reader, PermanentDef& upgrade) {
    reader.require({"cost"});
    reader.whole("cost", upgrade.cost, 1, 100000);
    reader.whole("levels", upgrade.levels, 1, 20);
    reader.whole("stages_skipped", upgrade.stages_skipped, 0, 5);
    upgrade.perk = read_perk(loading, reader, upgrade);
}

void read_unlocks(Loading& loading, TableReader& reader, ChallengeDef& challenge) {
    for (std::size_t index = 0; index < count_of<UnlockKind>; ++index) {
        const auto kind = static_cast<UnlockKind>(index);
        const std::string_view section = unlock_kind_names[index];
        DefIndex def = no_def;
        reader.word(section, def, loading.ids(section), section);
        const bool is_first = kind == UnlockKind::Map && def != no_def
                                  ? maps_for(loading.content, loading.content.maps[def].mode).front() == def
                                  : def == 0 && (kind == UnlockKind::Character || kind == UnlockKind::Danger);
        if (is_first)
            reader.complain(section,
                            fmt::format("The first {} cannot be locked: new players need it.", section));
        else if (def != no_def)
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
        TableReader reader(section.layers[i], loading.problems);
        AbilityDef ability = read_ability(loading, reader, Caster::Anyone);
        ability.id = section.ids[i];
        if (!reader.has("target")) ability.target = Targeting::Here;
        for (const char* key : {"trigger", "cooldown", "charges", "when"})
            if (reader.has(key))
                reader.complain(key, fmt::format("'{}' does nothing in an ability that another casts.", key));
        reader.finish();
        loading.content.abilities.push_back(std::move(ability));
        loading.ability_sources.push_back(reader.source());
    }
}

} // namespace

void read_definitions(Loading& loading) {
    Content& content = loading.content;
    read_shared_abilities(loading);
    read_section(loading, "class", content.classes, read_class);
    read_section(loading, "weapon", content.weapons, read_weapon);
    read_section(loading, "evolution", content.weapons, read_evolution);
    read_section(loading, "item", content.items, read_item);
    read_section(loading, "upgrade", content.upgrades, read_upgrade);
    read_section(loading, "character", content.characters, read_character);
    read_section(loading, "enemy", content.enemies, read_enemy);
    read_section(loading, "boss", content.enemies, read_boss);
    read_section(loading, "elite", content.elites, read_elite);
    read_section(loading, "formation", content.formations, read_formation);
    read_section(loading, "hazard", content.hazards, read_hazard);
    read_section(loading, "danger", content.dangers, read_difficulty);
    read_section(loading, "modifier", content.modifiers, read_difficulty);
    read_section(loading, "map", content.maps, read_map);
    read_section(loading, "fixture", content.fixtures, read_fixture);
    read_bastion(loading);
    read_section(loading, "permanent", content.permanents, read_permanent);
    read_section(loading, "challenge", content.challenges, read_challenge);
}

} // namespace throng
