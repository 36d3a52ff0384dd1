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

} // namespace throng
