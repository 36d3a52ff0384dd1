#include "shared/bot/fortifying.hpp"

#include "shared/content/ability.hpp"
#include "shared/content/enemies.hpp"
#include "shared/sim/state/prices.hpp"
#include "shared/sim/state/synergy.hpp"

namespace throng {
namespace {

constexpr float repair_below = 0.55f;
/// Attackers converge on the base, so short weapons cover the most there.
constexpr float guard_radius_per_reach = 1.65f;

/// Guns are worth more the nearer they stand to where all attackers end up.
constexpr std::size_t plots_considered = 14;
constexpr float worth_lost_per_pixel = 0.0007f;
// These are set against prices.
constexpr float gun_worth = 30, blast_worth = 22, car_worth = 22, level_worth = 13, repair_worth = 28;
constexpr float weakness_worth = 95, reaction_worth = 42;

bool shoots(const Content& content, const FixtureDef& def) {
    return std::ranges::any_of(
        def.abilities, [&](DefIndex ability) { return content.abilities[ability].effects.damage.any(); });
}

/// What the team has built, and what is coming.
struct Survey {
    const Content& content;
    const Scene& scene;
    std::array<float, status_count> sources{};
    std::array<float, status_count> weakness{};
    Reagents present = bit_of(Reagent::Death);

    Survey(const Content& played, const Scene& seen) : content(played), scene(seen) {
        const auto players = static_cast<float>(scene.team_size());
        for (const FixtureBody& body : scene.fixtures) {
            const Reagents reagents = reagents_of(content, content.fixtures[body.traits.def]);
            present |= reagents;
            for (std::size_t status = 0; status < status_count; ++status)
                sources[status] += static_cast<float>(reagents >> status & 1) / std::sqrt(players);
        }
        const int beats_left = scene.run.next_raid_stage - scene.run.stage;
        const bool next_matters =
            scene.run.next_raid_stage <= scene.run.final_stage || scene.run.stage > scene.run.final_stage;
        note_raid(scene.run.raid, 1);
        note_raid(scene.run.next_raid, !next_matters ? 0 : beats_left <= 1 ? 1 : 0.6f);
    }

    void note_raid(DefIndex raid, float weight) {
        for (std::size_t status = 0; status < status_count && raid != no_def; ++status)
            if (content.enemies[content.raids[raid].enemy].weak_to >> status & 1)
                weakness[status] = std::max(weakness[status], weight);
    }

    /// Each further source of a status adds less.
    float worth_of(Reagents reagents) const {
        float worth = 0;
        for (std::size_t status = 0; status < status_count; ++status) {
            if (!(reagents >> status & 1)) continue;
            const Reagents others = present & ~(1U << status);
            const auto reactions =
                static_cast<float>(reactions_opened(content, others, others | 1U << status).size());
            worth += (weakness_worth * weakness[status] + reaction_worth * std::sqrt(reactions) + 8) /
                     (1 + sources[status] * sources[status] * 0.6f + sources[status] * 0.4f);
        }
        return worth;
    }

