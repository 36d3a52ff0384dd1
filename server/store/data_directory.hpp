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

// These throw a sentence on failure. Only the first two work while a server is running.

/// A copy of the database that holds the key too. It replaces only an earlier backup.
void write_backup(Database& database, const Identity& key, const std::filesystem::path& file);
/// False if there was no key to put in it.
bool back_up_server(const ServerConfig& config, const std::filesystem::path& file);
/// Puts a backup and its key, or else the one in the file `key`, in place of what is there, which is set
/// aside. Says what was done.
std::string restore_server(const ServerConfig& config, const std::filesystem::path& backup,
                           const std::filesystem::path& key = {});
Sentence repair_server(const std::filesystem::path& data_dir);

} // namespace throng
