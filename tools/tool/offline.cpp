#include "shared/bot/bot_run.hpp"
#include "shared/content/enemies.hpp"
#include "shared/content/load.hpp"
#include "shared/progress/entitlements.hpp"
#include "shared/report/report.hpp"
#include "shared/saves/keyframe.hpp"
#include "shared/sim/modes/modes.hpp"
#include "tools/tool/commands.hpp"

#include <fmt/core.h>

namespace throng {

int run_simulate(const SimulateOptions& options, bool json) {
    const SharedContent content = load_modded_content(options.content);
    if (const std::size_t maps = maps_for(*content, options.setup.mode).size(); options.setup.map >= maps)
        throw UsageError(fmt::format("--map goes from 0 to {} in this mode.", maps - 1));
    if (!fits_content(*content, options.setup))
        throw UsageError(fmt::format("--danger goes from 0 to {}.", content->dangers.size() - 1));
    // The sandbox never ends by itself, and a mod could make any run endless.
    const Tick default_limit = (descriptor_of(options.setup.mode).is_practice ? 60 : 7200) * ticks_per_second;
    std::vector<Join> team = team_for_seed(*content, options.players, options.setup.seed);
    if (options.maxed)
        for (Join& member : team) member.entitlements = maxed_entitlements(*content);
    BotRun run(content, options.setup, team, options.idle ? BotRun::Skill::Idle : BotRun::Skill::Skilled);
    run.play_until(options.max_ticks > 0 ? options.max_ticks : default_limit);

    const World& world = run.world;
    print_report({{"outcome", outcome_names[index_of(world.run.outcome)]},
                  {"ticks", world.tick},
                  {"stage", world.run.stage},
                  {"level", world.run.level},
                  {"kills", world.run.kills},
                  {"peak_enemies", world.run.peak_enemies},
                  {"state_hash", fmt::format("{:016x}", state_hash(world))}},
                 json);
    return 0;
}

int run_content(const std::filesystem::path& folder, bool json) {
    const SharedContent content = load_modded_content(folder);
    const auto evolutions = std::ranges::count_if(
        content->weapons, [](const WeaponDef& weapon) { return weapon.recipe.has_value(); });
    const auto bosses = std::ranges::count(content->enemies, true, &EnemyDef::boss);
    print_report({{"characters", content->characters.size()},
                  {"weapons", std::ssize(content->weapons) - evolutions},
                  {"evolutions", evolutions},
                  {"classes", content->classes.size()},
                  {"items", content->items.size()},
                  {"upgrades", content->upgrades.size()},
                  {"enemies", std::ssize(content->enemies) - bosses},
                  {"elites", content->elites.size()},
                  {"bosses", bosses},
                  {"formations", content->formations.size()},
                  {"hazards", content->hazards.size()},
                  {"modifiers", content->modifiers.size()},
                  {"maps", content->maps.size()},
                  {"fixtures", content->fixtures.size()},
                  {"permanent_upgrades", content->permanents.size()},
                  {"challenges", content->challenges.size()}},
                 json);
    return 0;
}

} // namespace throng
