#pragma once

#include "shared/content/modes.hpp"
#include "shared/content/rules.hpp"
#include "shared/content/standing.hpp"

#include <memory>
#include <optional>

namespace throng {

struct Named {
    std::string id;
    std::string name;
    std::string look; ///< the id, unless it borrows another's silhouette or icon
};

inline constexpr int tier_count = 4;

/// How an evolved weapon is made: `weapon` at its last level, and one other part.
struct Recipe {
    DefIndex weapon = no_def;
    DefIndex upgrade = no_def; ///< at its last level
    DefIndex item = no_def;
    DefIndex partner = no_def; ///< a duo: this weapon in a teammate's hands, or one's own when alone
};

struct WeaponDef : Named {
    Perk perk;
    std::vector<DefIndex> classes;
    int tier = 0; ///< Common, Rare, Epic, Legendary
    int price = 0;
    bool support = false;
    std::optional<Recipe> recipe; ///< evolutions only
};

struct ItemDef : Named {
    Perk perk;
    int tier = 0;
    int price = 0;
    int limit = 1; ///< copies that one player may hold
};

/// A level-up card. Those with no limit on levels fill the hand when the others run out.
struct UpgradeDef : Named {
    Perk perk;
    int levels = 0;
};

inline constexpr std::array<int, 3> set_sizes{2, 4, 6};

struct ClassDef : Named {
    std::array<Perk, set_sizes.size()> bonuses; ///< each adds to those before it
};

struct CharacterDef : Named {
    Perk perk;
    DefIndex weapon = no_def;
    bool dashes = true; ///< if not, the dash button only fires dash triggers
};

struct PerWave {
    float base = 0;
    float step = 0;
    float at(int wave) const { return base + step * static_cast<float>(wave); }
};

struct EnemyDef : Named {
    PerWave hp;
    PerWave speed;
    float radius = 11;
    float damage = 10;
    float armour = 0;
    float xp = 1;
    float steadiness = 0; ///< share of knockback ignored
    float standoff = 0;   ///< the distance it keeps
    float weight = 1;     ///< how often the director picks it; 0 only appears when summoned
    int first_wave = 1;   ///< for a boss, the wave it may end
    bool flying = false;
    bool boss = false;
    std::vector<DefIndex> abilities;
};

struct EliteDef : Named {
    float hp = 1; ///< this and the next two multiply
    float speed = 1;
    float size = 1;
    float armour = 0;
    std::vector<DefIndex> abilities;
};

enum class Pattern : std::uint8_t { Wall, Ring, Spiral, Lanes, Pincer, Checker, Count };

struct FormationDef : Named {
    Pattern pattern = Pattern::Wall;
    DefIndex enemy = no_def;
    int first_wave = 1;
    float speed = 100;
    float gap = 160;
};

struct HazardDef : Named {
    DefIndex ability = no_def;
    int first_wave = 1;
    bool common = true; ///< on every map that does not list its hazards
};

/// A danger level or a modifier. All numbers but `elites` multiply.
struct DifficultyDef : Named {
    float reward = 1;
    float enemy_count = 1;
    float enemy_hp = 1;
    float enemy_speed = 1;
    float enemy_damage = 1;
    float formations = 1;
    float elites = 0;
    bool dash = true;
    Perk perk;
};

/// Obstacles of one kind, scattered over a map. Each is a disc, or with a length, a wall with round ends.
struct Scatter {
    int count = 0;
    float radius = 40;
    float length = 0;
    float variety = 0.3f;       ///< the share by which sizes differ
    std::optional<float> angle; ///< degrees; any, if unset
};

struct MapDef : Named {
    Mode mode = Mode::Waves;
    std::string about;
    float width = 0;
    float height = 0;
    float enemy_count = 1; ///< this and the next multiply
    float enemy_hp = 1;
    float danger_numbers = 1;     ///< the share of a danger level's extra enemies that it takes
    float danger_strength = 1;    ///< and of their extra HP, speed, damage and elites
    float beat_seconds = 8;       ///< in Bastion
    std::vector<DefIndex> roster; ///< empty is every kind with a weight
    std::vector<DefIndex> hazards;
    std::vector<Scatter> obstacles;
};

/// The first seven are the attractors.
enum class Role : std::uint8_t {
    Shrine,
    Relic,
    Merchant,
    Spring,
    Magnet,
    Hoarder,
    Altar,
    Chest,
    Base,
    Building,
    Car,
    Count
};

inline bool is_attractor(Role role) {
    return role < Role::Chest;
}

/// Something friendly that stands on the map: an attractor, a chest, a building or a car of the train.
struct FixtureDef : Named {
    Role role = Role::Shrine;
    float radius = 60; ///< that players stand in, that it repairs, or of a car's body
    float seconds = 0; ///< that it takes to fill, or that a merchant or a hoarder stays
    int count = 0;     ///< kept on a Horde map
    int rewards = 0;   ///< the fewest in the chest that it leaves
    int hp = 0;        ///< for a spring, how much it can heal
    float heals = 0;   ///< HP a second: players in a spring, or buildings in reach
    int price = 0;
    float price_growth = 0; ///< share added for each that is already there
    DefIndex enemy = no_def;
    DefIndex weapon = no_def;        ///< credited with its damage
    std::vector<DefIndex> abilities; ///< its own, or else its weapon's
};

/// What `[bastion]` names.
struct BastionDef {
    DefIndex base = no_def;
    DefIndex block = no_def;
    DefIndex ram = no_def;
    std::vector<DefIndex> train; ///< at the start, head first; new cars repeat it
};

/// An upgrade bought with points, which every run starts with.
struct PermanentDef : Named {
    Perk perk;
    int levels = 1;
    int cost = 1;           ///< of the first level; level n costs n times as much
    int stages_skipped = 0; ///< for each level
};

/// What a receipt counts of a run, and so what a challenge can ask for.
enum class Measure : std::uint8_t {
    Stage,
    Stages,
    Runs,
    Wins,
    Points,
    Level,
    Kills,
    Elites,
    Bosses,
    Damage,
    DamageTaken,
    Gold,
    Revives,
    QuickTimes,
    Weapons,
    Evolutions,
    Items,
    Count
};
inline constexpr std::array<std::string_view, count_of<Measure>> measure_names{
    "stage",  "stages",       "runs", "wins",    "points",      "level",   "kills",      "elites", "bosses",
    "damage", "damage_taken", "gold", "revives", "quick_times", "weapons", "evolutions", "items"};

/// Whatever a challenge names among its `unlocks` is locked until one that names it is done.
struct ChallengeDef : Named {
    Measure measure = Measure::Stage;
    int goal = 1;
    bool total = false; ///< over all runs, rather than in one

