#include "shared/content/checks.hpp"

#include <fmt/format.h>

namespace throng {
namespace {

constexpr std::size_t max_abilities = 12000;
constexpr int max_cast_chain = 8;

/// Reports abilities that, through casts and the enemies they summon, lead back to themselves.
void report_cycles(Loading& loading) {
    const Content& content = loading.content;
    enum class Visit { New, Open, Done };
    std::vector<Visit> visits(content.abilities.size());
    std::vector<std::string> path;
    const auto visit = [&](const auto& self, DefIndex index, const EnemyDef* caster) -> void {
        const AbilityDef& ability = content.abilities[index];
        if (visits[index] == Visit::Done) return;
        if (visits[index] == Visit::Open)
            return report(loading.problems, loading.ability_sources[index],
                          fmt::format("This is a cycle: {} > {}.",
                                      fmt::join(std::ranges::find(path, ability.id), path.end(), " > "),
                                      ability.id));
        visits[index] = Visit::Open;
        path.push_back(ability.id);
        for (const DefIndex next : ability.follow_ups())
            if (next != no_def) self(self, next, caster);
        const EnemyDef* summoned = ability.summons == no_def ? caster : &content.enemies[ability.summons];
        if (ability.delivery == Delivery::Summon && summoned)
            for (const DefIndex next : summoned->abilities) self(self, next, summoned);
        path.pop_back();
        visits[index] = Visit::Done;
    };
    for (const EnemyDef& enemy : content.enemies)
        for (const DefIndex index : enemy.abilities) visit(visit, index, &enemy);
    for (std::size_t index = 0; index < visits.size(); ++index)
        visit(visit, static_cast<DefIndex>(index), nullptr);
}

/// Call once there are no cycles.
void report_long_chains(Loading& loading) {
    const std::vector<AbilityDef>& abilities = loading.content.abilities;
    std::vector<int> lengths(abilities.size(), 1);
    for (int round = 0; round < max_cast_chain; ++round)
        for (std::size_t index = 0; index < abilities.size(); ++index)
            for (const DefIndex next : abilities[index].follow_ups())
                if (next != no_def) lengths[index] = std::max(lengths[index], 1 + lengths[next]);
    if (const auto first = std::ranges::find_if(lengths, [](int length) { return length > max_cast_chain; });
        first != lengths.end())
        report(loading.problems, loading.ability_sources[first - lengths.begin()],
               fmt::format("At most {} abilities can cast each other in a row.", max_cast_chain));
}

void report_unfit_converts(Loading& loading) {
    const std::vector<AbilityDef>& abilities = loading.content.abilities;
    for (std::size_t index = 0; index < abilities.size(); ++index)
        if (const DefIndex convert = abilities[index].effects.converts;
            convert != no_def &&
            (abilities[convert].delivery != Delivery::Summon || !abilities[convert].duration.any()))
            report(loading.problems, loading.ability_sources[index],
                   "'converts' must name a summon that has a 'duration'.");
}

void check_playable(Loading& loading) {
    const Content& content = loading.content;
    if (std::ranges::none_of(content.upgrades, &UpgradeDef::is_filler))
        report(loading.problems, loading.sections.at("upgrade").layers.back().back()->source(),
               "One upgrade must have no 'levels', so that the cards never run out.");
    if (std::ranges::none_of(content.enemies, [](const EnemyDef& enemy) {
            return !enemy.boss && enemy.first_wave == 1 && enemy.weight > 0;
        }))
        report(loading.problems, loading.sections.at("enemy").layers.front().back()->source(),
               "No enemy appears in wave 1.");
    for (std::size_t mode = 0; mode < count_of<Mode>; ++mode)
        if (maps_for(content, static_cast<Mode>(mode)).empty())
            report(loading.problems, loading.sections.at("map").layers.front().back()->source(),
                   fmt::format("No map is for {}.", mode_names[mode]));
    if (std::ranges::count(content.fixtures, Role::Chest, &FixtureDef::role) == 0)
        report(loading.problems, loading.sections.at("fixture").layers.front().back()->source(),
               "No fixture has the role 'chest'.");
    if (content.abilities.size() > max_abilities)
        report(loading.problems, loading.ability_sources[max_abilities],
               fmt::format("There can be at most {} abilities.", max_abilities));
}

} // namespace

void check_whole(Loading& loading) {
    check_playable(loading);
    report_unfit_converts(loading);
    if (loading.content.abilities.size() <= max_abilities) report_cycles(loading);
    if (loading.problems.empty()) report_long_chains(loading);
}

} // namespace throng
