#pragma once

#include "server/hub/address_count.hpp"
#include "server/hub/config.hpp"
#include "shared/net/routing/messages.hpp"

#include <map>
#include <memory>

namespace throng::hub {

struct Host {
    static constexpr Seconds answer_patience = 2, grudge = 60;

    /// Where the hub has reached it.
    struct Line {
        Endpoint endpoint;
        Seconds heard_at = 0;
    };

    std::string id;
    routing::Secret secret = 0;
    std::optional<routing::Secret> replaced; ///< of the server that had this id before
    std::vector<Line> lines;                 ///< at most one for each IP version; none once it has gone
    std::uint16_t port = 0;
    std::vector<SocketAddress> addresses;       ///< by its own account
    std::vector<SocketAddress> fleet_addresses; ///< by the allocator's
    routing::Listing listing;
    std::optional<Seconds> called_at; ///< first, since it last accepted a call

    /// Quick play then passes it over for a while.
    bool ignores_calls(Seconds now) const {
        return called_at && now - *called_at > answer_patience && now - *called_at < grudge;
    }
    void note_call(Seconds now) {
        if (!called_at || now - *called_at >= grudge) called_at = now;
    }
    bool is_public() const { return !listing.name.empty(); }
    bool is_at(const Endpoint& endpoint) const;
    /// Where that guest should try it. Only a guest in the same home is told those that are private to it.
    std::vector<SocketAddress> addresses_for(const Endpoint& guest) const;
};

/// The hosts that have registered lately.
class Registry {
public:
    /// The config must outlive it.
    explicit Registry(const Config& config) : config_(&config) {}

    /// Null if there is none.
    std::shared_ptr<Host> find(const std::string& id) const;

    /// True if the host has proved its key from there before, and so need not again.
    bool refresh(const Endpoint& from, const routing::Register& request, Seconds now);
    /// For a request whose cookie and signature are right.
    std::optional<routing::Refusal::Reason> add(const Endpoint& from, bool is_shared,
                                                const routing::Register& request, Seconds now);
    void remove(const Endpoint& from, const routing::Unregister& request);
    /// Looks at a part of the hosts, since all of a big hub's would hold the relay up.
    void sweep(Seconds now);

    const std::map<std::string, std::shared_ptr<Host>>& hosts() const { return hosts_; }
    /// As of the last whole sweep.
    std::size_t listed() const { return listed_; }

private:
    void drop_lines(Host& host, const std::function<bool(const Host::Line&)>& is_dropped);

    const Config* config_;
    std::map<std::string, std::shared_ptr<Host>> hosts_;
    AddressCount by_address_;
    std::string swept_to_; ///< an id
    std::size_t listed_so_far_ = 0;
    std::size_t listed_ = 0;
};

} // namespace throng::hub
