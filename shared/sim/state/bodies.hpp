#pragma once

#include "shared/base/fields.hpp"
#include "shared/math/trig.hpp"
#include "shared/sim/state/units.hpp"

#include <algorithm>

// The things on the field, as anyone may see them.
namespace throng {

enum class Layer : std::uint8_t { Enemies, Shots, Zones, Pickups, Fixtures, Count };

enum class PickupKind : std::uint8_t { Gold, Health, Gem, Count };

enum EnemyStatus : std::int32_t {
    Slowed = 1 << 0,
    Frozen = 1 << 1,
    Stunned = 1 << 2,
    Burning = 1 << 3,
    Poisoned = 1 << 4,
    Exposed = 1 << 5, ///< takes extra damage from the `mark` effect
    Tumbling = 1 << 6,
    WindingUp = 1 << 7, ///< about to lunge
    Marked = 1 << 8,    ///< its killer gets a quick-time event
    InFormation = 1 << 9,
    LastHitCritical = 1 << 10,
    Shocked = 1 << 11,
    Oiled = 1 << 12,
    Rallied = 1 << 13,
    Warded = 1 << 14,
    Turned = 1 << 15, ///< it marches against the horde, and harms no player
};

/// How a zone's position is stored and tracked. A scene already has it in world pixels.
enum ZoneAnchor : std::int32_t {
    FollowsOwner = 1 << 11,
    OrbitsOwner = 1 << 12,
};

enum FixtureStatus : std::int32_t {
    Found = 1 << 0,  ///< somebody has seen it, so the whole team does
    InUse = 1 << 1,  ///< being filled, trading, fleeing or repairing
    OnRail = 1 << 2, ///< its position is stored and tracked as a distance along the rail
};

/// Traits have 256 steps to a turn.
inline float radians_of(std::int32_t angle) {
    return static_cast<float>(angle) * (tau / 256);
}

// Traits are what there is to know about a body besides its motion. A snapshot packs them by position, so
// every member is a 32-bit integer and the first is `generation`. `extent` is how far beyond its position the
// body can be seen.

struct EnemyTraits {
    static constexpr Layer layer = Layer::Enemies;

    std::int32_t generation = 0;
    std::int32_t kind = 0;
    std::int32_t elite = 0; ///< 1 + the affix
    std::int32_t radius = 0;
    std::int32_t lunge_length = 0; ///< the lunge's figures are set while it winds up
    std::int32_t lunge_angle = 0;
    std::int32_t status = 0;
    Tick lunge_starts = 0;

    float extent() const { return static_cast<float>(radius + lunge_length); }
};

struct ShotTraits {
    static constexpr Layer layer = Layer::Shots;

    std::int32_t generation = 0;
    std::int32_t ability = 0;
    std::int32_t owner = 0; ///< a seat or a side
    std::int32_t radius = 0;

    float extent() const { return static_cast<float>(radius); }
};

/// An orbital, a lasting or warned area or beam, a prop, a summon or a hazard. A rectangle is centred on its
/// position, a beam starts there, and both lie along `angle`.
struct ZoneTraits {
    static constexpr Layer layer = Layer::Zones;

    std::int32_t generation = 0;
    std::int32_t ability = 0;
    std::int32_t owner = 0; ///< a seat or a side
    std::int32_t size = 0;  ///< this and the next are the ability's, with bonuses
    std::int32_t length = 0;
    std::int32_t angle = 0;
    std::int32_t anchor = 0;
    Tick starts = 0;        ///< in run time. It is only a warning until then; a lob leaves the ground then
    Tick ends = 0;          ///< a lob lands then; 0 for a zone with no end
    std::int32_t guise = 0; ///< 1 + the kind that a convert was, or the seat that a tether is tied to

    float extent() const { return static_cast<float>(size + length); }
};

struct PickupTraits {
    static constexpr Layer layer = Layer::Pickups;

    std::int32_t generation = 0;
    std::int32_t kind = 0;
    std::int32_t value = 0;

    bool is(PickupKind other) const { return kind == static_cast<std::int32_t>(other); }
    /// A richer one is drawn larger, up to a limit.
    float extent() const { return static_cast<float>(std::min(value, 64)); }
};

struct FixtureTraits {
    static constexpr Layer layer = Layer::Fixtures;

    std::int32_t generation = 0;
    std::int32_t def = 0;
    std::int32_t owner = 0;
    std::int32_t level = 0;
    std::int32_t percent_filled = 0;
    std::int32_t place = 0; ///< in the train, from the head
    std::int32_t status = 0;
    std::int32_t hp = 0;
    Tick ends = 0;

    float extent() const { return 0; }
};

/// A body's `id` is its slot, which stays below `max_slots` in each layer, and its generation above that.
inline constexpr std::uint32_t max_slots = 1 << 16;

inline std::uint32_t slot_of_body(std::uint32_t id) {
    return id % max_slots;
}

inline std::uint32_t body_id(std::uint32_t slot, std::int32_t generation) {
    return slot + static_cast<std::uint32_t>(generation) * max_slots;
}

template <class Traits>
struct Body {
    std::uint32_t id = 0;
    Vec2 position{};
    Vec2 velocity{}; ///< px/s
    Traits traits;
};

using EnemyBody = Body<EnemyTraits>;
using ShotBody = Body<ShotTraits>;
using ZoneBody = Body<ZoneTraits>;
using PickupBody = Body<PickupTraits>;
using FixtureBody = Body<FixtureTraits>;

/// Calls `visit` with empty traits of the layer's type.
template <class Visit>
auto visit_layer(Layer layer, Visit visit) {
    switch (layer) {
    case Layer::Enemies: return visit(EnemyTraits{});
    case Layer::Shots: return visit(ShotTraits{});
    case Layer::Zones: return visit(ZoneTraits{});
    case Layer::Pickups: return visit(PickupTraits{});
    default: return visit(FixtureTraits{});
    }
}

template <class Visit>
void for_each_layer(Visit visit) {
    for (std::size_t layer = 0; layer < count_of<Layer>; ++layer)
        visit_layer(static_cast<Layer>(layer), visit);
}

} // namespace throng
