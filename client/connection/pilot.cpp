#include "client/connection/pilot.hpp"

namespace throng {

Controls Pilot::drive(Session& session, Seconds now) {
    // It waits for the server's answer to one choice before it makes the next.
    const Seconds patience = 0.15 + 1.5 * session.stats().round_trip_ms / 1000;
    controls_.pressed = 0;
    if (session.state() == SessionState::Lobby && now >= next_choice_) {
        const auto& seats = session.lobby().seats;
        const LobbySeat& own = seats[session.seat()];
        const bool may_choose = character && session.entitlements().allows(UnlockKind::Character, *character);
        if (!own.ready && std::ranges::count(seats, true, &LobbySeat::taken) >= wait_for_players)
            session.choose(may_choose ? *character : own.character, true);
        next_choice_ = now + patience;
    }
    if (session.state() != SessionState::Playing || session.reconnecting()) return controls_ = {};
    if (now < next_thought_) return controls_;

    next_thought_ = now + ticks_between_thoughts * tick_seconds;
    const Content& content = *session.content();
    const Kit& kit = session.kit(session.seat());
    controls_ = autopilot_.steer(content, session.scene(), kit);
    if (const auto command = now >= next_choice_ ? autopilot_.choose(content, session.scene(), session.kits())
                                                 : std::nullopt) {
        session.send(*command);
        next_choice_ = now + patience;
    }
    return controls_;
}

} // namespace throng
