#include "server/store/data_directory.hpp"

#include "shared/base/errors.hpp"
#include "shared/storage/rescue.hpp"
#include <fmt/format.h>

namespace throng {

namespace fs = std::filesystem;

namespace {

/// The address under which a server notes its own key among the known servers.
constexpr std::string_view own_address = "self";

Identity identity_for(const ServerConfig& config) {
    return config.key_file.empty() ? Identity::load_or_create(key_file_of(config))
                                   : Identity::load(config.key_file);
}

/// A database of the first release does not say which key it was used with.
bool seems_to_lack_its_key(ServerData& data, bool had_key) {
    const auto has_rows = [&](std::string_view sql, std::initializer_list<SqlValue> values = {}) {
        return data.database.query(sql, values).next();
    };
    return !had_key || (has_rows("SELECT 1 FROM receipts") &&
                        !has_rows("SELECT 1 FROM receipts WHERE issuer = ?", {data.identity.public_key()}));
}

void check_key(const ServerConfig& config, ServerData& data, bool had_key, bool had_database) {
    const PublicKey& key = data.identity.public_key();
    std::optional<PublicKey> earlier;
    if (Query rows = data.database.query("SELECT key FROM known_servers WHERE address = ?", {own_address});
        rows.next())
        earlier = rows.key(0);
    if (earlier == key) return;
    const bool still_counts = !earlier || config.trust == TrustSetting::All ||
                              std::ranges::count(config.trusted_keys, *earlier) > 0;
    if (earlier || (had_database && seems_to_lack_its_key(data, had_key)))
        data.warnings.push_back(followed_by(
            tr_later(!had_key ? msgid("{file} was missing and has been made anew, so players may be told "
                                      "that the server has changed. Put the earlier key back if you have it.")
                     : earlier
                         ? msgid("{file} is not the key that this database was used with, so players may be "
                                 "told that the server has changed. Put the earlier key back if you have it.")
                         : msgid("{file} has signed none of this database's receipts, so players may be told "
                                 "that the server has changed. Put the earlier key back if you have it."),
                     key_file_of(config).string()),
            still_counts ? ""
                         : fmt::format("Its own receipts do not count unless trusted_keys lists {}.",
                                       to_hex(*earlier))));
    if (still_counts)
        data.database.run("REPLACE INTO known_servers (address, key) VALUES (?, ?)", {own_address, key});
}

ServerData open_saved(const ServerConfig& config) {
    std::unique_ptr<FolderLock> lock = lock_data(config.data_dir);
    const fs::path file = config.data_dir / server_database_file;
    const bool had_key = !is_unused(key_file_of(config)), had_database = !is_unused(file);
    // A fleet's pods start with a key from elsewhere and no database.
    const bool has_lost_database =
        !had_database && (fs::exists(file) || (had_key && config.key_file.empty()));
    ServerData data{std::move(lock), identity_for(config), open_database(file)};
    if (has_lost_database)
        data.warnings.push_back(tr_later("{file} was missing or empty, so it starts with no receipts, bans "
                                         "or saved runs. Restore a backup if you have one.",
                                         file.string()));
    check_key(config, data, had_key, had_database);
    return data;
}

ServerData open_unsaved(const ServerConfig& config, const Sentence& cause) {
    ServerData data{nullptr, Identity::generate(), salvage(config.data_dir / server_database_file)};
    data.warnings.push_back(tr_later("Runs cannot be saved to continue later. {cause}", cause));
    try {
        data.identity = identity_for(config);
        data.lock = lock_data(config.data_dir);
    } catch (const std::runtime_error&) {
        // They may be another server's, and going on at this moment.
        data.database.run("DELETE FROM checkpoints");
    }
    return data;
}

} // namespace

std::unique_ptr<FolderLock> lock_data(const fs::path& data_dir) {
    std::error_code reported_later;
    fs::create_directories(data_dir, reported_later);
    auto lock = std::make_unique<FolderLock>(link_target(data_dir / server_database_file).parent_path());
    if (lock->is_held_by_another())
        throw Failure(tr_later("Another Throng server or game is using {folder}; stop it, or name another "
                               "folder with --data-dir.",
                               data_dir.string()));
    return lock;
}

fs::path key_file_of(const ServerConfig& config) {
    return config.key_file.empty() ? config.data_dir / server_key_file : config.key_file;
}

ServerData open_server_data(const ServerConfig& config) try {
    return open_saved(config);
} catch (const std::runtime_error& error) {
    if (!config.plays_unsaved) throw;
    return open_unsaved(config, sentence_of(error));
}

} // namespace throng
