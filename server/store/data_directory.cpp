#include "server/store/data_directory.hpp"

#include "shared/base/errors.hpp"
#include "shared/storage/rescue.hpp"
#include <fmt/format.h>

namespace throng {

namespace fs = std::filesystem;

namespace {

/// The address under which a server notes its own key among the known servers.
constexpr std::string_view own_address = "self";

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

Identity identity_for(const ServerConfig& config) {
    return config.key_file.empty() ? Identity::load_or_create(key_file_of(config))
                                   : Identity::load(config.key_file);
}

/// Nothing if the file is missing, damaged or not this user's to read.
std::optional<Identity> key_in(const fs::path& file) try {
    return Identity::load(file);
} catch (const std::runtime_error&) {
    return {};
}

void require_replaceable(const Database& database, const fs::path& file) {
    if (std::error_code error; fs::exists(file, error)) {
        if (fs::equivalent(file, database.path(), error))
            throw UsageError(fmt::format("{} is the database itself; name another file.", file.string()));
        try {
            if (fs::is_other(file)) throw DatabaseError({});
            read_database(file);
        } catch (const DatabaseError&) {
            throw UsageError(fmt::format(
                "{} is not an earlier backup, so it is not replaced; name another file.", file.string()));
        }
    }
}

/// Those of the first release have none.
std::optional<Identity> key_of_backup(Database& backup) {
    if (backup.integer("SELECT count(*) FROM sqlite_schema WHERE name = 'backup_key'") == 0) return {};
    Query rows = backup.query("SELECT line FROM backup_key");
    std::optional<Identity> key = rows.next() ? Identity::from_secret_text(rows.text(0)) : std::nullopt;
    if (!key)
        throw std::runtime_error(
            fmt::format("The key in {} is damaged; give a copy with --key.", backup.path()));
    return key;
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

ServerData open_server_data(const ServerConfig& config) try {
    return open_saved(config);
} catch (const std::runtime_error& error) {
    if (!config.plays_unsaved) throw;
    return open_unsaved(config, sentence_of(error));
}

void write_backup(Database& database, const Identity& key, const fs::path& file) {
    require_replaceable(database, file);
    database.back_up(file, [&](Database& copy) {
        copy.run_script(
            "DROP TABLE IF EXISTS backup_key; CREATE TABLE backup_key (line TEXT NOT NULL) STRICT");
        copy.run("INSERT INTO backup_key VALUES (?)", {key.secret_text()});
    });
}

bool back_up_server(const ServerConfig& config, const fs::path& file) {
    Database database = read_database(config.data_dir / server_database_file);
    if (is_unused(database.path()))
        throw std::runtime_error(
            fmt::format("{} is empty, so there is nothing to back up.", database.path()));
    const std::optional<Identity> key = key_in(key_file_of(config));
    if (key) {
        write_backup(database, *key, file);
    } else {
        require_replaceable(database, file);
        database.back_up(file);
    }
    return key.has_value();
}

std::string restore_server(const ServerConfig& config, const fs::path& backup, const fs::path& key) {
    const std::unique_ptr<FolderLock> lock = lock_data(config.data_dir);
    const fs::path file = link_target(config.data_dir / server_database_file),
                   draft = fs::path(file) += ".restored";
    std::optional<Identity> identity = key.empty() ? std::nullopt : std::optional(Identity::load(key));
    if (is_unused(backup)) throw UsageError(fmt::format("{} is missing or empty.", backup.string()));
    Database saved = read_database(backup);
    if (!identity) identity = key_of_backup(saved);
    saved.back_up(draft, [](Database& copy) {
        copy.run_script("PRAGMA secure_delete = ON; DROP TABLE IF EXISTS backup_key");
    });

    std::string news = fmt::format("Restored {}.", file.string());
    const auto make_way = [&](const fs::path& present) {
        if (fs::exists(present))
            news += fmt::format(" The earlier {} is now {}.", present.filename().string(),
                                set_aside(present, "replaced").string());
    };
    make_way(file);
    fs::remove(fs::path(file) += "-wal");
    move_file(draft, file);
    give_to_folder_owner(file);
    if (!identity)
        return news + " The backup has no key; if the server's is not in place, give it with --key.";

    const std::optional<Identity> present = key_in(key_file_of(config));
    // A key_file may be a whole fleet's, so it is never written.
    const fs::path key_file = config.data_dir / server_key_file;
    if (present && present->public_key() == identity->public_key()) {
        if (config.key_file.empty()) give_to_folder_owner(key_file);
        return news;
    }
    make_way(key_file);
    write_file_atomically(key_file, identity->secret_text() + "\n", FileAccess::OwnerOnly);
    give_to_folder_owner(key_file);
    return news + fmt::format(" Its key is in {}{}.", key_file.string(),
                              config.key_file.empty() ? "" : ", which key_file must name");
}

Sentence repair_server(const fs::path& data_dir) {
    const std::unique_ptr<FolderLock> lock = lock_data(data_dir);
    return repair_database(data_dir / server_database_file);
}

} // namespace throng
