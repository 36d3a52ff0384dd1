#include "shared/base/log.hpp"

#include "shared/base/fields.hpp"
#include <array>
#include <spdlog/sinks/base_sink.h>
#include <spdlog/spdlog.h>

namespace throng {

namespace {

class ForwardingSink final : public spdlog::sinks::base_sink<std::mutex> {
public:
    explicit ForwardingSink(std::function<void(std::string_view)> write) : write_(std::move(write)) {}

private:
    void sink_it_(const spdlog::details::log_msg& entry) override {
        spdlog::memory_buf_t line;
        formatter_->format(entry, line);
        write_({line.data(), line.size()});
    }
    void flush_() override {}

    std::function<void(std::string_view)> write_;
};

} // namespace

void send_log_to(std::function<void(std::string_view)> write) {
    spdlog::default_logger()->sinks() = {std::make_shared<ForwardingSink>(std::move(write))};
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
