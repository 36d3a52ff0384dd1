#include "client/connection/receipt_sync.hpp"

namespace throng {
namespace {

constexpr std::size_t most_offered_bytes = max_client_message_bytes - 8 * max_wanted_per_batch - 1024;
static_assert(most_offered_bytes > max_receipt_bytes);
/// Within the rate at which a server takes messages.
constexpr Seconds seconds_between_batches = 1.0 / 30;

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
    step_ = differing_buckets_ == 0 ? Step::Done : Step::Ask;
}

void ReceiptSync::receive(const Inventory& inventory) {
    expect(Step::AwaitInventory);
    std::set<std::uint64_t> theirs;
    for (const std::vector<std::uint64_t>& bucket : inventory.hashes)
        theirs.insert(bucket.begin(), bucket.end());
    for (const auto& [key, held] : profile_->receipts())
        if (theirs.erase(held.hash) == 0 && (differing_buckets_ >> bucket_of(held.hash) & 1) &&
            trust_.accepts(held.receipt.issuer))
            to_offer_.push_back(held.text);
    to_fetch_.assign(theirs.begin(), theirs.end());
    step_ = Step::Offer;
}

void ReceiptSync::receive(const Receipts& receipts) {
    if (receipts.texts.size() > max_wanted_per_batch) throw ProtocolError("too many receipts");
    profile_->keep(receipts.texts, server_);
    if (!receipts.answers_batch) return;
    expect(Step::AwaitReceipts);
    step_ = to_offer_.empty() && to_fetch_.empty() ? Step::Done : Step::Offer;
}

std::optional<ClientMessage> ReceiptSync::next_request(Seconds now) {
    if (step_ == Step::Ask) {
        step_ = Step::AwaitInventory;
        return AskInventory{differing_buckets_};
    }
    if (step_ != Step::Offer || now < next_batch_) return {};
    step_ = Step::AwaitReceipts;
    next_batch_ = now + seconds_between_batches;
    SyncBatch batch;
    for (std::size_t bytes = 0;
         !to_offer_.empty() && (bytes += to_offer_.back().size()) <= most_offered_bytes; to_offer_.pop_back())
        batch.offered.push_back(std::move(to_offer_.back()));
    for (; !to_fetch_.empty() && batch.wanted.size() < max_wanted_per_batch; to_fetch_.pop_back())
        batch.wanted.push_back(to_fetch_.back());
    return batch;
}

} // namespace throng
