#pragma once

#include "shared/net/transport/transport.hpp"
#include "shared/progress/identity.hpp"

#include <map>
#include <set>

namespace throng {

/// An IPv4 address, or a block of them such as 203.0.113.0/24.
struct AddressBlock {
    std::uint32_t first = 0; ///< in host byte order
    int bits = 32;

    static std::optional<AddressBlock> parse(std::string_view text);
    std::string text() const;
    bool contains(Endpoint endpoint) const;
    auto operator<=>(const AddressBlock&) const = default;
};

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
