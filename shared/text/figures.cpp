#include "shared/text/figures.hpp"

#include "shared/base/translation.hpp"

#include <cmath>

namespace throng {

std::string short_number(double value) {
    if (value < 9999.5) return std::to_string(std::lround(value));
    const auto shown = [](double part) {
        return decimal(part < 99.95 ? std::round(part * 10) / 10 : std::round(part));
    };
    if (value < 999'500) return shown(value / 1e3) + "K";
    return value < 999'500'000 ? shown(value / 1e6) + "M" : shown(value / 1e9) + "B";
}

} // namespace throng
