#pragma once

#include <toml++/toml.h>

namespace throng {

/// The files of assets/looks/ as one document. The client draws from it, and the loader checks names in it.
const toml::table& look_tables();

} // namespace throng
