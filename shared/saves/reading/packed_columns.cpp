#include "shared/saves/reading/packed_columns.hpp"

#include <algorithm>
#include <cstring>
#include <stdexcept>

namespace throng {
namespace {

// A column of equal values takes a few bytes however long it is, so the record's size limits none of these.
constexpr int deepest_column = 16;
constexpr std::size_t most_columns = 50'000;
constexpr std::size_t longest_column = 500'000;
/// Several times what the fullest arena can have.
constexpr std::size_t most_packed_values = 16'000'000;

void require_whole(bool holds) {
    if (!holds) throw std::runtime_error("The run's record is damaged.");
}

class PackedBytes {
public:
    explicit PackedBytes(std::string_view bytes) : rest_(bytes) {}

    bool is_spent() const { return rest_.empty(); }

    std::string_view take(std::uint64_t size) {
        require_whole(size <= rest_.size());
        const std::string_view taken = rest_.substr(0, static_cast<std::size_t>(size));
        rest_.remove_prefix(taken.size());
        return taken;
    }

    std::uint8_t take_byte() { return static_cast<std::uint8_t>(take(1).front()); }

    std::uint64_t take_varint(std::uint64_t most = UINT64_MAX) {
        std::uint64_t number = 0;
        for (int shift = 0;; shift += 7) {
            require_whole(shift < 64);
            const std::uint64_t byte = take_byte();
            number |= (byte & 0x7f) << shift;
            if (byte < 0x80) break;
        }
        require_whole(number <= most);
        return number;
    }

    template <class Enum>
    Enum take_enum() {
        return static_cast<Enum>(take_varint(count_of<Enum> - 1));
    }

    std::vector<std::uint64_t> take_bits(std::size_t count) {
        std::vector<std::uint64_t> numbers(count, take_varint());
        const std::size_t width = take_byte();
        require_whole(width <= widest_packed_bits || width == 64);
        if (width == 0) return numbers;
        std::string padded(take((count * width + 7) / 8));
        padded.resize(padded.size() + sizeof(std::uint64_t));
        const std::uint64_t mask = UINT64_MAX >> (64 - width);
        for (std::size_t bit = 0; std::uint64_t& number : numbers) {
            std::uint64_t word = 0;
            std::memcpy(&word, padded.data() + bit / 8, sizeof word);
            number += word >> bit % 8 & mask;
            bit += width;
        }
        return numbers;
    }

    std::vector<std::uint64_t> take_planes(std::size_t count) {
        const bool are_differences = take_varint(1) == 1;
        std::vector<std::uint64_t> numbers(count);
        for (std::uint64_t plane = 0, planes = take_varint(sizeof(std::uint64_t)); plane < planes; ++plane)
            for (auto number = numbers.begin(); const char byte : take(count))
                *number++ |= std::uint64_t{static_cast<std::uint8_t>(byte)} << 8 * plane;
        if (are_differences)
            for (std::uint64_t sum = 0; std::uint64_t& number : numbers)
                number = sum += static_cast<std::uint64_t>(signed_of(number));
        return numbers;
    }

    std::vector<std::uint64_t> take_dense(NumberCoding coding, std::size_t count) {
        if (coding == NumberCoding::Planes) return take_planes(count);
        if (coding == NumberCoding::Plain) return take_bits(count);
        require_whole(coding == NumberCoding::Palette);
        std::vector<std::uint64_t> palette(static_cast<std::size_t>(take_varint(largest_palette)));
        for (std::uint64_t& number : palette) number = take_varint();
        std::vector<std::uint64_t> numbers = take_bits(count);
        for (std::uint64_t& number : numbers) {
            require_whole(number < palette.size());
            number = palette[static_cast<std::size_t>(number)];
        }
        return numbers;
    }

    std::vector<std::uint64_t> take_numbers(std::size_t count) {
        if (const auto coding = take_enum<NumberCoding>(); coding != NumberCoding::Sparse)
            return take_dense(coding, count);
        const std::uint64_t usual = take_varint();
        std::vector<std::uint64_t> numbers = take_bits(count);
        const std::vector<std::uint64_t> others =
            take_dense(take_enum<NumberCoding>(), count - std::ranges::count(numbers, 0U));
        for (auto other = others.begin(); std::uint64_t& number : numbers)
            number = number != 0 ? *other++ : usual;
        return numbers;
    }

    Column take_column(std::string_view name, std::size_t count, int depth) {
        require_whole(depth <= deepest_column && ++columns_ <= most_columns &&
                      (values_ += count) <= most_packed_values);
        Column column{name, take_enum<ColumnKind>(), count};
        if (column.kind == ColumnKind::Object) {
            while (const std::uint64_t size = take_varint())
                column.parts.push_back(take_column(take(size), count, depth + 1));
        } else if (column.kind == ColumnKind::Array) {
            for (std::uint64_t left = take_varint(); left > 0; --left)
                column.parts.push_back(take_column(name, count, depth + 1));
        } else {
            column.coded = take(take_varint());
        }
        if (column.kind == ColumnKind::Text) {
            column.text = take(take_varint());
            column.total = column.text.size();
        } else if (column.kind == ColumnKind::List) {
            column.total = static_cast<std::size_t>(take_varint(longest_column));
            if (column.total > 0) column.parts.push_back(take_column(name, column.total, depth + 1));
        }
        return column;
    }

private:
    std::string_view rest_;
    std::size_t columns_ = 0;
    std::size_t values_ = 0;
};

} // namespace

std::vector<std::uint64_t> Column::numbers() const {
    PackedBytes bytes(coded);
    std::vector<std::uint64_t> all = bytes.take_numbers(count);
    require_whole(bytes.is_spent());
    return all;
}

std::vector<std::uint64_t> Column::lengths() const {
    std::vector<std::uint64_t> all = numbers();
    std::uint64_t left = total;
    for (const std::uint64_t length : all) {
        require_whole(length <= left);
        left -= length;
    }
    require_whole(left == 0);
    return all;
}

Column parse_packed(std::string_view bytes) {
    require_whole(is_packed(bytes));
    PackedBytes rest(bytes.substr(packed_mark.size()));
    const std::uint8_t version = rest.take_byte();
    if (version > packed_version) throw std::runtime_error("The run was saved by a newer version of Throng.");
    Column record = rest.take_column({}, 1, 1);
    require_whole(version > 0 && record.kind == ColumnKind::Object && rest.is_spent());
    return record;
}

} // namespace throng
