#include <numeric>

#include "shared/bot/bot_run.hpp"
#include "shared/content/builds.hpp"
#include "shared/content/load.hpp"
#include "shared/sim/systems/players/equipment.hpp"
#include "tests/bench/benchmarks.hpp"
#include "tests/support/link_meter.hpp"

namespace throng {
namespace {

/// Enough for most to live through a front, so that the crowd stays in view.
constexpr int reacting_toughness = 20;

/// A team whose statuses cover the screen: oil, fire, frost with lightning, and poison.
void arm_for_reactions(World& world, bool reacts) {
    const Content& content = *world.content;
    const auto weapon = [&](std::string_view id) {
        return Holding{find_def(content.weapons, id), max_weapon_level};
    };
    const std::array<Build, max_players> builds{{{.weapons = {weapon("oil_flask"), weapon("boulder")},
                                                  .augments = {{find_def(content.augments, "black_rain")}}},
                                                 {.weapons = {weapon("flamer"), weapon("salamander")}},
                                                 {.weapons = {weapon("arc_coil"), weapon("maul")},
                                                  .items = {{find_def(content.items, "long_winter")}}},
                                                 {.weapons = {weapon("blowpipe"), weapon("hive")},
                                                  .items = {{find_def(content.items, "pandoras_box")}}}}};
    for (Player& player : world.players) {
        player.kit.build = builds[world.seat_of(player)];
        refit(world, player);
    }
    if (!reacts) world.rules.reactions.bodies_per_second = 0;
    world.demand.hp = reacting_toughness;
    for (Enemy& enemy : world.horde.enemies) enemy.hp = enemy.max_hp *= reacting_toughness;
}

struct ReactionCost {
    double tick_ms = 0, tick_p99_ms = 0, bodies_per_second = 0;
    LinkFigures link;
};

ReactionCost measure_reactions(const NetOptions& options, bool reacts) {
    const RunSetup setup{.mode = Mode::Sandbox, .seed = 1, .sandbox_enemies = options.enemies};
    BotRun run(built_in_content(), setup, {{0}, {1}, {2}, {3}});
    run.advance();
    arm_for_reactions(run.world, reacts);
    run.play_until(to_ticks(settling_seconds));
    ReactionCost cost;
    std::vector<double> times(static_cast<std::size_t>(options.seconds * ticks_per_second));
    for (double& time : times) {
        const TickInput& input = run.next_input();
        time = milliseconds_for([&] { step(run.world, input); });
        for (const Event& event : run.world.events)
            if (event.type == EventType::Reacted) cost.bodies_per_second += event.length / options.seconds;
    }
    // The mean, since fronts come in bursts that a median would leave out.
    cost.tick_ms = std::accumulate(times.begin(), times.end(), 0.0) / static_cast<double>(times.size());
    cost.tick_p99_ms = percentile(times, 0.99);

    const LinkConditions link = parse_link_conditions(options.net_sim);
    Rig rig;
    rig.start_run(max_players, {.setup = setup, .link = link});
    for (RigClient& client : rig.clients) client.piloted = true;
    arm_for_reactions(rig.world(), reacts);
    rig.run_for(settling_seconds);
    cost.link = measure_links(rig, link, options.seconds);
    return cost;
}

} // namespace

Report bench_reactions(const NetOptions& options) {
    const ReactionCost with = measure_reactions(options, true), without = measure_reactions(options, false);
    return {{"enemies", options.enemies},
            {"enemies_in_view", with.link.enemies_in_view},
            {"reacting_bodies_per_s", with.bodies_per_second},
            {"kills_per_s", with.link.kills_per_second},
            {"full_tick_ms", with.tick_ms},
            {"full_tick_p99_ms", with.tick_p99_ms},
            {"baseline_full_tick_ms", without.tick_ms},
            {"times_baseline", with.tick_ms / without.tick_ms},
            {"wire_bytes_per_s", with.link.wire_bytes_per_second},
            {"baseline_wire_bytes_per_s", without.link.wire_bytes_per_second},
            {"near_error_p99_px", with.link.near_error_p99_px},
            {"view_error_p99_px", with.link.view_error_p99_px},
            {"baseline_view_error_p99_px", without.link.view_error_p99_px}};
}

} // namespace throng
