#pragma once

#include "client/effects/easing.hpp"
#include "client/effects/particles.hpp"

namespace throng::client {

// How the response to each event looks. Sizes are in world pixels and times in seconds.

/// Shards that fly out of something this large.
struct ShatterStyle {
    float size;
    int shards;
};

/// Two rings and a circle of stars.
struct CelebrationStyle {
    float reach;
    int stars;
};

/// Words that rise from this far above a player.
struct CaptionStyle {
    float rise;
    float height;
};

struct SpringStyle {
    float hertz;
    float damping;

    float at(float age) const { return spring(age, hertz, damping); }
};

namespace style {

// Attacks
inline constexpr ParticleStyle muzzle_flash{Particle::Flash, 11, 0.08f},
    muzzle_ring{Particle::Ring, 17, 0.2f};
inline constexpr SparkStyle muzzle_sparks{3, tau / 3};
inline constexpr float muzzle_reach = 24;
inline constexpr ParticleStyle burst{Particle::Circle, 1, 0.42f}, sweep{Particle::Sweep, 1, 0.26f},
    beam{Particle::Beam, 1, 0.34f};
inline constexpr ParticleStyle enemy_healing{Particle::Ring, 1, 0.5f};
inline constexpr ParticleStyle strike_cross{Particle::Cross, 40, 0.34f},
    strike_ring{Particle::Ring, 44, 0.3f};
inline constexpr ParticleStyle link{Particle::Lightning, 3.2f, 0.26f};
inline constexpr ParticleStyle shot_end{Particle::Ring, 1, 0.18f};
inline constexpr ParticleStyle piece_trail{Particle::Afterimage, 0.9f, 0.16f};
inline constexpr ParticleStyle pool_mote{Particle::Mote, 11, 0.7f, {0, -24}},
    hazard_mote{Particle::Mote, 9, 0.6f, {0, -36}};

// Enemies; those below 5 in size are scaled by the enemy's radius
inline constexpr ParticleStyle hit_ring{Particle::Ring, 15, 0.18f}, critical_ring{Particle::Ring, 26, 0.18f};
inline constexpr SparkStyle hit_sparks{2, 2.4f};
inline constexpr ParticleStyle arrival{Particle::Ring, 2.8f, 0.5f};
inline constexpr ParticleStyle death_stain{Particle::Stain, 2.3f, 7},
    death_collapse{Particle::Collapse, 1.9f, 0.3f};
inline constexpr ParticleStyle flame{Particle::Mote, 7, 0.5f, {0, -20}},
    poison_bubble{Particle::Ring, 7, 0.5f, {0, -20}};
inline constexpr ParticleStyle marked_sparkle{Particle::Mote, 7, 0.8f, {0, -16}, 2};
inline constexpr ParticleStyle pack_ring{Particle::Ring, 64, 0.45f},
    pack_cross{Particle::Afterimage, 22, 1.3f};
inline constexpr ParticleStyle tide_ripple{Particle::Ring, 15, 0.5f},
    tide_stain{Particle::Stain, 13, 5}; ///< by the root of the deaths
inline constexpr ParticleStyle marcher_blast{Particle::Glow, 4.5f, 0.4f},
    boss_ring{Particle::Ring, 620, 0.9f};
inline constexpr ShatterStyle boss_death{140, 40};

// Reactions; those below 5 in size are scaled by the patch that has reacted
inline constexpr ParticleStyle front_glow{Particle::Glow, 2.1f, 0.5f},
    front_flare{Particle::Flare, 1, 0.55f, {0, -34}};
inline constexpr ParticleStyle front_ring{Particle::Ring, 1.1f, 0.35f},
    front_arc{Particle::Lightning, 2.6f, 0.24f}, front_stain{Particle::Stain, 1.5f, 4};

// Players
inline constexpr ParticleStyle footstep{Particle::Mote, 7, 0.4f};
inline constexpr ParticleStyle dash_ring{Particle::Ring, 40, 0.25f},
    dash_trail{Particle::Afterimage, 1, 0.2f};
inline constexpr SparkStyle dash_sparks{5, 1, 70}, pickup_sparks{2, 2.5f}, hurt_sparks{8, tau, 70};
inline constexpr ParticleStyle downed_ring{Particle::Ring, 220, 0.7f};
inline constexpr ShatterStyle downed{30, 14};
inline constexpr CelebrationStyle revived{130, 14}, gained{70, 8}, evolved{340, 40}, quick_time_won{120, 12};
inline constexpr CelebrationStyle saved{260, 24}, threaded{110, 10}, turned{300, 20}, event_won{360, 26},
    bell_outlasted{420, 30};
inline constexpr ParticleStyle bell_ring{Particle::Ring, 900, 1.1f}, gift{Particle::Mote, 22, 0.7f};
inline constexpr CelebrationStyle own_level{170, 18}, teammate_level{64, 6}, blast{700, 40};
inline constexpr CaptionStyle dodge_caption{26, 15}, hurt_caption{56, 24}, level_caption{56, 22};
inline constexpr ParticleStyle celebration_ring{Particle::Ring, 1, 0.6f};

// Fixtures
inline constexpr ParticleStyle fixture_mote{Particle::Mote, 9, 0.9f, {0, -46}},
    steam{Particle::Mote, 17, 0.7f, {0, -44}};
inline constexpr SparkStyle blow_sparks{3, tau, 75};
inline constexpr CelebrationStyle attractor_used{240, 20}, magnet_used{900, 20};
inline constexpr ParticleStyle built_ring{Particle::Ring, 96, 0.4f},
    wreck_collapse{Particle::Collapse, 80, 0.4f};
inline constexpr ShatterStyle built{24, 4}, sold{24, 8}, wrecked{44, 14}, base_wrecked{120, 40};

inline constexpr SpringStyle recoil{5, 14}, popping_up{2.5f, 8}, enemy_growing{2, 5}, ping_bounce{1.5f, 4};

/// How far the camera shakes.
namespace shake {
inline constexpr float base_hit = 4, hurt = 8, wreck = 8, boss = 14, quick_time_lost = 16, downed = 18,
                       blast = 20, base_wreck = 24;
} // namespace shake

/// How white the screen turns.
namespace flash {
inline constexpr float stage_cleared = 0.3f, evolved = 0.35f, blast = 0.6f;
} // namespace flash

} // namespace style

} // namespace throng::client
