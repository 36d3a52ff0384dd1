#pragma once

#include "shared/net/carriers/carrier.hpp"
#include "shared/net/routing/messages.hpp"

#include <map>
#include <memory>
#include <set>

namespace throng {

struct PublicServer {
    Address address;
    routing::Listing listing;
    /// The round trip to it or, if it answers no stranger, through the hub.
    int ping_ms = 0;
};

struct PublicList {
    std::vector<PublicServer> servers;
    Sentence trouble; ///< why there is no list
};

/// Fetches a hub's list once, and pings what is on it. It never waits, and never throws.
class PublicListQuery {
public:
    PublicListQuery(Address hub, std::vector<Endpoint> hub_endpoints, std::unique_ptr<Carrier> carrier,
                    Seconds now);

    /// Until it returns true.
    bool update(Seconds now);
    PublicList list() const;

private:
    struct Entry {
        routing::ListEntry listed;
        std::optional<Seconds> pinged_at;
        std::optional<Seconds> ping;
    };

    void ask(Seconds now);
    void ping(Seconds now);
    void hear(const Datagram& datagram, Seconds now);
    void take(routing::ListPage page);

    Address hub_;
    std::vector<Endpoint> endpoints_; ///< only the first to answer is kept
    std::unique_ptr<Carrier> carrier_;
    routing::Secret secret_ = secure_random();
    routing::Cookie cookie_ = 0;
    std::optional<std::uint16_t> pages_;
    std::set<std::uint16_t> received_;
    std::map<std::uint16_t, Seconds> asked_at_; ///< by page
    std::vector<Entry> entries_;
    std::size_t pinged_ = 0;
    std::optional<Seconds> hub_ping_;
    bool is_timing_again_ = false;
    bool has_other_version_ = false;
    Seconds started_;
    Seconds pinged_at_ = 0;
};

/// The same over UDP, from looking the name up to the end. It blocks for a few seconds at most after that.
PublicList fetch_public_list(const Address& hub);

} // namespace throng
