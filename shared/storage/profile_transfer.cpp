#include "shared/storage/profile.hpp"

#include "shared/base/errors.hpp"
#include "shared/platform/files.hpp"
#include "shared/progress/formats.hpp"
#include "shared/storage/rescue.hpp"

namespace throng {

namespace fs = std::filesystem;

namespace {

std::optional<fs::path> replace_key(const fs::path& data_dir, const Identity& identity, Threading threading) {
    const fs::path key_file = data_dir / profile_key_file;
    std::optional<fs::path> moved_aside;
    if (fs::exists(key_file) && !is_key_file(key_file)) {
        moved_aside = set_aside(key_file, "damaged");
    } else if (fs::exists(key_file)) {
        // Opening it also shows, before anything is changed, that the database can be written.
        const Identity present = Profile(data_dir, threading).identity();
        if (present.public_key() != identity.public_key()) {
            moved_aside = spare_key_file(data_dir, present.public_key());
            write_file_atomically(*moved_aside, present.secret_text() + "\n", FileAccess::OwnerOnly);
        }
    }
    write_file_atomically(key_file, identity.secret_text() + "\n", FileAccess::OwnerOnly);
    give_to_folder_owner(key_file);
    return moved_aside;
}

} // namespace

void export_profile(const Profile& profile, const fs::path& file) {
    // It would look like a backup, and might replace the real one.
    if (profile.receipts().empty() && profile.has_lost_keys())
        throw Failure(tr_later("There is nothing to export. {cause}", profile.warnings().front()));
    try {
        if (!fs::is_other(file) && !is_unused(file)) read_export(read_file(file, max_export_bytes));
    } catch (const std::runtime_error&) {
        throw UsageError(file.string() +
                         " is not an earlier export, so it is not replaced; name another file.");
    }
    ProfileExport exported{profile.identity().secret_text(), profile.allocation(), profile.discarded()};
    for (const auto& [key, held] : profile.receipts()) exported.receipts.push_back(held.text);
    write_file_atomically(file, write_export(exported), FileAccess::OwnerOnly);
}

std::optional<fs::path> import_profile(const fs::path& data_dir, const fs::path& file, Threading threading) {
    const std::string text = read_file(file, max_export_bytes);
    ProfileExport imported;
    std::optional<Identity> identity;
    try {
        imported = read_export(text);
        identity = Identity::from_secret_text(imported.key);
        if (!identity) throw Failure(tr_later("its key is damaged"));
        for (std::size_t i = 0; i < imported.receipts.size(); ++i)
            if (!open_receipt(imported.receipts[i], identity->public_key()))
                throw Failure(tr_later("receipt {number} is damaged or another profile's", i + 1));
    } catch (const std::runtime_error& error) {
        throw UsageError(tr_later("Cannot import {file}: {cause}.", file.string(), sentence_of(error)));
    }

    std::optional<fs::path> moved_aside = replace_key(data_dir, *identity, threading);
    Profile profile(data_dir, threading);
    profile.keep(imported.receipts);
    profile.allocate(imported.allocation);
    for (const PublicKey& issuer : imported.discarded) profile.set_discarded(issuer, true);
    profile.flush();
    return moved_aside;
}

std::map<fs::path, PublicKey> spare_profiles(const fs::path& data_dir) {
    std::map<fs::path, PublicKey> found;
    std::error_code unreadable;
    for (auto entry = fs::directory_iterator(data_dir, unreadable); entry != end(entry);
         entry.increment(unreadable)) {
        const fs::path& file = entry->path();
        if (file.extension() != ".key") continue;
        try {
            if (const PublicKey key = Identity::load(file).public_key();
                file == spare_key_file(data_dir, key))
                found[file] = key;
        } catch (const std::runtime_error&) {
            continue; // one that cannot be read is not offered
        }
    }
    return found;
}

void return_to_profile(const fs::path& data_dir, const fs::path& spare_key, Threading threading) {
    replace_key(data_dir, Identity::load(spare_key), threading);
}

} // namespace throng
