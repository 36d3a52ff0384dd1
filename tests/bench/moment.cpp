#include "server/store/checkpoints.hpp"
#include "shared/bot/bot_run.hpp"
#include "shared/content/load.hpp"
#include "shared/progress/entitlements.hpp"
#include "shared/saves/keyframe.hpp"
#include "shared/storage/profile.hpp"
#include "tests/bench/benchmarks.hpp"

namespace throng {
namespace {

constexpr int seeds_tried_for_a_moment = 60;

/// False if the run ends first.
bool play_to_moment(BotRun& run, const MomentOptions& options) {
    const World& world = run.world;
    const auto has_come = [&] {
        return world.run.stage >= options.stage && world.run.phase == Phase::Combat &&
               (!options.boss || world.horde.holds(world.horde.boss));
    };
    while (world.run.phase != Phase::Over && !has_come()) run.advance();
    run.play_until(world.tick + to_ticks(options.seconds));
    return world.run.phase == Phase::Combat && world.players[0].standing();
}

void save_for_owner(const World& world, const std::filesystem::path& data_dir) {
    Checkpoint checkpoint{1, "MOMENT", std::make_shared<World>(world)};
    checkpoint.seats[0] = {Profile(data_dir).identity().public_key(), "You"};
    for (Seat seat = 1; seat < max_players; ++seat)
        if (world.players[seat].present) checkpoint.seats[seat] = {{}, "Bot"};
    Identity::load_or_create(data_dir / server_key_file);
    Database database = open_database(data_dir / server_database_file);
    database.transaction([&] { write_checkpoint(database, checkpoint, pack_world(world)); });
}

} // namespace

Report save_moment(const MomentOptions& options) {
    const SharedContent content = built_in_content();
    if (!fits_content(*content, options.setup)) throw UsageError("There is no such map or danger level.");
    if (std::filesystem::exists(options.data_dir / server_database_file))
        throw UsageError("That folder has a game's data in it already; name a new one.");
    RunSetup setup = options.setup;
    for (; setup.seed < options.setup.seed + seeds_tried_for_a_moment; ++setup.seed) {
        std::vector<Join> team = team_for_seed(*content, options.players, setup.seed);
        for (Join& member : team)
            if (options.maxed) member.entitlements = maxed_entitlements(*content);
        BotRun run(content, setup, team);
        if (!play_to_moment(run, options)) continue;
        save_for_owner(run.world, options.data_dir);
        return {
            {"seed", setup.seed}, {"stage", run.world.run.stage}, {"enemies", run.world.horde.crowd.count()}};
    }
    throw std::runtime_error("No run got that far.");
}

} // namespace throng
