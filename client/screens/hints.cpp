#include "client/screens/mode_views.hpp"

#include "shared/storage/profile.hpp"

namespace throng::client {
namespace {

constexpr int last_hinted_stage = 3;

/// Shown from so many seconds into a stage, for six.
struct Tip {
    Mode mode;
    int stage;
    float from_seconds;
    std::string_view text;
};

constexpr std::array<Tip, 7> tips{{
    {Mode::Waves, 1, 9, "Outlast the timer. Gold buys weapons between waves."},
    {Mode::Horde, 1, 10, "Gather the blue gems. Level-ups bring new weapons."},
    {Mode::Horde, 1, 24, "Scout for shrines, relics and merchants. The minimap remembers them."},
    {Mode::Horde, 2, 5, "Elites drop chests, which is where weapons evolve."},
    {Mode::Bastion, 1, 1, "Keep them off the base. The train fires and rams by itself."},
    {Mode::Bastion, 2, 1, "Every beat pays gold. Spend it as it comes: nothing pauses."},
    {Mode::Bastion, 3, 1, "Every third beat is hard, and every ninth brings a surge."},
}};

std::string_view tip_for(const PlayContext& play) {
    const RunView& state = play.scene.run;
    const float fought = static_cast<float>(play.scene.time - state.phase_started) * tick_seconds;
    for (const Tip& tip : tips)
        if (tip.mode == mode_of(play) && tip.stage == state.stage && state.phase == Phase::Combat &&
            fought > tip.from_seconds && fought < tip.from_seconds + 6)
            return tip.text;
    return {};
}

} // namespace

Mode mode_of(const PlayContext& play) {
    return play.visit.session().lobby().setup.mode;
}

bool is_new_to_mode(const PlayContext& play) {
    const auto got_far = [&](const auto& entry) {
        const Receipt& receipt = entry.second.receipt;
        return receipt.mode == mode_names[index_of(mode_of(play))] &&
               receipt.count(Measure::Stage) > last_hinted_stage;
    };
    return play.context.settings.hints && !play.context.options.autopilot &&
           std::ranges::none_of(play.context.profile->receipts(), got_far);
}

void Hints::hear(PlayContext& play) {
    if (!wanted_) wanted_ = is_new_to_mode(play);
    for (const Event& event : play.visit.events)
        dashed_ |= event.type == EventType::Dashed && event.seat == play.scene.self;
    if (play.visit.presentation->players[play.scene.self].still_seconds < 0.05f)
        moved_seconds_ += play.ui.seconds();
}

void Hints::show(PlayContext& play, const Toolbar& toolbar) const {
    const Input& input = play.ui.input;
    const RunView& state = play.scene.run;
    if (wanted_ != true || !play.context.settings.hints ||
        state.stage > std::min(last_hinted_stage, state.final_stage) || play.me.down || play.me.trading ||
        play.me.quick_time.kind != QuickTimeKind::None)
        return;
    const bool builds = !play.scene.arena.rail.points.empty();
    const Vec2 at{play.canvas.screen().centre().x,
                  play.canvas.screen().h - (!play.kit.hand.cards.empty() ? 220
                                            : builds                     ? 130
                                                                         : 90)};
    const auto marked = [](const EnemyBody& body) { return (body.traits.status & Marked) != 0; };
    const auto fallen = [](const PlayerView& player) { return player.present && player.down; };
    if (builds && !toolbar.has_bought()) {
        if (input.device() == Device::Mouse)
            pill(play, at, {}, "Click a turret on the right, then a free cell near the base.");
        else
            pill(play, at, input.label(Verb::Build),
                 "Build a turret where you stand. " + input.label(Verb::NextTool) + " picks something else.");
    } else if (moved_seconds_ < 1.5f) {
        const std::string keys = input.label(Verb::Up) + input.label(Verb::Left) + input.label(Verb::Down) +
                                 input.label(Verb::Right);
        pill(play, at, input.device() == Device::Pad ? "Left stick" : keys,
             "Move. Your weapons aim and fire by themselves.");
    } else if (const std::string_view tip = tip_for(play); !tip.empty()) {
        pill(play, at, {}, tip);
    } else if (!dashed_ && play.me.mobility.dash_speed > 0 && play.me.mobility.dash_ticks > 0) {
        pill(play, at, input.label(Verb::Dash), "Dash. Nothing can hurt you while you do.");
    } else if (std::ranges::any_of(play.scene.players, fallen)) {
        pill(play, at, {}, "Stand near a fallen teammate to revive them.");
    } else if (play.context.settings.quick_time_events && std::ranges::any_of(play.scene.enemies, marked)) {
        pill(play, at, {}, "Kill the glowing orange enemy for a shot at a reward.");
    } else if (state.stage == 2 && play.scene.time - state.phase_started < 5 * ticks_per_second &&
               !play.visit.alone()) {
        pill(play, at, input.label(Verb::Ping), "Ping where you are heading.");
    }
}

} // namespace throng::client
