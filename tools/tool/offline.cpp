#include "shared/bot/bot_run.hpp"
#include "shared/content/builds.hpp"
#include "shared/content/load.hpp"
#include "shared/platform/files.hpp"
#include "shared/progress/entitlements.hpp"
#include "shared/report/report.hpp"
#include "shared/saves/keyframe.hpp"
#include "shared/saves/reading/replay.hpp"
#include "shared/saves/writing/replay_writer.hpp"
#include "shared/sim/modes/modes.hpp"
#include "tools/tool/commands.hpp"

#include <fmt/core.h>

namespace throng {

namespace {

void play_and_record(BotRun& run, Tick last_tick, const std::filesystem::path& file) {
    const World& world = run.world;
    ReplayWriter writer(world);
    while (world.run.phase != Phase::Over && world.tick < last_tick) {
        const TickInput& input = run.next_input();
        step(run.world, input);
        writer.note(input, world);
    }
    write_file_atomically(file, writer.finish(world, label_of(world)));
}

/// So that a slip of the finger replaces no other kind of file.
void require_replaceable(const std::filesystem::path& file) try {
    if (std::filesystem::exists(file) && !std::filesystem::is_empty(file))
        std::ignore = Replay(read_file(file, max_input_log_bytes));
} catch (const std::runtime_error&) {
    throw UsageError(fmt::format("{} is not an earlier input log, so it is not replaced; name another file.",
                                 file.string()));
}

Replay open_replay(const std::filesystem::path& file) {
    std::string bytes = read_file(file, max_input_log_bytes);
    try {
        return Replay(std::move(bytes));
    } catch (const std::runtime_error& error) {
        throw std::runtime_error(fmt::format("Cannot replay {}. {}", file.string(), error.what()));
    }
}

Report report_on(const Content& content, const Build& build) {
    const auto ids = [&](OfferKind kind) {
        Report list = Report::array();
        for (const Holding& held : holdings_of(build, kind))
            list.push_back(named_of(content, {kind, held.def}).id);
        return list;
    };
    Report forks = Report::array();
    for (const Holding& weapon : build.weapons)
        if (weapon.fork != no_def) forks.push_back(content.forks[weapon.fork].id);
    return {{"character", content.characters[build.character].id},
            {"weapons", ids(OfferKind::Weapon)},
            {"forks", forks},
            {"items", ids(OfferKind::Item)},
            {"upgrades", ids(OfferKind::Upgrade)},
            {"augments", ids(OfferKind::Augment)}};
}

Report report_on(const World& world) {
    Report builds = Report::array();
    int reactions = 0;
    for (const Player& player : world.players) {
        if (player.present) builds.push_back(report_on(*world.content, player.kit.build));
        // Each of two players counts one between their statuses.
        reactions += 2 * player.tally.reactions - player.tally.duets;
    }
    return {{"outcome", outcome_names[index_of(world.run.outcome)]},
            {"ticks", world.tick},
            {"stage", world.run.stage},
            {"level", world.run.level},
            {"kills", world.run.kills},
            {"peak_enemies", world.run.peak_enemies},
            {"state_hash", fmt::format("{:016x}", state_hash(world))},
            {"reactions", reactions / 2},
            {"builds", builds}};
}

} // namespace

int run_replay(const std::filesystem::path& file, bool as_keyframe, bool json) {
    constexpr Tick ticks_between_reports = 300 * ticks_per_second;
    Replay replay = open_replay(file);
    if (!replay.has_these_rules())
        fmt::print(stderr, "It was recorded under other rules, so this replay is approximate.\n");
    const World& world = replay.world();
    for (Tick next_report = ticks_between_reports; replay.advance();)
        if (world.tick >= next_report) {
            fmt::print(stderr, "Tick {}, stage {}\n", world.tick, world.run.stage);
            next_report = world.tick + ticks_between_reports;
        }

    Report report = report_on(world);
    report["exact"] = replay.is_exact();
    if (as_keyframe) {
        save_world(world, [](std::string_view part) { fmt::print("{}", part); });
        fmt::print("\n");
    } else {
        print_report(report, json);
    }
    if (replay.divergence())
        throw std::runtime_error(
            fmt::format("The replay disagrees with the log's hash at tick {}.", *replay.divergence()));
    if (!replay.damage().empty())
        throw std::runtime_error(
            fmt::format("Only {} ticks could be played. {}", world.tick, replay.damage().english()));
    return 0;
}

int run_simulate(const SimulateOptions& options, bool json) {
    const SharedContent content = load_modded_content(options.content);
    print_warnings(content->warnings);
    if (const std::size_t maps = maps_for(*content, options.setup.mode).size(); options.setup.map >= maps)
        throw UsageError(fmt::format("--map goes from 0 to {} in this mode.", maps - 1));
    if (!fits_content(*content, options.setup))
        throw UsageError(fmt::format("--danger goes from 0 to {}.", content->dangers.size() - 1));
    // The sandbox never ends by itself, and a mod could make any run endless.
    const Tick default_limit = (descriptor_of(options.setup.mode).is_practice ? 60 : 7200) * ticks_per_second;
    std::vector<Join> team = team_for_seed(*content, options.players, options.setup.seed);
    if (options.maxed)
        for (Join& member : team) member.entitlements = maxed_entitlements(*content);
    if (!options.character.empty()) {
        const DefIndex character = find_def(content->characters, lower_case(trimmed(options.character)));
        if (character == no_def)
            throw UsageError(fmt::format("There is no character '{}'.", clean_text(options.character, 40)));
        for (Join& member : team) member.character = character;
    }
    BotRun run(content, options.setup, team,
               options.bot == "idle" ? BotRun::Skill::Idle : BotRun::Skill::Skilled,
               {.picks_at_random = options.bot == "random"});
    const Tick last_tick = options.max_ticks > 0 ? options.max_ticks : default_limit;
    if (options.record.empty()) {
        run.play_until(last_tick);
    } else {
        require_replaceable(options.record);
        write_file_atomically(options.record,
                              encode_opening(run.world)); // or a bad path would be found only at the end
        play_and_record(run, last_tick, options.record);
    }
    print_report(report_on(run.world), json);
    return 0;
}

} // namespace throng
