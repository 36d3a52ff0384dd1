#pragma once

#include "shared/content/challenges.hpp"
#include "shared/content/content.hpp"
#include "shared/progress/identity.hpp"
#include "shared/sim/state/units.hpp"

#include <map>

namespace throng {

struct World;

inline constexpr std::size_t max_receipt_bytes = 8 << 10;
/// A profile takes no more from elsewhere. It is a run a day for over a century.
inline constexpr std::int64_t max_receipts = 50000;

inline constexpr std::int64_t least_seconds_per_stage = 2;

/// What one profile has earned in one run so far. Everything is named by id, so that it keeps its meaning
/// under other content and in versions with other modes.
struct Receipt {
    PublicKey issuer{};
    PublicKey profile{};
    std::uint64_t run = 0;
    std::int64_t sequence = 0;
    std::int64_t issued_at = 0; ///< Unix seconds
    std::string game_version;
    bool modded = false;

    std::string mode;
    std::string map;
    std::string danger;
    std::vector<std::string> modifiers;
    std::string character;
    std::vector<std::string> weapons;
    std::int64_t players = 1;

    std::string outcome;
    std::int64_t seconds = 0;
    std::map<std::string, std::int64_t, std::less<>> counts; ///< by `measure_names`
    std::vector<std::string> earned; ///< such as "challenge.victor" and "danger.1": what this run opened

    std::int64_t count(Measure measure) const;
    bool operator==(const Receipt&) const = default;
};

/// The count that says that the run's player set a reaction off.
inline std::string found_name(const Named& reaction) {
    return "reaction." + reaction.id;
}

/// A receipt with the exact text that is stored and sent.
struct SignedReceipt {
    Receipt receipt;
    std::string text;
    std::uint64_t hash = 0; ///< of the text
};

/// Two for each stage paid and one for the end. It follows from the run alone, so that playing a stage again
/// from a checkpoint replaces that stage's receipt instead of adding to it.
std::int64_t sequence_of(const World& world, Seat seat);

/// All but the issuer and `earned`, within the bounds that `open_receipt` enforces.
Receipt draft_receipt(const World& world, Seat seat, const PublicKey& profile, std::uint64_t run);

SignedReceipt sign_receipt(Receipt receipt, const Identity& issuer);

/// For text from elsewhere. Nothing unless it is well formed, within bounds, signed by the issuer that it
/// names, and made out to this profile.
std::optional<SignedReceipt> open_receipt(std::string_view text, const PublicKey& profile);

/// For text that was opened before it was stored: the same, without the cost of checking the signature.
std::optional<SignedReceipt> reopen_receipt(std::string_view text);

/// Of two receipts for one issuer, run and profile, whether `offered` is the one to keep. Every holder
/// decides alike, whichever came first.
bool supersedes(const SignedReceipt& offered, const SignedReceipt& held);

} // namespace throng
