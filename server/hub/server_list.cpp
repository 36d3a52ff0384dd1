#include "server/hub/server_list.hpp"

#include <algorithm>

namespace throng::hub {

namespace {

/// As the wire has it, with a byte for each length. Encoding a whole list to find out would hold the relay
/// up.
std::size_t size_of(const routing::ListEntry& entry) {
    static const std::size_t bare = routing::write(routing::ListPage{.entries = {{}}}).size() -
                                    routing::write(routing::ListPage{}).size();
    const routing::Listing& listing = entry.listing;
    std::size_t bytes = bare + entry.host_id.size() + listing.name.size() + listing.game_version.size();
    for (const auto* texts : {&listing.modes, &listing.mods})
        for (const std::string& text : *texts) bytes += 1 + text.size();
    return bytes;
}

} // namespace

void ServerList::gather(const Registry& registry) {
    // If not all fit, those that anyone could join come first, and then those with company.
    std::vector<std::tuple<bool, bool, bool, int, std::size_t, const Host*>> listed;
    for (const auto& [id, host] : registry.hosts())
        if (const routing::Listing& listing = host->listing; host->is_public())
            listed.emplace_back(listing.has_password, listing.waiting_seats + listing.other_seats == 0,
                                listing.waiting_seats == 0, -listing.people, listed.size(), host.get());
    const auto last = listed.begin() + std::min<std::ptrdiff_t>(std::ssize(listed), routing::max_listed);
    std::ranges::partial_sort(listed, last);
    listed.erase(last, listed.end());

    const std::size_t empty = routing::write(routing::ListPage{}).size();
    std::size_t bytes = empty;
    pages_.assign(1, {});
    for (const auto& ranked : listed) {
        const Host* host = std::get<const Host*>(ranked);
        const routing::ListEntry entry{host->id, host->addresses_for({}).front(), host->listing};
        const std::size_t size = size_of(entry);
        if (bytes + size > max_datagram_bytes - ip_and_udp_bytes) {
            pages_.emplace_back();
            bytes = empty;
        }
        pages_.back().push_back(entry);
        bytes += size;
    }
}

routing::ListPage ServerList::page(const Registry& registry, std::uint16_t number, Seconds now) {
    // Gathering takes time in which nothing is relayed, so a big hub does it less often.
    constexpr Seconds lifetime_per_host = 0.001, longest_lifetime = 5;
    if (now >= stale_at_) {
        gather(registry);
        stale_at_ = now + std::min(static_cast<double>(registry.hosts().size()) * lifetime_per_host,
                                   longest_lifetime);
    }
    routing::ListPage page{.page = number, .pages = static_cast<std::uint16_t>(pages_.size())};
    if (number < pages_.size()) page.entries = pages_[number];
    return page;
}

} // namespace throng::hub