    float worth_of(const FixtureDef& def, const FixtureTraits& traits, Vec2 place) const {
        float aid = 1, guns_beside = 0;
        for (const FixtureBody& other : scene.fixtures) {
            if (!are_neighbours(traits, place, other.traits, other.position)) continue;
            const FixtureDef& neighbour = content.fixtures[other.traits.def];
            aid += neighbour.strengthens + neighbour.quickens + (neighbour.lends != no_def ? 0.25f : 0);
            guns_beside += shoots(content, neighbour) ? 1 : 0;
        }
        Reagents own = 0;
        for (const DefIndex ability : def.abilities) own |= reagents_of(content, ability, 1);
        const bool is_gun =
            shoots(content, def) && content.abilities[def.abilities.front()].delivery == Delivery::Projectile;
        const float firepower = !shoots(content, def)   ? 0
                                : def.role == Role::Car ? car_worth
                                : is_gun                ? gun_worth
                                                        : blast_worth;
        const Reagents lent = reagents_of(content, def.lends, 1);
        return firepower * aid + gun_worth * guns_beside * (def.strengthens + def.quickens) + worth_of(own) +
               worth_of(lent) * std::min(1.2f, 0.45f * guns_beside + (def.role == Role::Car ? 0.3f : 0)) +
               (def.heals > 0 && scene.run.stage >= 8 ? repair_worth : 0);
    }
};

/// Everything that is for sale, with each building on the nearest free plot.
std::vector<Command> list_works(const Content& content, const Scene& scene, std::span<const Vec2> free) {
    std::vector<Command> works{{Action::AddCar}, {Action::AddBlock}, {Action::LevelCar}, {Action::SpeedUp}};
    for (std::size_t index = 0; index < content.fixtures.size(); ++index)
        if (content.fixtures[index].role == Role::Building && !free.empty())
            works.push_back(
                {.action = Action::Construct, .index = static_cast<DefIndex>(index), .point = free.front()});
        else if (is_special_car(content, static_cast<DefIndex>(index)))
            works.push_back({Action::AddCar, static_cast<DefIndex>(index + 1)});
    for (Command& work : works) {
        const Quote deal = quote(content, content.rules, scene.build_site(), work);
        work.value = deal.possible() ? static_cast<float>(deal.price) : -1;
    }
    std::erase_if(works, [](const Command& work) { return work.value < 0; });
    return works;
}

/// It moves a building to its best plot.
float plan(const Survey& survey, Command& work, std::span<const Vec2> free, Doctrine doctrine) {
    const Content& content = survey.content;
    if (doctrine == Doctrine::Ramming)
        return work.action == Action::AddBlock ? 6 : work.action == Action::SpeedUp ? 40 : 0;
    if (doctrine == Doctrine::Turrets && work.action != Action::Construct) return 0;
    if (work.action == Action::AddCar) {
        const auto cars = std::ranges::count_if(
            survey.scene.fixtures, [](const FixtureBody& body) { return body.traits.status & OnRail; });
        return survey.worth_of(
            content.fixtures[quote(content, content.rules, survey.scene.build_site(), work).def],
            {.place = static_cast<std::int32_t>(cars), .status = OnRail}, {});
    }
    if (work.action != Action::Construct)
        return work.action == Action::LevelCar ? level_worth : work.action == Action::SpeedUp ? 10 : 2;
    float best = 0;
    for (const Vec2 plot : free)
        if (const float worth = survey.worth_of(content.fixtures[work.index], {}, plot) *
                                (1 - worth_lost_per_pixel * length(plot));
            worth > best) {
            best = worth;
            work.point = plot;
        }
    return best;
}

std::vector<Vec2> plots_of(const Arena& arena) {
    std::vector<Vec2> plots;
    for (int y = -grid_rows / 2; y <= grid_rows / 2; ++y)
        for (int x = -grid_columns / 2; x <= grid_columns / 2; ++x)
            if (arena.has_plot(Vec2(x, y) * cell_size)) plots.push_back(Vec2(x, y) * cell_size);
    // The horde comes mostly from the left and the right.
    std::ranges::stable_sort(plots, {}, [](Vec2 plot) { return length_squared(plot * Vec2(1, 1.2f)); });
    return plots;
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

Vec2 toward_breach(const Content& content, const Scene& scene, Vec2 base, float reach) {
    const Vec2 here = scene.me().motion.position;
    const EnemyBody* threat = nullptr;
    float least = 0;
    // Counting its own way there spreads a team over the sides.
    for (const EnemyBody& enemy : scene.enemies)
        if (const float cost = distance(enemy.position, base) + 0.4f * distance(enemy.position, here);
            (!threat || cost < least) && !content.enemies[enemy.traits.kind].chaff) {
            threat = &enemy;
            least = cost;
        }
    const Vec2 home = limited(here - base, guard_radius_per_reach * reach) + base - here;
    if (!threat) return limited(home / 100.f, 1);
    const Vec2 offset = threat->position - here;
    return direction_of(offset) * std::clamp((length(offset) - 0.6f * reach) / 60, -0.3f, 1.f) +
           limited(home / 200.f, 1);
}

std::optional<Command> Fortifier::choose(const Content& content, const Scene& scene, const Habits& habits,
                                         Random& random) {
    if (scene.run.phase > Phase::Combat || !find_base(content, scene.fixtures)) return {};
    if (const std::optional<Command> repair = choose_repair(content, scene)) return repair;
    if (scene.me().gold < saving_for_ && planned_in_ == scene.run.stage) return {};
    if (rail_ != scene.arena.rail.points) plots_ = plots_of(scene.arena);
    rail_ = scene.arena.rail.points;
    std::vector<Vec2> free;
    for (const Vec2 plot : plots_)
        if (free.size() < plots_considered && !building_at(content, scene.fixtures, plot))
            free.push_back(plot);

    std::vector<Command> works = list_works(content, scene, free);
    if (works.empty()) return {};
    if (!habits.picks_at_random) {
        const Survey survey(content, scene);
        wanted_ = -1;
        float best = 0;
        for (std::size_t i = 0; i < works.size(); ++i)
            if (const float bargain =
                    plan(survey, works[i], free, habits.doctrine) / std::max(1.f, works[i].value);
                bargain > best) {
                best = bargain;
                wanted_ = static_cast<int>(i);
            }
        if (wanted_ < 0) return {};
    } else if (wanted_ < 0 || wanted_ >= std::ssize(works)) {
        wanted_ = static_cast<int>(random.below(works.size()));
    }
    const Command& work = works[wanted_];
    planned_in_ = scene.run.stage;
    saving_for_ = rounded(work.value);
    if (scene.me().gold < saving_for_) return {};
    saving_for_ = 0;
    wanted_ = -1;
    return work;
}

} // namespace throng
