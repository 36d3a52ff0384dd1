#pragma once

#include "shared/net/protocol.hpp"

#include <array>
#include <bit>

// A binary range coder with adaptive models. The encoder and decoder have the same calls, each taking a value
// and returning the value coded, so that one function can describe both writing and reading.
namespace throng {

/// The chance that a bit is 0. It learns fast at first, since every datagram starts afresh.
class BitModel {
public:
    static constexpr int precision = 12;

    constexpr BitModel() = default;
    constexpr explicit BitModel(float chance_of_one)
        : zero_(static_cast<std::uint16_t>((1 - chance_of_one) * 65535)), seen_(3) {}

    std::uint32_t chance_of_zero() const { return (zero_ >> (16 - precision)) | 1U; }

    void learn(bool bit) {
        static constexpr auto rates = [] {
            std::array<int, 48> table{};
            for (std::size_t i = 0; i < table.size(); ++i) table[i] = static_cast<int>(32768 / (i + 2.5));
            return table;
        }();
        zero_ += static_cast<std::uint16_t>((65470 - 65406 * int{bit} - zero_) * rates[seen_] / 32768);
        seen_ += seen_ + 1U < rates.size() ? 1 : 0;
    }

private:
    std::uint16_t zero_ = 32768;
    std::uint16_t seen_ = 0;
};

/// Both ends move four bytes at a time, once the range is narrower than this.
inline constexpr std::uint64_t narrowest_range = std::uint64_t{1} << 32;

class RangeEncoder {
public:
    static constexpr bool writing = true;

    RangeEncoder() { bytes_.reserve(128); }

    bool bit(BitModel& model, bool value) {
        const std::uint64_t split = (range_ >> BitModel::precision) * model.chance_of_zero();
        const std::uint64_t if_one = 0 - std::uint64_t{value}; // a branch here would often be mispredicted
        model.learn(value);
        narrow(split & if_one, split + ((range_ - 2 * split) & if_one));
        return value;
    }

    /// Up to 16 bits with no model.
    std::uint32_t raw(std::uint32_t value, int bits) {
        value &= (1U << bits) - 1;
        narrow(value * (range_ >> bits), range_ >> bits);
        return value;
    }

    std::size_t size() const { return bytes_.size() + 4; }

    Bytes finish() && {
        // The decoder reads zeros past the end, so the last bytes need only land inside the range.
        const int spare_bytes = (static_cast<int>(std::bit_width(range_)) - 1) / 8;
        raise((std::uint64_t{1} << 8 * spare_bytes) - 1);
        emit(8 - spare_bytes);
        return std::move(bytes_);
    }

private:
    void raise(std::uint64_t offset) {
        low_ += offset;
        carries_ += low_ < offset ? 1 : 0;
    }

    void narrow(std::uint64_t offset, std::uint64_t range) {
        raise(offset);
        range_ = range;
        if (range >= narrowest_range) return;
        emit(4);
        range_ <<= 32;
    }

    [[gnu::noinline]] void emit(int count) {
        for (auto byte = bytes_.rbegin(); carries_ > 0 && byte != bytes_.rend(); ++byte)
            if (++*byte != 0) break;
        carries_ = 0;
        for (; count > 0; --count, low_ <<= 8) bytes_.push_back(static_cast<std::uint8_t>(low_ >> 56));
    }

    std::uint64_t low_ = 0;
    std::uint64_t range_ = ~std::uint64_t{0};
    unsigned carries_ = 0; ///< at most one, since each range lies inside the last
    Bytes bytes_;
};

class RangeDecoder {
public:
    static constexpr bool writing = false;

    explicit RangeDecoder(ByteView bytes) : bytes_(bytes) { take(8); }

    bool bit(BitModel& model, bool /*ignored*/) {
        const std::uint64_t split = (range_ >> BitModel::precision) * model.chance_of_zero();
        const bool value = code_ >= split;
        model.learn(value);
        narrow(value ? split : 0, value ? range_ - split : split);
        return value;
    }

    std::uint32_t raw(std::uint32_t /*ignored*/, int bits) {
        const std::uint64_t step = range_ >> bits, value = code_ / step;
        if (value >> bits) throw ProtocolError("a snapshot that does not decode");
        narrow(value * step, step);
        return static_cast<std::uint32_t>(value);
    }

private:
    void narrow(std::uint64_t offset, std::uint64_t range) {
        code_ -= offset;
        range_ = range;
        if (range >= narrowest_range) return;
        take(4);
        range_ <<= 32;
    }

    void take(std::size_t count) {
        if (read_ + count > bytes_.size() + 7) throw ProtocolError("a snapshot cut short");
        for (; count > 0; --count, ++read_) code_ = code_ << 8 | (read_ < bytes_.size() ? bytes_[read_] : 0);
    }

    ByteView bytes_;
    std::size_t read_ = 0;
    std::uint64_t code_ = 0;
    std::uint64_t range_ = ~std::uint64_t{0};
};

/// Learns how large numbers tend to be: their width in bits, and the bit after the leading one.
struct NumberModel {
    /// The width is coded as steps from this one, so that a good guess costs little before anything is
    /// learnt.
    int usual_width = 0;
    BitModel narrower{}, negative{};
    std::array<BitModel, 33> further{};
    std::array<BitModel, 8> second_bit{};
};

template <class Coder>
std::uint32_t code_unsigned(Coder& coder, NumberModel& model, std::uint32_t value) {
    const int actual = static_cast<int>(std::bit_width(value));
    int width = model.usual_width;
    if (width > 0 && coder.bit(model.narrower, actual < width))
        for (--width; width > 0 && coder.bit(model.further[width], actual < width);) --width;
    else
        while (width < 32 && coder.bit(model.further[width], actual > width)) ++width;
    if (width <= 1) return width;

    std::uint32_t result = 2 | (coder.bit(model.second_bit[width % 8], value >> (width - 2) & 1) ? 1 : 0);
    for (int left = width - 2; left > 0;) {
        const int bits = left > 16 ? 16 : left;
        left -= bits;
        result = result << bits | coder.raw(value >> left, bits);
    }
    return result;
}

template <class Coder>
std::int32_t code_signed(Coder& coder, NumberModel& model, std::int32_t value) {
    const auto bits = static_cast<std::uint32_t>(value);
    const std::uint32_t size = code_unsigned(coder, model, value < 0 ? 0 - bits : bits);
    return static_cast<std::int32_t>(size != 0 && coder.bit(model.negative, value < 0) ? 0 - size : size);
}

/// A value as its difference from one that both ends know, wrapping instead of overflowing.
template <class Coder>
std::int32_t code_change(Coder& coder, NumberModel& model, std::int32_t value, std::int32_t known) {
    const auto change =
        static_cast<std::int32_t>(static_cast<std::uint32_t>(value) - static_cast<std::uint32_t>(known));
    return static_cast<std::int32_t>(static_cast<std::uint32_t>(known) +
                                     static_cast<std::uint32_t>(code_signed(coder, model, change)));
}

} // namespace throng
