#include "shared/storage/local_profiles.hpp"

#include "shared/platform/files.hpp"
#include "shared/storage/database.hpp"
#include "shared/storage/profile.hpp"

#include <algorithm>

namespace throng {

std::vector<LocalProfile> local_profiles(const std::filesystem::path& data_dir, const PublicKey& owner) {
    std::map<PublicKey, Identity> unnamed;
    std::vector<LocalProfile> profiles;
    try {
        for (const auto& [file, key] : spare_profiles(data_dir))
            if (key != owner) unnamed.emplace(key, Identity::load(file));
        Database database(data_dir / profile_database_file, Database::Access::Read);
        for (Query rows = database.query("SELECT profile, name FROM visitors ORDER BY first_seen, name");
             rows.next();)
            if (const auto named = unnamed.extract(rows.key(0)))
                profiles.push_back({named.mapped(), rows.text(1)});
    } catch (const std::runtime_error&) {
        return profiles; // the title screen has named the cause
    }
    for (const auto& [key, identity] : unnamed) profiles.push_back({identity});
    return profiles;
}

Identity make_local_profile(const std::filesystem::path& data_dir) {
    Identity identity = Identity::generate();
    create_file_atomically(spare_key_file(data_dir, identity.public_key()), identity.secret_text() + "\n",
                           FileAccess::OwnerOnly);
    return identity;
}

std::vector<Identity> guests_of(const Identity& owner) {
    return {owner.derived(1), owner.derived(2), owner.derived(3)};
}

std::vector<PublicKey> keys_played_here(const std::filesystem::path& data_dir, const Identity& owner) {
    std::vector<PublicKey> keys;
    for (const auto& [file, key] : spare_profiles(data_dir)) keys.push_back(key);
    for (const Identity& guest : guests_of(owner)) keys.push_back(guest.public_key());
    return keys;
}

} // namespace throng
