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
        if (letter == '\n' && !partial_.empty()) lines.push_back(std::exchange(partial_, {}));
        if (letter != '\n' && partial_.size() < max_typed_bytes) partial_ += letter;
    }
    return lines;
}

} // namespace throng
