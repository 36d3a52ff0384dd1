#include "shared/storage/ledger.hpp"

#include "shared/base/log.hpp"
#include "shared/base/version.hpp"
#include "shared/math/hash.hpp"
#include "shared/progress/formats.hpp"

namespace throng {
namespace {

/// A few milliseconds of work.
constexpr std::int64_t receipts_counted_at_once = 100;

std::uint64_t basis_of(const Content& content, const Trust& trust) {
    std::string text(game_version());
    if (trust.listed)
        for (const PublicKey& issuer : *trust.listed) text += "+" + to_hex(issuer);
    for (const PublicKey& issuer : trust.discarded) text += "-" + to_hex(issuer);
    return hash_bytes(text, content.fingerprint);
}

void write_receipt(Database& database, const SignedReceipt& kept) {
    const Receipt& receipt = kept.receipt;
    database.run("REPLACE INTO receipts (profile, issuer, run, sequence, points, hash, text) "
                 "VALUES (?, ?, ?, ?, ?, ?, ?)",
                 {receipt.profile, receipt.issuer, as_sql(receipt.run), receipt.sequence,
                  receipt.count(Measure::Points), as_sql(kept.hash), kept.text});
}

std::optional<SignedReceipt> receipt_in(const Query& row) {
    std::optional<SignedReceipt> stored = reopen_receipt(row.text(0));
    if (stored && as_sql(stored->hash) != row.integer(1)) return {};
    return stored;
}

} // namespace

std::optional<SignedReceipt> find_receipt(Database& database, const PublicKey& profile,
                                          const PublicKey& issuer, std::uint64_t run) {
    Query rows =
        database.query("SELECT text, hash FROM receipts WHERE profile = ? AND issuer = ? AND run = ?",
                       {profile, issuer, as_sql(run)});
    return rows.next() ? receipt_in(rows) : std::nullopt;
}

std::size_t for_each_receipt(Database& database, const PublicKey& profile,
                             const std::function<void(SignedReceipt&&)>& visit) {
    std::size_t damaged = 0;
    for (Query rows = database.query("SELECT text, hash FROM receipts WHERE profile = ?", {profile});
         rows.next();)
        if (std::optional<SignedReceipt> stored = receipt_in(rows))
            visit(std::move(*stored));
        else
            ++damaged;
    return damaged;
}

void merge_receipt(Database& database, const SignedReceipt& offered) {
    const Receipt& receipt = offered.receipt;
    const auto held = find_receipt(database, receipt.profile, receipt.issuer, receipt.run);
    if (!held || supersedes(offered, *held)) write_receipt(database, offered);
}

std::vector<PublicKey> read_discards(Database& database, const PublicKey& profile) {
    std::vector<PublicKey> issuers;
    for (Query rows =
             database.query("SELECT issuer FROM discards WHERE profile = ? ORDER BY issuer", {profile});
         rows.next();)
        issuers.push_back(rows.key(0));
    return issuers;
}

void write_discards(Database& database, const PublicKey& profile, const std::vector<PublicKey>& issuers) {
    database.run("DELETE FROM discards WHERE profile = ?", {profile});
    for (const PublicKey& issuer : issuers)
        database.run("REPLACE INTO discards (profile, issuer) VALUES (?, ?)", {profile, issuer});
}

Inventory inventory_of(Database& database, const PublicKey& profile, const Trust& trust,
                       std::uint64_t buckets) {
    Inventory inventory;
    for (Query rows = database.query("SELECT hash, issuer, text FROM receipts WHERE profile = ?", {profile});
         rows.next();) {
        const auto hash = static_cast<std::uint64_t>(rows.integer(0));
        std::vector<std::uint64_t>& bucket = inventory.hashes[bucket_of(hash)];
        if ((buckets >> bucket_of(hash) & 1) && bucket.size() < max_hashes_per_bucket &&
            trust.accepts(rows.key(1)) && hash_bytes(rows.text(2)) == hash)
            bucket.push_back(hash);
    }
    return inventory;
}

std::optional<std::string> receipt_with_hash(Database& database, const PublicKey& profile,
                                             std::uint64_t hash) {
    Query rows =
        database.query("SELECT text FROM receipts WHERE profile = ? AND hash = ?", {profile, as_sql(hash)});
    return rows.next() && hash_bytes(rows.text(0)) == hash ? std::optional(rows.text(0)) : std::nullopt;
}

Account::Account(Database& database, const Content& content, const PublicKey& profile, Trust trust)
    : database_(&database), content_(&content), profile_(profile), trust_(std::move(trust)),
      basis_(basis_of(content, trust_)) {
    load();
}

/// The stored basis covers the text too, so a damaged sum is added up again like an outdated one.
bool Account::load() {
    Query rows = database_->query("SELECT career, basis FROM careers WHERE profile = ?", {profile_});
    if (!rows.next() || as_sql(hash_bytes(rows.text(0), basis_)) != rows.integer(1)) return false;
    std::optional<Career> stored = read_career(rows.text(0));
    if (!stored) return false;
    career_ = std::move(*stored);
    changed_ = false;
    return is_counted_ = true;
}

void Account::count(std::int64_t most) {
    const auto [issuer, run] = counted_to_.value_or(std::pair(std::string(1, 0), 0));
    std::int64_t counted = 0;
    for (Query rows = database_->query(
             "SELECT text, hash, issuer, run FROM receipts WHERE profile = ? AND (issuer, run) > (?, ?) "
             "ORDER BY issuer, run LIMIT ?",
             {profile_, bytes_of(issuer), run, most});
         rows.next(); ++counted) {
        counted_to_.emplace(rows.text(2), rows.integer(3));
        const std::optional<SignedReceipt> stored = receipt_in(rows);
        if (!stored)
            ++damaged_;
        else if (trust_.accepts(stored->receipt.issuer))
            add_receipt(*content_, career_, *stored);
    }
    is_counted_ = counted < most;
    changed_ |= counted > 0;
    if (is_counted_ && damaged_ > 0)
        log_warning("{} receipts of profile {} in {} are damaged, and do not count until their player brings "
                    "them back.",
                    std::exchange(damaged_, 0), short_key(profile_), database_->path());
}

bool Account::count_some() {
    // Whoever has changed the receipts meanwhile has stored their sum.
    if (!is_counted_ && !load()) count(receipts_counted_at_once);
    return is_counted_;
}

const Career& Account::career() {
    if (!is_counted_) count(std::numeric_limits<std::int64_t>::max());
    return career_;
}

void Account::start_again() {
    career_ = {};
    is_counted_ = false;
    counted_to_.reset();
}

void Account::merge(const SignedReceipt& offered) {
    const Receipt& receipt = offered.receipt;
    const auto held = find_receipt(*database_, profile_, receipt.issuer, receipt.run);
    if (held && !supersedes(offered, *held)) return;
    // Nothing says whether the sum was made before the damage or after.
    const bool replaces_damage =
        !held &&
        database_->integer("SELECT count(*) FROM receipts WHERE profile = ? AND issuer = ? AND run = ?",
                           {profile_, receipt.issuer, as_sql(receipt.run)}) > 0;
    write_receipt(*database_, offered);
    changed_ = true;
    if (!trust_.accepts(receipt.issuer)) return;
    if (!is_counted_ || replaces_damage) return start_again();
    if (!held) return add_receipt(*content_, career_, offered);
    // Or a player could have a long career added up again with every receipt, while others wait.
    if (career_.receipts > receipts_counted_at_once)
        return replace_keeping_bests(*content_, career_, *held, offered);
    if (!replace_receipt(*content_, career_, *held, offered)) start_again();
}

void Account::save() {
    const std::string text = write_career(career());
    if (changed_)
        database_->run("REPLACE INTO careers (profile, basis, career) VALUES (?, ?, ?)",
                       {profile_, as_sql(hash_bytes(text, basis_)), text});
}

void Account::consider(std::string_view text) {
    if (career_.receipts >= max_receipts) return;
    if (const auto opened = open_receipt(text, profile_); opened && trust_.accepts(opened->receipt.issuer))
        merge(*opened);
}

} // namespace throng
