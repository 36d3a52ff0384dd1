// Makes two tap devices and passes frames between them after a delay, for kernels that have no netem:
//   throng-delay-line DEVICE DEVICE MILLISECONDS
// The devices may be moved to other network namespaces, and they go when it ends.
#include "shared/base/clock.hpp"
#include "shared/base/errors.hpp"

#include <fcntl.h>
#include <linux/if_tun.h>
#include <net/if.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <deque>
#include <string>
#include <system_error>
#include <vector>

namespace throng {
namespace {

/// A flood is dropped, as on a real line.
constexpr std::size_t most_frames_under_way = 20'000;

[[noreturn]] void throw_system_error(const std::string& what) {
    throw std::system_error(errno, std::generic_category(), what);
}

int make_tap(const std::string& name) {
    if (name.empty() || name.size() >= IFNAMSIZ) throw UsageError("A device's name has 1 to 15 characters.");
    ifreq request{};
    request.ifr_flags = IFF_TAP | IFF_NO_PI;
    name.copy(request.ifr_name, name.size());
    const int tap = open("/dev/net/tun", O_RDWR | O_NONBLOCK);
    if (tap < 0 || ioctl(tap, TUNSETIFF, &request) < 0) throw_system_error("Cannot make the device " + name);
    return tap;
}

Seconds parse_delay(std::string_view text) {
    unsigned milliseconds = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), milliseconds);
    if (error != std::errc{} || end != text.end()) throw UsageError("The delay is a count of milliseconds.");
    return milliseconds / 1000.0;
}

class DelayLine {
public:
    DelayLine(int one, int other, Seconds delay) : taps_{{{one, POLLIN}, {other, POLLIN}}}, delay_(delay) {}

    void step() {
        wait();
        take(taps_[0].fd, taps_[1].fd);
        take(taps_[1].fd, taps_[0].fd);
        for (; !frames_.empty() && frames_.front().due <= steady_now(); frames_.pop_front()) {
            const Frame& frame = frames_.front();
            // EIO is a device that is down.
            if (write(frame.to, frame.bytes.data(), frame.bytes.size()) < 0 && errno != EIO)
                throw_system_error("Cannot pass a frame on");
        }
    }

private:
    struct Frame {
        Seconds due;
        int to;
        std::vector<char> bytes;
    };

    void wait() {
        const Seconds left = frames_.empty() ? 1 : std::max(frames_.front().due - steady_now(), 0.0);
        const auto whole = static_cast<time_t>(left);
        const timespec most{whole, static_cast<long>((left - whole) * 1e9)};
        ppoll(taps_.data(), taps_.size(), &most, nullptr);
    }

    void take(int from, int to) {
        for (ssize_t size = 0; (size = read(from, buffer_.data(), buffer_.size())) >= 0;)
            if (frames_.size() < most_frames_under_way)
                frames_.push_back({steady_now() + delay_, to, {buffer_.data(), buffer_.data() + size}});
        if (errno != EAGAIN) throw_system_error("Cannot read a frame");
    }

    std::array<pollfd, 2> taps_;
    Seconds delay_;
    std::deque<Frame> frames_; ///< of both directions, in the order in which they are due
    std::array<char, 1 << 16> buffer_{};
};

} // namespace
} // namespace throng

int main(int count, char** words) {
    using namespace throng;
    return run_reporting_errors([&]() -> int {
        if (count != 4) throw UsageError("Give the names of two devices and a delay in milliseconds.");
        const Seconds delay = parse_delay(words[3]);
        DelayLine line(make_tap(words[1]), make_tap(words[2]), delay);
        for (;;) line.step();
    });
}
