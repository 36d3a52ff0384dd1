#include "client/visit/presenter.hpp"

namespace throng::client {

void Presenter::present(SceneSource& shown, float seconds, Vec2 window_px, const Aim& aim) {
    source = &shown;
    if (std::exchange(art_, looks_->art()) != art_ || !presentation ||
        presentation->content != shown.content())
        presentation = std::make_unique<Presentation>(*looks_, *settings_, shown.content());
    events = shown.take_events();
    scene = &shown.scene();
    for (Seat seat = 0; seat < max_players; ++seat)
        presentation->characters[seat] = shown.kit(seat).build.character;
    presentation->aim = aim;
    client::present(*presentation, *scene, events, seconds, window_px);
}

void Presenter::clear() {
    presentation.reset();
    scene = nullptr;
    events.clear();
}

} // namespace throng::client
