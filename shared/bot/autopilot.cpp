#include "shared/bot/autopilot.hpp"

#include "shared/bot/shopping.hpp"
#include "shared/sim/state/perks.hpp"

#include <utility>

namespace throng {
namespace {

constexpr float fumble_chance = 0.08f;
constexpr double ticks_between_presses = 24;
constexpr float farthest_useful_reach = 260;

/// How near enemies must come for most of the build to hit them.
float reach_of(const Content& content, const Build& build) {
    float total = 0;
    for (const Holding& held : build.weapons) {
        const std::vector<DefIndex>& abilities = perk_of(content, OfferKind::Weapon, held).abilities;
        if (abilities.empty()) continue;
        const AbilityDef& ability = content.abilities[abilities.front()];
        const bool from_body = ability.target >= Targeting::Facing && ability.delivery != Delivery::Summon &&
                               ability.delivery != Delivery::Projectile &&
                               ability.delivery != Delivery::Beam && ability.delivery != Delivery::Tether;
        const float orbit = ability.delivery == Delivery::Orbital ? ability.length.at(held.level) : 0;
        total +=
            std::min(from_body ? ability.size.at(held.level) + orbit : ability.range, farthest_useful_reach);
    }
    return build.weapons.empty() ? farthest_useful_reach : total / static_cast<float>(build.weapons.size());
}

/// A player moves in the way that their build pays for.
Stance stance_of(const Content& content, const Build& build) {
    Stance stance{.reach = reach_of(content, build)};
    const auto note = [&](const Counter& counter) {
        if (counter.most == 0) return;
        stance.stillness += counter.what == Counted::SecondsStill ? 1
                            : counter.what == Counted::Distance   ? -1
                                                                  : 0;
        if (counter.what == Counted::EnemiesNear)
            stance.reach = std::min(stance.reach, content.rules.combat.near_radius);
    };
    for_each_perk(content, build, [&](const HeldPerk& held) {
        for (const Scaling& scaling : held.perk.scalings) note(scaling.counter);
        for (const DefIndex index : held.perk.abilities) {
            const AbilityDef& ability = content.abilities[index];
            note(ability.counter);
            stance.stillness += ability.when == Condition::Still ? 1
                                : ability.when == Condition::Moving || ability.trigger == Trigger::Distance
                                    ? -1
                                    : 0;
            stance.attacks_by_dashing |= ability.trigger == Trigger::Dash;
        }
    });
    return stance;
}

/// Away from the body and from whoever is coming to it, but toward the crowd.
Controls steer_lure(const Scene& scene) {
    const PlayerView& me = scene.me();
    Vec2 away{};
    for (const PlayerView& other : scene.players)
        if (other.present && !other.down) away += direction_of(me.body() - other.motion.position);
    const Vec2 goal = me.body() + direction_of(away) * static_cast<float>(me.mobility.leash);
    return {limited((goal - me.motion.position) / 60.f, 1)};
}

} // namespace

Controls Autopilot::steer(const Content& content, const Scene& scene, const Kit& kit) {
    if (scene.me().mobility.leash > 0) return steer_lure(scene);
    if (!scene.me().present || scene.me().down || scene.run.paused || scene.run.phase > Phase::Clear)
        return {};
    Controls controls =
        std::exchange(decided_, footwork_.step(content, scene, stance_of(content, kit.build), random_));
    controls.pressed |= answer_quick_time(scene);
    return controls;
}

std::uint8_t Autopilot::answer_quick_time(const Scene& scene) {
    const QuickTime& event = scene.me().quick_time;
    if (event.kind == QuickTimeKind::None ||
        scene.own_time < std::max<double>(event.starts, next_press_time_))
        return 0;
    const bool fumbles = random_.chance(fumble_chance);
    if (event.kind == QuickTimeKind::Bar && scene.own_time < event.zone_starts &&
        !(fumbles && scene.own_time + 18 > event.zone_starts))
        return 0;
    next_press_time_ = scene.own_time + ticks_between_presses;
    const int asked = event.dots[event.dots_done % quick_time_dots];
    return static_cast<std::uint8_t>(QuickTimeButton0 << (asked + (fumbles ? 1 : 0)) % quick_time_buttons);
}

std::optional<Command> Autopilot::choose(const Content& content, const Scene& scene, const TeamKits& kits) {
    const Kit& kit = *kits[scene.self];
    const PlayerView& me = scene.me();
    const auto shopper = [&] {
        return Shopper{content, kit, situation_of(content, scene, kits), habits_, choices_};
    };
    if (!kit.hand.cards.empty()) return choose_card(shopper());
    if (scene.run.phase == Phase::Shop && !me.votes.ready) return choose_purchase(shopper());
    if (scene.run.phase == Phase::Triumph && !me.votes.retire) return Command{Action::VoteRetire, 1};
    if (me.trading)
        if (const Command deal = choose_purchase(shopper()); deal.action != Action::Ready) return deal;
    const std::optional<Command> work = fortifier_.choose(content, scene, habits_, choices_);
    return !work && scene.is_preparing() && !me.votes.ready ? Command{Action::Ready, 1} : work;
}

} // namespace throng
