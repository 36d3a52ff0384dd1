#pragma once

#include "client/connection/receipt_allowance.hpp"
#include "shared/base/clock.hpp"
#include "shared/net/messages/messages.hpp"
#include "shared/storage/profile.hpp"

namespace throng {

/// A client's side of the exchange of receipts, for one connection. The receipts that decide what the player
/// may use go first and several batches at once; the rest follow slowly, during play. A message out of turn
/// throws a ProtocolError.
class ReceiptSync {
public:
    /// Whatever a server on this computer has is taken. Any other needs an allowance, which must outlive
    /// this.
    ReceiptSync(Profile& profile, const PublicKey& server, ReceiptAllowance* allowance)
        : profile_(&profile), server_(server), allowance_(allowance), restores_(!allowance) {}

    void receive(const ReceiptDigest& theirs);
    void receive(const Inventory& inventory);
    void receive(const Receipts& receipts, Seconds now);
    /// The content is the server's.
    std::optional<ClientMessage> next_request(const Content& content, Seconds now);

    /// Whether the server has all that decides the player's unlocks and upgrades.
    bool has_sent_essentials() const { return step_ == Step::Rest; }
    bool is_done() const {
        return step_ == Step::Rest && to_offer_.empty() && to_fetch_.empty() && unanswered_.empty();
    }
    /// Whether the server trusts only the issuers it lists.
    bool meets_list() const { return trust_.listed.has_value(); }
    /// Of the receipts that the server has yet to count.
    std::int64_t points_to_come() const { return points_to_come_; }
    bool was_cut_short() const { return was_cut_short_; }

    /// How many of the player's runs the server has and the profile has not taken.
    std::size_t restorable() const { return restorable_.size(); }
    void restore();

private:
    enum class Step : std::uint8_t { AwaitDigest, Ask, AwaitInventory, Plan, Essentials, Rest };

    struct Offered {
        std::string text;
        std::int64_t points;
    };

    struct Unanswered {
        std::vector<std::uint64_t> wanted;
        std::int64_t points = 0;
        bool restores = false;
    };

    void expect(Step step) const;
    void plan(const Content& content);
    SyncBatch take_batch();
    void keep(const std::vector<std::string>& texts, const Unanswered* request, Seconds now);

    Profile* profile_;
    PublicKey server_;
    ReceiptAllowance* allowance_;
    bool restores_;
    Step step_ = Step::AwaitDigest;
    Trust trust_;
    std::uint64_t differing_buckets_ = 0;
    std::set<std::uint64_t> theirs_;
    std::vector<Offered> to_offer_; ///< from the back
    std::size_t inessential_ = 0;   ///< how many of those, at the front, can wait
    std::vector<std::uint64_t> to_fetch_;
    std::vector<std::uint64_t> restorable_;
    std::deque<Unanswered> unanswered_;
    std::int64_t points_to_come_ = 0;
    bool was_cut_short_ = false;
    Seconds next_batch_ = 0;
};

} // namespace throng
