#include "client/app/troubles.hpp"

#include "server/store/data_directory.hpp"
#include "shared/storage/profile.hpp"
#include "shared/storage/rescue.hpp"
#include <fmt/format.h>

namespace throng::client {

void Troubles::mention(Context& context, const std::string& sentence) {
    std::fprintf(stderr, "%s\n", sentence.c_str());
    context.toast(sentence);
}

void Troubles::report(std::string title, std::string sentence, std::optional<Remedy> remedy) {
    std::fprintf(stderr, "%s\n", sentence.c_str());
    notices_.push_back({std::move(title), std::move(sentence), std::move(remedy)});
}

void Troubles::show(Context& context) {
    if (context.visit) {
        for (Notice& notice : notices_)
            if (!std::exchange(notice.is_mentioned, true)) context.toast(notice.sentence);
    } else if (!notices_.empty() && context.screens.size() == 1) {
        Notice& notice = notices_.front();
        context.screens.push_back(
            notice_screen(std::move(notice.title), std::move(notice.sentence), std::move(notice.remedy)));
        notices_.pop_front();
    }
}

Remedy Troubles::remedy(std::string label, std::function<std::string()> work, bool reopens_profile) {
    return {std::move(label), [this, work = std::move(work), reopens_profile](Context& context) {
                try {
                    context.toast(work());
                    if (reopens_profile) open_profile(context);
                } catch (const std::runtime_error& error) {
                    report("That did not work", error.what());
                }
            }};
}

void Troubles::open_profile(Context& context) {
    try {
        context.profile = std::make_shared<Profile>(context.options.data_dir, context.options.threading);
    } catch (const std::runtime_error& error) {
        return open_unsaved_profile(context, error);
    }
    const std::vector<std::string> warnings = context.profile->warnings();
    if (warnings.empty()) return;
    std::optional<Remedy> giving_up;
    if (context.profile->has_lost_keys()) {
        giving_up = remedy(
            "Stop reminding me",
            [profile = context.profile] {
                profile->give_up_lost_keys();
                return "Those runs stay saved, and count again if their key comes back.";
            },
            false);
        giving_up->is_advised = false;
    }
    report("Some progress is missing", fmt::format("{}", fmt::join(warnings, "\n")), giving_up);
}

void Troubles::take_up_profile(Context& context, const std::filesystem::path& file) {
    const Options& options = context.options;
    context.profile->flush();
    try {
        if (spare_profiles(options.data_dir).contains(file))
            return_to_profile(options.data_dir, file, options.threading);
        else
            import_profile(options.data_dir, file, options.threading);
    } catch (const DatabaseError&) {
        open_profile(context); // the key may have been replaced by then
        throw;
    }
    open_profile(context);
}

void Troubles::open_unsaved_profile(Context& context, const std::runtime_error& cause) {
    const std::filesystem::path &data_dir = context.options.data_dir, key = data_dir / profile_key_file,
                                database = data_dir / profile_database_file;
    Identity identity = Identity::generate();
    std::optional<Remedy> offer;
    try {
        identity = Identity::load_or_create(key);
    } catch (const std::runtime_error&) {
        if (std::error_code unreadable; std::filesystem::is_regular_file(key, unreadable)) {
            offer = remedy(
                "Make a new key",
                [key] { return "The damaged key is now " + set_aside(key, "damaged").string() + "."; }, true);
            offer->is_advised = false;
        }
    }
    if (const auto* error = dynamic_cast<const DatabaseError*>(&cause);
        error && error->cause == DatabaseError::Cause::Damage)
        offer = remedy("Repair it", [database] { return repair_database(database); }, true);
    context.profile = std::make_shared<Profile>(identity, salvage(database), data_dir);
    report("Progress is not being saved",
           fmt::format("{} You can play meanwhile, but what you earn is not saved in your profile.",
                       cause.what()),
           offer);
}

void Troubles::open_storage(Context& context) {
    open_profile(context);
    const std::filesystem::path& data_dir = context.options.data_dir;
    try {
        if (!is_unused(data_dir / server_database_file)) read_database(data_dir / server_database_file);
    } catch (const DatabaseError& error) {
        // Any other cause is named when a run starts.
        if (error.cause == DatabaseError::Cause::Damage)
            report("Runs are not being saved", error.what(),
                   remedy("Repair it", [data_dir] { return repair_server(data_dir); }, false));
    }
}

} // namespace throng::client
