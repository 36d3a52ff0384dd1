#include "shared/storage/database.hpp"

#include "shared/base/errors.hpp"
#include "shared/base/overloaded.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include <algorithm>
#include <cstring>

namespace throng {

namespace fs = std::filesystem;

namespace {

constexpr int busy_timeout_ms = 1500;
constexpr std::int64_t throng_application_id = 0x54687267;
constexpr std::string_view damaged = "it is damaged; restore a backup, or move it away to start afresh";

[[noreturn]] void fail(std::string_view path, std::string_view cause) {
    throw DatabaseError(fmt::format("The database {} cannot be used: {}.", path, cause));
}

std::string cause_of(sqlite3* connection) {
    switch (sqlite3_errcode(connection)) {
    case SQLITE_BUSY: return "another program has it locked; close that program";
    case SQLITE_READONLY: return "it or its folder is read-only; allow writing to both";
    case SQLITE_FULL: return "the disk is full; free some space";
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB: return std::string(damaged);
    case SQLITE_IOERR:
    case SQLITE_CANTOPEN:
        return fmt::format("{} ({})", sqlite3_errmsg(connection),
                           std::strerror(sqlite3_system_errno(connection)));
    default: return sqlite3_errmsg(connection);
    }
}

void check(sqlite3* connection, int result) {
    if (result != SQLITE_OK && result != SQLITE_ROW && result != SQLITE_DONE)
        fail(sqlite3_db_filename(connection, "main"), cause_of(connection));
}

/// Only reads, so that a refused file is not changed.
void inspect(Database& database, std::int64_t newest_version) {
    const std::int64_t version = database.integer("PRAGMA user_version");
    const bool is_blank = version == 0 && database.integer("SELECT count(*) FROM sqlite_schema") == 0;
    if (!is_blank && database.integer("PRAGMA application_id") != throng_application_id)
        fail(database.path(), "it is not Throng's; move it away");
    if (version > newest_version || version < 0)
        fail(database.path(), "a newer version of Throng wrote it; use that version");
    if (Query rows = database.query("PRAGMA quick_check(1)"); !rows.next() || rows.text(0) != "ok")
        fail(database.path(), damaged);
}

} // namespace

void Query::Finalise::operator()(sqlite3_stmt* statement) const {
    sqlite3_finalize(statement);
}

bool Query::next() {
    const int result = sqlite3_step(statement_.get());
    check(sqlite3_db_handle(statement_.get()), result);
    return result == SQLITE_ROW;
}

std::int64_t Query::integer(int column) const {
    return sqlite3_column_int64(statement_.get(), column);
}

std::string Query::text(int column) const {
    const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_.get(), column));
    return {bytes, bytes + sqlite3_column_bytes(statement_.get(), column)};
}

PublicKey Query::key(int column) const {
    PublicKey key{};
    const std::string bytes = text(column);
    std::copy_n(bytes.begin(), std::min(bytes.size(), key.size()), key.begin());
    return key;
}

void Database::Close::operator()(sqlite3* connection) const {
    sqlite3_close(connection);
}

Database::Database(const fs::path& file, Access access) {
    sqlite3* connection = nullptr;
    const int result = sqlite3_open_v2(
        fs::absolute(file).string().c_str(), &connection,
        access == Access::Read ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, nullptr);
    connection_.reset(connection);
    if (result != SQLITE_OK) fail(file.string(), cause_of(connection));
    sqlite3_busy_timeout(connection, busy_timeout_ms);
    // Only FULL keeps a commit through a power cut.
    run_script("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON");
}

std::string Database::path() const {
    return sqlite3_db_filename(connection_.get(), "main");
}

void Database::run_script(const std::string& sql) {
    check(connection_.get(), sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

Query Database::query(std::string_view sql, std::initializer_list<SqlValue> values) {
    sqlite3_stmt* statement = nullptr;
    check(connection_.get(), sqlite3_prepare_v2(connection_.get(), sql.data(), static_cast<int>(sql.size()),
                                                &statement, nullptr));
    Query query;
    query.statement_.reset(statement);
    int place = 0;
    const Overloaded bind{[&](std::int64_t number) { return sqlite3_bind_int64(statement, ++place, number); },
                          [&](std::string_view text) {
                              return sqlite3_bind_text64(statement, ++place, text.empty() ? "" : text.data(),
                                                         text.size(), SQLITE_TRANSIENT, SQLITE_UTF8);
                          },
                          [&](std::span<const std::uint8_t> bytes) {
                              return sqlite3_bind_blob64(statement, ++place, bytes.data(), bytes.size(),
                                                         SQLITE_TRANSIENT);
                          }};
    for (const SqlValue& value : values) check(connection_.get(), std::visit(bind, value));
    return query;
}

std::int64_t Database::integer(std::string_view sql, std::initializer_list<SqlValue> values) {
    Query rows = query(sql, values);
    return rows.next() ? rows.integer(0) : 0;
}

void Database::transaction(const std::function<void()>& work) {
    // A plain BEGIN that later writes fails at once if another connection wrote meanwhile.
    run_script("BEGIN IMMEDIATE");
    try {
        work();
        run_script("COMMIT");
    } catch (...) {
        sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
        throw;
    }
}

void Database::back_up(const fs::path& file) {
    const fs::path draft = fs::path(file) += ".new";
    std::error_code error;
    fs::remove(draft, error);
    {
        // Unlike VACUUM INTO, the backup API syncs what it writes.
        Database copy(draft);
        sqlite3* target = copy.connection_.get();
        sqlite3_backup* backup = sqlite3_backup_init(target, "main", connection_.get(), "main");
        if (!backup) fail(copy.path(), cause_of(target));
        const int result = sqlite3_backup_step(backup, -1);
        sqlite3_backup_finish(backup);
        if (result != SQLITE_DONE) fail(copy.path(), cause_of(target));
        copy.run_script("PRAGMA journal_mode = DELETE");
    }
    fs::rename(draft, file, error);
    if (error) fail(file.string(), error.message());
}

Database open_database(const fs::path& file, std::span<const EmbeddedFile> migrations) {
    Database database(file);
    inspect(database, std::ssize(migrations));
    const auto version = [&] { return database.integer("PRAGMA user_version"); };
    const auto set_version = [&](std::int64_t number) {
        database.run_script(fmt::format("PRAGMA user_version = {}", number));
    };
    database.run_script("PRAGMA journal_mode = WAL");
    if (version() > 0 && version() < std::ssize(migrations))
        database.back_up(fs::path(file) += fmt::format(".v{}.bak", version()));
    for (std::int64_t next = version(); next < std::ssize(migrations); ++next)
        database.transaction([&] {
            if (version() != next) return; // another process got there first
            database.run_script(std::string(migrations[next].bytes));
            set_version(next + 1);
        });
    // A write that changes nothing, so that trouble shows now and not after a run.
    database.transaction([&] { set_version(version()); });
    return database;
}

void back_up_server(const fs::path& data_dir, const fs::path& file) {
    Database database(data_dir / server_database_file, Database::Access::Read);
    inspect(database, std::numeric_limits<std::int64_t>::max());
    if (std::error_code error; fs::exists(file, error)) {
        if (fs::equivalent(file, database.path(), error))
            throw UsageError(fmt::format("{} is the database itself; name another file.", file.string()));
        try {
            Database earlier(file, Database::Access::Read);
            inspect(earlier, std::numeric_limits<std::int64_t>::max());
        } catch (const DatabaseError&) {
            throw UsageError(fmt::format(
                "{} is not an earlier backup, so it is not replaced; name another file.", file.string()));
        }
    }
    database.back_up(file);
}

} // namespace throng
