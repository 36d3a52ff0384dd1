#include "server/store/database.hpp"

#include "shared/base/embedded.hpp"
#include "shared/base/overloaded.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

namespace throng {

std::span<const EmbeddedFile> embedded_migrations();

namespace {

constexpr int busy_timeout_ms = 3000;

[[noreturn]] void fail(std::string_view path, std::string_view cause) {
    throw std::runtime_error(fmt::format("The database {} cannot be used: {}.", path, cause));
}

void check(sqlite3* connection, int result) {
    if (result != SQLITE_OK && result != SQLITE_ROW && result != SQLITE_DONE)
        fail(sqlite3_db_filename(connection, "main"), sqlite3_errmsg(connection));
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

void Database::Close::operator()(sqlite3* connection) const {
    sqlite3_close(connection);
}

Database::Database(const std::filesystem::path& file) {
    sqlite3* connection = nullptr;
    const int result = sqlite3_open(file.string().c_str(), &connection);
    connection_.reset(connection);
    if (result != SQLITE_OK) fail(file.string(), sqlite3_errstr(result));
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

void migrate(Database& database) {
    const std::span<const EmbeddedFile> migrations = embedded_migrations();
    const auto version = [&] { return database.integer("PRAGMA user_version"); };
    if (version() > std::ssize(migrations) || version() < 0)
        fail(database.path(), "a newer version of Throng wrote it");
    database.run_script("PRAGMA journal_mode = WAL");
    for (std::int64_t next = version(); next < std::ssize(migrations); ++next)
        database.transaction([&] {
            if (version() != next) return; // another process got there first
            database.run_script(std::string(migrations[next].bytes));
            database.run_script(fmt::format("PRAGMA user_version = {}", next + 1));
        });
}

} // namespace throng
