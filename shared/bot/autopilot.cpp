#include "shared/bot/autopilot.hpp"

#include "shared/bot/shopping.hpp"
#include "shared/content/builds.hpp"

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
        const std::vector<DefIndex>& abilities = content.weapons[held.def].perk.abilities;
        if (abilities.empty()) continue;
        const AbilityDef& ability = content.abilities[abilities.front()];
        const bool from_body = ability.target >= Targeting::Facing && ability.delivery != Delivery::Summon;
        const float orbit = ability.delivery == Delivery::Orbital ? ability.length.at(held.level) : 0;
        total +=
            std::min(from_body ? ability.size.at(held.level) + orbit : ability.range, farthest_useful_reach);
    }
    return build.weapons.empty() ? farthest_useful_reach : total / static_cast<float>(build.weapons.size());
}

} // namespace

Controls Autopilot::steer(const Content& content, const Scene& scene, const Kit& kit) {
    if (!scene.me().present || scene.me().down || scene.run.paused || scene.run.phase > Phase::Clear)
        return {};
    Controls controls =
        std::exchange(decided_, footwork_.step(content, scene, reach_of(content, kit.build), random_));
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

std::optional<Command> Autopilot::choose(const Content& content, const Scene& scene, const Kit& kit,
                                         Doctrine doctrine) {
    if (!kit.hand.cards.empty()) return choose_card(content, kit);
    if (scene.run.phase == Phase::Shop && !scene.me().votes.ready)
        return choose_purchase(content, kit, scene.me().gold);
    if (scene.run.phase == Phase::Triumph && !scene.me().votes.retire) return Command{Action::VoteRetire, 1};
    if (scene.me().trading)
        if (const Command deal = choose_purchase(content, kit, scene.me().gold); deal.action != Action::Ready)
            return deal;
    return choose_works(content, scene, doctrine);
}

} // namespace throng
