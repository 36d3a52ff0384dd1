#include "client/visit/presenter.hpp"

namespace throng::client {

void Presenter::present(SceneSource& source, float seconds, Vec2 window_px) {
    if (!presentation || presentation->content != source.content())
        presentation = std::make_unique<Presentation>(*looks_, *settings_, source.content());
    events = source.take_events();
    scene = &source.scene();
    for (Seat seat = 0; seat < max_players; ++seat)
        presentation->characters[seat] = source.kit(seat).build.character;
    client::present(*presentation, *scene, events, seconds, window_px);
}

void Presenter::clear() {
    presentation.reset();
    scene = nullptr;
    events.clear();
}

} // namespace throng::client
