#pragma once

#include "server/common/config.hpp"
#include "shared/storage/database.hpp"

namespace throng {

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
