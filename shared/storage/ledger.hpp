#pragma once

#include "shared/net/messages/receipt_sync.hpp"
#include "shared/progress/career.hpp"
#include "shared/storage/database.hpp"

// The receipts in a database, a server's or a player's.
namespace throng {

std::optional<SignedReceipt> find_receipt(Database& database, const PublicKey& profile,
                                          const PublicKey& issuer, std::uint64_t run);

/// Skips any whose text is damaged, and says how many that was.
std::size_t for_each_receipt(Database& database, const PublicKey& profile,
                             const std::function<void(SignedReceipt&&)>& visit);

/// Does nothing if what is stored for its run is as good.
void merge_receipt(Database& database, const SignedReceipt& offered);

/// These two leave damaged receipts out, so that the next exchange brings a good copy.
Inventory inventory_of(Database& database, const PublicKey& profile, const Trust& trust,
                       std::uint64_t buckets);
std::optional<std::string> receipt_with_hash(Database& database, const PublicKey& profile,
                                             std::uint64_t hash);

std::vector<PublicKey> read_discards(Database& database, const PublicKey& profile);
void write_discards(Database& database, const PublicKey& profile, const std::vector<PublicKey>& issuers);

/// A profile's receipts as a server counts them. Opening it reads the stored sum, not the receipts.
class Account {
public:
    Account(Database& database, const Content& content, const PublicKey& profile, Trust trust);

    /// If there is no stored sum, the receipts are added up. That can be done a part at a time, with other
    /// work between, by calling this until it returns true.
    bool count_some();
    const Career& career();

    /// These two belong in one transaction.
    void merge(const SignedReceipt& offered);
    void save();

    /// Merges it if it is genuine, this profile's, from a trusted issuer, and there is room.
    void consider(std::string_view text);

private:
    bool load();
    void count(std::int64_t most);
    void start_again();

    Database* database_;
    const Content* content_;
    PublicKey profile_;
    Trust trust_;
    std::uint64_t basis_;
    Career career_;
    bool changed_ = false;
    bool is_counted_ = false;
    std::optional<std::pair<std::string, std::int64_t>> counted_to_; ///< an issuer and a run
    std::size_t damaged_ = 0;
};

} // namespace throng
