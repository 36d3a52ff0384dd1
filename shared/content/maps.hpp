#pragma once

#include "shared/content/modes.hpp"
#include "shared/content/perk.hpp"

#include <optional>

// Where a run is played, and how hard it is.
namespace throng {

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
    std::vector<DefIndex> raids;
    std::vector<Scatter> obstacles;

    Ground ground() const { return mode_maps[index_of(mode)].ground; }
};

/// A danger level as it is played on a map.
DifficultyDef danger_on(const MapDef& map, DifficultyDef danger);

} // namespace throng
