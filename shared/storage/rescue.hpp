#pragma once

#include "shared/storage/database.hpp"

namespace throng {

// Getting at what is stored when a file or its disk has gone bad.

/// A copy in memory of all that can still be read, which is nothing if there is no file.
Database salvage(const std::filesystem::path& file);

/// Moves the file, with any write-ahead log, to a free name that ends in `suffix`, and returns that.
std::filesystem::path set_aside(const std::filesystem::path& file, std::string_view suffix);

/// Sets a damaged database aside, and puts one with all that can be read in its place. No program may have it
/// open. Returns a sentence that says what was done.
Sentence repair_database(const std::filesystem::path& file);

} // namespace throng
