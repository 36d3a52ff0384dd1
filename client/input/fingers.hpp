#pragma once

#include "client/input/mouse.hpp"

#include <cstdint>
#include <deque>
#include <optional>

namespace throng::client {

/// A touch screen. The newest finger is the pointer, and a screen may make that one a stick instead, after
/// which another can point. Places are in the window's points.
class Fingers {
public:
    struct Event {
        enum class Kind : std::uint8_t { Down, Move, Up };
        Kind kind;
        std::int64_t finger;
        Vec2 position;
    };

    struct Stick {
        /// How far the thumb goes for full speed. Past that, the centre follows it.
        static constexpr float reach = 44;

        std::int64_t finger;
        Vec2 centre;
        Vec2 thumb;
    };

    void add(const Event& event) { events_.push_back(event); }

    /// Once a frame. What follows a press waits for the next, so that each is heard where it landed.
    void move(Mouse& mouse);

    /// The finger that has just pressed steers until it lifts.
    void take_as_stick();
    const std::optional<Stick>& stick() const { return stick_; }
    Vec2 lean() const { return stick_ ? (stick_->thumb - stick_->centre) / Stick::reach : Vec2{}; }

private:
    std::deque<Event> events_;
    std::optional<Event> pointer_;
    std::optional<Stick> stick_;
};

} // namespace throng::client
