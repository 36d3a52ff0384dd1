#pragma once

#include "shared/view/scene.hpp"

namespace throng {

/// What a run is drawn from: a live session, or a replay.
class SceneSource {
public:
    virtual ~SceneSource() = default;

    virtual const SharedContent& content() const = 0;

    virtual const RunSetup& setup() const = 0;
    /// As of the last update. It is built on demand, and valid until the next call.
    virtual const Scene& scene() = 0;
    virtual const Kit& kit(Seat seat) const = 0;

    TeamKits kits() const { return {&kit(0), &kit(1), &kit(2), &kit(3)}; }
    /// Everything since the last call. Cosmetic events are dropped when nobody takes them.
    virtual std::vector<Event> take_events() = 0;

    /// Whose view the scene is.
    virtual void follow(Seat seat) = 0;
};

} // namespace throng
