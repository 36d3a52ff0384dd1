#pragma once

#include "shared/base/clock.hpp"
#include "shared/net/messages/messages.hpp"
#include "shared/storage/profile.hpp"

namespace throng {

/// A client's side of the exchange of receipts, for one connection. A message out of turn throws a
/// ProtocolError.
class ReceiptSync {
public:
    ReceiptSync(Profile& profile, const PublicKey& server) : profile_(&profile), server_(server) {}

    void receive(const ReceiptDigest& theirs);
    void receive(const Inventory& inventory);
    void receive(const Receipts& receipts);

    std::optional<ClientMessage> next_request(Seconds now);

    bool is_done() const { return step_ == Step::Done; }

    /// Whether the server trusts only the issuers it lists.
    bool meets_list() const { return trust_.listed.has_value(); }

private:
    enum class Step : std::uint8_t { AwaitDigest, Ask, AwaitInventory, Offer, AwaitReceipts, Done };

    void expect(Step step) const;

    Profile* profile_;
    PublicKey server_;
    Step step_ = Step::AwaitDigest;
    Trust trust_;
    std::uint64_t differing_buckets_ = 0;
    std::vector<std::string> to_offer_;
    std::vector<std::uint64_t> to_fetch_;
    Seconds next_batch_ = 0;
};

} // namespace throng
