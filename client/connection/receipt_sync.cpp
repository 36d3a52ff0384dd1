#include "client/connection/receipt_sync.hpp"
#include "shared/progress/entitlements.hpp"
#include "shared/progress/essentials.hpp"

namespace throng {
namespace {

constexpr std::size_t most_offered_bytes = max_client_message_bytes - 8 * max_wanted_per_batch - 1024;
static_assert(most_offered_bytes > max_receipt_bytes);
constexpr std::size_t few_receipts = 64;
/// Within the rate at which a server takes messages.
constexpr Seconds seconds_between_essentials = 1.0 / 30;
/// This leaves most of a home's uplink to the game.
constexpr Seconds seconds_between_batches = 0.15;

} // namespace

void ReceiptSync::expect(Step step) const {
    if (step_ != step) throw ProtocolError("receipts out of turn");
}

void ReceiptSync::receive(const ReceiptDigest& theirs) {
    expect(Step::AwaitDigest);
    if (theirs.listed && theirs.listed->size() > max_listed_issuers) throw ProtocolError("too many issuers");
    trust_ = {theirs.listed, profile_->discarded()};
    const Digest own = profile_->digest_for(trust_);
    for (std::size_t bucket = 0; bucket < own.size(); ++bucket)
        if (own[bucket] != theirs.digest[bucket]) differing_buckets_ |= std::uint64_t{1} << bucket;
    step_ = differing_buckets_ == 0 ? Step::Rest : Step::Ask;
}

void ReceiptSync::receive(const Inventory& inventory) {
    expect(Step::AwaitInventory);
    for (const std::vector<std::uint64_t>& bucket : inventory.hashes)
        theirs_.insert(bucket.begin(), bucket.end());
    step_ = Step::Plan;
}

void ReceiptSync::plan(const Content& content) {
    std::vector<const SignedReceipt*> counted, lacking;
    for (const auto& [key, held] : profile_->receipts()) {
        const bool is_there =
            theirs_.erase(held.hash) > 0 || !(differing_buckets_ >> bucket_of(held.hash) & 1);
        if (!trust_.accepts(held.receipt.issuer)) continue;
        counted.push_back(&held);
        if (!is_there) lacking.push_back(&held);
    }
    // Few enough go all at once.
    if (lacking.size() > few_receipts) {
        const std::set<std::uint64_t> first = essential_receipts(
            content, counted, cost_of(content, levels_of(content, profile_->allocation())));
        inessential_ = std::ranges::partition(
                           lacking, [&](const SignedReceipt* held) { return !first.contains(held->hash); })
                           .begin() -
                       lacking.begin();
    }
    for (const SignedReceipt* held : lacking)
        points_to_come_ +=
            to_offer_.emplace_back(Offered{held->text, held->receipt.count(Measure::Points)}).points;
    // More than one batch is more than an earlier visit can have left behind.
    (restores_ || theirs_.size() <= max_wanted_per_batch ? to_fetch_ : restorable_)
        .assign(theirs_.begin(), theirs_.end());
    theirs_.clear();
    step_ = Step::Essentials;
}

void ReceiptSync::restore() {
    restores_ = true;
    std::ranges::copy(std::exchange(restorable_, {}), std::back_inserter(to_fetch_));
}

/// `request` is what they answer, if they do.
void ReceiptSync::keep(const std::vector<std::string>& texts, const Unanswered* request, Seconds now) {
    std::vector<std::string> admitted;
    for (const std::string& text : texts) {
        const std::optional<SignedReceipt> offered = reopen_receipt(text);
        if (!offered) continue;
        const auto held = profile_->receipts().find({offered->receipt.run, offered->receipt.issuer});
        if (held != profile_->receipts().end() && !supersedes(*offered, held->second)) continue;
        if (request && std::ranges::count(request->wanted, offered->hash) == 0)
            throw ProtocolError("a receipt that nobody asked for");
        if (!allowance_ || (request && request->restores) ||
            allowance_->admits(*profile_, server_, offered->receipt, now))
            admitted.push_back(text);
        else if (request && restores_)
            to_fetch_.push_back(offered->hash);
        else if (request || restorable_.size() < max_wanted_per_batch)
            restorable_.push_back(offered->hash);
    }
    profile_->keep(admitted, server_);
}

void ReceiptSync::receive(const Receipts& receipts, Seconds now) {
    if (receipts.texts.size() > max_wanted_per_batch) throw ProtocolError("too many receipts");
    if (!receipts.answers_batch) return keep(receipts.texts, nullptr, now);
    if (unanswered_.empty()) throw ProtocolError("receipts out of turn");
    keep(receipts.texts, &unanswered_.front(), now);
    points_to_come_ -= unanswered_.front().points;
    unanswered_.pop_front();
    if (receipts.refuses_offers) {
        was_cut_short_ = true;
        for (const Offered& offered : std::exchange(to_offer_, {})) points_to_come_ -= offered.points;
        inessential_ = 0;
    }
    if (step_ == Step::Essentials && unanswered_.empty() && to_offer_.size() <= inessential_)
        step_ = Step::Rest;
}

SyncBatch ReceiptSync::take_batch() {
    SyncBatch batch;
    Unanswered& request = unanswered_.emplace_back(Unanswered{.restores = restores_});
    for (std::size_t bytes = 0;
         !to_offer_.empty() && (bytes += to_offer_.back().text.size()) <= most_offered_bytes;
         to_offer_.pop_back()) {
        batch.offered.push_back(std::move(to_offer_.back().text));
        request.points += to_offer_.back().points;
    }
    for (; !to_fetch_.empty() && batch.wanted.size() < max_wanted_per_batch; to_fetch_.pop_back())
        batch.wanted.push_back(to_fetch_.back());
    request.wanted = batch.wanted;
    return batch;
}

std::optional<ClientMessage> ReceiptSync::next_request(const Content& content, Seconds now) {
    if (step_ == Step::Ask) {
        step_ = Step::AwaitInventory;
        return AskInventory{differing_buckets_};
    }
    if (step_ == Step::Plan) {
        plan(content);
        // Even an empty one, since its answer brings the entitlements.
        return take_batch();
    }
    if (now < next_batch_) return {};
    if (step_ == Step::Essentials && to_offer_.size() > inessential_ &&
        std::ssize(unanswered_) < max_batches_unanswered) {
        next_batch_ = now + seconds_between_essentials;
        return take_batch();
    }
    if (step_ != Step::Rest || !unanswered_.empty() || is_done()) return {};
    next_batch_ = now + seconds_between_batches;
    return take_batch();
}

} // namespace throng
