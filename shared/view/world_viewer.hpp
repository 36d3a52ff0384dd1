#pragma once

#include "shared/sim/state/events.hpp"
#include "shared/view/scene.hpp"

namespace throng {

struct World;

/// Shows a world that is at hand as a client would see it: moving smoothly, and with the events that a client
/// derives from its snapshots.
class WorldViewer {
public:
    struct Sight {
        Seat seat = 0;
        std::optional<Vec2> eye; ///< in place of that seat's position
        Vec2 half_size = view_half_size;
    };

    Sight sight;
    Scene scene;
    std::vector<Event> events; ///< the caller takes these

    /// Call after each step that is watched.
    void hear(const World& world);
    /// `share` is how far it is toward the next tick.
    void look(const World& world, float share);
    /// For a world that does not follow from the last one.
    void forget();

private:
    /// What was last seen of an enemy, by slot.
    struct Seen {
        std::uint32_t look = 0;
        std::uint32_t id = 0;
        std::int32_t hp = 0;
    };

    Vec2 eye_in(const World& world) const;
    template <class Traits>
    void gather(const World& world, float seconds);
    void compare_enemies(const World& world);
    void note_wound(const World& world, const EnemyBody& body, std::int32_t hp_before);
    void compare_shots(const World& world);

    Scene earlier_; ///< the last look's bodies, of which the enemies and shots are compared
    std::vector<Seen> seen_;
    std::uint32_t looks_ = 1;
    int numbers_left_ = 0, flashes_left_ = 0;
    std::array<Tick, max_players> dash_cooldowns_{};
};

} // namespace throng
