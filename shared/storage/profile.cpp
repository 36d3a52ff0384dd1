#include "shared/storage/profile.hpp"

#include "shared/base/errors.hpp"
#include "shared/base/text.hpp"
#include "shared/content/load.hpp"
#include "shared/platform/files.hpp"
#include "shared/storage/database_worker.hpp"
#include "shared/storage/ledger.hpp"
#include <fmt/format.h>

#include <utility>

namespace throng {

namespace fs = std::filesystem;

namespace {

/// Of mods that are not loaded. They go with every login.
constexpr std::size_t most_foreign_purchases = 200;

/// A damaged one costs only the shortcut back to that server.
std::optional<Address> stored_address(const std::string& text) try {
    return parse_server_address(text);
} catch (const UsageError&) {
    return {};
}

fs::path lost_key_note(const fs::path& data_dir, const PublicKey& profile) {
    return spare_key_file(data_dir, profile).replace_extension("lost");
}

} // namespace

fs::path spare_key_file(const fs::path& data_dir, const PublicKey& profile) {
    return data_dir / ("profile-" + short_key(profile) + ".key");
}

Profile::Profile(const Identity& identity) : identity_(identity), content_(built_in_content()) {}

Profile::Profile(const Identity& identity, Database database, const fs::path& data_dir) : Profile(identity) {
    load(database, data_dir);
}

Profile::Profile(const fs::path& data_dir, Threading threading) : Profile(Identity::generate()) {
    const fs::path key_file = data_dir / profile_key_file, database_file = data_dir / profile_database_file;
    has_lost_database_ = !is_unused(key_file) && is_unused(database_file);
    identity_ = Identity::load_or_create(key_file);
    Database database = open_database(database_file);
    load(database, data_dir);
    worker_ = std::make_unique<DatabaseWorker>(std::move(database), threading);
}

Profile::Profile(const fs::path& data_dir, const Identity& identity, const std::string& name,
                 Threading threading)
    : Profile(identity) {
    Database database = open_database(data_dir / profile_database_file);
    load(database, data_dir);
    worker_ = std::make_unique<DatabaseWorker>(std::move(database), threading);
    set_name(name);
}

Profile::~Profile() = default;

void Profile::set_name(const std::string& name) {
    save("name", [name](Database& database, const PublicKey& key) {
        database.run(
            "INSERT INTO visitors (profile, name) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET name = ?2",
            {key, name});
    });
}

void Profile::load(Database& database, const fs::path& data_dir) {
    data_dir_ = data_dir;
    const PublicKey& key = identity_.public_key();
    damaged_receipts_ = for_each_receipt(database, key, [&](SignedReceipt&& stored) {
        const ReceiptKey place{stored.receipt.run, stored.receipt.issuer};
        toggle(digests_[place.second], stored.hash);
        ++counts_[place.second];
        receipts_[place] = std::move(stored);
    });
    discarded_ = read_discards(database, key);
    for (Query rows = database.query("SELECT upgrade, level FROM upgrades WHERE profile = ?", {key});
         rows.next();)
        allocation_.push_back({rows.text(0), static_cast<std::uint8_t>(rows.integer(1))});
    for (Query rows = database.query("SELECT address, key FROM known_servers"); rows.next();)
        known_servers_[rows.text(0)] = rows.key(1);
    if (Query rows = database.query("SELECT address FROM held_seats WHERE profile = ?", {key}); rows.next())
        held_seat_ = stored_address(rows.text(0));
    for (Query rows = database.query("SELECT profile, count(*), sum(points) FROM receipts WHERE profile < ?1 "
                                     "OR profile > ?1 GROUP BY profile",
                                     {key});
         rows.next();)
        if (!fs::exists(spare_key_file(data_dir, rows.key(0))) &&
            !fs::exists(lost_key_note(data_dir, rows.key(0))))
            lost_.push_back({rows.key(0), rows.integer(1), rows.integer(2)});
    add_up();
}

std::vector<Sentence> Profile::warnings() const {
    const std::string key_file = (data_dir_ / profile_key_file).string(),
                      database = (data_dir_ / profile_database_file).string();
    std::vector<Sentence> sentences;
    sentences.reserve(lost_.size());
    for (const LostProfile& lost : lost_)
        sentences.push_back(tr_later(
            "{runs} runs and {points} points are saved under a key ({key}) that {file} no longer holds, so "
            "they do not count. Put the old file back, or import an export of that profile.",
            lost.runs, lost.points, short_key(lost.key), key_file));
    if (has_lost_database_)
        sentences.push_back(
            tr_later("{file} was missing or empty, so your runs are not here. Put a copy back or import an "
                     "export, or restore them from the servers that you have played on.",
                     database));
    if (damaged_receipts_ > 0)
        sentences.push_back(tr_later_n("{count} run in {file} is damaged, and does not count. Import an "
                                       "export, or restore it from a server that has it.",
                                       "{count} runs in {file} are damaged, and do not count. Import an "
                                       "export, or restore them from a server that has them.",
                                       damaged_receipts_, database));
    return sentences;
}

void Profile::give_up_lost_keys() {
    for (const LostProfile& lost : std::exchange(lost_, {}))
        write_file_atomically(lost_key_note(data_dir_, lost.key), "");
}

void Profile::set_content(const SharedContent& content) {
    if (std::exchange(content_, content)->fingerprint != content->fingerprint) add_up();
}

void Profile::add_up() {
    career_ = {};
    const Trust trust{.discarded = discarded_};
    for (const auto& [key, held] : receipts_)
        if (trust.accepts(held.receipt.issuer)) add_receipt(*content_, career_, held);
}

void Profile::save(std::string subject, std::function<void(Database&, const PublicKey&)> write) {
    if (!worker_) return;
    worker_->insist(std::move(subject),
                    [key = identity_.public_key(), write = std::move(write)](Database& database) {
                        database.transaction([&] { write(database, key); });
                    });
}

const Receipt* Profile::receipt_for(std::uint64_t run) const {
    const auto found = receipts_.lower_bound({run, {}});
    return found != receipts_.end() && found->first.first == run ? &found->second.receipt : nullptr;
}

std::vector<const Receipt*> Profile::history() const {
    const Trust trust{.discarded = discarded_};
    std::vector<const Receipt*> runs;
    for (const auto& [key, held] : receipts_)
        if (trust.accepts(key.second)) runs.push_back(&held.receipt);
    std::ranges::sort(runs, std::greater{},
                      [](const Receipt* run) { return std::pair(run->issued_at, run->run); });
    return runs;
}

std::size_t Profile::keep(const std::vector<std::string>& texts, const std::optional<PublicKey>& visiting) {
    const Trust trust{.discarded = discarded_};
    std::vector<SignedReceipt> fresh;
    std::size_t refused = 0;
    bool sum_holds = true;
    for (const std::string& text : texts) {
        std::optional<SignedReceipt> offered = open_receipt(text, identity_.public_key());
        if (!offered) {
            ++refused;
            continue;
        }
        const ReceiptKey place{offered->receipt.run, offered->receipt.issuer};
        const auto held = receipts_.find(place);
        const bool is_new = held == receipts_.end();
        const std::int64_t count = place.second == visiting ? counts_[place.second] : std::ssize(receipts_);
        if (is_new ? count >= max_receipts : !supersedes(*offered, held->second)) continue;
        counts_[place.second] += is_new ? 1 : 0;
        if (trust.accepts(place.second) && is_new)
            add_receipt(*content_, career_, *offered);
        else if (trust.accepts(place.second))
            sum_holds &= replace_receipt(*content_, career_, held->second, *offered);
        if (!is_new) toggle(digests_[place.second], held->second.hash);
        toggle(digests_[place.second], offered->hash);
        receipts_[place] = *offered;
        fresh.push_back(std::move(*offered));
    }
    if (!sum_holds) add_up();
    if (fresh.empty()) return refused;
    std::string subject = "receipt " + std::to_string(fresh.front().hash);
    save(std::move(subject), [fresh = std::move(fresh)](Database& database, const PublicKey&) {
        for (const SignedReceipt& receipt : fresh) merge_receipt(database, receipt);
    });
    return refused;
}

Digest Profile::digest_for(const Trust& trust) const {
    Digest digest{};
    for (const auto& [issuer, part] : digests_)
        if (trust.accepts(issuer)) std::ranges::transform(digest, part, digest.begin(), std::bit_xor{});
    return digest;
}

Entitlements Profile::entitlements() const {
    return entitlements_of(*content_, career_, allocation_);
}

std::int64_t Profile::unspent_points() const {
    return career_.points - cost_of(*content_, entitlements().levels);
}

void Profile::allocate(const Allocation& allocation) {
    allocation_ = allocation;
    save("upgrades", [allocation](Database& database, const PublicKey& key) {
        database.run("DELETE FROM upgrades WHERE profile = ?", {key});
        for (const Purchase& purchase : allocation)
            database.run("REPLACE INTO upgrades (profile, upgrade, level) VALUES (?, ?, ?)",
                         {key, purchase.id, std::int64_t{purchase.level}});
    });
}

bool Profile::set_level(DefIndex upgrade, int level) {
    std::vector<std::uint8_t> levels = entitlements().levels;
    if (upgrade >= levels.size() || level < 0 || level > content_->permanents[upgrade].levels) return false;
    levels[upgrade] = static_cast<std::uint8_t>(level);
    if (cost_of(*content_, levels) > career_.points) return false;
    // A wish that this content only cuts short, or does not know, stays as it is.
    const std::vector<std::uint8_t> wished = levels_of(*content_, allocation_);
    Allocation allocation;
    for (std::size_t foreign = 0; const Purchase& purchase : allocation_)
        if (const DefIndex def = find_def(content_->permanents, purchase.id);
            def == no_def ? ++foreign <= most_foreign_purchases : levels[def] == wished[def])
            allocation.push_back(purchase);
    for (std::size_t def = 0; def < levels.size(); ++def)
        if (levels[def] > 0 && levels[def] != wished[def])
            allocation.push_back({content_->permanents[def].id, levels[def]});
    allocate(allocation);
    return true;
}

void Profile::set_discarded(const PublicKey& issuer, bool discarded) {
    std::erase(discarded_, issuer);
    if (discarded && discarded_.size() < max_discarded_issuers) discarded_.push_back(issuer);
    add_up();
    save("discards", [issuers = discarded_](Database& database, const PublicKey& key) {
        write_discards(database, key, issuers);
    });
}

std::optional<PublicKey> Profile::known_server(const Address& address) const {
    const auto found = known_servers_.find(lower_case(address.text()));
    return found == known_servers_.end() ? std::nullopt : std::optional(found->second);
}

void Profile::remember_server(const Address& address, const PublicKey& key) {
    const std::string text = lower_case(address.text());
    known_servers_[text] = key;
    save("server " + text, [text, key](Database& database, const PublicKey&) {
        database.run("REPLACE INTO known_servers (address, key) VALUES (?, ?)", {text, key});
    });
}

std::optional<std::string> Profile::address_of(const PublicKey& key) const {
    for (const auto& [address, known] : known_servers_)
        if (known == key) return address;
    return {};
}

void Profile::set_held_seat(const std::optional<Address>& address) {
    if (std::exchange(held_seat_, address) == address) return;
    save("seat", [address](Database& database, const PublicKey& key) {
        if (address)
            database.run("REPLACE INTO held_seats (profile, address) VALUES (?, ?)", {key, address->text()});
        else
            database.run("DELETE FROM held_seats WHERE profile = ?", {key});
    });
}

Sentence Profile::trouble() const {
    return worker_ ? worker_->trouble() : "";
}

void Profile::write() {
    if (worker_) worker_->wait();
}

void Profile::flush() {
    write();
    if (const Sentence sentence = trouble(); !sentence.empty()) throw DatabaseError(sentence);
}

} // namespace throng
