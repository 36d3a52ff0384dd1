#pragma once

#include "shared/base/fields.hpp"
#include "shared/content/named.hpp"
#include "shared/content/reactions.hpp"

namespace throng {

struct PerWave {
    float base = 0;
    float step = 0;
    float at(int wave) const { return base + step * static_cast<float>(wave); }
};

/// A boss's second phase, or a later one.
struct BossPhase {
    std::string name;
    float below = 0.5f; ///< share of its HP
    float speed = 1;    ///< multiplies its first
};

/// Bodies that go where a boss goes.
struct RetinueDef {
    enum class Shape : std::uint8_t { Tail, Shell, Count };

    DefIndex enemy = no_def;
    Shape shape = Shape::Tail;
    int count = 0;
    float regrowth = 0; ///< bodies a second
    float armour = 0;   ///< share of damage that the boss ignores while all of them live
    float bond = 0;     ///< share of its HP that it loses with all of them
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
    Reagents immune = 0;
    Reagents weak_to = 0; ///< it takes more damage while it has one of these
    std::vector<DefIndex> abilities;
    bool chaff = false;
    float guard = 0; ///< share of damage that it ignores from players in front of it

    // Only bosses have these.
    std::string title;
    std::string hint;
    float turn = 0; ///< radians a second; if it has any, it never stops
    std::vector<BossPhase> phases;
    RetinueDef retinue;
};

struct EliteDef : Named {
    float hp = 1; ///< this and the next two multiply
    float speed = 1;
    float size = 1;
    float armour = 0;
    int first_wave = 1;
    std::vector<DefIndex> abilities;
};

enum class Pattern : std::uint8_t { Wall, Ring, Spiral, Lanes, Pincer, Checker, Wedge, Ripple, Comb, Count };

struct FormationDef : Named {
    Pattern pattern = Pattern::Wall;
    DefIndex enemy = no_def;
    int first_wave = 1;
    float speed = 100;
    float gap = 160;
    float spacing = 34; ///< too tight for a player to slip between two marchers
    int ranks = 1;
    DefIndex captain = no_def;
};

/// What the horde is mostly made of for a few beats, announced ahead.
struct RaidDef : Named {
    DefIndex enemy = no_def;
    int first_wave = 1;
    float enemy_count = 1; ///< this and the next multiply
    float enemy_hp = 1;
};

struct HazardDef : Named {
    DefIndex ability = no_def;
    int first_wave = 1;
    bool common = true; ///< on every map that does not list its hazards
};

/// Something that happens in the middle of a run, and pays if the team deals with it.
struct MapEventDef : Named {
    enum class Goal : std::uint8_t { Hold, Escort, Hunt, Stampede, Outlast, Count };

    Goal goal = Goal::Hold;
    std::string about;
    int first_wave = 1;
    float seconds = 20;
    int count = 1;         ///< of sites, prey or the herd
    float distance = 500;  ///< from the team to its sites, or that the cart goes
    float speed = 100;     ///< of the cart or the herd
    float linger = 1000;   ///< seconds for which a filled site stays lit
    bool everyone = false; ///< a site fills only with the whole team on it
    float reward = 1;
    DefIndex site = no_def;
    DefIndex enemy = no_def;
    DefIndex ability = no_def;
};

} // namespace throng
