#pragma once

#include "shared/content/modes.hpp"
#include "shared/content/mods/mod.hpp"
#include "shared/content/named.hpp"
#include "shared/content/rules.hpp"

#include <memory>
#include <optional>

namespace throng {

// A file includes the header of each kind that it looks into.
struct AbilityDef;
struct WeaponDef;
struct ForkDef;
struct ItemDef;
struct AugmentDef;
struct TagDef;
struct StackDef;
struct ReactionDef;
struct RaidDef;
struct UpgradeDef;
struct ClassDef;
struct CharacterDef;
struct PermanentDef;
struct EnemyDef;
struct EliteDef;
struct FormationDef;
struct HazardDef;
struct DifficultyDef;
struct MapDef;
struct TerrainDef;
struct MapEventDef;
struct FixtureDef;
struct ChallengeDef;
struct Art;
class Catalogue;

/// What `[bastion]` names.
struct BastionDef {
    DefIndex base = no_def;
    DefIndex block = no_def;
    DefIndex ram = no_def;
    std::vector<DefIndex> train; ///< at the start, head first; new cars repeat it
};

/// The built-in files, or one mod's.
struct ContentPart {
    Manifest mod; ///< with no id for the former
    std::size_t first_file = 0;
    std::size_t file_count = 0;
    ContentHash hash{};
    std::size_t bytes = 0; ///< of its files as `join_files` gives them
};

/// Read-only tables, in the order in which their files define them.
struct Content {
    Content();
    Content(const Content&);
    Content(Content&&) noexcept;
    ~Content();

    Rules rules{};
    std::vector<AbilityDef> abilities;
    std::vector<WeaponDef> weapons; ///< evolutions too
    std::vector<ForkDef> forks;
    std::vector<ItemDef> items;
    std::vector<AugmentDef> augments;
    std::vector<TagDef> tags;
    std::vector<StackDef> stacks;
    std::vector<ReactionDef> reactions;
    std::vector<RaidDef> raids;
    std::vector<UpgradeDef> upgrades;
    std::vector<ClassDef> classes;
    std::vector<CharacterDef> characters;
    std::vector<EnemyDef> enemies; ///< bosses too
    std::vector<EliteDef> elites;
    std::vector<FormationDef> formations;
    std::vector<HazardDef> hazards;
    std::vector<DifficultyDef> dangers;
    std::vector<DifficultyDef> modifiers;
    std::vector<MapDef> maps;
    std::vector<TerrainDef> terrain;
    std::vector<MapEventDef> events;
    std::vector<FixtureDef> fixtures;
    std::vector<PermanentDef> permanents;
    std::vector<ChallengeDef> challenges;

    /// What `[sandbox]` names: the benchmark scene's weapons and enemies.
    std::vector<DefIndex> sandbox_weapons;
    std::vector<DefIndex> sandbox_enemies;
    std::vector<DefIndex> sandbox_small_enemies;
    BastionDef bastion;

    std::shared_ptr<const Art> art;                           ///< null unless a mod has looks or sounds
    std::vector<std::shared_ptr<const Catalogue>> catalogues; ///< the mods', in the order of loading

    std::vector<ContentFile> files; ///< what it was loaded from, for sending to clients
    std::vector<ContentPart> parts;
    std::uint64_t fingerprint = 0;
    /// What loads but cannot do what its author meant, each as "file:line: sentence".
    std::vector<std::string> warnings;

    std::span<const ContentFile> files_of(const ContentPart& part) const {
        return std::span(files).subspan(part.first_file, part.file_count);
    }
    /// In the order of loading.
    std::vector<Manifest> mods() const;
};

using SharedContent = std::shared_ptr<const Content>;

/// Whether every index means the same definition in both, so that one can replace the other mid-run.
bool has_same_tables(const Content& before, const Content& after);

/// The places in `Content::maps` of those that a mode is played on.
std::vector<DefIndex> maps_for(const Content& content, Mode mode);

} // namespace throng
