#include "client/screens/progress/catalogue.hpp"

#include <sstream>

#include "shared/base/text.hpp"
#include "shared/content/enemies.hpp"
#include "shared/content/reactions.hpp"
#include "shared/progress/entitlements.hpp"
#include "shared/sim/modes/modes.hpp"
#include "shared/text/bestiary.hpp"
#include "shared/text/keywords.hpp"
#include "shared/text/phrases.hpp"

namespace throng::client {
namespace {

constexpr std::size_t most_searched_characters = 4000;

Exhibit goods_entry(const Looks& looks, const Content& content, const Offer& goods, std::string kind) {
    const Holdable& def = named_of(content, goods);
    const bool is_fork = goods.kind == OfferKind::Fork;
    Exhibit entry{&def,
                  &look_of(looks, content, goods),
                  std::move(kind),
                  is_fork ? describe_fork(content, content.forks[goods.def])
                          : describe_perk(content, def.perk),
                  evolution_using(content, {}, goods),
                  goods,
                  def.tags};
    for (const Keyword& keyword : keywords_of(content, perk_of(content, {}, goods)))
        entry.lines.push_back({with_label(keyword.name, keyword.meaning), Tone::Aside});
    return entry;
}

void list_weapons(std::vector<Exhibit>& entries, const Looks& looks, const Content& content,
                  bool evolutions) {
    for (std::size_t i = 0; i < content.weapons.size(); ++i) {
        const WeaponDef& weapon = content.weapons[i];
        if (weapon.recipe.has_value() != evolutions) continue;
        std::string kind(!evolutions                        ? kind_name(OfferKind::Weapon, weapon.tier)
                         : weapon.recipe->partner == no_def ? tr("Evolution")
                                                            : tr("Duo evolution"));
        for (const DefIndex held : weapon.classes) kind = join_dots({kind, tr_name(content.classes[held])});
        entries.push_back(goods_entry(looks, content, {OfferKind::Weapon, static_cast<DefIndex>(i)}, kind));
        for (const DefIndex fork : weapon.forks)
            entries.push_back(
                goods_entry(looks, content, {OfferKind::Fork, fork},
                            tr("Fork of {weapon} at level {level}", tr_name(weapon), fork_level)));
    }
}

void list_rules(std::vector<Exhibit>& entries, const Looks& looks, const Content& content) {
    for (const ReactionDef& def : content.reactions)
        entries.push_back(
            {&def, &looks.of(Family::Reaction, def.look), tr("Reaction"), describe_reaction(content, def)});
    for (std::size_t i = 0; i < content.tags.size(); ++i) {
        const TagDef& def = content.tags[i];
        Description lines = describe_set(content, def, 0);
        lines.push_back({tr("Offers lean toward the tags that you hold."), Tone::Aside});
        entries.push_back({.named = &def,
                           .look = &looks.of(Family::Tag, def.look),
                           .kind = def.archetype.empty()
                                       ? tr("Tag")
                                       : tr("Tag of the {archetype}", tr_content(def.archetype)),
                           .lines = lines,
                           .tags = {static_cast<DefIndex>(i)}});
    }
    for (const ClassDef& def : content.classes)
        entries.push_back({&def, &looks.of(Family::Class, def.look), tr("Class: bonuses for holding several"),
                           describe_set(content, def, 0)});
    for (const Keyword& keyword : all_keywords(content))
        entries.push_back({.look = &looks.sign("keyword"),
                           .kind = tr("Keyword"),
                           .lines = {{keyword.meaning}},
                           .name = keyword.name});
}

void list_enemies(std::vector<Exhibit>& entries, const Looks& looks, const Content& content) {
    for (const EnemyDef& enemy : content.enemies)
        entries.push_back({&enemy, &looks.of(Family::Enemy, enemy.look),
                           !enemy.title.empty() ? tr("Boss: {title}", tr_content(enemy.title))
                           : enemy.boss         ? tr("Boss from stage {number}", enemy.first_wave)
                                                : tr("Enemy from stage {number}", enemy.first_wave),
                           describe_enemy(content, enemy)});
    for (const EliteDef& elite : content.elites)
        entries.push_back({&elite, &looks.of(Family::Elite, elite.look), tr("Elite badge"),
                           describe_elite(content, elite)});
    for (const MapEventDef& event : content.events)
        entries.push_back({&event,
                           &looks.of(Family::Event, event.look),
                           tr("Event from stage {number}", event.first_wave),
                           {{tr_content(event.about)}}});
    for (const HazardDef& hazard : content.hazards)
        entries.push_back(
            {&hazard,
             &looks.of(Family::Hazard, hazard.look),
             tr("Hazard from stage {number}", hazard.first_wave),
             {{tr("Hurts enemies, and you {percent} as much.", percent(content.rules.harm.hazard_share))}}});
}

void list_items(std::vector<Exhibit>& entries, const Looks& looks, const Content& content) {
    for (std::size_t i = 0; i < content.items.size(); ++i) {
        const ItemDef& item = content.items[i];
        entries.push_back(goods_entry(
            looks, content, {OfferKind::Item, static_cast<DefIndex>(i)},
            join_dots({kind_name(OfferKind::Item, item.tier), tr("hold up to {number}", item.limit)})));
    }
    for (std::size_t i = 0; i < content.upgrades.size(); ++i)
        entries.push_back(
            goods_entry(looks, content, {OfferKind::Upgrade, static_cast<DefIndex>(i)}, tr("Level-up card")));
    for (std::size_t i = 0; i < content.augments.size(); ++i)
        entries.push_back(
            goods_entry(looks, content, {OfferKind::Augment, static_cast<DefIndex>(i)}, tr("Augment")));
}

/// The highest danger on which the character has won, in each mode.
std::string best_dangers(const Content& content, const CharacterDef& character,
                         const std::vector<const Receipt*>& runs) {
    Texts wins;
    for (std::size_t mode = 0; mode < count_of<Mode>; ++mode) {
        int best = -1;
        for (const Receipt* run : runs)
            if (const DefIndex danger = run->count(Measure::Wins) > 0 && run->character == character.id &&
                                                run->mode == mode_names[mode]
                                            ? find_def(content.dangers, run->danger)
                                            : no_def;
                danger != no_def)
                best = std::max<int>(best, danger);
        if (best >= 0)
            wins.push_back(
                tr("{mode} on danger {level}", tr(descriptor_of(static_cast<Mode>(mode)).title), best));
    }
    return wins.empty() ? "" : tr("Has won {wins}", join_list(wins));
}

void add_feats(std::vector<Exhibit>& entries, const Content& content,
               const std::vector<const Receipt*>& runs) {
    for (Exhibit& entry : entries) {
        for (const CharacterDef& character : content.characters) {
            if (entry.named != &character || entry.locked) continue;
            const std::string wins = best_dangers(content, character, runs);
            entry.is_achieved = !wins.empty();
            entry.lines.insert(entry.lines.begin(), {entry.is_achieved ? wins : tr("Has not won yet"),
                                                     entry.is_achieved ? Tone::Good : Tone::Aside});
        }
        for (const ReactionDef& reaction : content.reactions) {
            if (entry.named != &reaction) continue;
            entry.is_achieved = std::ranges::any_of(runs, [name = found_name(reaction)](const Receipt* run) {
                return run->counts.contains(name);
            });
            entry.kind = join_dots({entry.kind, entry.is_achieved ? tr("found") : tr("not found yet")});
        }
    }
}

void mark_locked(std::vector<Exhibit>& entries, const Content& content, const Career& career) {
    for (const Unlock& unlock : entitlements_of(content, career, {}).locked)
        for (Exhibit& entry : entries)
            if (entry.named == &named_of(content, unlock)) {
                entry.locked = true;
                entry.lines.insert(entry.lines.begin(), {explain_lock(content, unlock), Tone::Bad});
            }
}

} // namespace

std::vector<Exhibit> list_shelf(const Looks& looks, const Content& content, const Profile& profile,
                                Shelf shelf) {
    std::vector<Exhibit> entries;
    switch (shelf) {
    case Shelf::Weapons:
    case Shelf::Recipes: list_weapons(entries, looks, content, shelf == Shelf::Recipes); break;
    case Shelf::Items: list_items(entries, looks, content); break;
    case Shelf::Characters:
        for (const CharacterDef& def : content.characters)
            entries.push_back({.named = &def,
                               .look = &looks.of(Family::Character, def.look),
                               .kind = tr("Character"),
                               .lines = describe_character(content, def),
                               .tags = def.tags});
        break;
    case Shelf::Rules: list_rules(entries, looks, content); break;
    case Shelf::Enemies: list_enemies(entries, looks, content); break;
    default: break;
    }
    mark_locked(entries, content, profile.career());
    add_feats(entries, content, profile.history());
    for (Exhibit& entry : entries) {
        if (entry.named) entry.name = tr_name(*entry.named);
        for (const DefIndex tag : entry.tags)
            if (entry.named != &content.tags[tag])
                entry.kind = join_dots({entry.kind, tr_name(content.tags[tag])});
        std::string words = entry.name + " " + entry.kind;
        for (const DescriptionLine& line : entry.lines)
            if (line.tone != Tone::Aside) words += " " + line.text;
        entry.words = folded_text(words, most_searched_characters);
    }
    return entries;
}

bool has_words(std::string_view folded, std::string_view query) {
    std::istringstream words(folded_text(query, most_searched_characters));
    for (std::string word; words >> word;)
        if (folded.find(word) == std::string_view::npos) return false;
    return true;
}

} // namespace throng::client
