#pragma once

#include "shared/net/carriers/endpoint.hpp"
#include "shared/progress/identity.hpp"

#include <map>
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

struct AccessEntry {
    std::string name; ///< that the player had, if any
    std::string reason;
    std::int64_t ends_at = 0; ///< Unix seconds; 0 is never
};

/// A target is a profile's key in hex, or the text of an AddressBlock.
class AccessList {
public:
    static constexpr std::size_t most = 10000;

    /// A target of any other form is kept, and matches nobody.
    void add(const std::string& target, AccessEntry entry);
    void remove(const std::string& target);

    /// Null unless it is on the list.
    const AccessEntry* covers(const PublicKey& profile) const;
    const AccessEntry* covers(Endpoint endpoint) const;

    const std::map<std::string, AccessEntry>& entries() const { return entries_; }

private:
    std::map<std::string, AccessEntry> entries_;
    std::map<AddressBlock, std::string> blocks_;
};

enum class ListKind : std::uint8_t { Bans, Mutes, Allowed, Admins, Count };
/// As the database and the commands call them.
inline constexpr std::array<std::string_view, count_of<ListKind>> list_names{"bans", "mutes", "allowed",
                                                                             "admins"};

struct AccessLists {
    std::array<AccessList, count_of<ListKind>> lists;

    AccessList& operator[](ListKind kind) { return lists[index_of(kind)]; }
    const AccessList& operator[](ListKind kind) const { return lists[index_of(kind)]; }
};

} // namespace throng
