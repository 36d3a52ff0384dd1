#pragma once

#include <cstdint>
#include <optional>
#include <string>

// Source RCON's frames: a size, an id and a type as 32-bit integers, then text and two NULs.
namespace throng {

struct RconFrame {
    enum Type : std::int32_t { Answer = 0, Order = 2, LoginAnswer = 2, LoginRequest = 3 };
    std::int32_t id = 0;
    std::int32_t type = Answer;
    std::string text;
    bool operator==(const RconFrame&) const = default;
};

inline constexpr std::size_t rcon_size_bytes = 4;

/// How many bytes follow these first `rcon_size_bytes`. Nothing if no frame may have that size.
std::optional<std::size_t> read_rcon_size(std::string_view bytes);

/// Takes the bytes that follow.
RconFrame read_rcon_frame(std::string_view bytes);

std::string write_rcon_frame(const RconFrame& frame);

} // namespace throng
