#pragma once

#include "server/common/config.hpp"
#include "shared/platform/files.hpp"
#include "shared/storage/database.hpp"

namespace throng {

/// What a server keeps on disk, opened. No other server can open it meanwhile.
struct ServerData {
    std::unique_ptr<FolderLock> lock;
    Identity identity;
    Database database;
    /// A sentence for each thing that was saved and is not being used, or will not be saved.
    std::vector<Sentence> warnings;
};

/// Throws a sentence if the key or the database cannot be used, unless `config.plays_unsaved`.
ServerData open_server_data(const ServerConfig& config);

/// Throws a sentence if another server or game is using the folder.
std::unique_ptr<FolderLock> lock_data(const std::filesystem::path& data_dir);
std::filesystem::path key_file_of(const ServerConfig& config);

} // namespace throng
