#include "client/screens/play/mode_views.hpp"

namespace throng::client {
namespace {

constexpr float rattle_seconds = 0.55f;
constexpr float seconds_a_reward = 0.28f;
constexpr float reading_seconds = 2.8f;

constexpr struct {
    float top = 176, top_under_boss = 236, radius = 42, glow = 120, rattle_angle = 0.22f, rattle_speed = 46;
    float shade_drop = 70, shade_half_width = 150, shade_for_a_reward = 90, shade_half_height = 190;
} chest_style;

/// The more it holds, the more it shines.
constexpr struct {
    int count = 6, more_for_a_reward = 3;
    float longer = 100, shorter = 74, growth_for_a_reward = 14, half_angle = 0.09f;
} ray_style;

constexpr struct {
    float pitch = 196, drop = 122, radius = 42, emblem_share = 0.64f, word_rise = 58, letters = 19,
          name_drop = 62;
} reward_style;

/// What the first of these rewards did to the build, which already has them all.
std::string gain_of(const PlayContext& play, std::span<const Offer> rewards) {
    const Offer& reward = rewards.front();
    const int level = std::max(1, level_of(play.kit.build, reward) + 1 -
                                      static_cast<int>(std::ranges::count(rewards, reward)));
    const Perk& perk = perk_of(play.content, play.kit.build, reward);
    const Description lines = level > 1 && !is_evolution(play.content, reward)
                                  ? describe_level_gain(play.content, perk, level)
                                  : describe_perk(play.content, perk);
    if (!lines.empty() &&
        play.canvas.width_of(lines.front().text, Font::Tiny) < reward_style.pitch - space::normal)
        return lines.front().text;
    return is_evolution(play.content, reward) ? tr("New weapon")
           : reward.kind == OfferKind::Item   ? tr("You have {number}", level)
                                              : tr("Level {number}", level);
}

void show_reward(PlayContext& play, std::span<const Offer> rewards, Vec2 chest, Vec2 place, float age,
                 float size) {
    const Offer& reward = rewards.front();
    Canvas& canvas = play.canvas;
    const bool evolved = is_evolution(play.content, reward);
    const Swatch& swatch = evolved ? canvas.swatch(Hue::Yellow) : swatch_of(canvas, play.content, reward);
    const Vec2 at = chest + (place - chest) * overshoot(age * 3);
    const float radius = reward_style.radius * size * ease_out(age * 4);
    canvas.shapes().glow(at, radius * (evolved ? 3 : 1.8f), faded(swatch.base, 0.7f));
    canvas.shapes().disc(at, radius, panel_colour);
    canvas.shapes().ring(at, radius, evolved ? 5 : 3, swatch.near);
    canvas.icon(look_of(canvas.looks, play.content, reward), at, radius * reward_style.emblem_share).axis =
        unit_at(tau * ease_out(age * 2));
    if (age < 0.3f || size < 0.9f) return;
    if (evolved)
        canvas.banner(tr("Evolved"), at - Vec2(0, reward_style.word_rise), reward_style.letters, swatch, age,
                      0.5f);
    const Rect tag =
        Rect::around(at + Vec2(0, reward_style.name_drop), reward_style.pitch - space::tight, height::chip);
    canvas.fill({tag.x, tag.y, tag.w, 2 * tag.h}, faded(ink, 0.88f), corner::control);
    canvas.text(tag.moved(0, tag.h - 2).inset(space::hair, 0), gain_of(play, rewards), Font::Tiny, paper,
                Align::Centre);
    canvas.text(tag.inset(space::hair, 0), tr_name(named_of(play.content, reward)), Font::Small, swatch.near,
                Align::Centre);
}

} // namespace

void ChestCeremony::hear(PlayContext& play) {
    for (const Event& event : play.shown.events) {
        if (event.seat != play.seat) continue;
        // One that holds only a choice is shown by its cards.
        if (event.type == EventType::Opened && event.value > 0)
            hauls_.push_back({event.subject, static_cast<std::size_t>(std::clamp(event.value, 0, 5))});
        if (hauls_.empty() || hauls_.back().rewards.size() >= hauls_.back().count) continue;
        if (event.type == EventType::Evolved)
            hauls_.back().rewards.push_back({OfferKind::Weapon, event.subject});
        if (event.type == EventType::Gained)
            hauls_.back().rewards.push_back({static_cast<OfferKind>(event.value), event.subject});
    }
}

void ChestCeremony::show(PlayContext& play) {
    if (hauls_.empty()) return;
    Canvas& canvas = play.canvas;
    const Haul& haul = hauls_.front();
    const auto count = static_cast<float>(haul.rewards.size());
    const float before = std::exchange(age_, age_ + play.ui.seconds());
    const float left = rattle_seconds + count * seconds_a_reward + reading_seconds - age_;
    const float size = std::min(overshoot(age_ * 4), ease_out(left * 4));
    const float open = ease_out((age_ - rattle_seconds) * 4);
    const Vec2 chest{canvas.screen().centre().x,
                     play.scene.run.boss == no_def ? chest_style.top : chest_style.top_under_boss};
    const Look& look = play.shown.presentation->fixture_look(haul.fixture);
    const Swatch& swatch = canvas.swatch(look.hue);

    const Vec2 shade{chest_style.shade_half_width + chest_style.shade_for_a_reward * count * open,
                     chest_style.shade_half_height};
    canvas.flush();
    canvas.shapes()
        .box(chest + Vec2(0, chest_style.shade_drop), shade * size, shade.y, faded(ink, 0.9f))
        .trimmed(Trim::Shade);
    const int rays = ray_style.count + ray_style.more_for_a_reward * static_cast<int>(count);
    const auto reach = [&](float plain) {
        return (plain + ray_style.growth_for_a_reward * count) * size * open;
    };
    show_sunburst(
        canvas, chest,
        {rays, reach(ray_style.longer), reach(ray_style.shorter), ray_style.half_angle, age_ * 0.8f},
        faded(swatch.base, 0.45f));
    canvas.shapes().glow(chest, chest_style.glow * size, faded(swatch.base, 0.7f));
    canvas.icon(look, chest, chest_style.radius * size * (1 + 0.3f * spring(age_ - rattle_seconds))).axis =
        unit_at(chest_style.rattle_angle * std::sin(age_ * chest_style.rattle_speed) * (1 - open));
    canvas.flush();
    for (std::size_t i = 0; i < haul.rewards.size(); ++i) {
        const auto place = static_cast<float>(i);
        const float due = rattle_seconds + place * seconds_a_reward;
        if (age_ < due) break;
        if (before < due) play.ui.cues.push_back({"coin", 0, 1.6f, 2 * static_cast<int>(i)});
        show_reward(play, std::span(haul.rewards).subspan(i), chest,
                    chest + Vec2((place - (count - 1) / 2) * reward_style.pitch, reward_style.drop),
                    age_ - due, size);
    }
    canvas.flush();
    if (play.scene.couch != 0 && size > 0.9f)
        pill(play, chest - Vec2(0, chest_style.glow / 2 + space::tight), {}, play.name_of(play.seat),
             canvas.swatch(seat_hue(play.seat)).near);
    if (left > 0) return;
    hauls_.pop_front();
    age_ = 0;
}

} // namespace throng::client
