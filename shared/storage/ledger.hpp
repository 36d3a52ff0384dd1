#pragma once

#include "shared/net/messages/receipt_sync.hpp"
#include "shared/progress/career.hpp"
#include "shared/storage/database.hpp"

// The receipts in a database, a server's or a player's.
namespace throng {

std::optional<SignedReceipt> find_receipt(Database& database, const PublicKey& profile,
                                          const PublicKey& issuer, std::uint64_t run);

/// Skips any whose text is damaged: the next exchange brings it back.
void for_each_receipt(Database& database, const PublicKey& profile,
                      const std::function<void(SignedReceipt&&)>& visit);

/// Does nothing if what is stored for its run is as good.
void merge_receipt(Database& database, const SignedReceipt& offered);

std::vector<PublicKey> read_discards(Database& database, const PublicKey& profile);
void write_discards(Database& database, const PublicKey& profile, const std::vector<PublicKey>& issuers);

/// A profile's receipts as a server counts them. Opening it reads the stored sum, not the receipts.
class Account {
public:
    Account(Database& database, const Content& content, const PublicKey& profile, Trust trust);

    const Career& career() const { return career_; }

    /// These two belong in one transaction.
    void merge(const SignedReceipt& offered);
    void save();

    /// Merges it if it is genuine, this profile's, from a trusted issuer, and there is room.
    void consider(std::string_view text);

    Inventory inventory(std::uint64_t buckets);
    std::optional<std::string> text_with(std::uint64_t hash);

private:
    void add_up();

    Database* database_;
    const Content* content_;
    PublicKey profile_;
    Trust trust_;
    std::uint64_t basis_;
    Career career_;
    bool changed_ = false;
};

} // namespace throng
