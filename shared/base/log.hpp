#pragma once

#include <cstdint>
#include <fmt/format.h>
#include <functional>
#include <string_view>

namespace throng {

enum class LogLevel : std::uint8_t { Info, Warning, Error };

/// In place of standard output. Call it before any thread starts.
void send_log_to(std::function<void(std::string_view line)> write);

void write_log(LogLevel level, std::string_view message);

/// For tests and benchmarks.
void silence_log();

template <class... Values>
void log_info(fmt::format_string<const Values&...> format, const Values&... values) {
    write_log(LogLevel::Info, fmt::format(format, values...));
}

template <class... Values>
void log_warning(fmt::format_string<const Values&...> format, const Values&... values) {
    write_log(LogLevel::Warning, fmt::format(format, values...));
}

template <class... Values>
void log_error(fmt::format_string<const Values&...> format, const Values&... values) {
    write_log(LogLevel::Error, fmt::format(format, values...));
}

} // namespace throng
