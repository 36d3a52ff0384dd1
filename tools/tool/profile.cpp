#include "shared/storage/profile.hpp"

#include "shared/base/text.hpp"
#include "shared/content/load.hpp"
#include "shared/platform/files.hpp"
#include "shared/progress/records.hpp"
#include "shared/report/report.hpp"
#include "shared/storage/rescue.hpp"
#include "tools/tool/commands.hpp"

#include <fmt/core.h>

namespace throng {
namespace {

DefIndex upgrade_called(const Content& content, std::string_view typed) {
    const DefIndex def = find_def(content.permanents, lower_case(trimmed(typed)));
    if (def != no_def) return def;
    std::string ids;
    for (const PermanentDef& upgrade : content.permanents) ids += (ids.empty() ? "" : ", ") + upgrade.id;
    throw UsageError(fmt::format("There is no upgrade '{}'; there are {}.", clean_text(typed, 40), ids));
}

void buy(const Content& content, Profile& profile, DefIndex def) {
    const PermanentDef& upgrade = content.permanents[def];
    const int level = profile.entitlements().levels[def] + 1;
    if (level > upgrade.levels) throw std::runtime_error(upgrade.name + " is at its last level.");
    if (!profile.set_level(def, level))
        throw std::runtime_error(fmt::format("{} level {} costs {} points, and the profile has {} left.",
                                             upgrade.name, level, price_of(upgrade, level),
                                             profile.unspent_points()));
}

Report report_of(const Content& content, const Profile& profile) {
    const Entitlements entitlements = profile.entitlements();
    Report upgrades = Report::array();
    for (std::size_t def = 0; def < content.permanents.size(); ++def)
        upgrades.push_back({{"id", content.permanents[def].id},
                            {"level", entitlements.levels[def]},
                            {"levels", content.permanents[def].levels}});
    Report bests = Report::array();
    for (const Receipt* run : personal_bests(profile.history()))
        bests.push_back({{"mode", run->mode},
                         {"danger", run->danger},
                         {"stage", run->count(Measure::Stage)},
                         {"seconds", run->seconds},
                         {"character", run->character},
                         {"version", run->game_version}});
    const auto is_finished = [&](const ChallengeDef& challenge) {
        return is_done(profile.career(), challenge);
    };
    return {{"profile_id", to_hex(profile.identity().public_key())},
            {"points", entitlements.points},
            {"unspent_points", profile.unspent_points()},
            {"runs", profile.career().receipts},
            {"challenges_done", std::ranges::count_if(content.challenges, is_finished)},
            {"challenges", content.challenges.size()},
            {"upgrades", upgrades},
            {"bests", bests},
            {"warnings", in_english(profile.warnings())}};
}

/// Only reading works from a full or read-only disk too.
std::unique_ptr<Profile> open_profile(const std::filesystem::path& data_dir, bool only_reads) try {
    const std::filesystem::path key = data_dir / profile_key_file,
                                database = data_dir / profile_database_file;
    if (!only_reads || is_unused(key) || is_unused(database)) return std::make_unique<Profile>(data_dir);
    return std::make_unique<Profile>(Identity::load(key), read_database(database), data_dir);
} catch (const DatabaseError& error) {
    if (error.cause != DatabaseError::Cause::Damage) throw;
    throw std::runtime_error(fmt::format("{} 'throng-tool profile repair' does that.", error.what()));
}

} // namespace

int run_profile(const ProfileOptions& options, bool json) {
    using enum ProfileOptions::Action;
    const std::filesystem::path data_dir =
        options.data_dir.empty() ? default_data_directory() : options.data_dir;
    if (options.action == Import)
        if (const auto moved = import_profile(data_dir, options.file))
            fmt::print(stderr, "The key of the profile that was here is now in {}.\n", moved->string());

    if (options.action == Repair)
        fmt::print(stderr, "{}\n", repair_database(data_dir / profile_database_file).english());
    const SharedContent content = load_modded_content(options.content);
    const std::unique_ptr<Profile> opened =
        open_profile(data_dir, options.action == Show || options.action == Export);
    Profile& profile = *opened;
    profile.set_content(content);
    if (options.action == Export) {
        export_profile(profile, options.file);
        fmt::print(stderr, "Wrote {}. Whoever has that file can play as you.\n", options.file.string());
    } else if (options.action == Buy) {
        buy(*content, profile, upgrade_called(*content, options.upgrade));
    } else if (options.action == Refund && options.upgrade.empty()) {
        profile.allocate({});
    } else if (options.action == Refund) {
        profile.set_level(upgrade_called(*content, options.upgrade), 0);
    }
    profile.flush();
    print_warnings(in_english(profile.warnings()));
    print_report(report_of(*content, profile), json);
    return 0;
}

} // namespace throng
