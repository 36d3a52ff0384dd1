#pragma once

#include <string_view>

namespace throng {

/// Takes as long for a near miss as for a wild one. Stray spaces around what was typed do not count.
bool is_same_secret(std::string_view typed, std::string_view actual);

} // namespace throng
