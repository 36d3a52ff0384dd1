#include "client/connection/pilot.hpp"

namespace throng {

Controls Pilot::drive(Session& session, Seat own, SceneSource& eyes, Seconds now) {
    if (session.seats().empty()) return {};
    // It waits for the server's answer to one choice before it makes the next.
    const Seconds patience = 0.15 + 1.5 * session.stats().round_trip_ms / 1000;
    controls_.pressed = 0;
    if (session.state() == SessionState::Lobby && now >= next_choice_) {
        const auto& seats = session.lobby().seats;
        const LobbySeat& sitter = seats[own];
        const bool may_choose = character && session.entitlements().allows(UnlockKind::Character, *character);
        if (!sitter.ready && std::ranges::count(seats, true, &LobbySeat::taken) >= wait_for_players)
            session.choose(own, may_choose ? *character : sitter.character, true);
        next_choice_ = now + patience;
    }
    if (session.state() != SessionState::Playing || session.reconnecting()) return controls_ = {};
    if (now < next_thought_) return controls_;

    next_thought_ = now + ticks_between_thoughts * tick_seconds;
    const Content& content = *session.content();
    const Scene* scene = &eyes.scene();
    if (!scene->players[own].present) return controls_ = {};
    if (scene->self != own) {
        scene = &(borrowed_ = *scene);
        borrowed_.self = own;
    }
    session.declare_autopilot();
    controls_ = autopilot_.steer(content, *scene, session.kit(own));
    if (const auto command =
            now >= next_choice_ ? autopilot_.choose(content, *scene, session.kits()) : std::nullopt) {
        session.send(own, *command);
        next_choice_ = now + patience;
    }
    return controls_;
}

} // namespace throng
