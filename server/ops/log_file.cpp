#include "server/ops/log_file.hpp"

#include <spdlog/async.h>
#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/rotating_file_sink.h>

namespace throng {
namespace {

struct LogWriter {
    std::shared_ptr<spdlog::async_logger> logger;
    std::shared_ptr<spdlog::details::thread_pool> thread; ///< last, so that it ends before the file is closed

    void operator()(std::string_view line) const {
        logger->log(spdlog::level::info, spdlog::string_view_t(line.data(), line.size()));
    }
};

} // namespace

std::function<void(std::string_view)> open_log_file(const std::filesystem::path& file) try {
    constexpr std::size_t largest_bytes = 10 << 20, files_kept = 5, lines_queued = 4096;
    const auto thread = std::make_shared<spdlog::details::thread_pool>(lines_queued, 1);
    const auto logger = std::make_shared<spdlog::async_logger>(
        "file",
        std::make_shared<spdlog::sinks::rotating_file_sink_mt>(file.string(), largest_bytes, files_kept),
        thread, spdlog::async_overflow_policy::overrun_oldest);
    logger->set_formatter(
        std::make_unique<spdlog::pattern_formatter>("%v", spdlog::pattern_time_type::utc, ""));
    logger->flush_on(spdlog::level::info);
    return LogWriter{logger, thread};
} catch (const spdlog::spdlog_ex& error) {
    throw std::runtime_error(fmt::format("Cannot write the log file. {}.", error.what()));
}

} // namespace throng
