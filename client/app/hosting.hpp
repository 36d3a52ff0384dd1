#pragma once

#include "client/visit/options.hpp"
#include "client/visit/own_server.hpp"

namespace throng::client {

/// Null for a venue that is someone else's. Throws a sentence if the database, the content or the port cannot
/// be used.
std::unique_ptr<OwnServer> start_server(const Venue& venue, const Options& options,
                                        const std::string& owner_name, const PublicKey& owner);

std::optional<SavedRun> saved_run_of(const Options& options, const PublicKey& profile);

} // namespace throng::client
