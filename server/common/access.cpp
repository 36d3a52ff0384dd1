#include "server/common/access.hpp"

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

void AccessList::add(const std::string& target, AccessEntry entry) {
    entries_[target] = std::move(entry);
    if (const auto block = AddressBlock::parse(target)) blocks_[*block] = target;
}

void AccessList::remove(const std::string& target) {
    entries_.erase(target);
    if (const auto block = AddressBlock::parse(target)) blocks_.erase(*block);
}

const AccessEntry* AccessList::covers(const PublicKey& profile) const {
    const auto found = entries_.find(to_hex(profile));
    return found == entries_.end() ? nullptr : &found->second;
}

const AccessEntry* AccessList::covers(Endpoint endpoint) const {
    for (const auto& [block, target] : blocks_)
        if (block.contains(endpoint)) return &entries_.at(target);
    return nullptr;
}

} // namespace throng
