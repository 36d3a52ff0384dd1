#pragma once

#include "shared/content/builds.hpp"
#include "shared/progress/career.hpp"
#include "shared/sim/state/input.hpp"

// From what a profile has earned and wants, to what it may bring to a run.
namespace throng {

/// What going from `level - 1` to `level` costs.
inline std::int64_t price_of(const PermanentDef& upgrade, int level) {
    return std::int64_t{upgrade.cost} * level;
}

/// A level for each of `Content::permanents`, with what the content lacks left out.
std::vector<std::uint8_t> levels_of(const Content& content, const Allocation& allocation);

std::int64_t cost_of(const Content& content, const std::vector<std::uint8_t>& levels);

/// An allocation that costs more than the career has earned loses its dearest levels until it does not.
Entitlements entitlements_of(const Content& content, const Career& career, const Allocation& allocation);

/// Every upgrade at its last level, and nothing locked.
Entitlements maxed_entitlements(const Content& content);

/// The first part of the set-up that is locked, if any is.
std::optional<Unlock> locked_part(const Content& content, const Entitlements& entitlements,
                                  const RunSetup& setup);

/// "Wraith is locked: Reach stage 12 as Slasher."
std::string explain_lock(const Content& content, const Unlock& unlock);

} // namespace throng
