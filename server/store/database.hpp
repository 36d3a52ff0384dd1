#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <variant>

struct sqlite3;
struct sqlite3_stmt;

namespace throng {

using SqlValue = std::variant<std::int64_t, std::string_view, std::span<const std::uint8_t>>;

/// A statement's rows. Text given to it as values is only ever data.
class Query {
public:
    bool next();
    std::int64_t integer(int column) const;
    std::string text(int column) const;

private:
    friend class Database;
    struct Finalise {
        void operator()(sqlite3_stmt* statement) const;
    };
    std::unique_ptr<sqlite3_stmt, Finalise> statement_;
};

/// One SQLite connection. Every failure throws a sentence with the file's path and the cause.
class Database {
public:
    explicit Database(const std::filesystem::path& file);

    void run_script(const std::string& sql);
    Query query(std::string_view sql, std::initializer_list<SqlValue> values = {});
    void run(std::string_view sql, std::initializer_list<SqlValue> values) { query(sql, values).next(); }

    /// The first column of the first row.
    std::int64_t integer(std::string_view sql, std::initializer_list<SqlValue> values = {});

    /// All of `work` happens, or none of it.
    void transaction(const std::function<void()>& work);

    std::string path() const;

private:
    struct Close {
        void operator()(sqlite3* connection) const;
    };
    std::unique_ptr<sqlite3, Close> connection_;
};

/// Applies the files of migrations/ that the database lacks. Refuses one from a newer version.
void migrate(Database& database);

} // namespace throng
