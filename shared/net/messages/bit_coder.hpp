#pragma once

#include "shared/net/protocol.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

// Numbers packed into bits, lowest first, for input packets and the thousands of entries in a snapshot. The
// writer and the reader have the same calls, each returning the value coded, so that one function can
// describe both directions.
namespace throng {

static_assert(std::endian::native == std::endian::little);

class BitWriter {
public:
    static constexpr bool writing = true;

    /// Room for any message, and for the word that is written past its end.
    using Buffer = std::array<std::uint8_t, 2 * max_datagram_bytes>;

    explicit BitWriter(Buffer* buffer) : bytes_(buffer->data()) {}

    /// Up to 32 bits.
    [[gnu::always_inline]] std::uint32_t raw(std::uint32_t value, int bits) {
        const std::uint64_t kept = value & ((std::uint64_t{1} << bits) - 1);
        const std::size_t size = size_;
        const std::uint64_t word = waiting_ | kept << size % 8;
        waiting_ = word >> (size % 8 + bits) / 8 * 8;
        size_ = size + bits;
        std::memcpy(bytes_ + size / 8, &word, sizeof word);
        return static_cast<std::uint32_t>(kept);
    }

    /// That many zeros, and a one unless they are `most`, which is below 32.
    int unary(std::uint32_t value, int most) {
        const int zeros = static_cast<int>(std::min<std::uint32_t>(value, most));
        raw(1U << zeros, zeros + (zeros < most ? 1 : 0));
        return zeros;
    }

    std::size_t bits() const { return size_; }

    /// A last one marks the end.
    Bytes finish() {
        raw(1, 1);
        return {bytes_, bytes_ + (size_ + 7) / 8};
    }

private:
    std::uint8_t* bytes_;
    std::uint64_t waiting_ = 0;
    std::size_t size_ = 0;
};

class BitReader {
public:
    static constexpr bool writing = false;

    explicit BitReader(ByteView bytes) : bytes_(bytes) {
        if (bytes.empty() || bytes.back() == 0) throw ProtocolError("a message with no end");
        size_ = 8 * (bytes.size() - 1) + std::bit_width(bytes.back()) - 1;
    }

    std::uint32_t raw(std::uint32_t /*ignored*/, int bits) {
        const std::uint64_t value = peek() & ((std::uint64_t{1} << bits) - 1);
        skip(bits);
        return static_cast<std::uint32_t>(value);
    }

    int unary(std::uint32_t /*ignored*/, int most) {
        const int zeros = std::min(std::countr_zero(peek()), most);
        skip(zeros + (zeros < most ? 1 : 0));
        return zeros;
    }

    bool is_at_end() const { return read_ == size_; }

private:
    std::uint64_t peek() const {
        std::uint64_t word = 0;
        if (const std::size_t left = bytes_.size() - read_ / 8; left >= sizeof word)
            std::memcpy(&word, &bytes_[read_ / 8], sizeof word);
        else
            std::memcpy(&word, &bytes_[read_ / 8], left);
        return word >> read_ % 8;
    }

    void skip(int bits) {
        read_ += bits;
        if (read_ > size_) throw ProtocolError("a message cut short");
    }

    ByteView bytes_;
    std::size_t size_ = 0;
    std::size_t read_ = 0;
};

/// Folds signed numbers onto unsigned ones of about their size, and back.
inline std::uint32_t zigzag(std::int32_t value) {
    return static_cast<std::uint32_t>(value) << 1 ^ static_cast<std::uint32_t>(value >> 31);
}
inline std::int32_t unzigzag(std::uint32_t value) {
    return static_cast<std::int32_t>(value >> 1 ^ (0 - (value & 1)));
}

/// An exponential Golomb code, for a number of any size. Those of up to `width` bits take one bit more.
template <class Coder>
std::uint32_t code_golomb(Coder& coder, std::uint32_t value, int width) {
    const int most = std::min(31, 32 - width);
    const int wider = coder.unary(static_cast<std::uint32_t>(std::bit_width(value >> width)), most);
    if (wider == 0 || wider == most) return coder.raw(value, wider == 0 ? width : 32);
    return 1U << (width + wider - 1) | coder.raw(value, width + wider - 1);
}

/// A Rice code, for numbers of about `width` bits, which is at most 15. One far larger takes at most 77 bits.
template <class Coder>
[[gnu::always_inline]] inline std::uint32_t code_rice(Coder& coder, std::uint32_t value, int width) {
    constexpr int most = 12;
    if constexpr (Coder::writing)
        if (const std::uint32_t high = value >> width; high < most) [[likely]] {
            coder.raw((value << 1 | 1) << high, static_cast<int>(high) + 1 + width);
            return value;
        }
    const int high = coder.unary(value >> width, most);
    if (high < most) return static_cast<std::uint32_t>(high) << width | coder.raw(value, width);
    return (most << width) + code_golomb(coder, value - (most << width), width + 2);
}

/// The width of the best Rice code for numbers with this mean.
inline int rice_width(std::uint32_t mean) {
    return std::min(15, static_cast<int>(std::bit_width(mean | 1)) - 1);
}

/// A Rice code whose width follows the numbers that it has met.
class AdaptiveRice {
public:
    constexpr explicit AdaptiveRice(std::uint32_t usual = 0) : sum_(usual * memory) {}

    template <class Coder>
    [[gnu::always_inline]] std::uint32_t code(Coder& coder, std::uint32_t value) {
        const std::uint32_t mean = sum_ / memory;
        value = code_rice(coder, value, rice_width(mean));
        // One stray number must not widen all those after it.
        sum_ += std::min({value, 8 * mean + 8, 1U << 16}) - mean;
        return value;
    }

    template <class Coder>
    [[gnu::always_inline]] std::int32_t code_signed(Coder& coder, std::int32_t value) {
        return unzigzag(code(coder, zigzag(value)));
    }

private:
    static constexpr std::uint32_t memory = 16;
    std::uint32_t sum_;
};

} // namespace throng
