#pragma once

#include "shared/base/fields.hpp"
#include "shared/math/vec.hpp"
#include <bit>
#include <cstdint>
#include <span>

namespace throng {

// A packed record holds what JSON would, under the same names, but a list of structs is stored as one column
// for each field. docs/storage.md describes the bytes, so the values of these enums never change.

static_assert(std::endian::native == std::endian::little);

/// A record begins with this, and then a byte for the version.
inline constexpr std::string_view packed_mark = "\x89TPK";
inline constexpr std::uint8_t packed_version = 1;

enum class ColumnKind : std::uint8_t {
    Object,
    Array,
    List,
    Text,
    Bool,
    Unsigned,
    Signed,
    Float,
    Double,
    Count
};
enum class NumberCoding : std::uint8_t { Plain, Palette, Sparse, Planes, Count };

/// What a packed record is made for. The second is larger and slower to write, and smaller once compressed.
enum class Packing : std::uint8_t { Quick, ForGzip };

/// Wider numbers take all 64 bits, so that each can be fetched in one read.
inline constexpr int widest_packed_bits = 56;
inline constexpr std::size_t largest_palette = 256;

/// 0, -1, 1, -2 and so on are stored as 0, 1, 2, 3, so that a small number of either sign has few bits.
constexpr std::uint64_t unsigned_of(std::int64_t value) {
    return static_cast<std::uint64_t>(value) << 1 ^ (value < 0 ? ~std::uint64_t{0} : 0);
}
constexpr std::int64_t signed_of(std::uint64_t number) {
    return static_cast<std::int64_t>(number >> 1 ^ (0 - (number & 1)));
}

template <class Value>
concept FixedList = requires { std::tuple_size<Value>::value; };

/// Where a column's values lie in memory. That is one stretch for each of the lists that they belong to.
struct Cells {
    struct Stretch {
        std::byte* first;
        std::size_t count;
    };

    std::span<const Stretch> stretches;
    std::size_t count = 0;
    std::size_t stride = 0;
    std::size_t offset = 0;

    /// Those of a member, given one of the values and its member.
    Cells of_part(const auto& whole, const auto& part) const {
        const auto within =
            reinterpret_cast<const std::byte*>(&part) - reinterpret_cast<const std::byte*>(&whole);
        return {stretches, count, stride, offset + static_cast<std::size_t>(within)};
    }

    template <class Value, class Visit>
    void for_each(Visit visit) const {
        for (const Stretch& stretch : stretches)
            for (std::size_t row = 0; row < stretch.count; ++row)
                visit(*reinterpret_cast<Value*>(stretch.first + row * stride + offset));
    }
};

/// Fields have no const form, so neither has this. A writer only reads through it.
inline Cells::Stretch stretch_of(const void* first, std::size_t count) {
    return {static_cast<std::byte*>(const_cast<void*>(first)), count};
}

} // namespace throng
