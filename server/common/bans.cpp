#include "server/common/bans.hpp"

#include <algorithm>
#include <charconv>

namespace throng {
std::optional<AddressBlock> AddressBlock::parse(std::string_view text) {
    const std::size_t slash = text.find('/');
    const std::optional<IpAddress> address = IpAddress::parse(text.substr(0, slash));
    if (!address) return {};
    if (slash == std::string_view::npos) return AddressBlock{*address};
    const int implied = address->is_v4() ? IpAddress::v4_prefix_bits : 0;
    int bits = 0;
    const char* last = text.data() + text.size();
    const auto [end, error] = std::from_chars(text.data() + slash + 1, last, bits);
    if (error != std::errc{} || end != last || bits < 1 || bits > IpAddress::bits - implied) return {};
    return AddressBlock{address->prefix(implied + bits), implied + bits};
}

std::string AddressBlock::text() const {
    if (bits == IpAddress::bits) return first.text();
    return first.text() + "/" + std::to_string(bits - (first.is_v4() ? IpAddress::v4_prefix_bits : 0));
}

bool AddressBlock::contains(Endpoint endpoint) const {
    return endpoint.kind != Endpoint::Kind::Memory && endpoint.host.is_v4() == first.is_v4() &&
           endpoint.host.prefix(bits) == first;
}

std::vector<AddressBlock> parse_blocks(const std::vector<std::string>& texts) {
    std::vector<AddressBlock> blocks;
    blocks.reserve(texts.size());
    for (const std::string& text : texts) blocks.push_back(AddressBlock::parse(text).value());
    return blocks;
}

bool is_within(std::span<const AddressBlock> blocks, const Endpoint& endpoint) {
    return std::ranges::any_of(blocks, [&](const AddressBlock& block) { return block.contains(endpoint); });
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
