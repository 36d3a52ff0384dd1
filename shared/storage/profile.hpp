#pragma once

#include "shared/net/carriers/address.hpp"
#include "shared/platform/process.hpp"
#include "shared/progress/entitlements.hpp"

#include <functional>

namespace throng {

class Database;
class DatabaseWorker;

/// A player's own copy of their progress. Changes show at once and reach the disk from another thread, where
/// they are tried until they are written.
class Profile {
public:
    using ReceiptKey = std::pair<std::uint64_t, PublicKey>; ///< the run and the issuer

    /// Makes the key and the database on first use. Throws a sentence if either cannot be used.
    explicit Profile(const std::filesystem::path& data_dir, Threading threading = Threading::Threads);

    /// Of someone else who plays at this computer, under that name.
    Profile(const std::filesystem::path& data_dir, const Identity& identity, const std::string& name,
            Threading threading);
    /// These two store nothing. The second starts with what the database holds, which is the data directory's
    /// or a copy.
    explicit Profile(const Identity& identity);
    Profile(const Identity& identity, Database database, const std::filesystem::path& data_dir);

    ~Profile();
    Profile(const Profile&) = delete;
    Profile& operator=(const Profile&) = delete;

    const Identity& identity() const { return identity_; }
    /// For `local_profiles`.
    void set_name(const std::string& name);

    /// Discarded issuers' too.
    const std::map<ReceiptKey, SignedReceipt>& receipts() const { return receipts_; }
    const Receipt* receipt_for(std::uint64_t run) const;

    /// The runs that count, newest first.
    std::vector<const Receipt*> history() const;

    /// Merges those that are genuine and this profile's, and says how many were not. A full profile
    /// still takes those of the server that it is `visiting`, so that no other can end its progress.
    std::size_t keep(const std::vector<std::string>& texts, const std::optional<PublicKey>& visiting = {});

    /// Whose upgrades and challenges count: the built-in ones at first. What was bought of others is kept.
    const Content& content() const { return *content_; }
    void set_content(const SharedContent& content);

    const Career& career() const { return career_; }
    Digest digest_for(const Trust& trust) const;
    Entitlements entitlements() const;
    std::int64_t unspent_points() const;

    const Allocation& allocation() const { return allocation_; }
    void allocate(const Allocation& allocation);

    /// Buys or refunds levels. False, with nothing changed, if there is no such level or too few points.
    bool set_level(DefIndex upgrade, int level);

    /// A discarded issuer's receipts count for nothing anywhere, but are kept, so this can be undone.
    const std::vector<PublicKey>& discarded() const { return discarded_; }
    void set_discarded(const PublicKey& issuer, bool discarded);

    std::optional<PublicKey> known_server(const Address& address) const;
    void remember_server(const Address& address, const PublicKey& key);

    /// Where the server with that key was met, if anywhere.
    std::optional<std::string> address_of(const PublicKey& key) const;

    /// The server of a run that this profile left unfinished.
    const std::optional<Address>& held_seat() const { return held_seat_; }
    void set_held_seat(const std::optional<Address>& address);

    /// A sentence for each thing that was saved here and is not being used.
    std::vector<Sentence> warnings() const;
    /// Other profiles whose runs are in the database, but whose keys are not in the data directory.
    bool has_lost_keys() const { return !lost_.empty(); }
    /// Notes in the data directory that those need not be mentioned again. Throws a sentence.
    void give_up_lost_keys();

    /// Why something is not on disk yet; empty when all is well.
    Sentence trouble() const;

    /// Waits for the disk. A polled profile does its writing here.
    void write();

    /// The same, and throws if there is trouble.
    void flush();

private:
    struct LostProfile {
        PublicKey key;
        std::int64_t runs;
        std::int64_t points;
    };

    void load(Database& database, const std::filesystem::path& data_dir);
    void add_up();
    void save(std::string subject, std::function<void(Database&, const PublicKey&)> write);

    Identity identity_;
    SharedContent content_;
    std::map<ReceiptKey, SignedReceipt> receipts_;
    Career career_;
    std::map<PublicKey, Digest> digests_; ///< by issuer, so that meeting a list does not read every receipt
    std::map<PublicKey, std::int64_t> counts_; ///< by issuer
    Allocation allocation_;
    std::vector<PublicKey> discarded_;
    std::map<std::string, PublicKey> known_servers_;
    std::optional<Address> held_seat_;
    std::filesystem::path data_dir_;
    std::vector<LostProfile> lost_;
    std::size_t damaged_receipts_ = 0;
    bool has_lost_database_ = false;
    std::unique_ptr<DatabaseWorker> worker_;
};

/// Where any key but the owner's is kept.
std::filesystem::path spare_key_file(const std::filesystem::path& data_dir, const PublicKey& profile);

/// The file holds the secret key: whoever has it is this player.
void export_profile(const Profile& profile, const std::filesystem::path& file);

/// Makes the file's profile the one in the data directory, merged with whatever is there of it. Another
/// profile's key is not lost: it is moved aside, and the new path returned. No `Profile` may write meanwhile.
std::optional<std::filesystem::path> import_profile(const std::filesystem::path& data_dir,
                                                    const std::filesystem::path& file,
                                                    Threading threading = Threading::Threads);

/// Every other key here, by file: companions', and those that an import has moved aside. Their runs are in
/// the same database.
std::map<std::filesystem::path, PublicKey> spare_profiles(const std::filesystem::path& data_dir);
/// Makes one of those the profile again, and moves the present one aside.
void return_to_profile(const std::filesystem::path& data_dir, const std::filesystem::path& spare_key,
                       Threading threading);

} // namespace throng
