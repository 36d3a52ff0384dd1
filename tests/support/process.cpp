#include "tests/support/process.hpp"

#include "shared/platform/files.hpp"

#include <thread>

namespace throng {
namespace {

constexpr std::size_t most_output_bytes = 64 << 20;

} // namespace

Process::Process(const Words& command, const std::vector<std::string>& variables,
                 const std::filesystem::path& input) {
    Words words = command;
    words.front() = (std::filesystem::path(THRONG_BIN_DIR) / words.front()).string();
    start(words, variables, input);
}

Process::~Process() {
    kill();
}

std::string Process::output() const {
    return read_file(scratch_.path() / "output", most_output_bytes);
}

std::string Process::errors() const {
    return read_file(scratch_.path() / "errors", most_output_bytes);
}

std::uint16_t Process::port_logged_after(std::string_view words) const {
    for (int tries = 0; tries < 3000; ++tries) {
        const std::string log = output() + errors();
        if (const std::size_t line = log.find(words); line != std::string::npos)
            return static_cast<std::uint16_t>(
                std::stoi(log.substr(log.rfind(':', log.find(" (", line)) + 1)));
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    throw std::runtime_error("The server did not start: " + errors());
}

int Process::wait() {
    reap(true);
    return exit_code_.value_or(-1);
}

bool Process::has_ended() {
    reap(false);
    return exit_code_.has_value();
}

int Process::stop() {
    if (!exit_code_) ask_to_stop();
    return wait();
}

int Process::kill() {
    if (!exit_code_) end_now();
    return wait();
}

} // namespace throng
