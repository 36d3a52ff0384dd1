#pragma once

#include "shared/progress/career.hpp"

namespace throng {

/// The hashes of a few receipts that finish every challenge that all of them finish, and are worth `points`
/// if all are. A server that has these lets their player use all that they could with the rest.
std::set<std::uint64_t> essential_receipts(const Content& content,
                                           const std::vector<const SignedReceipt*>& receipts,
                                           std::int64_t points);

} // namespace throng
