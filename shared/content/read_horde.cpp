#include "shared/content/loading.hpp"

#include <fmt/core.h>

// Enemies, and the ways in which they come.
namespace throng {
namespace {

constexpr float largest_chaff = 6;

std::vector<DefIndex> read_enemy_abilities(Loading& loading, TableReader& reader, const Named& owner) {
    using enum Trigger;
    constexpr std::array heard{Cooldown, Expiry, Hit, Hurt, Lethal, StageStart, Gap, Stacks};
    std::vector<DefIndex> abilities = read_owned_abilities(loading, reader, owner, Caster::Enemy);
    for (const DefIndex index : abilities)
        if (std::ranges::count(heard, loading.content.abilities[index].trigger) == 0)
            report(
                loading.problems, loading.ability_sources[index],
                "An enemy's trigger is 'cooldown', 'expiry', 'hit', 'hurt', 'lethal', 'stage_start', 'gap' "
                "or 'stacks'.");
    return abilities;
}

void read_phases(TableReader& reader, EnemyDef& boss) {
    for (TableReader& table : reader.tables("phase")) {
        const float before = boss.phases.empty() ? 1 : boss.phases.back().below;
        BossPhase& phase = boss.phases.emplace_back();
        table.require({"name", "below"});
        table.text("name", phase.name, 60);
        table.number("below", phase.below, 0.01f, 0.99f);
        table.number("speed", phase.speed, 0.1f, 4);
        if (phase.below >= before)
            table.complain("below", "Each phase begins at less HP than the one before.");
        table.finish();
    }
    if (boss.phases.size() >= most_boss_phases)
        reader.complain("phase",
                        fmt::format("A boss has at most {} phases after its first.", most_boss_phases - 1));
}

void read_retinue(Loading& loading, TableReader& reader, RetinueDef& retinue) {
    reader.require({"enemy", "count"});
    reader.word("enemy", retinue.enemy, loading.ids("enemy"), "enemy");
    reader.choice("shape", retinue.shape, {"tail", "shell"});
    reader.whole("count", retinue.count, 1, 4000);
    reader.number("regrowth", retinue.regrowth, 0, 1000);
    reader.number("armour", retinue.armour, 0, 0.95f);
    reader.number("bond", retinue.bond, 0, 1);
    reader.finish();
}

} // namespace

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
    enemy.immune = read_reagents(reader, "immune", status_count);
    enemy.weak_to = read_reagents(reader, "weak_to", status_count);
    reader.number("guard", enemy.guard, 0, 1);
    if (!enemy.boss) reader.flag("chaff", enemy.chaff);
    enemy.abilities = read_enemy_abilities(loading, reader, enemy);
    if (enemy.chaff && (enemy.radius > largest_chaff || !enemy.abilities.empty()))
        reader.complain("chaff",
                        fmt::format("Chaff have a 'radius' of at most {}, and no abilities.", largest_chaff));
}

void read_boss(Loading& loading, TableReader& reader, EnemyDef& boss) {
    boss.boss = true;
    boss.steadiness = 1;
    read_enemy(loading, reader, boss);
    reader.text("title", boss.title, 60);
    reader.text("hint", boss.hint, 120);
    reader.number("turn", boss.turn, 0, 10);
    read_phases(reader, boss);
    for (TableReader& retinue : reader.tables("retinue")) read_retinue(loading, retinue, boss.retinue);
}

void read_elite(Loading& loading, TableReader& reader, EliteDef& elite) {
    reader.number("hp", elite.hp, 0.1f, 100);
    reader.number("speed", elite.speed, 0.1f, 4);
    reader.number("size", elite.size, 0.5f, 2);
    reader.number("armour", elite.armour, 0, 1000);
    reader.whole("first_wave", elite.first_wave, 1, 1000);
    elite.abilities = read_enemy_abilities(loading, reader, elite);
}

void read_formation(Loading& loading, TableReader& reader, FormationDef& formation) {
    reader.require({"pattern", "enemy"});
    reader.choice("pattern", formation.pattern,
                  {"wall", "ring", "spiral", "lanes", "pincer", "checker", "wedge", "ripple", "comb"});
    reader.word("enemy", formation.enemy, loading.ids("enemy"), "enemy");
    reader.whole("first_wave", formation.first_wave, 1, 1000);
    // Within these limits the slowest player can walk through the gap.
    reader.number("speed", formation.speed, 60, 130);
    reader.number("gap", formation.gap, 140, 400);
    reader.number("spacing", formation.spacing, 14, 34);
    reader.whole("ranks", formation.ranks, 1, 24);
    reader.spare_word("captain", formation.captain, loading.ids("enemy"), "enemy");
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

void read_raid(Loading& loading, TableReader& reader, RaidDef& raid) {
    reader.require({"enemy"});
    reader.word("enemy", raid.enemy, loading.ids("enemy"), "enemy");
    reader.whole("first_wave", raid.first_wave, 1, 1000);
    reader.number("enemy_count", raid.enemy_count, 0.1f, 20);
    reader.number("enemy_hp", raid.enemy_hp, 0.1f, 20);
}

void read_event(Loading& loading, TableReader& reader, MapEventDef& event) {
    using enum MapEventDef::Goal;
    reader.require({"goal"});
    reader.choice("goal", event.goal, {"hold", "escort", "hunt", "stampede", "outlast"});
    reader.text("about", event.about, 120);
    reader.whole("first_wave", event.first_wave, 1, 1000);
    reader.number("seconds", event.seconds, 5, 120);
    reader.whole("count", event.count, 1, event.goal == Stampede ? 1000 : 12);
    reader.number("distance", event.distance, 200, 2000);
    reader.number("speed", event.speed, 20, 600);
    reader.number("linger", event.linger, 0, 1000);
    reader.flag("everyone", event.everyone);
    reader.number("reward", event.reward, 0, 10);
    reader.word("site", event.site, loading.ids("fixture"), "fixture");
    reader.word("enemy", event.enemy, loading.ids("enemy"), "enemy");
    if (event.goal <= Hunt) reader.require({"site"});
    if (event.goal == Hunt || event.goal == Stampede) reader.require({"enemy"});
    const std::vector<DefIndex> abilities = read_owned_abilities(loading, reader, event, Caster::Hazard);
    if (!abilities.empty()) event.ability = abilities[0];
    if (abilities.size() > 1 ||
        (abilities.empty() ? event.goal == Outlast
                           : loading.content.abilities[event.ability].delivery != Delivery::Area))
        reader.complain("ability", "This event takes one ability, whose carrier is 'area'.");
}

} // namespace throng
