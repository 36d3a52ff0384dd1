#include "shared/base/log.hpp"

#include "shared/base/fields.hpp"
#include <array>
#include <spdlog/spdlog.h>

namespace throng {

void start_log() {
    spdlog::default_logger();
}

void write_log(LogLevel level, std::string_view message) {
    constexpr std::array levels{spdlog::level::info, spdlog::level::warn, spdlog::level::err};
    spdlog::default_logger_raw()->log(levels[index_of(level)],
                                      spdlog::string_view_t(message.data(), message.size()));
}

void silence_log() {
    spdlog::set_level(spdlog::level::off);
}

} // namespace throng
