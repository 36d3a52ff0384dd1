#pragma once

#include "shared/content/loading.hpp"

#include <deque>

// Files become sections, in which each definition has a layer for each file that mentions it.
namespace throng {

inline constexpr const char* built_in_folder = "built-in/";

/// Those that hold definitions, and that `[remove]` can name.
std::span<const std::string> definition_kinds();

/// Fills the sections and `Content::parts` from `loading.sources`, a part at a time. The sections refer to
/// what is returned. Throws a ContentError if a file is not TOML.
std::deque<toml::table> gather_layers(Loading& loading);

/// The ids of a table, in lower case and in the order in which they are written.
std::vector<std::pair<std::string, const toml::node*>> entries_of(const toml::table& definitions);

/// `name` is such as "weapon.bolt".
void remove_definition(Loading& loading, const std::string& name, const Removals::Removal& removal);

} // namespace throng
