#pragma once

#include "shared/content/challenges.hpp"
#include "shared/progress/allocation.hpp"
#include "shared/progress/digest.hpp"
#include "shared/progress/receipt.hpp"

#include <set>

namespace throng {

inline constexpr std::size_t max_listed_issuers = 200;
inline constexpr std::size_t max_discarded_issuers = 200;

/// Whose receipts count.
struct Trust {
    std::optional<std::vector<PublicKey>> listed; ///< a server's setting; without it, everyone's
    std::vector<PublicKey> discarded;             ///< a player's

    bool accepts(const PublicKey& issuer) const {
        return (!listed || std::ranges::count(*listed, issuer) > 0) &&
               std::ranges::count(discarded, issuer) == 0;
    }
};

/// What a set of receipts adds up to. It does not depend on their order.
struct Career {
    std::int64_t receipts = 0;
    std::int64_t points = 0;
    Digest digest{};
    std::map<std::string, std::int64_t> progress; ///< by challenge id
    std::set<std::string> earned;                 ///< all that the receipts list as such
    bool operator==(const Career&) const = default;
};

void add_receipt(const Content& content, Career& career, const SignedReceipt& added);

/// Swaps a receipt for the one that supersedes it. False, with nothing changed, in the rare case that the new
/// one has less of something: the career must then be added up again.
bool replace_receipt(const Content& content, Career& career, const SignedReceipt& old,
                     const SignedReceipt& replacement);

/// The same in any case. A best or an unlock that only the old one had stays.
void replace_keeping_bests(const Content& content, Career& career, const SignedReceipt& old,
                           const SignedReceipt& replacement);

/// What one run counts toward a challenge.
std::int64_t value_for(const Content& content, const ChallengeDef& challenge, const Receipt& receipt);
std::int64_t progress_of(const Career& career, const ChallengeDef& challenge);

/// It stays done if its goal is raised later, as long as a receipt says that it was.
bool is_done(const Career& career, const ChallengeDef& challenge);

/// The challenges that `draft` finishes, and what they open, for `Receipt::earned`. `previous` is the run's
/// last receipt, which `career` includes.
std::vector<std::string> earned_by(const Content& content, const Career& career, const Receipt& draft,
                                   const Receipt* previous);

const Named& named_of(const Content& content, const Unlock& unlock);

/// How `Receipt::earned` names it.
std::string earned_name(const ChallengeDef& challenge);
std::string earned_name(const Content& content, const Unlock& unlock);

/// "Reach stage 12 as Warden".

/// The first challenge that opens it, or null if it is never locked.
const ChallengeDef* challenge_for(const Content& content, const Unlock& unlock);

} // namespace throng
