#pragma once

#include "shared/content/art/art.hpp"
#include "shared/content/loading.hpp"
#include "shared/content/mods/packing.hpp"

// What the steps of `read_art` share.
namespace throng {

/// The files of assets/looks/ as one document.
const toml::table& built_in_looks();

/// The file that a key names. It has no bytes if the key is absent or gives way to a later mod's `rival`.
Asset read_asset(Loading& loading, TableReader& reader, std::string_view key, std::string_view rival,
                 FileKind kind);

/// Whether a mod has added the definition at that place.
bool is_mods(const Loading& loading, const Section& section, std::size_t place);

void read_sounds(Loading& loading, Art& art);
void read_looks(Loading& loading, Art& art);

} // namespace throng
