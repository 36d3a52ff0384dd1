#include "client/screens/play/mode_views.hpp"
#include "shared/base/text.hpp"
#include "shared/content/enemies.hpp"
#include "shared/sim/modes/modes.hpp"
#include "shared/text/phrases.hpp"

#include <fmt/core.h>

namespace throng::client {
namespace {

constexpr float banner_seconds = 2.1f;
constexpr float evolution_seconds = 2.4f;
constexpr float bell_question_seconds = 2.5f;
constexpr float farthest_chest_pointed_at = 2600;

constexpr struct {
    float bar = 14, haze = 150, hertz = 1.6f, letters = 22, word_drop = 60, chevron_pitch = 30, sway = 12;
} surge_style;

/// The arrows keep further in where cards or a boss's bar take the edge.
constexpr struct {
    float radius = 26, emblem = 15, tip = 12, tip_reach = 38, side_margin = 70, margin = 170,
          taken_margin = 266;
} arrow_style;

constexpr struct {
    float rise = 40, rise_when_down = 76, widest = 130, height = 22, clear_of_self = 44;
} name_style;
constexpr struct {
    float height = 48, pitch = 54, top = 146, top_under_boss = 236, raid_top = 104;
} pill_style;

/// Its places are shares of the screen's height.
constexpr struct {
    float letters = 70, place = 0.29f, lower_place = 0.64f, detail_drop = 82;
} banner_style;

constexpr struct {
    float place_in_fight = 0.27f, place = 0.48f, scale_over_menu = 1.7f;
    float shade = 280, glow = 190, emblem = 64, long_ray = 160, short_ray = 120;
    int rays = 12;
    float letters = 42, word_rise = 124, name_drop = 112;
} evolution_style;

/// Its bar then hangs under the clock.
bool has_objective(const RunView& state) {
    return state.boss != no_def || state.event != no_def;
}

void show_surge(PlayContext& play, int side) {
    Canvas& canvas = play.canvas;
    const Swatch& red = canvas.swatch(Hue::Red);
    const float pulse = play.context.settings.flashing ? throb(canvas.now(), surge_style.hertz) : 0.6f;
    Rect screen = canvas.screen();
    const Rect bar = side < 0 ? screen.cut_left(surge_style.bar) : screen.cut_right(surge_style.bar);
    const Rect haze = side < 0 ? screen.cut_left(surge_style.haze) : screen.cut_right(surge_style.haze);
    const Colour strong = faded(red.base, 0.2f + 0.25f * pulse), none = faded(red.base, 0);
    canvas.fade_across(haze, side < 0 ? strong : none, side < 0 ? none : strong);
    canvas.fill(bar, blended(red.base, red.near, pulse), corner::square);
    const auto inward = static_cast<float>(-side);
    // Teammates and counters hang down the left side, and Bastion's tools down the right.
    const float drop = side < 0 ? 0.15f : play.scene.arena.is_one_screen() ? 0.3f : 0;
    const Vec2 middle = haze.centre() + Vec2(0, drop * haze.h);
    canvas.banner(tr("Surge"), middle + Vec2(0, surge_style.word_drop), surge_style.letters, {paper, bright},
                  10, 0, surge_style.haze);
    for (const float place : {-1.f, 0.f, 1.f})
        canvas
            .sign("chevron",
                  middle + Vec2(inward * (place * surge_style.chevron_pitch + pulse * surge_style.sway), 0),
                  icon::large, paper, {inward, 0})
            .rimmed(ink, edge::fine);
}

/// At the screen's edge, toward something beyond it.
void point_at(PlayContext& play, Vec2 world, const Look& look, Hue hue, bool urgent) {
    Canvas& canvas = play.canvas;
    const Vec2 middle = canvas.screen().centre();
    const Vec2 offset = play.on_screen(world) - middle;
    if (inside(offset, middle)) return;
    const bool edge_taken =
        offset.y > 0 ? !play.kit.hand.cards.empty() || !play.session : has_objective(play.scene.run);
    const Vec2 reach = middle - Vec2(arrow_style.side_margin + (play.scene.couch != 0 ? corner_width : 0),
                                     edge_taken ? arrow_style.taken_margin : arrow_style.margin);
    const Vec2 at = middle + offset / std::max(std::abs(offset.x) / reach.x, std::abs(offset.y) / reach.y);
    const Vec2 along = direction_of(offset);
    const float size = 1 + (urgent ? 0.25f * throb(canvas.now(), 2) : 0);
    const Colour colour = canvas.swatch(hue).near;
    canvas.shapes().disc(at, arrow_style.radius * size, faded(ink, 0.92f));
    canvas.shapes().ring(at, arrow_style.radius * size, edge::strong, urgent ? bright : colour);
    canvas.icon(look, at, arrow_style.emblem * size, hue);
    canvas.sign("pointer", at + along * arrow_style.tip_reach * size, arrow_style.tip * size, colour, along)
        .rimmed(ink, edge::plain);
}

void show_arrows(PlayContext& play) {
    for (Seat seat = 0; seat < max_players; ++seat) {
        const PlayerView& player = play.scene.players[seat];
        if (player.present)
            point_at(play, player.body(),
                     player.down ? play.canvas.looks.sign("health") : play.look_of_seat(seat), seat_hue(seat),
                     player.down);
    }
    for (const FixtureBody& body : play.scene.fixtures)
        if (const Role role = play.content.fixtures[body.traits.def].role;
            (role == Role::Chest || role == Role::Site) &&
            within(body.position, play.me.motion.position, farthest_chest_pointed_at)) {
            const Look& look = play.shown.presentation->fixture_look(body.traits.def);
            point_at(play, body.position, look, look.hue, false);
        }
    if (play.scene.run.boss == no_def) return;
    for (const EnemyBody& body : play.scene.enemies)
        if (play.content.enemies[body.traits.kind].boss)
            point_at(play, body.position, *play.shown.presentation->enemy_looks[body.traits.kind], Hue::Red,
                     true);
}

void show_names(PlayContext& play) {
    for (Seat seat = 0; seat < max_players; ++seat) {
        const PlayerView& player = play.scene.players[seat];
        if (!player.present || play.scene.is_own(seat)) continue;
        const Rect tag = Rect::around(
            play.on_screen(player.body() -
                           Vec2(0, player.down ? name_style.rise_when_down : name_style.rise)),
            std::min(play.canvas.width_of(play.name_of(seat), Font::Tiny), name_style.widest) + space::normal,
            name_style.height);
        if (within(tag.centre(), play.on_screen(play.me.motion.position),
                   tag.w / 2 + name_style.clear_of_self))
            continue;
        play.canvas.fill(tag, faded(ink, 0.8f), corner::control);
        play.canvas.text(tag.inset(space::tight, 0), play.name_of(seat), Font::Tiny,
                         play.canvas.swatch(seat_hue(seat)).near, Align::Centre);
    }
}

/// What the raid is made of, and what works on that.
std::string describe_raid(const Content& content, const RaidDef& raid) {
    const EnemyDef& enemy = content.enemies[raid.enemy];
    return join_dots({tr_name(raid),
                      enemy.weak_to ? tr("weak to {statuses}", reagents_phrase(enemy.weak_to)) : "",
                      enemy.immune ? tr("immune to {statuses}", reagents_phrase(enemy.immune)) : "",
                      enemy.flying ? tr_in("verb", "flies") : ""});
}

/// On the clock's lower edge, clear of the grid.
void show_next_raid(PlayContext& play) {
    const RunView& state = play.scene.run;
    if (state.next_raid >= play.content.raids.size() || has_objective(state)) return;
    if (state.stage <= state.final_stage && state.next_raid_stage > state.final_stage) return;
    Canvas& canvas = play.canvas;
    const RaidDef& raid = play.content.raids[state.next_raid];
    const std::string text =
        with_label(tr(play.mode.stage.numbered, state.next_raid_stage), describe_raid(play.content, raid));
    Rect box = Rect::around({canvas.screen().centre().x, pill_style.raid_top},
                            canvas.width_of(text, Font::Small) + height::large, height::chip);
    canvas.fill(box, hud_colour, box.h / 2);
    box = box.inset(space::snug, 0);
    canvas.leading_icon(box, *play.shown.presentation->enemy_looks[raid.enemy], icon::small);
    canvas.text(box, text, Font::Small,
                state.next_raid_stage == state.stage + 1 ? canvas.swatch(Hue::Orange).near : paper);
}

/// Votes and warnings, in a column under the clock. Returns the place for one more.
Vec2 show_standing_notices(PlayContext& play, bool asks_for_bell) {
    const RunView& state = play.scene.run;
    const Input& input = play.ui.input;
    Vec2 at{play.canvas.screen().centre().x,
            has_objective(state) ? pill_style.top_under_boss : pill_style.top};
    const auto say = [&](std::string_view key, const std::string& text, Colour colour) {
        const Rect place = pill(play, at, key, text, colour);
        at.y += pill_style.pitch;
        return place;
    };
    const auto tally = [&](bool Votes::* vote) {
        return play.alone() ? "" : tr("{votes} of {needed}", play.votes_for(vote), play.voters() / 2 + 1);
    };
    const Colour warning = play.canvas.swatch(Hue::Coral).near;
    if (!play.session) return at;
    if (play.session->stats().silence_seconds > 1) say({}, tr("Waiting for the server…"), warning);
    if (state.overrun) say({}, tr("Overrun: the horde grows until the boss falls"), warning);
    if (state.paused && !play.alone())
        say(input.label(Verb::Pause), tr("Paused by vote"), paper);
    else if (!play.alone() && play.votes_for(&Votes::pause) > 0)
        say(input.label(Verb::Pause), with_note(tr("Vote to pause"), tally(&Votes::pause)), paper);
    if (!play.alone() && play.votes_for(&Votes::retire) > 0)
        say(input.label(Verb::Pause), with_note(tr("Vote to retire"), tally(&Votes::retire)), paper);
    if (state.can_call_early) {
        const bool taps = input.device() == Device::Touch;
        const Rect place = say(input.label(Verb::CallEarly),
                               with_note(taps ? tr("Tap here to end the wave early for a bonus")
                                              : tr("End the wave early for a bonus"),
                                         tally(&Votes::call_early)),
                               play.me.votes.call_early ? play.canvas.swatch(Hue::Green).near : paper);
        if (taps && play.ui.clicked(place)) play.ui.press_later(Verb::CallEarly);
    }
    if (play.scene.is_preparing() && play.content.rules.bastion.ready_seconds > 0) {
        const std::string count =
            play.alone() ? "" : tr("{votes} of {needed}", play.votes_for(&Votes::ready), play.voters());
        const Rect place = say(input.label(Verb::CallEarly),
                               with_note(input.device() == Device::Touch ? tr("Tap here when you are ready")
                                                                         : tr("Ready for the first beat"),
                                         count),
                               play.me.votes.ready ? play.canvas.swatch(Hue::Green).near : paper);
        if (play.ui.clicked(place)) play.ui.press_later(Verb::CallEarly);
    }
    if (const BellRules& bell = play.content.rules.bell; asks_for_bell && state.can_ring_bell)
        say(input.label(Verb::Bell),
            tr("Again to ring: outlast {factor} times the horde for {seconds} s, for a rarer card",
               bell.crowd, bell.seconds),
            play.canvas.swatch(Hue::Yellow).near);
    if (state.bell_seconds > 0)
        say({}, tr("The bell: nobody must fall for {seconds} s", state.bell_seconds),
            play.canvas.swatch(Hue::Yellow).near);
    if (const std::optional<Seat> followed = play.context.visit->followed)
        say(input.label(Verb::NextTool),
            tr("Following {name}. Move to get back to your lure.", play.name_of(*followed)), paper);
    else if (play.me.down && !play.teammates().empty() && play.scene.couch == 0)
        say({},
            play.me.mobility.leash > 0 ? tr("Steer your lure away, so that a teammate can reach you")
                                       : tr("A teammate standing near will revive you"),
            paper);
    return at;
}

} // namespace

Rect pill(PlayContext& play, Vec2 centre, std::string_view key, std::string_view text, Colour colour) {
    const float cap = key.empty() ? 0 : play.ui.key_cap_width(key) + space::snug;
    Rect box = Rect::around(centre, play.canvas.width_of(text, Font::Body) + cap + 2 * space::wide,
                            pill_style.height);
    play.canvas.fill(box, faded(ink, 0.78f), pill_style.height / 2);
    const Rect whole = std::exchange(box, box.inset(space::wide, 0));
    if (!key.empty()) play.ui.key_cap(box.cut_left(cap), key);
    play.canvas.text(box, text, Font::Body, colour);
    return whole;
}

void Prompts::hear_team(PlayContext& play, const Event& event) {
    const bool by_teammate =
        (event.seat != play.seat || play.scene.couch != 0 || !play.session) && event.seat < max_players;
    switch (event.type) {
    case EventType::Downed:
        if (by_teammate) play.context.toast(tr("{name} is down", play.name_of(event.seat)));
        break;
    case EventType::Gave:
        if (by_teammate && play.session && event.subject == play.seat && event.value > 0)
            play.context.toast(tr("{name} gave you {amount} gold", play.name_of(event.seat), event.value));
        break;
    case EventType::BellRung:
        banner = {tr("The bell"),
                  by_teammate ? tr("{name} rang for {factor} times the horde", play.name_of(event.seat),
                                   play.content.rules.bell.crowd)
                              : tr("You rang for {factor} times the horde", play.content.rules.bell.crowd),
                  Hue::Yellow, 0};
        break;
    case EventType::Snatched:
        if (by_teammate)
            play.context.toast(tr("{name} is caught: get close to free them", play.name_of(event.seat)));
        break;
    case EventType::BossPhase:
        banner = {"", tr_content(play.content.enemies[event.subject].phases[event.value - 2].name),
                  Hue::Coral, 0};
        break;
    case EventType::FormationTurned:
        banner = {"", tr("The formation turns on the horde"), Hue::Teal, 0};
        break;
    case EventType::EventWon:
        banner = {"", tr("{event}: done", tr_name(play.content.events[event.subject])), Hue::Yellow, 0};
        break;
    case EventType::EventLost:
        banner = {"", tr("{event}: missed", tr_name(play.content.events[event.subject])), Hue::Coral, 0};
        break;
    case EventType::BellOutlasted: banner = {tr("Outlasted"), "", Hue::Yellow, 0}; break;
    case EventType::BellBroken:
        banner = {"", tr("The bell falls silent, and pays nothing"), Hue::Coral, 0};
        break;
    default: break;
    }
}

void Prompts::hear(PlayContext& play) {
    const Content& content = play.content;
    const RunView& state = play.scene.run;
    banner.age += play.ui.seconds();
    since_evolved += play.ui.seconds();
    since_bell_asked += play.ui.seconds();
    // While the ceremony hides a menu, a press ends it and chooses nothing.
    if (since_evolved < evolution_seconds && !play.shows_fight()) {
        const Input& input = play.ui.input;
        if (input.first_key() != 0 || input.first_button() != no_button || input.mouse().clicked)
            since_evolved = std::max(since_evolved, evolution_seconds - 0.2f);
        play.ui.swallow_input();
    }
    const bool from_chest = std::ranges::count(play.shown.events, EventType::Opened, &Event::type) > 0;
    for (const Event& event : play.shown.events) {
        const bool own = event.seat == play.seat && (play.scene.couch == 0 || play.shows_fight());
        switch (event.type) {
        case EventType::StageStarted:
            if (event.value == state.final_stage)
                banner = {tr(play.mode.stage.last), "", Hue::Ice, 0};
            else if (play.mode.hud.marks_stages)
                banner = {tr(play.mode.stage.numbered, event.value), "", Hue::Ice, 0};
            break;
        case EventType::StageCleared:
            if (event.value > 0)
                banner = {tr(play.mode.stage.cleared), tr("+{amount} gold", event.value), Hue::Yellow, 0};
            break;
        case EventType::Used:
            if (const FixtureDef& def = content.fixtures[event.subject];
                !def.abilities.empty() && def.role == Role::Shrine)
                banner = {"", describe_fixture(content, def),
                          play.shown.presentation->fixture_look(event.subject).hue, 0};
            break;
        case EventType::BossEntered:
            if (event.subject < content.enemies.size())
                banner = {tr_name(content.enemies[event.subject]),
                          tr_content(content.enemies[event.subject].title), Hue::Red, 0};
            break;
        case EventType::FormationEntered:
            if (event.subject < content.formations.size() && banner.age > banner_seconds)
                banner = {"",
                          tr(content.formations[event.subject].captain == no_def
                                 ? msgid("{formation}: find the gap")
                                 : msgid("{formation}: get behind its captain"),
                             tr_name(content.formations[event.subject])),
                          Hue::Orange, 0};
            break;
        case EventType::Overrun: banner = {tr("Overrun"), "", Hue::Red, 0}; break;

        case EventType::Evolved:
            if (event.subject >= content.weapons.size() || event.seat >= max_players) break;
            if (own) {
                if (from_chest) break; // which has a ceremony of its own
                evolved = event.subject;
                since_evolved = 0;
            } else {
                play.context.toast(tr("{name} evolved {weapon}", play.name_of(event.seat),
                                      tr_name(content.weapons[event.subject])));
            }
            break;
        default: hear_team(play, event);
        }
    }
    if (std::exchange(raid, state.raid) != state.raid && raid < content.raids.size())
        banner = {tr("Raid"), describe_raid(content, content.raids[raid]), Hue::Orange, 0};
    if (std::exchange(surge_side, state.surge_side) == 0 && surge_side != 0)
        play.ui.cues.push_back({"alarm", static_cast<float>(surge_side)});
}

void Prompts::ask_for_bell(PlayContext& play) {
    const float since = std::exchange(since_bell_asked, 0);
    if (since < Ui::double_press_seconds || since > bell_question_seconds)
        return play.ui.cues.push_back({"move"});
    play.send(Action::RingBell);
    since_bell_asked = bell_question_seconds;
}

void Prompts::show_under_hud(PlayContext& play) const {
    if (surge_side != 0) show_surge(play, surge_side);
    show_names(play);
    play.canvas.flush();
}

void Prompts::show(PlayContext& play, bool top_is_taken) const {
    Canvas& canvas = play.canvas;
    show_arrows(play);
    canvas.flush();
    show_next_raid(play);
    const Vec2 under_notices = show_standing_notices(play, since_bell_asked < bell_question_seconds);
    if (banner.age > banner_seconds) return;
    // A line alone comes in the middle of a fight, so it keeps to the edge.
    if (banner.title.empty())
        return static_cast<void>(
            pill(play, under_notices, {}, banner.detail, canvas.swatch(banner.hue).near));
    const Vec2 at{canvas.screen().centre().x,
                  canvas.screen().h * (top_is_taken ? banner_style.lower_place : banner_style.place)};
    const float leaving = ease_out((banner_seconds - banner.age) * 5);
    canvas.banner(banner.title, at, banner_style.letters * leaving, canvas.swatch(banner.hue), banner.age,
                  0.3f);
    if (!banner.detail.empty() && leaving > 0.8f)
        pill(play, at + Vec2(0, banner_style.detail_drop), {}, banner.detail, canvas.swatch(banner.hue).near);
}

void Prompts::show_evolution(PlayContext& play) {
    const auto& style = evolution_style;
    if (since_evolved > evolution_seconds) return;
    Canvas& canvas = play.canvas;
    const WeaponDef& weapon = play.content.weapons[evolved];
    const Swatch& gold = canvas.swatch(Hue::Yellow);
    float size = std::min(overshoot(since_evolved * 2.5f), ease_out((evolution_seconds - since_evolved) * 4));
    // In a fight it keeps out of the way. Over a menu it takes the stage.
    const bool fighting = play.shows_fight();
    const Vec2 at{canvas.screen().centre().x,
                  canvas.screen().h * (fighting ? style.place_in_fight : style.place)};
    if (!fighting) dim_behind(canvas, 0.93f * saturated(size));
    const float grandeur = fighting ? 1 : style.scale_over_menu;
    size *= grandeur;
    canvas.flush();
    canvas.shapes().disc(at, style.shade * size, faded(ink, 0.95f)).trimmed(Trim::Shade);
    show_sunburst(canvas, at,
                  {style.rays, style.long_ray * size, style.short_ray * size, 0.1f, since_evolved * 0.7f},
                  faded(gold.base, 0.5f));
    canvas.shapes().glow(at, style.glow * size, faded(gold.base, 0.6f));
    canvas.icon(canvas.looks.of(Family::Weapon, weapon.look), at, style.emblem * size).axis =
        unit_at(tau * ease_out(since_evolved * 1.4f));
    canvas.banner(tr("Evolved"), at - Vec2(0, style.word_rise * grandeur), style.letters * size, gold,
                  since_evolved - 0.3f, 0.5f);
    canvas.flush();
    if (size > 0.9f * grandeur)
        pill(play, at + Vec2(0, style.name_drop * grandeur), {}, tr_name(weapon), gold.near);
}

} // namespace throng::client
