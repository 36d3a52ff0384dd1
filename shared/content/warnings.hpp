#pragma once

#include "shared/content/loading.hpp"

namespace throng {

// These add to `Content::warnings`. They refuse nothing, since earlier versions loaded such mods.

/// Reads `look`, for a definition of this section or for an "ability".
void read_look(Loading& loading, TableReader& reader, std::string_view section, std::string& look);

void warn_of_unused_keys(Loading& loading, const TableReader& reader, const AbilityDef& ability,
                         Caster caster);
void warn_of_unused_keys(Loading& loading, const TableReader& reader, const FixtureDef& fixture);

} // namespace throng
