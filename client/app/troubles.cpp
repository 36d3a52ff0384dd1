#include "client/app/troubles.hpp"

#include "server/store/backup.hpp"
#include "shared/storage/profile.hpp"
#include "shared/storage/rescue.hpp"
#include <fmt/format.h>

namespace throng::client {

void Troubles::mention(Context& context, const Sentence& sentence) {
    std::fprintf(stderr, "%s\n", sentence.english().c_str());
    context.toast(sentence.text());
}

void Troubles::report(const MsgId& title, Sentence sentence, std::optional<Remedy> remedy) {
    std::fprintf(stderr, "%s\n", sentence.english().c_str());
    notices_.push_back({title, std::move(sentence), std::move(remedy)});
}

void Troubles::show(Context& context) {
    if (context.visit) {
        for (Notice& notice : notices_)
            if (!std::exchange(notice.is_mentioned, true)) context.toast(notice.sentence.text());
    } else if (!notices_.empty() && context.screens.size() == 1) {
        Notice& notice = notices_.front();
        context.screens.push_back(
            notice_screen(tr(notice.title), notice.sentence.text(), std::move(notice.remedy)));
        notices_.pop_front();
    }
}

Remedy Troubles::remedy(std::string label, std::function<Sentence()> work, bool reopens_profile) {
    return {std::move(label), [this, work = std::move(work), reopens_profile](Context& context) {
                try {
                    context.toast(work().text());
                    if (reopens_profile) open_profile(context);
                } catch (const std::runtime_error& error) {
                    report(msgid("That did not work"), sentence_of(error));
                }
            }};
}

void Troubles::open_profile(Context& context) {
    try {
        context.profile = std::make_shared<Profile>(context.options.data_dir, context.options.threading);
    } catch (const std::runtime_error& error) {
        return open_unsaved_profile(context, error);
    }
    Sentence warnings;
    for (const Sentence& warning : context.profile->warnings()) warnings = followed_by(warnings, warning);
    if (warnings.empty()) return;
    std::optional<Remedy> giving_up;
    if (context.profile->has_lost_keys()) {
        giving_up = remedy(
            tr("Stop reminding me"),
            [profile = context.profile] {
                profile->give_up_lost_keys();
                return tr_later("Those runs stay saved, and count again if their key comes back.");
            },
            false);
        giving_up->is_advised = false;
    }
    report(msgid("Some progress is missing"), warnings, giving_up);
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
                tr("Make a new key"),
                [key] {
                    return tr_later("The damaged key is now {file}.", set_aside(key, "damaged").string());
                },
                true);
            offer->is_advised = false;
        }
    }
    if (const auto* error = dynamic_cast<const DatabaseError*>(&cause);
        error && error->cause == DatabaseError::Cause::Damage)
        offer = remedy(tr("Repair it"), [database] { return repair_database(database); }, true);
    context.profile = std::make_shared<Profile>(identity, salvage(database), data_dir);
    report(msgid("Progress is not being saved"),
           tr_later("{cause} You can play meanwhile, but what you earn is not saved in your profile.",
                    sentence_of(cause)),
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
            report(msgid("Runs are not being saved"), error.sentence,
                   remedy(tr("Repair it"), [data_dir] { return repair_server(data_dir); }, false));
    }
}

} // namespace throng::client
