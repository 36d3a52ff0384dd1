#include "client/screens/play/play_context.hpp"

#include "shared/sim/modes/modes.hpp"

namespace throng::client {

PlayContext::PlayContext(Context& any, Ui& own, Presenter& presenter, Seat whose)
    : context(any), ui(own), canvas(any.canvas), shown(presenter), content(*shown.source->content()),
      scene(*shown.scene), seat(whose), me(scene.players[seat]), kit(shown.source->kit(seat)),
      mode(descriptor_of(shown.source->setup().mode)) {}

PlayContext::PlayContext(Context& playing, const LocalPlayer& player)
    : PlayContext(playing, player.ui, *playing.visit, player.session.seat()) {
    session = &player.session;
    steering = &player.steering;
}

PlayContext::PlayContext(Context& watching, Presenter& presenter, Seat watched)
    : PlayContext(watching, watching.ui, presenter, watched) {}

bool PlayContext::is_away(Seat any) const {
    return &shown == context.visit.get() && !scene.players[any].voter &&
           !context.visit->session().lobby().seats[any].bot;
}

std::vector<Seat> PlayContext::teammates() const {
    std::vector<Seat> seats;
    for (Seat other = 0; other < max_players; ++other)
        if (scene.players[other].present && other != seat) seats.push_back(other);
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
    const View& view = shown.presentation->frame.view;
    return ((world - view.centre) / view.half + 1.f) * canvas.screen().centre();
}

Vec2 PlayContext::in_world(Vec2 units) const {
    const View& view = shown.presentation->frame.view;
    return (units / canvas.screen().centre() - 1.f) * view.half + view.centre;
}

Prospects PlayContext::prospects() const {
    static const Entitlements all_open;
    return {session && !shown.source->setup().contest ? &session->entitlements() : &all_open,
            scene.team_size() == 1, mode.dealing.items};
}

} // namespace throng::client
