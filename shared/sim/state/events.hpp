#pragma once

#include "shared/base/fields.hpp"
#include "shared/content/named.hpp"
#include "shared/sim/state/units.hpp"

namespace throng {

/// Each comment lists the fields used besides `position`, and `seat`, which is whose event it is.
enum class EventType : std::uint8_t {
    // Cosmetic: sent unreliably, within a budget. `subject` is an ability unless stated.
    Fired, ///< angle
    Burst, ///< an instant area or a prop going off: angle, size, length
    Beam,  ///< from position: angle, size, length
    Strike,
    Link,      ///< a chain or flicker hop from position: angle, length
    Reacted,   ///< a front has reached `length` bodies within `size`, heading along `angle`
    Collected, ///< subject is a PickupKind; value
    Healed,    ///< value
    Shielded,  ///< value
    Dodged,

    // Announcements: always delivered.
    Hurt, ///< value; subject is the slot of the enemy that touched, or no_def
    Downed,
    Revived,
    LevelUp,      ///< for the whole team; value is the level
    Gained,       ///< a pick or purchase: value is an OfferKind, subject its definition
    Evolved,      ///< subject is the new weapon
    StageStarted, ///< value
    StageCleared, ///< value is the gold bonus
    BossEntered,
    BossDefeated,     ///< subject is the enemy kind
    FormationEntered, ///< subject
    Overrun,
    Pinged,
    QuickTimeWon,
    QuickTimeLost,
    Blast,      ///< a quick-time success clears the screen
    PackComing, ///< marks where a pack is about to appear in view
    BellRung,
    BellOutlasted,
    BellBroken,
    Gave,     ///< subject is the teammate's seat; value is the gold, or 0 for a card or an item
    Saved,    ///< from a lethal hit
    Threaded, ///< a formation's gap; value is how many of the team have
    FormationTurned,
    BossPhase, ///< subject is the enemy kind; value is the phase
    GateFell,
    Snatched,
    EventBegan, ///< the subject of these three is a `MapEventDef`
    EventWon,
    EventLost,

    // The subject of these is a fixture.
    Discovered,
    Used,    ///< an attractor has done its work
    Opened,  ///< a chest or a relic, for one seat: the next `value` of Gained and Evolved are what it held
    Built,   ///< or bought, levelled or repaired
    Sold,    ///< value is the refund
    Wrecked, ///< or a hoarder got away

    // Never sent: a client derives these from its replica and its prediction.
    Dashed,        ///< angle
    EnemyAppeared, ///< subject is the kind; body, size
    EnemyHit,  ///< the same. Some have value (damage), critical, length (the share of HP left) and seat (who
               ///< hit it)
    EnemyDied, ///< after its EnemyHit: subject, body, size
    ShotEnded, ///< subject, angle, size
    Count
};

inline bool is_of_ability(EventType type) {
    return type <= EventType::Reacted;
}

inline bool is_cosmetic(EventType type) {
    return type < EventType::Hurt;
}

struct Event {
    EventType type = EventType::Fired;
    Seat seat = 0;
    DefIndex subject = no_def;
    Vec2 position{};
    float angle = 0;
    float size = 0;
    float length = 0;
    std::int32_t value = 0;
    std::uint32_t body = 0; ///< `Body::id`
    bool critical = false;
    THRONG_FIELDS_BUT((angle, size, length, body, critical, ), type, seat, subject, position,
                      value) // all that an announcement uses
};

} // namespace throng
