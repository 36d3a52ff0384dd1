#pragma once

#include "shared/content/ability.hpp"
#include "shared/content/builds.hpp"
#include "shared/content/challenges.hpp"
#include "shared/content/content.hpp"
#include "shared/content/enemies.hpp"
#include "shared/content/fixtures.hpp"
#include "shared/content/maps.hpp"
#include "shared/content/reader.hpp"

#include <map>
#include <set>

// What the steps of `load_content` share.
namespace throng {

/// One kind of definition, such as every `[weapon.*]`, in order of first appearance.
struct Section {
    std::vector<std::string> ids;
    std::vector<std::vector<const toml::table*>> layers; ///< for each id, every file's table

    /// The number of ids, if it is not among them.
    std::size_t place_of(std::string_view id) const { return std::ranges::find(ids, id) - ids.begin(); }
};

/// Whose ability it is, which decides the keys that count.
enum class Caster : std::uint8_t { Player, Enemy, Hazard, Fixture, Reaction, Anyone };

struct Loading {
    Content content;
    std::span<const ContentFile> sources; ///< which `content` gets last
    Problems problems;
    std::map<std::string, Section, std::less<>> sections;
    std::vector<toml::source_region> ability_sources;
    std::vector<toml::source_path_ptr> files; ///< in the order in which they were read
    const toml::table* first_ids = nullptr;   ///< those of the first release, by section
    std::set<std::string> replaced;           ///< such as "item.anvil"
    Removals removals;
    /// Definitions that need something that has been removed. Reading starts again without them.
    std::vector<std::pair<std::string, Removals::Removal>> orphans;
    std::set<std::string> looks_used; ///< such as "weapon.bolt"
    /// By `asset_key`, each with its bytes once they have been asked for.
    std::map<std::string, std::pair<const ContentFile*, std::shared_ptr<const std::string>>> assets;
    KeyInfo* info = nullptr; ///< for `content_keys`
    DefIndex stack = no_def; ///< of the perk that is being read

    /// For the definition at this place in a section.
    TableReader reader_of(std::string_view section, std::size_t place = 0);
    /// Call when it has been read.
    void finish(TableReader& reader, std::string_view section, const std::string& id);
    bool has_removed(std::string_view section) const;

    /// A mod that replaces something leaves behind whatever was written on top of the old one.
    bool is_in_later_file(const toml::source_region& one, const toml::source_region& other) const {
        return std::ranges::find(files, one.path) > std::ranges::find(files, other.path);
    }
    DefIndex add_ability(AbilityDef ability, const toml::source_region& source) {
        content.abilities.push_back(std::move(ability));
        ability_sources.push_back(source);
        return static_cast<DefIndex>(content.abilities.size() - 1);
    }

    /// A boss's place in `Content::enemies` follows those of all the others.
    void read_boss_name(TableReader& reader, std::string_view key, DefIndex& boss) const {
        reader.spare_word(key, boss, ids("boss"), "boss");
        if (boss != no_def) boss += static_cast<DefIndex>(ids("enemy").size());
    }

    const std::vector<std::string>& ids(std::string_view section) const {
        return sections.find(section)->second.ids;
    }
};

Stats read_stats(TableReader& owner, std::string_view key);
/// A list of `reagent_names`, of which only the first `count` are allowed.
Reagents read_reagents(TableReader& reader, std::string_view key, std::size_t count);
Counter read_counter(Loading& loading, TableReader& reader);
AbilityDef read_ability(Loading& loading, TableReader& reader, Caster caster);

/// Appends the `[[….ability]]` tables of a definition to the content.
std::vector<DefIndex> read_owned_abilities(Loading& loading, TableReader& owner, const Named& named,
                                           Caster caster);
Perk read_perk(Loading& loading, TableReader& owner, const Named& named);

void read_holdable(Loading& loading, TableReader& reader, Holdable& def);
void read_fork(Loading& loading, TableReader& reader, ForkDef& fork);
void read_enemy(Loading& loading, TableReader& reader, EnemyDef& enemy);
void read_boss(Loading& loading, TableReader& reader, EnemyDef& boss);
void read_elite(Loading& loading, TableReader& reader, EliteDef& elite);
void read_formation(Loading& loading, TableReader& reader, FormationDef& formation);
void read_raid(Loading& loading, TableReader& reader, RaidDef& raid);
void read_hazard(Loading& loading, TableReader& reader, HazardDef& hazard);
void read_event(Loading& loading, TableReader& reader, MapEventDef& event);
void read_terrain(Loading& loading, TableReader& reader, TerrainDef& terrain);
void read_map(Loading& loading, TableReader& reader, MapDef& map);
void read_fixture(Loading& loading, TableReader& reader, FixtureDef& fixture);
void read_bastion(Loading& loading);

void read_settings(Loading& loading);
void read_definitions(Loading& loading);
/// Null if no mod has any, unless `always`.
std::shared_ptr<const Art> read_art(Loading& loading, bool always = false);

} // namespace throng
