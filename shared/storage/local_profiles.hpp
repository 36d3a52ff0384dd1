#pragma once

#include "shared/progress/identity.hpp"
#include "shared/text/stock_names.hpp"

// The profiles of others who play at this computer. Their keys lie beside the owner's, and their runs are in
// the same database.

namespace throng {

struct LocalProfile {
    Identity identity;
    std::string name; ///< empty for one that an import has set aside

    std::string label() const {
        return name.empty() ? unnamed_profile_name(short_key(identity.public_key())) : name;
    }
};

/// All but the owner's: the named ones first, in the order in which they were made.
std::vector<LocalProfile> local_profiles(const std::filesystem::path& data_dir, const PublicKey& owner);
/// Writes its key. Throws a sentence.
Identity make_local_profile(const std::filesystem::path& data_dir);
/// A guest has no file. The keys follow from the owner's, so that a guest gets a saved seat back.
std::vector<Identity> guests_of(const Identity& owner);

/// Those of the local profiles and the guests.
std::vector<PublicKey> keys_played_here(const std::filesystem::path& data_dir, const Identity& owner);

} // namespace throng
