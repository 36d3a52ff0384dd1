#pragma once

#include "shared/net/protocol.hpp"

#include <bit>

// Numbers packed into bits, lowest first, for messages too short for a model to learn anything.
namespace throng {

class BitWriter {
public:
    BitWriter() { bytes_.reserve(32); }

    /// The lowest `count` bits, up to 32.
    void bits(std::uint64_t value, int count) {
        held_ |= (value & ((std::uint64_t{1} << count) - 1)) << held_count_;
        for (held_count_ += count; held_count_ >= 8; held_count_ -= 8, held_ >>= 8)
            bytes_.push_back(static_cast<std::uint8_t>(held_));
    }

    bool flag(bool value) {
        bits(value ? 1 : 0, 1);
        return value;
    }

    /// One bit for 0, and two more for each doubling.
    void short_number(std::uint32_t value) {
        const std::uint64_t next = std::uint64_t{value} + 1;
        const int width = static_cast<int>(std::bit_width(next)) - 1;
        bits(0, width);
        flag(true);
        bits(next, width);
    }

    /// Three bits for how many nibbles follow.
    void long_number(std::uint32_t value) {
        const int nibbles = (static_cast<int>(std::bit_width(value | 1)) + 3) / 4;
        bits(nibbles - 1, 3);
        bits(value, 4 * nibbles);
    }

    Bytes finish() && {
        bits(0, 7);
        return std::move(bytes_);
    }

private:
    Bytes bytes_;
    std::uint64_t held_ = 0;
    int held_count_ = 0;
};

/// Each call throws a ProtocolError if the bytes do not hold what it asks for.
class BitReader {
public:
    explicit BitReader(ByteView bytes) : rest_(bytes) {}

    static std::uint32_t up_to(std::int64_t most, std::int64_t value) {
        if (value > most) throw ProtocolError("a number out of range");
        return static_cast<std::uint32_t>(value);
    }

    std::uint32_t bits(int count) {
        for (; held_count_ < count; held_count_ += 8, rest_ = rest_.subspan(1)) {
            if (rest_.empty()) throw ProtocolError("a message cut short");
            held_ |= std::uint64_t{rest_.front()} << held_count_;
        }
        const std::uint64_t value = held_ & ((std::uint64_t{1} << count) - 1);
        held_ >>= count;
        held_count_ -= count;
        return static_cast<std::uint32_t>(value);
    }

    bool flag() { return bits(1) != 0; }

    std::uint32_t short_number(std::int64_t most) {
        int width = 0;
        while (!flag()) up_to(32, ++width);
        return up_to(most, (std::int64_t{1} << width) + bits(width) - 1);
    }

    std::uint32_t long_number() { return bits(4 * (static_cast<int>(bits(3)) + 1)); }

    void finish() const {
        if (held_ != 0 || !rest_.empty()) throw ProtocolError("bytes after a message");
    }

private:
    ByteView rest_;
    std::uint64_t held_ = 0;
    int held_count_ = 0;
};

} // namespace throng
