#include "client/connection/session_parts.hpp"

// What a session asks to be shown, and the scene that it makes of that.

namespace throng {

void Session::Parts::set_view(const SetView& wanted) {
    if (std::exchange(view, wanted) != wanted && welcomed && !seats.empty()) send(view);
}

void Session::Parts::fill_scene() {
    std::vector<const RunClient*> others;
    for (const std::weak_ptr<const Session>& companion : companions)
        if (const std::shared_ptr<const Session> other = companion.lock();
            other && other->run_id() == run_id && other->state() == SessionState::Playing &&
            other->run_client()->started())
            others.push_back(other->run_client());
    run->fill(scene, seat(), others);
}

const Scene& Session::scene() {
    if (Playback* watched = playback()) return watched->scene();
    if (std::exchange(parts_->scene_is_stale, false) && parts_->run && parts_->run->started())
        parts_->fill_scene();
    return parts_->scene;
}

void Session::set_view_half_width(float world_pixels) {
    // In steps, so that dragging a window's edge does not flood the server.
    constexpr float step = 50;
    SetView view = parts_->view;
    view.half_width =
        std::clamp(view_half_size.x + step * std::ceil((world_pixels - view_half_size.x - 1) / step),
                   view_half_size.x, widest_view_half_width);
    parts_->set_view(view);
}

void Session::widen_view(std::uint8_t seats, float zoom) {
    constexpr float step = 0.1f;
    SetView view = parts_->view;
    view.also_follows = seats;
    // It narrows a step late, so that a zoom which hovers at one sends nothing.
    if (zoom > view.zoom || zoom < view.zoom - 2 * step || seats == 0)
        view.zoom = 1 + step * std::ceil((zoom - 1) / step);
    parts_->set_view(view);
}

void Session::follow(Seat seat) {
    SetView view = parts_->view;
    view.follows = seat % max_players;
    parts_->set_view(view);
    if (Playback* watched = playback()) watched->follow(seat);
}

void Session::share_screen_with(std::vector<std::weak_ptr<const Session>> companions) {
    parts_->companions = std::move(companions);
}

} // namespace throng
