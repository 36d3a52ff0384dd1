#include "server/common/bans.hpp"

#include <arpa/inet.h>

#include <algorithm>
#include <charconv>

namespace throng {
namespace {

std::uint32_t mask_of(int bits) {
    return static_cast<std::uint32_t>(~std::uint64_t{0} << (32 - bits));
}

} // namespace

std::optional<AddressBlock> AddressBlock::parse(std::string_view text) {
    const std::size_t slash = text.find('/');
    in_addr address{};
    if (inet_pton(AF_INET, std::string(text.substr(0, slash)).c_str(), &address) != 1) return {};
    int bits = 32;
    if (slash != std::string_view::npos) {
        const char* last = text.data() + text.size();
        const auto [end, error] = std::from_chars(text.data() + slash + 1, last, bits);
        if (error != std::errc{} || end != last || bits < 1 || bits > 32) return {};
    }
    return AddressBlock{ntohl(address.s_addr) & mask_of(bits), bits};
}

std::string AddressBlock::text() const {
    return Endpoint{htonl(first)}.host_text() + (bits == 32 ? "" : "/" + std::to_string(bits));
}

bool AddressBlock::contains(Endpoint endpoint) const {
    return (ntohl(endpoint.host) & mask_of(bits)) == first;
}

void Bans::add(const std::string& target, std::string note) {
    notes_[target] = std::move(note);
    if (const auto block = AddressBlock::parse(target)) blocks_.insert(*block);
}

void Bans::remove(const std::string& target) {
    notes_.erase(target);
    if (const auto block = AddressBlock::parse(target)) blocks_.erase(*block);
}

bool Bans::covers(Endpoint endpoint) const {
    return std::ranges::any_of(blocks_, [&](const AddressBlock& block) { return block.contains(endpoint); });
}

} // namespace throng
