#include "tests/bench/relay_load.hpp"

#include "shared/math/random.hpp"
#include "shared/platform/process.hpp"
#include "shared/sim/state/input.hpp"

#include <netinet/in.h>
#include <sys/socket.h>

#include <cstring>
#include <queue>
#include <thread>

namespace throng {
namespace {

std::int64_t nanoseconds_of(const timespec& time) {
    return time.tv_sec * 1'000'000'000 + time.tv_nsec;
}

/// The clock of the kernel's stamps.
std::int64_t wall_nanoseconds() {
    return std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count();
}

/// False once the socket is empty.
bool take_delays(const UdpSocket& socket, std::vector<float>& delays_ms) {
    constexpr std::size_t batch = 32;
    struct Slot {
        std::array<std::uint8_t, routing::Frame::header_bytes + sizeof(std::int64_t)> start;
        alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(timespec))> control;
        iovec payload;
    };
    std::array<Slot, batch> slots{};
    std::array<mmsghdr, batch> messages{};
    for (std::size_t i = 0; i < batch; ++i) {
        Slot& slot = slots[i];
        slot.payload = {slot.start.data(), slot.start.size()};
        messages[i].msg_hdr = {nullptr, 0, &slot.payload, 1, slot.control.data(), slot.control.size()};
    }
    const int count = recvmmsg(socket.handle(), messages.data(), batch, 0, nullptr);
    for (int i = 0; i < count; ++i) {
        const std::optional<routing::Frame> frame = routing::read_frame(slots[i].start);
        if (!frame) continue;
        std::int64_t sent = 0;
        timespec arrived{};
        std::memcpy(&sent, frame->payload.data(), sizeof sent);
        std::memcpy(&arrived, slots[i].control.data() + CMSG_LEN(0), sizeof arrived);
        delays_ms.push_back(static_cast<float>(nanoseconds_of(arrived) - sent) / 1e6f);
    }
    return count == batch;
}

} // namespace

const UdpSocket* RelayLoad::add_socket() {
    const UdpSocket& socket = sockets_.emplace_back(SocketAddress{IpAddress::v4(127, 0, 0, 1)});
    const int on = 1;
    setsockopt(socket.handle(), SOL_SOCKET, SO_TIMESTAMPNS, &on, sizeof on);
    const int off = 0;
    setsockopt(socket.handle(), IPPROTO_IP, IP_PKTINFO, &off, sizeof off);
    return &socket;
}

RelayLoad::RelayLoad(int players) {
    allow_open_files(2 * static_cast<std::size_t>(players) + 100);
    for (int i = 0; i < players; ++i)
        guests.push_back({add_socket(), i % max_players == 0 ? add_socket() : guests.back().host});
}

RelayLoad::Result RelayLoad::run(const SocketAddress& relay, const DatagramRate& up, const DatagramRate& down,
                                 Seconds seconds, const std::function<void(Seconds)>& meanwhile) {
    Result result;
    result.delays_ms.reserve(static_cast<std::size_t>((up.datagrams_per_s + down.datagrams_per_s) *
                                                      (seconds + 1) * static_cast<double>(guests.size())));
    using Due = std::tuple<Seconds, std::size_t, bool>; // when, which guest, and whether from it
    std::priority_queue<Due, std::vector<Due>, std::greater<>> due;
    const Seconds started = steady_now() + 0.01;
    Random random{1};
    Seconds host_phase = 0;
    for (std::size_t i = 0; i < guests.size(); ++i) {
        // A host sends to all of its room at once.
        if (i % max_players == 0) host_phase = random.between(0, 1) / down.datagrams_per_s;
        due.emplace(started + host_phase, i, false);
        due.emplace(started + random.between(0, 1) / up.datagrams_per_s, i, true);
    }

    constexpr Seconds reading_round = 0.25;
    std::size_t reads = 0;
    Bytes payload;
    while (std::get<Seconds>(due.top()) < started + seconds) {
        const auto [at, index, is_up] = due.top();
        const Seconds now = steady_now();
        if (static_cast<double>(reads) <
                (now - started) / reading_round * static_cast<double>(sockets_.size()) &&
            !take_delays(sockets_[reads % sockets_.size()], result.delays_ms))
            ++reads;
        meanwhile(now);
        if (now < at) continue;
        const DatagramRate& flow = is_up ? up : down;
        due.pop();
        due.emplace(at + 1 / flow.datagrams_per_s, index, is_up);
        payload.resize(static_cast<std::size_t>(flow.payload_bytes));
        const std::int64_t stamp = wall_nanoseconds();
        std::memcpy(payload.data(), &stamp, sizeof stamp);
        const Guest& guest = guests[index];
        (is_up ? guest.socket : guest.host)->send(relay, write(routing::Frame{guest.circuit, payload}));
        ++result.sent;
    }
    result.seconds = steady_now() - started;
    std::this_thread::sleep_for(std::chrono::milliseconds(300));
    for (const UdpSocket& socket : sockets_)
        while (take_delays(socket, result.delays_ms)) {
        }
    return result;
}

} // namespace throng
