#include "tests/bench/mid_game.hpp"

#include "server/store/checkpoints.hpp"
#include "shared/bot/bot_run.hpp"
#include "shared/content/load.hpp"
#include "shared/progress/entitlements.hpp"
#include "shared/saves/keyframe.hpp"

#include <fmt/core.h>

namespace throng {
namespace {

constexpr int first_wave = 8;
constexpr int rooms_a_seed = 10;
constexpr Tick combat_ticks_between_rooms = 757; ///< ten of them span waves 8 to 12

} // namespace

std::vector<World> mid_game_worlds(int count) {
    std::vector<World> worlds;
    for (std::uint64_t seed = 1; std::ssize(worlds) < count; ++seed) {
        BotRun run(built_in_content(), {.seed = seed}, team_for_seed(*built_in_content(), max_players, seed));
        Tick combat_ticks = 0;
        for (int taken = 0;
             taken < rooms_a_seed && std::ssize(worlds) < count && run.world.run.phase != Phase::Over;) {
            run.advance();
            // They take hits but cannot die, so no room drops out of the measurement.
            for (Player& player : run.world.players) player.god = true;
            if (run.world.run.stage < first_wave || run.world.run.phase != Phase::Combat) continue;
            if (++combat_ticks % combat_ticks_between_rooms != 0) continue;
            worlds.push_back(run.world);
            ++taken;
        }
        fmt::print(stderr, "Played {} of {} runs to mid-game\n", worlds.size(), count);
    }
    return worlds;
}

BotRun hardest_horde_run(std::uint64_t seed) {
    const SharedContent content = built_in_content();
    std::vector<Join> team = team_for_seed(*content, max_players, seed);
    for (Join& member : team) member.entitlements = maxed_entitlements(*content);
    const auto danger = static_cast<std::uint8_t>(content->dangers.size() - 1);
    return {content, {.mode = Mode::Horde, .danger = danger, .seed = seed}, team};
}

std::vector<Identity> save_as_rooms(const std::vector<World>& worlds, const std::filesystem::path& data_dir) {
    std::vector<Identity> players;
    Database database = open_database(data_dir / server_database_file);
    database.transaction([&] {
        for (std::size_t room = 0; room < worlds.size(); ++room) {
            Checkpoint checkpoint{room + 1, fmt::format("ROOM{:04}", room),
                                  std::make_shared<World>(worlds[room])};
            for (std::optional<SeatHolder>& seat : checkpoint.seats)
                seat = {players.emplace_back(Identity::generate()).public_key(), "Light"};
            write_checkpoint(database, checkpoint, pack_world(worlds[room]));
        }
    });
    return players;
}

} // namespace throng
