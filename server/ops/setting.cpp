#include "server/ops/setting.hpp"

#include <algorithm>
#include <cctype>

namespace throng {

std::string Setting::flag() const {
    std::string name = "--" + std::string(key);
    std::ranges::replace(name, '_', '-');
    return name;
}

std::string Setting::variable() const {
    std::string name = "THRONG_";
    for (const char letter : key) name += static_cast<char>(std::toupper(letter));
    return name;
}

} // namespace throng
