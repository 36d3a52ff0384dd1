#pragma once

#include "client/visit/mod_shelf.hpp"
#include "client/visit/own_server.hpp"
#include "shared/saves/reading/verdict.hpp"
#include <set>

namespace throng::client {

/// What the game's own server has to say of its storage.
struct SaveNews {
    std::set<Sentence> warnings;
    Sentence trouble; ///< why something is not saved yet, or once the server is gone, why it never was
};

/// Null for a venue that is someone else's. Throws a sentence if the content or the port cannot be used. With
/// a bad disk it plays without saving. `news` must outlive it.
std::unique_ptr<OwnServer> start_server(const Venue& venue, const Options& options, const ModShelf& mods,
                                        const std::string& owner_name, const PublicKey& owner,
                                        SaveNews& news);

bool has_page_to_serve(const Options& options);

std::optional<SavedRun> saved_run_of(const Options& options, const Identity& profile, SaveNews& news);
std::vector<Board> own_boards(const Options& options);

} // namespace throng::client
