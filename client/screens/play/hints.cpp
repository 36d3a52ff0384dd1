#include "client/screens/play/mode_views.hpp"

#include "client/screens/play/card_strip.hpp"
#include "shared/storage/profile.hpp"

namespace throng::client {
namespace {

constexpr int last_hinted_stage = 3;
constexpr float tip_seconds = 6;
constexpr float hint_rise = 30;

std::string tip_for(const PlayContext& play) {
    const RunView& state = play.scene.run;
    const float fought = static_cast<float>(play.scene.time - state.phase_started) * tick_seconds;
    for (const ModeTip& tip : play.mode.hud.tips)
        if (tip.stage == state.stage && state.phase == Phase::Combat && fought > tip.from_seconds &&
            fought < tip.from_seconds + tip_seconds)
            return tr(tip.text);
    return {};
}

} // namespace

bool is_new_to_mode(const PlayContext& play) {
    const auto got_far = [&](const auto& entry) {
        const Receipt& receipt = entry.second.receipt;
        return receipt.mode == mode_names[index_of(play.shown.source->setup().mode)] &&
               receipt.count(Measure::Stage) > last_hinted_stage;
    };
    return play.context.settings.hints && !play.context.options.autopilot &&
           std::ranges::none_of(play.context.profile->receipts(), got_far);
}

void Hints::hear(PlayContext& play) {
    if (!wanted_) wanted_ = is_new_to_mode(play);
    for (const Event& event : play.shown.events)
        dashed_ |= event.type == EventType::Dashed && event.seat == play.seat;
    if (play.shown.presentation->players[play.seat].still_seconds < 0.05f)
        moved_seconds_ += play.ui.seconds();
}

Vec2 free_foot(const PlayContext& play) {
    constexpr float rise = 60, rise_over_tools = 100;
    const Rect screen = play.canvas.screen();
    if (play.scene.couch != 0) return {screen.centre().x, screen.h - rise_over_tools};
    if (!play.kit.hand.cards.empty() || play.me.trading)
        return {screen.centre().x, CardStrip::area_on(play.canvas).y - space::snug};
    return {screen.centre().x, screen.h - (play.scene.arena.has_rail() ? rise_over_tools : rise)};
}

void Hints::show(PlayContext& play, const Toolbar& toolbar) const {
    const Input& input = play.ui.input;
    const RunView& state = play.scene.run;
    if (wanted_ != true || !play.context.settings.hints ||
        state.stage > std::min(last_hinted_stage, state.final_stage) || play.me.down || play.me.trading ||
        play.me.quick_time.kind != QuickTimeKind::None)
        return;
    const bool builds = play.scene.arena.has_rail();
    const Vec2 at = free_foot(play) - Vec2(0, hint_rise);
    const bool taps = input.device() == Device::Touch;
    const auto marked = [](const EnemyBody& body) { return (body.traits.status & Marked) != 0; };
    const auto fallen = [](const PlayerView& player) { return player.present && player.down; };
    if (builds && !toolbar.has_bought()) {
        if (input.device() == Device::Mouse)
            pill(play, at, {}, tr("Click a turret on the right, then a free cell near the base."));
        else if (taps)
            pill(play, at, {},
                 tr("Walk to a free cell near the base, and tap the round turret button to build."));
        else
            pill(play, at, input.label(Verb::Build),
                 tr("Build a turret where you stand. {key} picks something else.",
                    input.label(Verb::NextTool)));
    } else if (moved_seconds_ < 1.5f) {
        const std::string keys = input.label(Verb::Up) + input.label(Verb::Left) + input.label(Verb::Down) +
                                 input.label(Verb::Right);
        pill(play, at, input.device() == Device::Pad ? tr("Left stick") : keys,
             taps ? tr("Drag anywhere to move. Your weapons aim and fire by themselves.")
                  : tr("Move. Your weapons aim and fire by themselves."));
    } else if (const std::string tip = tip_for(play); !tip.empty()) {
        pill(play, at, {}, tip);
    } else if (!dashed_ && play.me.mobility.dash_speed > 0 && play.me.mobility.dash_ticks > 0) {
        pill(play, at, input.label(Verb::Dash),
             taps ? tr("Tap the big button to dash. Nothing can hurt you while you do.")
                  : tr("Dash. Nothing can hurt you while you do."));
    } else if (std::ranges::any_of(play.scene.players, fallen)) {
        pill(play, at, {}, tr("Stand near a fallen teammate to revive them."));
    } else if (play.context.settings.quick_time_events && std::ranges::any_of(play.scene.enemies, marked)) {
        pill(play, at, {}, tr("Kill the glowing orange enemy for a shot at a reward."));
    } else if (state.stage == last_hinted_stage && state.can_ring_bell &&
               play.scene.time - state.phase_started < double{tip_seconds} * ticks_per_second) {
        pill(play, at, input.label(Verb::Bell),
             tr("Feeling strong? The bell brings a larger horde, and a rarer card."));
    } else if (state.stage == 2 && play.scene.time - state.phase_started < 5 * ticks_per_second &&
               !play.alone() && !taps) {
        pill(play, at, input.label(Verb::Ping), tr("Ping where you are heading."));
    }
}

} // namespace throng::client
