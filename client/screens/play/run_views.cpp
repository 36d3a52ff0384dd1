#include "client/screens/play/run_views.hpp"

#include "client/visit/shared_view.hpp"

namespace throng::client {
namespace {

constexpr float ping_reach = 260;
constexpr float full_steering_reach = 60;
constexpr float seconds_until_following = 4;
constexpr float least_card_opacity = 0.45f, fading_seconds = 0.2f;
constexpr float widest_shop_column = 880, readiness_width = 335;

/// A row of dots toward the others, which thickens as the tether holds the player back.
void show_tether(PlayContext& play) {
    constexpr int dots = 6;
    constexpr float first_dot = 44, dot_pitch = 24;
    const Vec2 strain = strain_on(play.scene, play.seat, play.context.visit->view_half());
    if (strain == Vec2{}) return;
    const Vec2 from = play.on_screen(play.me.body()),
               along = direction_of(play.canvas.screen().centre() - from);
    for (int dot = 0; dot < dots; ++dot)
        play.canvas.shapes()
            .disc(from + along * (first_dot + dot_pitch * static_cast<float>(dot)),
                  saturated(length(strain)) * static_cast<float>(dots + 1 - dot),
                  play.canvas.swatch(seat_hue(play.seat)).near)
            .rimmed(ink, edge::fine);
}

/// Whether cards in the rest of this corner would hide someone at this screen.
bool covers_a_player(const PlayContext& play) {
    for (Seat seat = 0; seat < max_players; ++seat)
        if (const PlayerView& player = play.scene.players[seat];
            player.present && player.voter && play.scene.is_own(seat) &&
            play.corner->area.inset(-space::loose).contains(play.on_screen(player.body())))
            return true;
    return false;
}

/// The keys for what the whole team is asked, which differ from player to player.
void show_corner_keys(PlayContext& play) {
    const RunView& state = play.scene.run;
    const bool asks = state.can_call_early || play.scene.is_preparing();
    if (!play.kit.hand.cards.empty() || play.me.trading || !(asks || state.can_ring_bell)) return;
    Rect row = play.corner->take(height::small);
    const auto chip = [&](Verb verb, std::string_view text, bool is_on) {
        const std::string key = play.ui.input.label(verb);
        Rect box = row.cut_left(
            play.ui.key_cap_width(key) + play.canvas.width_of(text, Font::Tiny) + space::wide, space::hair);
        play.canvas.fill(box, hud_colour, corner::small);
        box.cut_left(space::hair);
        box.cut_left(play.ui.key_cap(box, key), space::tight);
        play.canvas.text(box, text, Font::Tiny, is_on ? play.canvas.swatch(Hue::Green).near : paper);
    };
    if (asks)
        chip(Verb::CallEarly, state.can_call_early ? tr("End the wave") : tr("Ready"),
             state.can_call_early ? play.me.votes.call_early : play.me.votes.ready);
    if (state.can_ring_bell) chip(Verb::Bell, tr("Bell"), false);
}

} // namespace

/// Once everyone here is down and lets the lure lie, the camera goes to a teammate.
void RunViews::follow_teammates(PlayContext& play) {
    std::optional<Seat>& followed = play.context.visit->followed;
    std::vector<Seat> standing = play.teammates();
    std::erase_if(standing, [&](Seat seat) { return play.scene.players[seat].down; });
    const bool may_follow = play.me.down && !standing.empty() && !play.scene.arena.is_one_screen() &&
                            std::ranges::none_of(standing, [&](Seat seat) {
                                return play.scene.is_own(seat) && play.scene.players[seat].voter;
                            });
    const bool steers = length(play.ui.input.movement()) > 0 || play.ui.input.mouse().held;
    lure_still_seconds_ = may_follow && !steers ? lure_still_seconds_ + play.ui.seconds() : 0;
    if (!may_follow || steers) return followed.reset();

    const auto next = std::ranges::upper_bound(standing, followed.value_or(max_players));
    if (play.ui.shortcut(Verb::NextTool) ||
        (followed ? play.scene.players[*followed].down : lure_still_seconds_ > seconds_until_following))
        followed = next == standing.end() ? standing.front() : *next;
}

void RunViews::take_controls(PlayContext& play) {
    Ui& ui = play.ui;
    const Input& input = ui.input;
    const Vec2 position = play.me.motion.position, pointed = play.in_world(ui.mouse());
    const bool taps = input.device() == Device::Touch;
    const bool tapped_ping = taps && !play.alone() &&
                             side_button(play, play.scene.arena.has_rail() ? 1 : 0,
                                         play.canvas.looks.sign("ping"), seat_hue(play.seat));
    if (input.mouse().middle_clicked)
        play.send({.action = Action::Ping, .point = pointed});
    else if (tapped_ping || ui.shortcut(Verb::Ping))
        play.send({.action = Action::Ping, .point = position + input.movement() * ping_reach});
    if (play.scene.run.can_call_early && ui.shortcut(Verb::CallEarly))
        play.send(Action::VoteCallEarly, !play.me.votes.call_early);
    if (play.scene.is_preparing() && ui.shortcut(Verb::CallEarly))
        play.send(Action::Ready, !play.me.votes.ready);
    if (play.scene.run.can_ring_bell && ui.shortcut(Verb::Bell)) prompts_.ask_for_bell(play);
    play.steering->takes_controls = !ui.shows_keyboard();
    if (play.seat != play.scene.self) return;

    follow_teammates(play);
    if (taps) show_touch_controls(play);
    // Only a click that nothing on the HUD took starts steering.
    steers_by_mouse_ = !taps && input.mouse().held && (steers_by_mouse_ || ui.clicked(play.canvas.screen()));
    play.steering->by_mouse = steers_by_mouse_
                                  ? std::optional(limited((pointed - position) / full_steering_reach, 1))
                                  : std::nullopt;
}

void RunViews::fight_alone(PlayContext& play) {
    SeatViews& own = seats_[play.seat];
    play.ui.enter("combat");
    prompts_.show_under_hud(play);
    show_surroundings(play);
    if (hud_.show(play)) pause_.emplace();
    prompts_.show(play, own.chests.is_playing());
    if (!play.ui.is_typing_line()) hints_.show(play, own.toolbar);
    own.chests.show(play);
    own.level_up.show_while_moving(play);
    own.merchant.show(play);
    own.quick_time.show(play);
    own.toolbar.show(play);
    take_controls(play);
}

void RunViews::fight_together(Context& context, std::span<const LocalPlayer> players) {
    PlayContext first(context, players.front());
    const auto opening = std::ranges::find_if(players, [&](const LocalPlayer& player) {
        return seats_[player.session.seat()].chests.is_playing();
    });
    for (const LocalPlayer& player : players) player.ui.enter("combat");
    context.side_margin = corner_width;
    prompts_.show_under_hud(first);
    show_surroundings(first);
    hud_.show_shared(first);
    prompts_.show(first, opening != players.end());
    if (!first.ui.is_typing_line()) hints_.show(first, seats_[first.seat].toolbar);

    for (Seat seat = 0; seat < max_players; ++seat) {
        if (!first.scene.players[seat].present) continue;
        const auto player =
            std::ranges::find(players, seat, [](const LocalPlayer& any) { return any.session.seat(); });
        PlayContext play =
            player == players.end() ? PlayContext(context, first.shown, seat) : PlayContext(context, *player);
        SeatViews& own = seats_[seat];
        play.corner = corner_of(play.canvas, seat);
        show_corner_panel(play, own.health_trail);
        if (player == players.end()) continue;
        if (player == opening) own.chests.show(play);
        if (!play.me.voter && player->companion && !player->ui.input.has_pad()) {
            pill(play, play.corner->take(height::row).centre(), {}, tr("Connect a pad to play"), muted);
            continue;
        }
        show_tether(play);
        own.cover =
            saturated(own.cover + (covers_a_player(play) ? 1.f : -1.f) * play.ui.seconds() / fading_seconds);
        play.canvas.see_through(mix(1, least_card_opacity, own.cover), [&] {
            own.level_up.show_while_moving(play);
            own.merchant.show(play);
        });
        own.toolbar.show(play);
        show_corner_keys(play);
        own.quick_time.show(play);
        take_controls(play);
    }
}

void RunViews::shop_together(Context& context, std::span<const LocalPlayer> players) {
    Canvas& canvas = context.canvas;
    PlayContext first(context, players.front());
    dim_behind(canvas, dimming::heavy);
    Rect page = canvas.screen().inset(space::normal, space::snug);
    Rect head = page.cut_top(height::row, space::tight);
    show_readiness(first, head.cut_right(readiness_width));
    canvas.leading_text(head, tr("Shop"), Font::Title, bright);
    canvas.text(head.moved(space::tight, space::hair), tr("Wave {number} cleared", first.scene.run.stage),
                Font::Body, muted);

    std::vector<const LocalPlayer*> by_seat;
    for (const LocalPlayer& player : players) by_seat.push_back(&player);
    std::ranges::sort(by_seat, {}, [](const LocalPlayer* player) { return player->session.seat(); });
    page = anchored(page, Anchor::Top,
                    {std::min(page.w, widest_shop_column * static_cast<float>(players.size())), page.h});
    for (std::size_t i = 0; i < by_seat.size(); ++i) {
        PlayContext play(context, *by_seat[i]);
        SeatViews& own = seats_[play.seat];
        play.corner = {page.column(i, by_seat.size(), space::wide)};
        show_corner_panel(play, own.health_trail);
        play.corner->take(0);
        if (play.kit.hand.cards.empty()) {
            own.shop.show_column(play, play.corner->area);
        } else {
            play.ui.enter("level-up");
        }
        own.level_up.show_while_moving(play);
    }
}

void RunViews::show_together(Context& context, std::span<const LocalPlayer> players) {
    PlayContext first(context, players.front());
    const Phase phase = first.scene.run.phase;
    // All steer the choice after a victory, which is the whole couch's.
    context.ui.input.hears_lent_pads = phase == Phase::Triumph && !pause_;
    const auto owner = std::ranges::find(players, pause_owner_.value_or(first.seat),
                                         [](const LocalPlayer& any) { return any.session.seat(); });
    if (owner == players.end()) pause_.reset();

    if (pause_) {
        for (const LocalPlayer& player : players)
            player.steering.takes_controls = &player != &*owner && phase < Phase::Shop;
        PlayContext play(context, *owner);
        if (!pause_->show(play, hud_, owner->companion)) pause_.reset();
        return;
    }
    if (phase == Phase::Triumph) return show_triumph(first);
    phase == Phase::Shop ? shop_together(context, players) : fight_together(context, players);
    pause_owner_.reset();
    for (const LocalPlayer& player : players)
        if (player.ui.shortcut(Verb::Pause)) {
            pause_.emplace();
            pause_owner_ = player.session.seat();
        }
}

void RunViews::show_alone(PlayContext& play) {
    SeatViews& own = seats_[play.seat];
    const Phase phase = play.scene.run.phase;
    if (std::exchange(pause_owner_, std::nullopt).value_or(play.seat) != play.seat) pause_.reset();
    if (pause_) {
        if (!pause_->show(play, hud_, nullptr)) pause_.reset();
        return;
    }
    if (!play.kit.hand.cards.empty() && (play.alone() || phase == Phase::Shop))
        own.level_up.show_full(play);
    else if (phase == Phase::Shop)
        own.shop.show(play);
    else if (phase == Phase::Triumph)
        show_triumph(play);
    else
        fight_alone(play);
    if (play.ui.shortcut(Verb::Pause)) pause_.emplace();
}

void RunViews::show(Context& context, std::span<const LocalPlayer> players) {
    Visit& visit = *context.visit;
    PlayContext first(context, players.front());
    prompts_.hear(first);
    hints_.hear(first);
    for (const LocalPlayer& player : players) {
        PlayContext play(context, player);
        seats_[play.seat].chests.hear(play);
    }

    const bool is_waiting =
        first.scene.run.phase >= Phase::Shop || (first.alone() && !first.kit.hand.cards.empty());
    const bool stepped_away =
        (first.ui.input.interrupted() && first.alone()) || (visit.is_unseen && !visit.has_strangers());
    if (stepped_away && !is_waiting && !pause_ && !context.options.autopilot) pause_.emplace();
    players.size() > 1 ? show_together(context, players) : show_alone(first);
    prompts_.show_evolution(first);

    // A server forgets the votes of one who was away, so these are cast again afterwards.
    for (const LocalPlayer& player : players) {
        const Seat seat = player.session.seat();
        const bool holds = pause_ && !visit.has_strangers() && !player.session.reconnecting() &&
                           first.scene.players[seat].voter;
        if (holds == bool(pause_votes_ >> seat & 1)) continue;
        pause_votes_ ^= 1 << seat;
        player.session.send({Action::VotePause, holds});
    }
}

} // namespace throng::client
