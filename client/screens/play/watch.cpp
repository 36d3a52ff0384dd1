#include "client/screens/play/watch.hpp"

#include <SDL.h>

namespace throng::client {
namespace {

constexpr float roaming_speed = 1100;
constexpr Vec2 strip_size{880, 88};
constexpr float watched_build_width = 470, build_top = 90, watched_build_height = 470;

} // namespace

bool WatchView::chip(Ui& ui, Rect& row, std::string_view key, std::string_view text) {
    constexpr float widest_text = 130;
    if (ui.input.device() == Device::Touch) key = {};
    Rect box = row.cut_left(ui.key_cap_width(key) +
                                std::min(ui.canvas.width_of(text, Font::Tiny), widest_text) + space::wide,
                            space::hair);
    ui.canvas.fill(box, ui.input.points() && box.contains(ui.mouse()) ? raised_colour : tile_colour,
                   corner::small);
    const bool clicked = ui.clicked(box);
    box.cut_left(space::hair);
    box.cut_left(ui.key_cap(box, key), space::tight);
    ui.canvas.text(box, text, Font::Tiny);
    return clicked;
}

void WatchView::show_chips(Ui& ui, Rect& row, const Presenter& shown, Playback& playback) {
    const bool pad = ui.input.device() == Device::Pad;
    WorldViewer::Sight& sight = playback.sight();
    const std::string name = shown_player_name(shown.names[sight.seat]);
    const bool clicked = chip(ui, row, pad ? "RB" : key_label(SDL_SCANCODE_TAB),
                              sight.eye      ? tr("Follow")
                              : name.empty() ? tr("Next player")
                                             : name);
    // From the free camera it goes back to the same player.
    if (const int step = clicked ? 1 : ui.input.menu().tab;
        step != 0 && !std::exchange(sight.eye, std::nullopt))
        for (Seat tries = 0; tries < max_players; ++tries) {
            sight.seat = static_cast<Seat>((sight.seat + max_players + step) % max_players);
            if (shown.scene->players[sight.seat].present) break;
        }
    if (chip(ui, row, pad ? "Y" : "E", tr_in("a player's weapons and items", "Build")) ||
        ui.input.key_pressed(SDL_SCANCODE_E) || ui.input.button_pressed(SDL_CONTROLLER_BUTTON_Y) ||
        (shows_build_ && ui.back()))
        shows_build_ = !shows_build_;
}

void WatchView::roam(PlayContext& play, Playback& playback) {
    Ui& ui = play.ui;
    std::optional<Vec2>& eye = playback.sight().eye;
    Vec2 move =
        ui.input.uses_arrows() || shows_build_ ? Vec2{} : ui.input.movement() * roaming_speed * ui.seconds();
    if (dragged_from_) move += play.in_world(*dragged_from_) - play.in_world(ui.mouse());
    const bool drags =
        ui.input.mouse().held &&
        (dragged_from_ ||
         (ui.input.mouse().clicked && ui.mouse().y < play.hud_area().bottom() - strip_size.y - space::wide &&
          !shows_build_));
    dragged_from_ = drags ? std::optional(ui.mouse()) : std::nullopt;
    if (move != Vec2{} && !play.scene.arena.is_one_screen())
        eye = clamped(eye.value_or(play.me.motion.position) + move, play.scene.arena.half_size);
}

Rect WatchView::show(Context& context, Presenter& shown, Playback& playback) {
    PlayContext play(context, shown, shown.scene->self);
    Ui& ui = play.ui;
    context.shows_world = true;
    const Rect strip =
        anchored(play.hud_area().moved(0, -space::hair), Anchor::Bottom, strip_size + Vec2(extra_width_, 0));
    play.watch_strip = strip;
    prompts_.hear(play);
    prompts_.show_under_hud(play);
    show_surroundings(play);
    if (hud_.show(play)) ui.press_later(Verb::Pause);
    prompts_.show(play, false);
    prompts_.show_evolution(play);
    roam(play, playback);

    if (play.scene.run.phase == Phase::Shop || play.scene.run.paused)
        pill(play, {strip.centre().x, play.hud_area().centre().y / 2}, {},
             play.scene.run.paused ? tr("The run is paused") : tr("The team is in the shop"), muted);
    if (shows_build_) {
        play.canvas.flush();
        Rect side = play.hud_area().cut_right(watched_build_width);
        side.cut_top(build_top - hud_margin);
        side.cut_bottom(strip_size.y, space::snug);
        const Rect held = side.cut_top(watched_build_height, space::snug);
        show_stats(ui, side, play.content, play.kit.build, nullptr);
        show_build(ui, held, play.content, play.kit,
                   {play.prospects().entitlements, true, play.mode.dealing.items});
    }
    play.canvas.flush();
    return strip;
}

} // namespace throng::client
