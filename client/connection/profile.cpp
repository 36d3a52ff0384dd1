#include "client/connection/profile.hpp"

#include "server/store/ledger.hpp"
#include "server/store/worker.hpp"
#include "shared/base/files.hpp"
#include "shared/base/text.hpp"
#include "shared/content/load.hpp"
#include "shared/progress/formats.hpp"

#include <utility>

namespace throng {

namespace fs = std::filesystem;

Profile::Profile(const Identity& identity) : identity_(identity), content_(built_in_content()) {}

Profile::Profile(const fs::path& data_dir) : Profile(Identity::load_or_create(data_dir / profile_key_file)) {
    Database database = open_database(data_dir / profile_database_file);
    load(database);
    add_up();
    worker_ = std::make_unique<Worker>(std::move(database));
}

Profile::~Profile() = default;

void Profile::load(Database& database) {
    const PublicKey& key = identity_.public_key();
    for_each_receipt(database, key, [&](SignedReceipt&& stored) {
        const ReceiptKey place{stored.receipt.run, stored.receipt.issuer};
        toggle(digests_[place.second], stored.hash);
        receipts_[place] = std::move(stored);
    });
    discarded_ = read_discards(database, key);
    for (Query rows = database.query("SELECT upgrade, level FROM upgrades WHERE profile = ?", {key});
         rows.next();)
        allocation_.push_back({rows.text(0), static_cast<std::uint8_t>(rows.integer(1))});
    for (Query rows = database.query("SELECT address, key FROM known_servers"); rows.next();)
        known_servers_[rows.text(0)] = rows.key(1);
    if (Query rows = database.query("SELECT address FROM held_seats WHERE profile = ?", {key}); rows.next())
        held_seat_ = parse_address(rows.text(0));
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

std::size_t Profile::keep(const std::vector<std::string>& texts) {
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
        if (is_new ? career_.receipts >= max_receipts : !supersedes(*offered, held->second)) continue;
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

Standing Profile::standing() const {
    return standing_of(*content_, career_, allocation_);
}

std::int64_t Profile::unspent_points() const {
    return career_.points - cost_of(*content_, standing().levels);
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
    std::vector<std::uint8_t> levels = standing().levels;
    if (upgrade >= levels.size() || level < 0 || level > content_->permanents[upgrade].levels) return false;
    levels[upgrade] = static_cast<std::uint8_t>(level);
    if (cost_of(*content_, levels) > career_.points) return false;
    Allocation allocation;
    for (std::size_t def = 0; def < levels.size(); ++def)
        if (levels[def] > 0) allocation.push_back({content_->permanents[def].id, levels[def]});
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

std::string Profile::trouble() const {
    return worker_ ? worker_->trouble() : "";
}

void Profile::flush() {
    if (worker_) worker_->wait();
    if (const std::string sentence = trouble(); !sentence.empty()) throw DatabaseError(sentence);
}

void export_profile(const Profile& profile, const fs::path& file) {
    try {
        if (fs::exists(file) && !fs::is_empty(file)) read_export(read_file(file, max_export_bytes));
    } catch (const std::runtime_error&) {
        throw UsageError(file.string() +
                         " is not an earlier export, so it is not replaced; name another file.");
    }
    ProfileExport exported{profile.identity().secret_text(), profile.allocation(), profile.discarded()};
    for (const auto& [key, held] : profile.receipts()) exported.receipts.push_back(held.text);
    write_file_atomically(file, write_export(exported), FileAccess::OwnerOnly);
}

std::optional<fs::path> import_profile(const fs::path& data_dir, const fs::path& file) {
    const std::string text = read_file(file, max_export_bytes);
    ProfileExport imported;
    std::optional<Identity> identity;
    try {
        imported = read_export(text);
        identity = Identity::from_secret_text(imported.key);
        if (!identity) throw std::runtime_error("its key is damaged");
        for (std::size_t i = 0; i < imported.receipts.size(); ++i)
            if (!open_receipt(imported.receipts[i], identity->public_key()))
                throw std::runtime_error("receipt " + std::to_string(i + 1) +
                                         " is damaged or another profile's");
    } catch (const std::runtime_error& error) {
        throw UsageError("Cannot import " + file.string() + ": " + error.what() + ".");
    }

    const fs::path key_file = data_dir / profile_key_file;
    std::optional<fs::path> moved_aside;
    if (fs::exists(key_file)) {
        // Opening it also shows, before anything is changed, that the database can be written.
        const Identity present = Profile(data_dir).identity();
        if (present.public_key() != identity->public_key()) {
            moved_aside = data_dir / ("profile-" + short_key(present.public_key()) + ".key");
            write_file_atomically(*moved_aside, present.secret_text() + "\n", FileAccess::OwnerOnly);
        }
    }
    write_file_atomically(key_file, identity->secret_text() + "\n", FileAccess::OwnerOnly);
    Profile profile(data_dir);
    profile.keep(imported.receipts);
    profile.allocate(imported.allocation);
    for (const PublicKey& issuer : imported.discarded) profile.set_discarded(issuer, true);
    profile.flush();
    return moved_aside;
}

} // namespace throng
