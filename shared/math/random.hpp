#pragma once

#include "shared/base/fields.hpp"
#include "shared/math/trig.hpp"

#include <cstdint>

namespace throng {

/// A SplitMix64 stream with distributions that give the same values everywhere.
/// Draw once a statement: compilers evaluate arguments and operands in different orders.
struct Random {
    std::uint64_t state = 0;
    THRONG_FIELDS(state)

    std::uint64_t next() {
        std::uint64_t bits = state += 0x9e3779b97f4a7c15;
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
        return bits ^ (bits >> 31);
    }

    /// An independent stream, so that one system's draws do not shift another's.
    Random fork() { return {next()}; }

    std::uint32_t below(std::size_t bound) {
        return static_cast<std::uint32_t>(((next() >> 32) * bound) >> 32);
    }
    float unit() { return static_cast<float>(next() >> 40) * 0x1p-24f; }
    float between(float low, float high) { return mix(low, high, unit()); }
    bool chance(float probability) { return unit() < probability; }
    float sign() { return chance(0.5f) ? 1.f : -1.f; }
    Vec2 direction() { return unit_at(unit() * tau); }

    Vec2 in_disc(float radius) {
        const float reach = radius * std::sqrt(unit());
        return direction() * reach;
    }

    /// An index below `count`, in proportion to `weight(index)`; -1 when every weight is zero.
    template <class Weight>
    int weighted(std::size_t count, Weight weight) {
        float total = 0;
        for (std::size_t i = 0; i < count; ++i) total += weight(i);
        float left = unit() * total;
        int chosen = -1;
        for (std::size_t i = 0; i < count && left >= 0; ++i) {
            const float share = weight(i);
            if (share > 0) chosen = static_cast<int>(i);
            left -= share;
        }
        return chosen;
    }
};

} // namespace throng
