#include "shared/text/content_texts.hpp"

#include "shared/content/builds.hpp"
#include "shared/content/challenges.hpp"
#include "shared/content/enemies.hpp"
#include "shared/content/fixtures.hpp"
#include "shared/content/maps.hpp"
#include "shared/content/reactions.hpp"

#include <fmt/format.h>

namespace throng {

std::map<std::string, std::vector<std::string>> content_texts(const Content& content) {
    std::map<std::string, std::vector<std::string>> texts;
    const auto add = [&](const std::string& text, std::string_view kind, const std::string& id,
                         std::string_view key = {}) {
        if (!text.empty())
            texts[text].push_back(fmt::format("{}.{}{}{}", kind, id, key.empty() ? "" : ": ", key));
    };
    const auto add_names = [&](std::string_view kind, const auto& table) {
        for (const Named& def : table) add(def.name, kind, def.id);
    };
    for (const WeaponDef& weapon : content.weapons)
        add(weapon.name, weapon.recipe ? "evolution" : "weapon", weapon.id);
    add_names("fork", content.forks);
    add_names("item", content.items);
    add_names("augment", content.augments);
    add_names("tag", content.tags);
    add_names("reaction", content.reactions);
    add_names("raid", content.raids);
    add_names("upgrade", content.upgrades);
    add_names("class", content.classes);
    add_names("character", content.characters);
    add_names("elite", content.elites);
    add_names("formation", content.formations);
    add_names("hazard", content.hazards);
    add_names("danger", content.dangers);
    add_names("modifier", content.modifiers);
    add_names("map", content.maps);
    add_names("event", content.events);
    add_names("fixture", content.fixtures);
    add_names("permanent", content.permanents);
    add_names("challenge", content.challenges);
    for (const TagDef& tag : content.tags) add(tag.archetype, "tag", tag.id, "archetype");
    for (const MapDef& map : content.maps) add(map.about, "map", map.id, "about");
    for (const MapEventDef& event : content.events) add(event.about, "event", event.id, "about");
    for (const EnemyDef& enemy : content.enemies) {
        add(enemy.name, enemy.boss ? "boss" : "enemy", enemy.id);
        add(enemy.title, "boss", enemy.id, "title");
        add(enemy.hint, "boss", enemy.id, "hint");
        for (const BossPhase& phase : enemy.phases) add(phase.name, "boss", enemy.id, "phase");
    }
    for (const Manifest& mod : content.mods()) {
        add(mod.name, "mod", mod.id);
        add(mod.about, "mod", mod.id, "about");
    }
    return texts;
}

} // namespace throng
