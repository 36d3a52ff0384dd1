#pragma once

#include "shared/net/carriers/endpoint.hpp"
#include "shared/progress/identity.hpp"

#include <map>
#include <set>
#include <span>
#include <vector>

namespace throng {

/// An address, or a block of them such as 203.0.113.0/24 or 2001:db8::/48.
struct AddressBlock {
    IpAddress first;
    int bits = IpAddress::bits; ///< of the IPv6 form

    static std::optional<AddressBlock> parse(std::string_view text);
    std::string text() const;
    bool contains(Endpoint endpoint) const;
    auto operator<=>(const AddressBlock&) const = default;
};

/// They have been checked.
std::vector<AddressBlock> parse_blocks(const std::vector<std::string>& texts);
bool is_within(std::span<const AddressBlock> blocks, const Endpoint& endpoint);

/// Who may not join. A target is a profile's key in hex, or the text of an AddressBlock.
class Bans {
public:
    static constexpr std::size_t most = 10000;

    /// A target of any other form is kept, and matches nobody.
    void add(const std::string& target, std::string note);
    void remove(const std::string& target);

    bool covers(const PublicKey& profile) const { return notes_.contains(to_hex(profile)); }
    bool covers(Endpoint endpoint) const;

    /// By target: the name that the player had, if any.
    const std::map<std::string, std::string>& notes() const { return notes_; }

private:
    std::map<std::string, std::string> notes_;
    std::set<AddressBlock> blocks_;
};

} // namespace throng
