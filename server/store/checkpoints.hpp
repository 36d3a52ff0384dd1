#pragma once

#include "server/common/checkpoint.hpp"
#include "shared/math/hash.hpp"
#include "shared/storage/database.hpp"

namespace throng {

/// Of a keyframe or some steps, and of their place in the run.
inline std::int64_t checksum_of(std::string_view bytes, std::int64_t step) {
    return as_sql(hash_bytes(bytes, static_cast<std::uint64_t>(step)));
}

/// These two belong in a transaction. `keyframe` is what `pack_world` made of the checkpoint's world.
void write_checkpoint(Database& database, const Checkpoint& checkpoint, std::string_view keyframe);
void delete_checkpoint(Database& database, std::uint64_t run);

struct SavedRuns {
    std::vector<Checkpoint> runs;   ///< each with the content it was played under
    std::vector<Sentence> warnings; ///< for those that cannot be read, which are left as they are
};

/// The newest, up to `most`, each as it stood at its keyframe.
SavedRuns read_checkpoints(Database& database, const SharedContent& current, std::size_t most,
                           const std::optional<PublicKey>& seating = {});

/// The run that a server on this data directory would seat the profile in, if there is one. For menus:
/// trouble with the database counts as none, and is reported when a server opens it.
SavedRuns find_saved_run(const std::filesystem::path& data_dir, const PublicKey& profile);

} // namespace throng
