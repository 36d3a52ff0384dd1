#pragma once

#include <string>

namespace throng {

/// "950", "12.4K", "3.1M".
std::string short_number(double value);

} // namespace throng
