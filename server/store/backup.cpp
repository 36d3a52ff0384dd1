#include "server/store/backup.hpp"

#include "server/store/data_directory.hpp"
#include "shared/base/errors.hpp"
#include "shared/storage/rescue.hpp"
#include <fmt/format.h>

namespace throng {

namespace fs = std::filesystem;

namespace {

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

} // namespace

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
