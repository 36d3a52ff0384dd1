#pragma once

#include "shared/sim/state/bodies.hpp"

#include <array>
#include <cstring>

namespace throng {

/// Any layer's traits as a row of numbers, which is all that tracking and coding them needs.
struct PackedTraits {
    std::array<std::int32_t, sizeof(ZoneTraits) / sizeof(std::int32_t)> values{};
    THRONG_FIELDS(values)
    bool operator==(const PackedTraits&) const = default;

    std::int32_t generation() const { return values[0]; }
    void set_generation(std::int32_t generation) { values[0] = generation; }

    template <class Traits>
    Traits as() const {
        Traits traits;
        std::memcpy(static_cast<void*>(&traits), values.data(), sizeof traits);
        return traits;
    }
};

template <class Traits>
PackedTraits packed(const Traits& traits) {
    static_assert(sizeof(Traits) <= sizeof(PackedTraits) && offsetof(Traits, generation) == 0);
    PackedTraits row;
    std::memcpy(row.values.data(), &traits, sizeof traits);
    return row;
}

} // namespace throng
