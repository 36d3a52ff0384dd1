#pragma once

#include "client/audio/cue.hpp"
#include "client/effects/camera.hpp"
#include "client/effects/easing.hpp"
#include "client/effects/numbers.hpp"
#include "client/effects/particles.hpp"
#include "client/effects/styles.hpp"
#include "client/effects/tide.hpp"
#include "client/render/looks.hpp"
#include "client/settings/settings.hpp"
#include "shared/content/fixtures.hpp"
#include "shared/sim/state/events.hpp"
#include "shared/view/scene.hpp"

#include <utility>

// Turns a scene and its events into a picture and sounds. Nothing here reaches back into the game.
namespace throng::client {

inline const Palette& palette_of(const Settings& settings) {
    return settings.colour_blind ? colour_blind_palette : standard_palette;
}

/// What the eye remembers of the enemy in one slot.
struct EnemyPose {
    std::uint32_t id = ~0u;
    Vec2 facing{0, 1};
    Tick lunge_heard = 0;
    float health = 1; ///< its share, when it was last wounded
    double appeared = long_ago;
    double wounded = long_ago;
    double hit = long_ago;
    double tumbled = long_ago;
    double reacted = long_ago;
    Hue reaction_hue = Hue::Yellow;
    bool marches = false;
};

/// One reaction, for as long as its fronts follow each other closely.
struct Chain {
    int bodies = 0;
    float heat = 0; ///< the bodies of the last moments
    double grew = long_ago;
};

inline constexpr float chain_pause_seconds = 0.9f;

/// How a status is shown, on a body and in the menus.
struct StatusLook {
    std::string_view sign;
    Hue hue;
};

inline constexpr std::array<StatusLook, status_count> status_looks{{{"flame", Hue::Yellow},
                                                                    {"snowflake", Hue::Ice},
                                                                    {"bolt", Hue::Blue},
                                                                    {"kills", Hue::Green},
                                                                    {"drop", Hue::Purple}}};

struct FixturePose {
    std::uint32_t id = ~0u;
    std::int32_t hp = 0;
    std::int32_t level = 0;
    Vec2 aim{1, 0};
    double changed = long_ago; ///< it appeared or gained a level
    double hit = long_ago;
    double fired = long_ago;
};

struct PlayerPose {
    Vec2 position{};
    Vec2 heading{1, 0};
    Vec2 recoil{};
    float lean = 0;
    float turn_side = 1;
    float still_seconds = 1;
    Hue attack_hue = Hue::Blue; ///< of the last attack to land, which its sparks inherit
    double turned = long_ago;
    double stopped = long_ago;
    double fired = long_ago;
    double hurt = long_ago;
    double afterimage = long_ago;
    double pinged = long_ago;
    Vec2 ping{};
};

/// How far an enemy stands out.
enum class Menace : std::uint8_t { Chaff, Ordinary, Grave, Boss };

struct Presentation {
    Presentation(const Looks& all_looks, const Settings& chosen, SharedContent played);

    const Looks& looks;
    const Settings& settings;
    SharedContent content;
    std::vector<const Look*> enemy_looks;
    std::vector<Menace> menaces; ///< by kind
    std::vector<const Look*> elite_looks;
    std::vector<AttackLook> attack_looks;

    std::array<DefIndex, max_players> characters{}; ///< the caller keeps these current
    std::vector<Cue> cues;                          ///< and takes these
    WorldFrame frame;

    double now = 0;    ///< the effects' clock, which slow motion slows
    float seconds = 0; ///< of this frame, on that clock
    float slow_left = 0;
    float low_health = 0;
    int enemies_flashing = 0; ///< in the last frame
    float enemies_drawn = 0;  ///< the same, in Walkers by area, without chaff and marchers
    int enemies_standing_out = 0;
    float crowding = 0;  ///< from 0 to 1
    int pools_drawn = 0; ///< large ones, so far in this frame
    bool alone = true;
    Aim aim; ///< the caller keeps it current
    float zoom = 1;
    Camera camera;
    Particles particles;
    Numbers numbers;
    float usual_hit = 0; ///< the recent mean of one's own damage
    Tide tide;
    Coverage coverage;
    std::vector<EnemyPose> enemies = std::vector<EnemyPose>(max_slots);
    std::vector<std::uint32_t> zones_heard = std::vector<std::uint32_t>(max_slots, ~0u); ///< an id by slot
    std::vector<FixturePose> fixtures;
    std::vector<Chain> chains; ///< by reaction
    std::array<PlayerPose, max_players> players;
    double flashed = long_ago;
    Colour flash;
    double last_pickup = long_ago;
    int pickup_streak = 0;

    float age(double then) const { return static_cast<float>(now - then); }
    const Swatch& swatch(Hue hue) const { return palette_of(settings)[hue]; }
    const Look& character(Seat seat) const;
    const Look& map_look(const Scene& scene) const;
    const Look& fixture_look(std::size_t def) const {
        return looks.of(Family::Fixture, content->fixtures[def].look);
    }

    /// In company an attack has its player's colour, so that each can tell their own; alone, its weapon's.
    Hue hue_of(Seat owner, const AttackLook& attack) const;
    float opacity_of(Seat owner, const Scene& scene) const;

    /// Panned by its place in the view, and fainter beyond it.
    void play(std::string_view sound, Vec2 position, float gain = 1, int step = 0);

    /// True about `per_second` times a second.
    bool now_and_then(float per_second) { return particles.random.chance(per_second * seconds); }
};

/// One frame: fills `presentation.frame` and adds to `presentation.cues`.
void present(Presentation& presentation, const Scene& scene, std::span<const Event> events, float seconds,
             Vec2 window_px);

void shatter(Presentation& presentation, const ShatterStyle& shards, Vec2 at, Colour colour);

/// Rings and a fountain of stars.
void celebrate(Presentation& presentation, const CelebrationStyle& celebration, Vec2 at, Colour colour);

// The parts of `present`.
void react(Presentation& presentation, const Scene& scene, const Event& event);
void react_to_fixture(Presentation& presentation, const Scene& scene, const Event& event);
void show_front(Presentation& presentation, const Scene& scene, const Event& event);
void show_ground(Presentation& presentation, const Scene& scene);
void show_terrain(Presentation& presentation, const Scene& scene);
void note_chaff_death(Presentation& presentation, Vec2 position);
/// Of the chaff that `show_enemies` has found in view.
void show_tide(Presentation& presentation, const Scene& scene);
void show_fixtures(Presentation& presentation, const Scene& scene);
void show_enemies(Presentation& presentation, const Scene& scene);
void show_shots(Presentation& presentation, const Scene& scene);
void show_zones(Presentation& presentation, const Scene& scene);
void show_players(Presentation& presentation, const Scene& scene);

inline constexpr float low_health_share = 0.35f;

inline Hue health_hue(float share) {
    return share < low_health_share ? Hue::Red : Hue::Green;
}

/// A bar that fills from the left, on a dark backing that is as opaque as the colour.
inline void show_bar(Batch& batch, Vec2 centre, Vec2 half_size, float share, Colour colour) {
    batch.box(centre, half_size + 1.8f, half_size.y, faded(ink, static_cast<float>(colour.a) / 255));
    batch.box(centre - Vec2(half_size.x * (1 - share), 0), {half_size.x * share, half_size.y},
              half_size.y * 0.6f, colour);
}

} // namespace throng::client
