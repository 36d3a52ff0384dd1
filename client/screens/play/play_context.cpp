#include "client/screens/play/play_context.hpp"

#include "shared/sim/modes/modes.hpp"

namespace throng::client {

PlayContext::PlayContext(Context& playing)
    : context(playing), ui(playing.ui), canvas(playing.canvas), visit(*playing.visit),
      content(visit.content()), scene(*visit.scene), me(scene.me()), kit(visit.session().kit(scene.self)),
      mode(descriptor_of(visit.session().lobby().setup.mode)) {}

std::vector<Seat> PlayContext::teammates() const {
    std::vector<Seat> seats;
    for (Seat seat = 0; seat < max_players; ++seat)
        if (scene.players[seat].present && seat != scene.self) seats.push_back(seat);
    return seats;
}

int PlayContext::votes_for(bool Votes::* vote) const {
    return static_cast<int>(std::ranges::count_if(scene.players, [&](const PlayerView& player) {
        return player.present && player.voter && player.votes.*vote;
    }));
}

int PlayContext::voters() const {
    return static_cast<int>(std::ranges::count_if(
        scene.players, [](const PlayerView& player) { return player.present && player.voter; }));
}

Vec2 PlayContext::on_screen(Vec2 world) const {
    const View& view = visit.presentation->frame.view;
    return ((world - view.centre) / view.half + 1.f) * canvas.screen().centre();
}

Vec2 PlayContext::in_world(Vec2 units) const {
    const View& view = visit.presentation->frame.view;
    return (units / canvas.screen().centre() - 1.f) * view.half + view.centre;
}

Prospects PlayContext::prospects() const {
    return {&visit.session().entitlements(),
            std::ranges::count(scene.players, true, &PlayerView::present) == 1, mode.dealing.items};
}

} // namespace throng::client
