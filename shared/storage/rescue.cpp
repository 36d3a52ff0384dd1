#include "shared/storage/rescue.hpp"

#include "shared/platform/files.hpp"
#include "shared/storage/ledger.hpp"
#include <fmt/format.h>

namespace throng {

namespace fs = std::filesystem;

namespace {

constexpr std::size_t most_bytes_searched = std::size_t{2} << 30;

void copy_rows(Database& from, Database& to, const std::string& table) {
    // From both ends, since a scan stops at the first page that is damaged.
    for (const std::string_view order : {"", " ORDER BY rowid DESC"}) {
        std::optional<Query> rows;
        const auto read_next = [&] {
            try {
                if (!rows) rows = from.query(fmt::format("SELECT * FROM {}{}", table, order));
                return rows->next();
            } catch (const DatabaseError&) {
                return false;
            }
        };
        if (!read_next()) continue;
        const auto columns = to.integer("SELECT count(*) FROM pragma_table_info(?)", {table});
        if (rows->columns() != columns) return;
        Query insert = to.query(fmt::format("INSERT OR IGNORE INTO {} VALUES ({})", table,
                                            fmt::join(std::vector(columns, '?'), ",")));
        do rows->feed(insert);
        while (read_next());
    }
}

/// A receipt is signed, so one can be taken from the bytes of a file that SQLite can make nothing of.
void copy_loose_receipts(const fs::path& file, Database& to) {
    constexpr std::string_view opening = R"( {"character":)", last_key = R"("weapons":[)", closing = "]}";
    constexpr std::size_t signature_digits = 2 * sizeof(Signature);
    std::string bytes;
    try {
        bytes = read_file(file, most_bytes_searched);
    } catch (const std::runtime_error&) {
        return;
    }
    for (std::size_t at = signature_digits; (at = bytes.find(opening, at)) != std::string::npos; ++at) {
        const std::string_view rest =
            std::string_view(bytes).substr(at - signature_digits, max_receipt_bytes);
        const std::size_t end = rest.find(closing, rest.find(last_key));
        const auto found =
            end == std::string::npos ? std::nullopt : reopen_receipt(rest.substr(0, end + closing.size()));
        if (found && open_receipt(found->text, found->receipt.profile)) merge_receipt(to, *found);
    }
}

/// False if the file is sound.
bool copy_tables(const fs::path& file, Database& to) {
    std::optional<Database> from;
    bool is_damaged = false;
    try {
        from = read_database(file);
    } catch (const DatabaseError&) {
        is_damaged = true;
    }
    try {
        if (!from) from.emplace(file, Database::Access::Salvage);
    } catch (const DatabaseError&) {
        return true;
    }
    // In the order in which they were made, so that a row comes after those that it refers to.
    for (Query tables = to.query("SELECT name FROM sqlite_schema WHERE type = 'table' AND name != 'careers'");
         tables.next();)
        copy_rows(*from, to, tables.text(0));
    return is_damaged;
}

} // namespace

Database salvage(const fs::path& file) {
    Database copy = Database::in_memory();
    migrate(copy);
    copy.transaction([&] {
        if (is_unused(file) || !copy_tables(file, copy)) return;
        copy_loose_receipts(file, copy);
        copy_loose_receipts(link_target(file) += "-wal", copy);
    });
    return copy;
}

fs::path set_aside(const fs::path& file, std::string_view suffix) try {
    const fs::path real = link_target(file);
    fs::path aside = fs::path(real) += fmt::format(".{}", suffix);
    for (int number = 2; fs::exists(aside); ++number)
        aside = fs::path(real) += fmt::format(".{}-{}", suffix, number);
    move_file(real, aside);
    if (const fs::path log = fs::path(real) += "-wal"; fs::exists(log))
        move_file(log, fs::path(aside) += "-wal");
    fs::remove(fs::path(real) += "-shm");
    return aside;
} catch (const fs::filesystem_error& error) {
    throw Failure(tr_later("Cannot set {file} aside: {cause}.", file.string(), error.code().message()));
}

Sentence repair_database(const fs::path& file) {
    try {
        read_database(file);
        return tr_later("{file} is not damaged, so it is left as it is.", file.string());
    } catch (const DatabaseError& error) {
        if (error.cause != DatabaseError::Cause::Damage) throw;
    }
    Database kept = salvage(file);
    const fs::path real = link_target(file), draft = fs::path(real) += ".repaired";
    kept.back_up(draft);
    const fs::path aside = set_aside(real, "damaged");
    move_file(draft, real);
    give_to_folder_owner(real);
    return tr_later("Runs that could be read and are kept: {number}. The damaged file is now {file}.",
                    kept.integer("SELECT count(*) FROM receipts"), aside.string());
}

} // namespace throng
