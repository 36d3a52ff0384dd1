#include "shared/platform/console.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <utility>

namespace throng {
namespace {

constexpr std::size_t max_typed_bytes = 4096;

} // namespace

Console::Console() : open_(fcntl(STDIN_FILENO, F_GETFD) != -1) {
    // A job in the background that reads its terminal would be stopped; now the read only fails.
    std::signal(SIGTTIN, SIG_IGN);
}

std::vector<std::string> Console::take_lines() {
    pollfd input{STDIN_FILENO, POLLIN, 0};
    if (!open_ || poll(&input, 1, 0) <= 0) return {};
    std::array<char, 256> buffer{};
    const ssize_t size = read(STDIN_FILENO, buffer.data(), buffer.size());
    if (size < 0 && (errno == EINTR || errno == EAGAIN || errno == EIO)) return {};
    open_ = size > 0;

    std::vector<std::string> lines;
    for (const char letter : open_ ? std::string_view(buffer.data(), size) : "\n") {
        const bool ends_line = letter == '\n' || letter == '\r';
        if (ends_line && !partial_.empty()) lines.push_back(std::exchange(partial_, {}));
        if (!ends_line && partial_.size() < max_typed_bytes) partial_ += letter;
    }
    return lines;
}

bool has_terminal() {
    return isatty(STDERR_FILENO) == 1;
}

void write_output(std::string_view text) {
    while (!text.empty()) {
        pollfd output{STDOUT_FILENO, POLLOUT, 0};
        poll(&output, 1, -1);
        const ssize_t size = write(STDOUT_FILENO, text.data(), text.size());
        if (size < 0 && errno != EINTR && errno != EAGAIN) return;
        text.remove_prefix(std::max<ssize_t>(size, 0));
    }
}

} // namespace throng
