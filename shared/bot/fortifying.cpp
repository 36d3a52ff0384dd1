#include "shared/bot/fortifying.hpp"

#include "shared/content/ability.hpp"
#include "shared/sim/state/prices.hpp"

namespace throng {
namespace {

constexpr float repair_below = 0.55f;
/// Attackers converge on the base, so short weapons cover the most there.
constexpr float guard_radius_per_reach = 1.65f;

/// What a building is for, read from what it does.
enum class Use : std::uint8_t { Blocks, Shoots, Blasts, Slows, Repairs };

Use use_of(const Content& content, const FixtureDef& def) {
    if (def.abilities.empty()) return def.heals > 0 ? Use::Repairs : Use::Blocks;
    const AbilityDef& ability = content.abilities[def.abilities.front()];
    if (!ability.effects.damage.any()) return Use::Slows;
    return ability.delivery == Delivery::Projectile ? Use::Shoots : Use::Blasts;
}

/// Against its price, for the first that the team has.
float worth_of(Use use, Doctrine doctrine, int beat) {
    if (doctrine != Doctrine::Balanced) return doctrine == Doctrine::Turrets && use == Use::Shoots ? 1 : 0;
    switch (use) {
    case Use::Shoots: return 30;
    case Use::Blasts: return beat >= 3 ? 26 : 0;
    case Use::Slows: return beat >= 5 ? 24 : 0;
    case Use::Repairs: return beat >= 8 ? 28 : 0;
    default: return beat >= 7 ? 5.5f : 0;
    }
}

/// The free cell nearest to where such a building does most: guns by the base, and what stops the horde
/// further out on the left and right, where it mostly comes from.
std::optional<Vec2> site_for(const Content& content, const Scene& scene, Use use) {
    const float out = use == Use::Blocks ? 3 : use == Use::Blasts || use == Use::Slows ? 2 : 0;
    std::vector<std::pair<float, Vec2>> cells;
    for (int y = -grid_rows / 2; y <= grid_rows / 2; ++y)
        for (int x = -grid_columns / 2; x <= grid_columns / 2; ++x)
            cells.emplace_back(
                length(Vec2(static_cast<float>(std::abs(x)) - out, 1.2f * static_cast<float>(y))),
                Vec2(x, y) * cell_size);
    std::ranges::stable_sort(cells, {}, [](const auto& cell) { return cell.first; });
    for (const auto& [remoteness, cell] : cells)
        if (!building_at(content, scene.fixtures, cell) && scene.arena.has_plot(cell)) return cell;
    return {};
}

std::optional<Command> choose_repair(const Content& content, const Scene& scene) {
    for (const FixtureBody& body : scene.fixtures) {
        const FixtureDef& def = content.fixtures[body.traits.def];
        if (!stands_on_cell(def.role) ||
            static_cast<float>(body.traits.hp) > repair_below * static_cast<float>(def.hp))
            continue;
        Command repair{.action = Action::Repair, .point = body.position};
        repair.value = static_cast<float>(scene.me().gold);
        if (quote(content, content.rules, scene.build_site(), repair).price <= scene.me().gold) return repair;
    }
    return {};
}

} // namespace

Vec2 toward_breach(const Scene& scene, Vec2 base, float reach) {
    const Vec2 here = scene.me().motion.position;
    const EnemyBody* threat = nullptr;
    float least = 0;
    // Counting its own way there spreads a team over the sides.
    for (const EnemyBody& enemy : scene.enemies)
        if (const float cost = distance(enemy.position, base) + 0.4f * distance(enemy.position, here);
            !threat || cost < least) {
            threat = &enemy;
            least = cost;
        }
    const Vec2 home = limited(here - base, guard_radius_per_reach * reach) + base - here;
    if (!threat) return limited(home / 100.f, 1);
    const Vec2 offset = threat->position - here;
    return direction_of(offset) * std::clamp((length(offset) - 0.6f * reach) / 60, -0.3f, 1.f) +
           limited(home / 200.f, 1);
}

std::optional<Command> choose_works(const Content& content, const Scene& scene, Doctrine doctrine) {
    if (scene.run.phase > Phase::Combat || !find_base(content, scene.fixtures)) return {};
    if (const std::optional<Command> repair = choose_repair(content, scene)) return repair;

    Command best;
    float best_bargain = 0;
    const auto consider = [&](Command command, float worth) {
        const Quote deal = quote(content, content.rules, scene.build_site(), command);
        const float bargain = worth / static_cast<float>(std::max(1, deal.price));
        if (bargain <= best_bargain || (!deal.possible() && command.action != Action::Construct)) return;
        best = command;
        best.value = static_cast<float>(deal.price);
        best_bargain = bargain;
    };
    for (std::size_t index = 0; index < content.fixtures.size(); ++index)
        if (const FixtureDef& def = content.fixtures[index]; def.role == Role::Building)
            consider({Action::Construct, static_cast<DefIndex>(index)},
                     worth_of(use_of(content, def), doctrine, scene.run.stage));
    if (doctrine == Doctrine::Balanced) {
        consider({Action::AddCar}, 20);
        consider({Action::LevelCar}, 13);
    }
    if (doctrine != Doctrine::Turrets) {
        const bool rams = doctrine == Doctrine::Ramming;
        consider({Action::AddBlock}, rams ? 6 : 3.5f);
        consider({Action::SpeedUp}, rams ? 40 : 12);
    }
    if (best_bargain == 0 || best.value > static_cast<float>(scene.me().gold)) return {};
    if (best.action != Action::Construct) return best;
    const std::optional<Vec2> site = site_for(content, scene, use_of(content, content.fixtures[best.index]));
    best.point = site.value_or(Vec2{});
    return site ? std::optional(best) : std::nullopt;
}

} // namespace throng
