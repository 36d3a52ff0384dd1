#pragma once

#include "shared/saves/log_records.hpp"

#include <string_view>

// Reads an input log a line at a time. Each of these throws a sentence at whatever is not right.

namespace throng {

inline constexpr std::size_t max_input_log_bytes = 512 << 20;
/// Twice the keyframe of the fullest arena, with every status on every enemy.
inline constexpr std::size_t max_log_line_bytes = 96 << 20;

/// Takes one off the front of `rest`, and unpacks it.
std::string take_log_line(std::string_view& rest, std::size_t max_bytes = max_log_line_bytes);
/// The same for the first line, of this format or an earlier one. The label's texts are safe to show.
LogHeader take_log_header(std::string_view& rest);
LoggedSteps read_steps(std::string_view line);

} // namespace throng
