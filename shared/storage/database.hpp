#pragma once

#include "shared/base/embedded.hpp"
#include "shared/base/errors.hpp"
#include "shared/progress/identity.hpp"
#include <chrono>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <variant>

struct sqlite3;
struct sqlite3_stmt;

namespace throng {

/// In a data directory.
inline constexpr std::string_view server_database_file = "throng.db";
inline constexpr std::string_view profile_database_file = "profile.db";

/// A sentence with the file's path, the cause and a next step.
struct DatabaseError : Failure {
    enum class Cause : std::uint8_t { Other, Damage, Disk };

    explicit DatabaseError(Sentence said, Cause why = Cause::Other) : Failure(std::move(said)), cause(why) {}

    Cause cause;
};

/// SQLite's integers are signed.
inline std::int64_t as_sql(std::uint64_t bits) {
    return static_cast<std::int64_t>(bits);
}

using SqlValue = std::variant<std::int64_t, std::string_view, std::span<const std::uint8_t>>;

inline SqlValue as_blob(std::string_view bytes) {
    return std::span(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
}

/// A statement's rows. Text given to it as values is only ever data.
class Query {
public:
    bool next();
    std::int64_t integer(int column) const;
    std::string text(int column) const;
    PublicKey key(int column) const;
    int columns() const;
    /// Runs the statement from its start with these values, which are not copied and so serve only once.
    void run(std::initializer_list<SqlValue> values);
    /// Runs another statement once, with this row for its values. False if a constraint refuses the row.
    bool feed(Query& other) const;

private:
    friend class Database;
    void bind(std::initializer_list<SqlValue> values, bool copies);

    /// Statements that are not in use, by their text. Preparing one costs more than running most.
    struct Spares;
    struct Release {
        std::weak_ptr<Spares> spares; ///< none for a statement that is not to be used again
        void operator()(sqlite3_stmt* statement) const;
    };
    std::unique_ptr<sqlite3_stmt, Release> statement_;
};

/// One SQLite connection. Every failure throws a DatabaseError.
class Database {
public:
    enum class Access : std::uint8_t {
        Read,    ///< from a full or read-only disk too
        Salvage, ///< the same, and from a file that has been cut short
        Write
    };

    explicit Database(const std::filesystem::path& file, Access access = Access::Write);

    /// An empty one, which is gone with the object.
    static Database in_memory();

    /// How long to wait for another program's lock.
    void set_patience(std::chrono::milliseconds patience);

    void run_script(const std::string& sql);
    Query query(std::string_view sql, std::initializer_list<SqlValue> values = {});
    void run(std::string_view sql, std::initializer_list<SqlValue> values = {}) { query(sql).run(values); }

    /// The first column of the first row.
    std::int64_t integer(std::string_view sql, std::initializer_list<SqlValue> values = {});

    /// All of `work` happens, or none of it.
    void transaction(const std::function<void()>& work);

    /// The same without waiting for the disk. It outlasts the process, and a power cut only once an ordinary
    /// transaction has followed it.
    void unsynced_transaction(const std::function<void()>& work);

    /// Writes a whole, consistent copy, even while another process writes. The file appears only when
    /// complete. `add_secrets` may add to the copy, which other users then cannot read.
    void back_up(const std::filesystem::path& file,
                 const std::function<void(Database& copy)>& add_secrets = {});

    std::string path() const;

private:
    Database() = default;
    void open(const std::string& name, int flags, const char* vfs = nullptr);

    struct Close {
        void operator()(sqlite3* connection) const;
    };
    std::unique_ptr<sqlite3, Close> connection_;
    std::shared_ptr<Query::Spares> spares_;
};

/// The files of migrations/, in order.
std::span<const EmbeddedFile> embedded_migrations();

/// Makes the file or brings it up to date, each migration in a transaction and with a backup first. One that
/// is newer, damaged, another program's or not writable is refused and left as it is.
Database open_database(const std::filesystem::path& file,
                       std::span<const EmbeddedFile> migrations = embedded_migrations());

/// Gives a new database its tables, or an older one those that it lacks.
void migrate(Database& database, std::span<const EmbeddedFile> migrations = embedded_migrations());

/// Writes nothing. It refuses what `open_database` would, except that any version will do.
Database read_database(const std::filesystem::path& file);

/// Whether the file is missing or empty, so that opening it would start afresh.
bool is_unused(const std::filesystem::path& file);

} // namespace throng
