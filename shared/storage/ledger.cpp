#include "shared/storage/ledger.hpp"

#include "shared/base/version.hpp"
#include "shared/math/hash.hpp"
#include "shared/progress/formats.hpp"

namespace throng {
namespace {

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

void for_each_receipt(Database& database, const PublicKey& profile,
                      const std::function<void(SignedReceipt&&)>& visit) {
    for (Query rows = database.query("SELECT text, hash FROM receipts WHERE profile = ?", {profile});
         rows.next();)
        if (std::optional<SignedReceipt> stored = receipt_in(rows)) visit(std::move(*stored));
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

Account::Account(Database& database, const Content& content, const PublicKey& profile, Trust trust)
    : database_(&database), content_(&content), profile_(profile), trust_(std::move(trust)),
      basis_(basis_of(content, trust_)) {
    Query rows = database.query("SELECT career FROM careers WHERE profile = ? AND basis = ?",
                                {profile, as_sql(basis_)});
    if (std::optional<Career> stored = rows.next() ? read_career(rows.text(0)) : std::nullopt)
        career_ = std::move(*stored);
    else
        add_up();
}

void Account::add_up() {
    career_ = {};
    changed_ = true;
    for_each_receipt(*database_, profile_, [&](SignedReceipt&& stored) {
        if (trust_.accepts(stored.receipt.issuer)) add_receipt(*content_, career_, stored);
    });
}

void Account::merge(const SignedReceipt& offered) {
    const auto held = find_receipt(*database_, profile_, offered.receipt.issuer, offered.receipt.run);
    if (held && !supersedes(offered, *held)) return;
    write_receipt(*database_, offered);
    changed_ = true;
    if (!trust_.accepts(offered.receipt.issuer)) return;
    if (!held)
        add_receipt(*content_, career_, offered);
    else if (!replace_receipt(*content_, career_, *held, offered))
        add_up();
}

void Account::save() {
    if (changed_)
        database_->run("REPLACE INTO careers (profile, basis, career) VALUES (?, ?, ?)",
                       {profile_, as_sql(basis_), write_career(career_)});
}

void Account::consider(std::string_view text) {
    if (career_.receipts >= max_receipts) return;
    if (const auto opened = open_receipt(text, profile_); opened && trust_.accepts(opened->receipt.issuer))
        merge(*opened);
}

Inventory Account::inventory(std::uint64_t buckets) {
    Inventory inventory;
    for (Query rows = database_->query("SELECT hash, issuer FROM receipts WHERE profile = ?", {profile_});
         rows.next();) {
        const auto hash = static_cast<std::uint64_t>(rows.integer(0));
        std::vector<std::uint64_t>& bucket = inventory.hashes[bucket_of(hash)];
        if ((buckets >> bucket_of(hash) & 1) && bucket.size() < max_hashes_per_bucket &&
            trust_.accepts(rows.key(1)))
            bucket.push_back(hash);
    }
    return inventory;
}

std::optional<std::string> Account::text_with(std::uint64_t hash) {
    Query rows = database_->query("SELECT text FROM receipts WHERE profile = ? AND hash = ?",
                                  {profile_, as_sql(hash)});
    return rows.next() ? std::optional(rows.text(0)) : std::nullopt;
}

} // namespace throng
