#include "shared/net/transport/enet_bridge.hpp"
#include <utility>

#include <algorithm>
#include <atomic>
#include <cassert>
#include <enet/enet.h>

namespace throng {

namespace {

/// A flood of strangers must not keep the caller from its tick.
constexpr int most_refused_at_once = 256;

thread_local EnetBridge* bridge_in_use = nullptr;
std::atomic<enet_uint32> clock_offset_ms = 0;
std::atomic<bool> clock_stands_still = false;

enet_uint32 milliseconds_of(Seconds time) {
    return static_cast<enet_uint32>(static_cast<std::uint64_t>(time * 1000));
}

} // namespace

EnetBridge::InUse::InUse(EnetBridge& bridge) : before_(std::exchange(bridge_in_use, &bridge)) {}

EnetBridge::InUse::~InUse() {
    bridge_in_use = before_;
}

EnetBridge::EnetBridge(std::vector<std::unique_ptr<Carrier>> carriers) {
    for (std::unique_ptr<Carrier>& carrier : carriers) {
        const Endpoint::Kind kind = carrier->local().kind;
        assert(std::ranges::count(lanes_, kind, &Lane::kind) == 0);
        lanes_.push_back({kind, std::move(carrier)});
    }
}

EnetBridge::Handle EnetBridge::handle_for(const Endpoint& endpoint) {
    if (const auto known = handles_.find(endpoint); known != handles_.end()) return known->second;
    do ++last_handle_;
    while (last_handle_ == ENET_HOST_ANY || last_handle_ == ENET_HOST_BROADCAST ||
           endpoints_.contains(last_handle_));
    endpoints_[last_handle_] = endpoint;
    return handles_[endpoint] = last_handle_;
}

std::optional<EnetBridge::Handle> EnetBridge::known_handle(const Endpoint& endpoint) const {
    const auto known = handles_.find(endpoint);
    return known == handles_.end() ? std::nullopt : std::optional(known->second);
}

void EnetBridge::move(Handle handle, const Endpoint& to) {
    if (endpoints_.at(handle) == to) return;
    if (const auto earlier = earlier_.find(handle);
        earlier != earlier_.end() && known_handle(earlier->second) == handle)
        handles_.erase(earlier->second);
    earlier_[handle] = std::exchange(endpoints_.at(handle), to);
    handles_[to] = handle;
}

void EnetBridge::forget_earlier_place(const Endpoint& endpoint) {
    if (const std::optional<Handle> handle = known_handle(endpoint);
        handle && endpoint_of(*handle) != endpoint)
        handles_.erase(endpoint);
}

void EnetBridge::keep_only(const std::unordered_set<Handle>& handles) {
    std::erase_if(earlier_, [&](const auto& entry) { return !handles.contains(entry.first); });
    std::erase_if(handles_, [&](const auto& entry) { return !handles.contains(entry.second); });
    std::erase_if(endpoints_, [&](const auto& entry) { return !handles.contains(entry.first); });
}

void EnetBridge::send(const Endpoint& to, ByteView bytes) {
    if (const auto lane = std::ranges::find(lanes_, to.carried_by(), &Lane::kind); lane != lanes_.end())
        lane->carrier->send(to, bytes);
}

void EnetBridge::begin_batch() {
    for (Lane& lane : lanes_) lane.carrier->begin_batch();
}

void EnetBridge::end_batch() {
    for (Lane& lane : lanes_) lane.carrier->end_batch();
}

void EnetBridge::vouch_for(const Endpoint& player) {
    for (Lane& lane : lanes_)
        if (lane.kind == player.carried_by()) lane.carrier->vouch_for(player);
}

void EnetBridge::advance(Seconds now) {
    for (Lane& lane : lanes_) lane.carrier->advance(now);
}

std::optional<Datagram> EnetBridge::receive() {
    for (Lane& lane : lanes_)
        for (int refused = 0; refused < most_refused_at_once; ++refused) {
            std::optional<Datagram> datagram = lane.carrier->receive();
            if (!datagram) break;
            if (datagram->is_end()) {
                if (handles_.contains(datagram->from)) ended.push_back(handles_.at(datagram->from));
                continue;
            }
            if (datagram->bytes.empty()) continue;
            ++traffic.datagrams_in;
            traffic.bytes_in += datagram->bytes.size() + ip_and_udp_bytes;
            if (datagram->bytes.size() <= ENET_PROTOCOL_MAXIMUM_MTU &&
                admits(*datagram, handles_.contains(datagram->from)))
                return datagram;
        }
    return {};
}

void set_transport_clock(Seconds now, bool stands_still) {
    clock_stands_still = stands_still;
    clock_offset_ms = milliseconds_of(now) - (stands_still ? 0 : milliseconds_of(steady_now()));
}

} // namespace throng

// These take the place of ENet's own, which the dynamic linker finds only after the program's.
extern "C" {

/// ENet's reads the wall clock, and times everyone out when that is set.
enet_uint32 enet_time_get() {
    return (throng::clock_stands_still ? 0 : throng::milliseconds_of(throng::steady_now())) +
           throng::clock_offset_ms;
}

ENetSocket enet_socket_create(ENetSocketType /*type*/) {
    throng::bridge_in_use->has_been_called = true;
    return 0;
}

int enet_socket_set_option(ENetSocket /*socket*/, ENetSocketOption /*option*/, int /*value*/) {
    return 0;
}

void enet_socket_destroy(ENetSocket /*socket*/) {}

int enet_socket_send(ENetSocket /*socket*/, const ENetAddress* address, const ENetBuffer* buffers,
                     std::size_t count) {
    std::array<std::uint8_t, ENET_PROTOCOL_MAXIMUM_MTU> joined;
    std::size_t size = 0;
    for (const ENetBuffer& buffer : std::span(buffers, count)) {
        if (buffer.dataLength > joined.size() - size) return -1;
        std::copy_n(static_cast<const std::uint8_t*>(buffer.data), buffer.dataLength, joined.data() + size);
        size += buffer.dataLength;
    }
    throng::EnetBridge& bridge = *throng::bridge_in_use;
    ++bridge.traffic.datagrams_out;
    bridge.traffic.bytes_out += size + throng::ip_and_udp_bytes;
    bridge.send(bridge.endpoint_of(address->host), {joined.data(), size});
    return static_cast<int>(size);
}

int enet_socket_receive(ENetSocket /*socket*/, ENetAddress* address, ENetBuffer* buffers,
                        std::size_t /*count*/) {
    const std::optional<throng::Datagram> datagram = throng::bridge_in_use->receive();
    throng::bridge_in_use->has_run_dry = !datagram;
    if (!datagram) return 0;
    *address = {throng::bridge_in_use->handle_for(datagram->from), 0};
    std::ranges::copy(datagram->bytes, static_cast<std::uint8_t*>(buffers[0].data));
    return static_cast<int>(datagram->bytes.size());
}
}
