#pragma once

#include "shared/content/modes.hpp"
#include "shared/content/perk.hpp"

#include "shared/math/vec.hpp"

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
    std::vector<DefIndex> adds; ///< enemies, which come on every map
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

/// What a mark on a map's plan stands for: something solid, or a floor.
struct TerrainDef : Named {
    char mark = '#';
    bool solid = false;
    bool deep = false;  ///< solid, but enemies that are thrown or carried over its edge fall in
    bool joins = true;  ///< neighbouring marks make one piece
    bool abuts = false; ///< and it reaches to the solid marks beside it
    float radius = 0;   ///< 0 fills the tile
    float chance = 1;   ///< that a piece is there in a run
    float jitter = 0;   ///< this and the next are for pieces that do not join
    float variety = 0;

    float player_speed = 1;
    Vec2 drift{};              ///< px/s
    DefIndex ability = no_def; ///< hits the enemies on it, or for a gate those under it
    float seconds = 0;         ///< for which it works at a time; 0 is always
    float rest_seconds = 0;
    bool gate = false; ///< it falls behind a player, and holds the horde

    float radius_on(float tile) const { return radius > 0 ? radius : 0.57f * tile; }

    /// For a floor that comes and goes: the seconds since it last came, or if negative, until it next does.
    float seconds_into_turn(float elapsed) const {
        const float cycle = seconds + rest_seconds;
        return elapsed - cycle * std::floor(elapsed / cycle) - rest_seconds;
    }
    bool works_at(float elapsed) const { return seconds == 0 || seconds_into_turn(elapsed) >= 0; }
};

struct MapDef : Named {
    Mode mode = Mode::Waves;
    std::string about;
    float width = 0;
    float height = 0;
    float enemy_count = 1; ///< this and the next multiply
    float enemy_hp = 1;
    float late_enemy_hp = 1;      ///< multiplies that in the last stage, and less before
    float danger_numbers = 1;     ///< the share of a danger level's extra enemies that it takes
    float danger_strength = 1;    ///< and of their extra HP, speed, damage and elites
    float beat_seconds = 8;       ///< in Bastion
    std::vector<DefIndex> roster; ///< empty is every kind with a weight
    std::vector<DefIndex> hazards;
    std::vector<DefIndex> raids;
    std::vector<Scatter> obstacles;
    std::vector<std::string> plan; ///< rows of marks, with '.' for open floor
    float tile = 160;              ///< between two marks
    std::vector<DefIndex> terrain; ///< what the marks stand for
    std::vector<DefIndex> events;
    DefIndex chaff = no_def;
    DefIndex boss = no_def; ///< of its last stage

    Ground ground() const { return mode_maps[index_of(mode)].ground; }
};

/// A danger level as it is played on a map.
inline DifficultyDef danger_on(const MapDef& map, DifficultyDef danger) {
    const auto temper = [](float& factor, float share) { factor -= (factor - 1) * (1 - share); };
    temper(danger.enemy_count, map.danger_numbers);
    for (float* factor : {&danger.enemy_hp, &danger.enemy_speed, &danger.enemy_damage})
        temper(*factor, map.danger_strength);
    danger.elites *= map.danger_strength;
    return danger;
}

} // namespace throng