    // Which runs count.
    std::optional<Mode> mode;
    DefIndex character = no_def;
    DefIndex modifier = no_def;
    DefIndex danger = 0; ///< or higher

    std::vector<Unlock> unlocks;
};

struct ContentFile {
    std::string name;
    std::string text;
    THRONG_FIELDS(name, text)
};

/// Read-only tables, in the order in which their files define them.
struct Content {
    Rules rules{};
    std::vector<AbilityDef> abilities;
    std::vector<WeaponDef> weapons; ///< evolutions too
    std::vector<ItemDef> items;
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
    std::vector<FixtureDef> fixtures;
    std::vector<PermanentDef> permanents;
    std::vector<ChallengeDef> challenges;

    /// What `[sandbox]` names: the benchmark scene's weapons and enemies.
    std::vector<DefIndex> sandbox_weapons;
    std::vector<DefIndex> sandbox_enemies;
    BastionDef bastion;

    std::vector<ContentFile> files; ///< what it was loaded from, for sending to clients
    std::uint64_t fingerprint = 0;
};

using SharedContent = std::shared_ptr<const Content>;

/// Whether every index means the same definition in both, so that one can replace the other mid-run.
bool has_same_tables(const Content& before, const Content& after);

/// A danger level as it is played on a map.
DifficultyDef danger_on(const MapDef& map, DifficultyDef danger);

/// The places in `Content::maps` of those that a mode is played on.
std::vector<DefIndex> maps_for(const Content& content, Mode mode);

template <class Def>
DefIndex find_def(const std::vector<Def>& table, std::string_view id) {
    for (std::size_t i = 0; i < table.size(); ++i)
        if (table[i].id == id) return static_cast<DefIndex>(i);
    return no_def;
}

} // namespace throng
