#include "shared/sim/state/synergy.hpp"
#include "shared/sim/systems/players/equipment.hpp"
#include "tools/tool/balance/trials.hpp"

// How fast given builds kill, each in the same short fight.

namespace throng {
namespace {

constexpr int trial_level = 3;
/// By mode. Much later, one weapon alone lets the horde pile up as it never does in play.
constexpr std::array trial_stages{7, 3, 1};
/// By mode: when a player first has a weapon of that level.
constexpr std::array company_stages{3, 2, 1};
/// By mode: the last but one.
constexpr std::array late_stages{19, 19, 17};
constexpr std::size_t trials_per_weapon = 8;

struct Fight {
    std::vector<Build> builds;
    int stage = 1;
    float gold = 0;
    bool is_flooded = false; ///< on the highest danger level, so that no build runs out of enemies
};

struct KillPace {
    double damage = 0, kills = 0; ///< a second
};

/// Through a wave or a minute, with players who are hurt but cannot fall.
KillPace pace_in(const Study& study, const Fight& fight, std::size_t index) {
    std::vector<Join> team;
    team.reserve(fight.builds.size());
    for (const Build& build : fight.builds) team.push_back({static_cast<Seat>(team.size()), build.character});
    const auto danger = static_cast<std::uint8_t>(fight.is_flooded ? study.content->dangers.size() - 1 : 0);
    BotRun run(study.content, {.mode = study.options.mode, .danger = danger, .seed = study.seed(index)},
               team);
    run.advance();
    World& world = run.world;
    world.mode->jump_stages(world, fight.stage - 1);
    for (const Join& member : team) {
        Player& player = world.players[member.seat];
        player.wants_quick_time = false;
        player.god = true;
        player.kit.build = fight.builds[member.seat];
        refit(world, player);
    }
    Tick ticks = 0;
    for (; world.run.phase <= Phase::Combat && ticks < 60 * ticks_per_second;
         ticks += world.run.phase == Phase::Combat ? 1 : 0) {
        // Cars and buildings would add their damage, and cards, chests and merchants their goods.
        for (std::size_t row = 0; row < world.fixtures.rows(); ++row)
            if (world.fixture_def(row).role != Role::Base) world.fixtures.remove(row);
        world.fixtures.sweep();
        for (Player& player : world.players) player.gold = fight.gold;
        TickInput& input = run.next_input();
        for (Player& player : world.players) player.kit.hand = {};
        std::erase_if(input.commands,
                      [](const SeatCommand& order) { return order.command.action != Action::Ready; });
        step(world, input);
    }
    KillPace pace;
    for (const Player& player : world.players) {
        pace.damage += player.tally.total_damage() * ticks_per_second / ticks;
        pace.kills += static_cast<double>(player.tally.kills) * ticks_per_second / ticks;
    }
    return pace;
}

Build with_only(DefIndex weapon) {
    return {.weapons = {{weapon, trial_level}}};
}

/// Each thing but the character gives way to another of its kind, tier and level, drawn by chance.
Build shuffled(const Content& content, const Build& build, Random random) {
    Build other = build;
    other.weapons = other.items = other.upgrades = other.augments = {};
    for (const OfferKind kind : held_kinds)
        for (const Holding& held : holdings_of(build, kind)) {
            const Offer old{kind, held.def};
            const int drawn = random.weighted(table_size(content, kind), [&](std::size_t def) {
                const Offer offer{kind, static_cast<DefIndex>(def)};
                const bool holds_as_many =
                    kind == OfferKind::Item
                        ? content.items[def].limit >= held.level
                        : kind != OfferKind::Upgrade ||
                              content.upgrades[def].levels == content.upgrades[held.def].levels;
                return level_of(other, offer) == 0 && holds_as_many &&
                               tier_of(content, offer) == tier_of(content, old) &&
                               is_evolution(content, offer) == is_evolution(content, old)
                           ? 1.f
                           : 0.f;
            });
            Holding twin{drawn < 0 ? held.def : static_cast<DefIndex>(drawn), held.level, no_def,
                         held.polish};
            if (const auto forks =
                    kind == OfferKind::Weapon ? open_forks(content, twin) : std::span<const DefIndex>();
                !forks.empty())
                twin.fork = forks[random.below(forks.size())];
            (kind == OfferKind::Weapon    ? other.weapons
             : kind == OfferKind::Item    ? other.items
             : kind == OfferKind::Upgrade ? other.upgrades
                                          : other.augments)
                .push_back(twin);
        }
    return other;
}

/// The weapons that give this status and nothing else that reacts.
std::vector<DefIndex> weapons_giving(const Content& content, Reagents status) {
    std::vector<DefIndex> weapons;
    for (std::size_t def = 0; def < content.weapons.size(); ++def)
        if (!content.weapons[def].recipe &&
            reagents_of(content, content.weapons[def].perk, trial_level) == status)
            weapons.push_back(static_cast<DefIndex>(def));
    return weapons;
}

/// The ratio of the means, and how far chance could have moved it, 19 times in 20.
Report comparison_of(const std::string& name, const std::vector<std::pair<double, double>>& pairs) {
    std::vector<double> better, plain, squares;
    for (const auto& [first, second] : pairs) {
        better.push_back(first);
        plain.push_back(second);
    }
    const double baseline = std::max(mean(plain), 1e-9), ratio = mean(better) / baseline;
    for (const auto& [first, second] : pairs)
        squares.push_back((first - ratio * second) * (first - ratio * second));
    return {
        {"name", name},
        {"runs", pairs.size()},
        {"kills_per_s", mean(better)},
        {"baseline_kills_per_s", mean(plain)},
        {"ratio", ratio},
        {"margin",
         1.96 * std::sqrt(mean(squares) / std::max(1.0, static_cast<double>(pairs.size()) - 1)) / baseline}};
}

std::size_t fights_of(const Study& study) {
    return std::max<std::size_t>(1, study.runs() / 4);
}

} // namespace

Report weapon_rows(const Study& study) {
    const Content& content = *study.content;
    const std::size_t weapons =
        std::ranges::count_if(content.weapons, [](const WeaponDef& weapon) { return !weapon.recipe; });
    const std::vector<double> trials =
        in_parallel("Weapons", weapons * trials_per_weapon, [&](std::size_t index) {
            const Fight fight{{with_only(static_cast<DefIndex>(index / trials_per_weapon))},
                              trial_stages.at(index_of(study.options.mode))};
            return pace_in(study, fight, index % trials_per_weapon).damage;
        });
    std::vector<double> damage;
    for (auto first = trials.begin(); first != trials.end(); first += trials_per_weapon)
        damage.push_back(mean({first, first + trials_per_weapon}));
    Report rows = Report::array();
    for (std::size_t i = 0; i < weapons; ++i)
        rows.push_back({{"name", content.weapons[i].id},
                        {"damage_per_s", damage[i]},
                        {"of_median", damage[i] / median(damage)},
                        {"support", content.weapons[i].support}});
    return rows;
}

Report commitment_rows(const Study& study) {
    const Content& content = *study.content;
    const int stage = late_stages.at(index_of(study.options.mode));
    Report rows = Report::array();
    for (std::size_t tag = 0; tag < content.tags.size(); ++tag) {
        if (content.tags[tag].archetype.empty()) continue;
        const Trial trial{.players = 1, .habits = {.tag = static_cast<DefIndex>(tag)}};
        rows.push_back(comparison_of(
            content.tags[tag].id,
            in_parallel("Commitment to " + content.tags[tag].id, fights_of(study), [&](std::size_t index) {
                // It cannot fall while it drafts, so that the weaker builds are measured too.
                BotRun run = begin_run(study, trial, index);
                Player& player = run.world.players[0];
                for (run.advance(), player.god = true; run.world.run.stage < stage &&
                                                       run.world.run.phase != Phase::Over &&
                                                       run.world.time < longest_trial;)
                    run.advance();
                const Build& drafted = player.kit.build;
                return std::pair(
                    pace_in(study, {{drafted}, stage, player.gold, true}, index).kills,
                    pace_in(study,
                            {{shuffled(content, drafted, {study.seed(index)})}, stage, player.gold, true},
                            index)
                        .kills);
            })));
    }
    return rows;
}

Report company_rows(const Study& study) {
    const Content& content = *study.content;
    Report rows = Report::array();
    for (const ReactionDef& reaction : content.reactions) {
        if (std::popcount(reaction.needs) != 2 || (reaction.needs & ~all_statuses)) continue;
        const Reagents second = std::bit_floor(reaction.needs);
        const std::vector<DefIndex> ones = weapons_giving(content, reaction.needs ^ second),
                                    others = weapons_giving(content, second);
        if (ones.empty() || others.empty()) continue;
        rows.push_back(comparison_of(
            reaction.id, in_parallel("Company in " + reaction.id, fights_of(study), [&](std::size_t index) {
                const DefIndex one = ones[index % ones.size()],
                               other = others[index / ones.size() % others.size()];
                const auto kills = [&](DefIndex mine, DefIndex yours) {
                    return pace_in(study,
                                   {{with_only(mine), with_only(yours)},
                                    company_stages.at(index_of(study.options.mode)),
                                    0,
                                    true},
                                   index)
                        .kills;
                };
                return std::pair(kills(one, other), (kills(one, one) + kills(other, other)) / 2);
            })));
    }
    return rows;
}

} // namespace throng
