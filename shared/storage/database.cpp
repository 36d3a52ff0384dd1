#include "shared/storage/database.hpp"

#include "shared/base/errors.hpp"
#include "shared/base/overloaded.hpp"
#include "shared/platform/files.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include <algorithm>
#include <map>

namespace throng {

namespace fs = std::filesystem;

namespace {

constexpr auto usual_patience = std::chrono::milliseconds(1500);
constexpr std::int64_t throng_application_id = 0x54687267;

[[noreturn]] void fail(std::string_view path, const Sentence& cause,
                       DatabaseError::Cause kind = DatabaseError::Cause::Other) {
    throw DatabaseError(tr_later("The database {file} cannot be used: {cause}.", path, cause), kind);
}

[[noreturn]] void fail_as_damaged(std::string_view path) {
    fail(path, tr_later("it is damaged; restore a backup, or repair it to keep what can be read"),
         DatabaseError::Cause::Damage);
}

Sentence cause_of(sqlite3* connection) {
    switch (sqlite3_errcode(connection)) {
    case SQLITE_BUSY: return tr_later("another program has it locked; close that program");
    case SQLITE_READONLY: return tr_later("it or its folder is read-only; allow writing to both");
    case SQLITE_FULL: return tr_later("the disk is full; free some space");

    case SQLITE_IOERR:
    case SQLITE_CANTOPEN:
        return fmt::format("{} ({})", sqlite3_errmsg(connection),
                           system_error_text(sqlite3_system_errno(connection)));
    default: return sqlite3_errmsg(connection);
    }
}

[[noreturn]] void fail(std::string_view path, sqlite3* connection) {
    if (sqlite3_errcode(connection) == SQLITE_CORRUPT || sqlite3_errcode(connection) == SQLITE_NOTADB)
        fail_as_damaged(path);
    constexpr std::array of_the_disk{SQLITE_READONLY, SQLITE_FULL, SQLITE_IOERR, SQLITE_CANTOPEN};
    fail(path, cause_of(connection),
         std::ranges::count(of_the_disk, sqlite3_errcode(connection)) > 0 ? DatabaseError::Cause::Disk
                                                                          : DatabaseError::Cause::Other);
}

void check(sqlite3* connection, int result) {
    if (result != SQLITE_OK && result != SQLITE_ROW && result != SQLITE_DONE)
        fail(sqlite3_db_filename(connection, "main"), connection);
}

std::string immutable_uri(const fs::path& file) {
    std::string uri = "file:";
    for (const char letter : file.generic_string())
        uri += letter == '/' ? "/" : fmt::format("%{:02x}", static_cast<unsigned char>(letter));
    return uri + "?immutable=1";
}

/// Only reads, so that a refused file is not changed.
void inspect(Database& database, std::int64_t newest_version) {
    const std::int64_t version = database.integer("PRAGMA user_version");
    const bool is_blank = version == 0 && database.integer("SELECT count(*) FROM sqlite_schema") == 0;
    if (!is_blank && database.integer("PRAGMA application_id") != throng_application_id)
        fail(database.path(), tr_later("it is not Throng's; move it away"));
    if (version > newest_version || version < 0)
        fail(database.path(), tr_later("a newer version of Throng wrote it; use that version"));
    if (Query rows = database.query("PRAGMA quick_check(1)"); !rows.next() || rows.text(0) != "ok")
        fail_as_damaged(database.path());
}

} // namespace

struct Query::Spares {
    std::map<std::string, Query, std::less<>> by_text;
};

void Query::Release::operator()(sqlite3_stmt* statement) const {
    const std::shared_ptr<Spares> kept = spares.lock();
    if (!kept) return void(sqlite3_finalize(statement));
    sqlite3_reset(statement);
    sqlite3_clear_bindings(statement);
    const auto spare = kept->by_text.find(std::string_view(sqlite3_sql(statement)));
    if (spare == kept->by_text.end()) return void(sqlite3_finalize(statement));
    spare->second.statement_.reset(statement);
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

int Query::columns() const {
    return sqlite3_column_count(statement_.get());
}

void Query::bind(std::initializer_list<SqlValue> values, bool copies) {
    const sqlite3_destructor_type keeping = copies ? SQLITE_TRANSIENT : SQLITE_STATIC;
    sqlite3_stmt* statement = statement_.get();
    int place = 0;
    const Overloaded bind_next{
        [&](std::int64_t number) { return sqlite3_bind_int64(statement, ++place, number); },
        [&](std::string_view text) {
            return sqlite3_bind_text64(statement, ++place, text.empty() ? "" : text.data(), text.size(),
                                       keeping, SQLITE_UTF8);
        },
        [&](std::span<const std::uint8_t> bytes) {
            return sqlite3_bind_blob64(statement, ++place, bytes.data(), bytes.size(), keeping);
        }};
    for (const SqlValue& value : values) check(sqlite3_db_handle(statement), std::visit(bind_next, value));
}

void Query::run(std::initializer_list<SqlValue> values) {
    sqlite3_reset(statement_.get());
    bind(values, false);
    next();
}

bool Query::feed(Query& other) const {
    sqlite3_stmt* target = other.statement_.get();
    sqlite3_reset(target);
    for (int column = 0; column < columns(); ++column)
        sqlite3_bind_value(target, column + 1, sqlite3_column_value(statement_.get(), column));
    const int result = sqlite3_step(target);
    if (result == SQLITE_CONSTRAINT || result == SQLITE_MISMATCH) return false;
    check(sqlite3_db_handle(target), result);
    return true;
}

void Database::Close::operator()(sqlite3* connection) const {
    sqlite3_close_v2(connection); // which waits for its spare statements to go
}

void Database::open(const std::string& name, int flags, const char* vfs) {
    spares_ = std::make_shared<Query::Spares>();
    connection_.reset();
    sqlite3* connection = nullptr;
    const int result = sqlite3_open_v2(name.c_str(), &connection, flags, vfs);
    connection_.reset(connection);
    if (result != SQLITE_OK) fail(name, connection);
    set_patience(usual_patience);
}

Database::Database(const fs::path& file, Access access) {
    const fs::path whole_path = absolute_path(file);
    if (access == Access::Write) {
        open(whole_path.string(), SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
        // Only FULL keeps a commit through a power cut.
        run_script("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON");
        return;
    }
    const std::string first_read = fmt::format(
        "PRAGMA writable_schema = {}; SELECT count(*) FROM sqlite_schema", access == Access::Salvage);
    open(whole_path.string(), SQLITE_OPEN_READONLY);
    try {
        run_script(first_read);
    } catch (const DatabaseError& error) {
        if (error.cause != DatabaseError::Cause::Disk) throw;
        // Even a reader has to make an index of the write-ahead log beside the file. Where that cannot be
        // done nobody is writing either, so the index can be kept in memory, or is not needed.
        if (is_unused(link_target(file).concat("-wal")))
            open(immutable_uri(whole_path), SQLITE_OPEN_READONLY | SQLITE_OPEN_URI);
        else
            open(whole_path.string(), SQLITE_OPEN_READONLY, lockless_sqlite_vfs());
        run_script("PRAGMA locking_mode = EXCLUSIVE; " + first_read);
    }
}

Database Database::in_memory() {
    Database database;
    database.open(":memory:", SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
    database.run_script("PRAGMA foreign_keys = ON");
    return database;
}

void Database::set_patience(std::chrono::milliseconds patience) {
    sqlite3_busy_timeout(connection_.get(), static_cast<int>(patience.count()));
}

std::string Database::path() const {
    return sqlite3_db_filename(connection_.get(), "main");
}

void Database::run_script(const std::string& sql) {
    check(connection_.get(), sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

Query Database::query(std::string_view sql, std::initializer_list<SqlValue> values) {
    // Some pragmas do their work while they are prepared.
    const bool is_reused = !sql.starts_with("PRAGMA");
    auto spare = spares_->by_text.find(sql);
    if (is_reused && spare == spares_->by_text.end()) spare = spares_->by_text.emplace(sql, Query()).first;
    sqlite3_stmt* statement = is_reused ? spare->second.statement_.release() : nullptr;
    if (!statement)
        check(connection_.get(), sqlite3_prepare_v2(connection_.get(), sql.data(),
                                                    static_cast<int>(sql.size()), &statement, nullptr));
    Query query;
    query.statement_ = {statement, {is_reused ? spares_ : nullptr}};
    query.bind(values, true);
    return query;
}

std::int64_t Database::integer(std::string_view sql, std::initializer_list<SqlValue> values) {
    Query rows = query(sql, values);
    return rows.next() ? rows.integer(0) : 0;
}

void Database::transaction(const std::function<void()>& work) {
    // A plain BEGIN that later writes fails at once if another connection wrote meanwhile.
    run("BEGIN IMMEDIATE");
    try {
        work();
        run("COMMIT");
    } catch (...) {
        sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
        throw;
    }
}

void Database::unsynced_transaction(const std::function<void()>& work) {
    run_script("PRAGMA synchronous = NORMAL");
    const auto restore = [](sqlite3* connection) {
        sqlite3_exec(connection, "PRAGMA synchronous = FULL", nullptr, nullptr, nullptr);
    };
    const std::unique_ptr<sqlite3, decltype(restore)> afterwards(connection_.get(), restore);
    transaction(work);
}

void Database::back_up(const fs::path& file, const std::function<void(Database&)>& add_secrets) {
    const fs::path real = link_target(file), draft = draft_name_for(real);
    std::error_code error;
    try {
        // Unlike VACUUM INTO, the backup API syncs what it writes.
        Database copy(draft);
        if (add_secrets) fs::permissions(draft, fs::perms::owner_read | fs::perms::owner_write, error);
        sqlite3* target = copy.connection_.get();
        sqlite3_backup* backup = sqlite3_backup_init(target, "main", connection_.get(), "main");
        const int result = backup ? sqlite3_backup_step(backup, -1) : SQLITE_ERROR;
        sqlite3_backup_finish(backup);
        if (result != SQLITE_DONE) fail(draft.string(), target);
        copy.run_script("PRAGMA journal_mode = DELETE");
        if (add_secrets) add_secrets(copy);
    } catch (const DatabaseError& failure) {
        fs::remove(draft, error);
        std::string sentence = failure.what();
        if (const std::size_t name = sentence.find(draft.string()); name != std::string::npos)
            sentence.replace(name, draft.string().size(), file.string());
        throw DatabaseError(sentence, failure.cause);
    }
    if (const fs::file_status earlier = fs::status(real, error); fs::is_regular_file(earlier))
        fs::permissions(
            draft, earlier.permissions() & (add_secrets ? ~fs::perms::others_all : fs::perms::all), error);
    try {
        move_file(draft, real);
    } catch (const fs::filesystem_error& failure) {
        fs::remove(draft, error);
        fail(file.string(), failure.code().message());
    }
}

void migrate(Database& database, std::span<const EmbeddedFile> migrations) {
    const auto version = [&] { return database.integer("PRAGMA user_version"); };
    const auto set_version = [&](std::int64_t number) {
        database.run_script(fmt::format("PRAGMA user_version = {}", number));
    };
    for (std::int64_t next = version(); next < std::ssize(migrations); ++next)
        database.transaction([&] {
            if (version() != next) return; // another process got there first
            database.run_script(std::string(migrations[next].bytes));
            set_version(next + 1);
        });
    // A write that changes nothing, so that trouble shows now and not after a run.
    database.transaction([&] { set_version(version()); });
}

Database open_database(const fs::path& file, std::span<const EmbeddedFile> migrations) {
    const bool is_new = is_unused(file);
    Database database(file);
    if (is_new) give_to_folder_owner(file);
    inspect(database, std::ssize(migrations));
    database.run_script("PRAGMA journal_mode = WAL");
    if (const std::int64_t version = database.integer("PRAGMA user_version");
        version > 0 && version < std::ssize(migrations))
        database.back_up(fs::path(file) += fmt::format(".v{}.bak", version));
    migrate(database, migrations);
    return database;
}

Database read_database(const fs::path& file) {
    Database database(file, Database::Access::Read);
    inspect(database, std::numeric_limits<std::int64_t>::max());
    return database;
}

bool is_unused(const fs::path& file) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(file, error);
    return error ? error == std::errc::no_such_file_or_directory : size == 0;
}

} // namespace throng
