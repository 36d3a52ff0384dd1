#include "client/input/fingers.hpp"

#include <utility>

namespace throng::client {

void Fingers::move(Mouse& mouse) {
    while (!events_.empty() && !mouse.clicked) {
        const Event event = events_.front();
        events_.pop_front();
        if (stick_ && stick_->finger == event.finger) {
            stick_->thumb = event.position;
            stick_->centre = event.position - limited(event.position - stick_->centre, Stick::reach);
            if (event.kind != Event::Kind::Move) stick_.reset();
        }
        if (event.kind == Event::Kind::Down) pointer_ = event;
        if (!pointer_ || pointer_->finger != event.finger) continue;
        mouse.position_px = event.position;
        mouse.clicked = event.kind == Event::Kind::Down;
        mouse.moved |= event.kind == Event::Kind::Move;
        mouse.held = event.kind != Event::Kind::Up;
        if (!mouse.held) pointer_.reset();
    }
    if (stick_ && !pointer_) mouse.held = false;
}

void Fingers::take_as_stick() {
    if (!pointer_) return;
    stick_ = {pointer_->finger, pointer_->position, pointer_->position};
    pointer_.reset();
}

} // namespace throng::client
