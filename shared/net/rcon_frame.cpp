#include "shared/net/rcon_frame.hpp"

namespace throng {
namespace {

constexpr std::int32_t frame_overhead = 10; ///< the id, the type and two NULs
constexpr std::int32_t largest_frame = 4096;

std::int32_t read_integer(std::string_view bytes) {
    std::uint32_t value = 0;
    for (int i = 0; i < 4; ++i) value |= std::uint32_t{static_cast<std::uint8_t>(bytes[i])} << 8 * i;
    return static_cast<std::int32_t>(value);
}

} // namespace

std::optional<std::size_t> read_rcon_size(std::string_view bytes) {
    const std::int32_t size = read_integer(bytes);
    if (size < frame_overhead || size > largest_frame) return {};
    return size;
}

RconFrame read_rcon_frame(std::string_view bytes) {
    const std::string_view text = bytes.substr(8);
    return {read_integer(bytes), read_integer(bytes.substr(4)), std::string(text.substr(0, text.find('\0')))};
}

std::string write_rcon_frame(const RconFrame& frame) {
    std::string bytes;
    for (const std::int32_t value :
         {static_cast<std::int32_t>(frame.text.size()) + frame_overhead, frame.id, frame.type})
        for (int i = 0; i < 4; ++i) bytes += static_cast<char>(value >> 8 * i);
    return bytes.append(frame.text).append(2, '\0');
}

} // namespace throng
