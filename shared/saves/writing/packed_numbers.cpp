#include "shared/saves/writing/packed_numbers.hpp"

#include "shared/saves/packed.hpp"
#include <algorithm>
#include <array>
#include <cstring>

// These codings are several times as quick as zlib, which finds little more to save in positions and speeds.
namespace throng {
namespace {

constexpr std::size_t shortest_coded_column = 32;
constexpr std::size_t shortest_planed_column = 200;
constexpr std::size_t bits_of_a_palette_entry = 40;

struct Spread {
    std::uint64_t least = 0;
    std::size_t width = 0; ///< in bits, of what lies above the least
};

Spread spread_of(std::span<const std::uint64_t> numbers) {
    if (numbers.empty()) return {};
    std::uint64_t least = numbers.front(), most = least;
    for (const std::uint64_t number : numbers) {
        least = std::min(least, number);
        most = std::max(most, number);
    }
    const auto width = static_cast<std::size_t>(std::bit_width(most - least));
    return {least, width > widest_packed_bits ? 64 : width};
}

template <class Convert = std::identity>
void append_bits(std::string& bytes, std::span<const std::uint64_t> numbers, Spread spread,
                 Convert convert = {}) {
    append_varint(bytes, spread.least);
    bytes += static_cast<char>(spread.width);
    if (spread.width == 0) return;
    const std::size_t start = bytes.size(), end = start + (numbers.size() * spread.width + 7) / 8;
    std::uint64_t pending = 0;
    bytes.resize(end + sizeof pending);
    char* place = bytes.data() + start;
    std::size_t filled = 0;
    for (const std::uint64_t number : numbers) {
        pending |= (convert(number) - spread.least) << filled;
        filled += spread.width;
        std::memcpy(place, &pending, sizeof pending);
        place += filled / 8;
        pending = filled == 64 ? 0 : pending >> (filled / 8 * 8);
        filled %= 8;
    }
    bytes.resize(end);
}

/// The different numbers of a column, in the order in which they come.
class Palette {
public:
    /// False if there are too many.
    bool add(std::uint64_t number) {
        std::uint16_t& entry = entry_for(number);
        if (entry != 0) return true;
        if (size_ == largest_palette) return false;
        numbers_[size_++] = number;
        entry = size_;
        return true;
    }

    std::uint64_t place_of(std::uint64_t number) { return entry_for(number) - 1; }
    std::span<const std::uint64_t> numbers() const { return {numbers_.data(), size_}; }

private:
    static constexpr int table_bits = 10;

    std::uint16_t& entry_for(std::uint64_t number) {
        std::size_t at = number * 0x9e3779b97f4a7c15 >> (64 - table_bits);
        while (table_[at] != 0 && numbers_[table_[at] - 1] != number) at = (at + 1) % table_.size();
        return table_[at];
    }

    std::array<std::uint16_t, 1 << table_bits> table_{}; ///< one more than a place in `numbers_`
    std::array<std::uint64_t, largest_palette> numbers_;
    std::uint16_t size_ = 0;
};

/// False if that would save nothing.
bool append_with_palette(std::string& bytes, std::span<const std::uint64_t> numbers, Spread spread) {
    if (numbers.size() < shortest_coded_column || spread.width <= 4) return false;
    Palette palette;
    for (const std::uint64_t number : numbers)
        if (!palette.add(number)) return false;
    const std::size_t size = palette.numbers().size();
    const auto width = static_cast<std::size_t>(std::bit_width(size - 1));
    if (size * bits_of_a_palette_entry + numbers.size() * width >= numbers.size() * spread.width)
        return false;
    bytes += static_cast<char>(NumberCoding::Palette);
    append_varint(bytes, size);
    for (const std::uint64_t number : palette.numbers()) append_varint(bytes, number);
    append_bits(bytes, numbers, {0, width}, [&](std::uint64_t number) { return palette.place_of(number); });
    return true;
}

/// Bytes of like weight lie together, where gzip finds what they share. A sorted column goes as differences.
void append_planes(std::string& bytes, std::span<const std::uint64_t> numbers) {
    std::vector<std::uint64_t> differences(numbers.size());
    std::int64_t bits_saved = 0;
    const std::uint64_t least = std::ranges::min(numbers);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        const std::uint64_t difference = numbers[i] - (i == 0 ? 0 : numbers[i - 1]);
        differences[i] = unsigned_of(static_cast<std::int64_t>(difference));
        bits_saved += static_cast<int>(std::bit_width((numbers[i] - least) & 0xffffff)) -
                      static_cast<int>(std::bit_width(differences[i]));
    }
    const bool differs = bits_saved > 0;
    if (differs) numbers = differences;
    const auto planes = static_cast<int>(std::bit_width(std::ranges::max(numbers)) + 7) / 8;
    bytes += {static_cast<char>(NumberCoding::Planes), static_cast<char>(differs), static_cast<char>(planes)};
    for (int plane = 0; plane < planes; ++plane)
        for (const std::uint64_t number : numbers) bytes += static_cast<char>(number >> 8 * plane);
}

} // namespace

void append_varint(std::string& bytes, std::uint64_t number) {
    for (; number >= 0x80; number >>= 7) bytes += static_cast<char>(number | 0x80);
    bytes += static_cast<char>(number);
}

void append_numbers(std::string& bytes, std::span<std::uint64_t> numbers, std::uint64_t usual,
                    Packing packing) {
    Spread spread = spread_of(numbers);
    if (numbers.size() >= shortest_coded_column && spread.width > 2 &&
        std::ranges::count(numbers, usual) > std::ssize(numbers) / 2) {
        bytes += static_cast<char>(NumberCoding::Sparse);
        append_varint(bytes, usual);
        append_bits(bytes, numbers, {0, 1},
                    [&](std::uint64_t number) { return std::uint64_t{number != usual}; });
        std::size_t kept = 0;
        for (const std::uint64_t number : numbers) {
            numbers[kept] = number; // with no branch, which would often be mispredicted
            kept += number != usual ? 1 : 0;
        }
        numbers = numbers.first(kept);
        spread = spread_of(numbers);
    }
    if (append_with_palette(bytes, numbers, spread)) return;
    if (packing == Packing::ForGzip && spread.width > 8 && numbers.size() >= shortest_planed_column)
        return append_planes(bytes, numbers);
    bytes += static_cast<char>(NumberCoding::Plain);
    append_bits(bytes, numbers, spread);
}

} // namespace throng
