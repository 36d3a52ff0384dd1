#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace throng {

struct Histogram {
    std::vector<double>
        bounds; ///< rising; each is the most of its bucket, and one more bucket takes the rest
    std::vector<std::uint64_t> counts = std::vector<std::uint64_t>(bounds.size() + 1);
    double sum = 0;

    void note(double value) {
        ++counts[std::ranges::lower_bound(bounds, value) - bounds.begin()];
        sum += value;
    }
};

} // namespace throng
