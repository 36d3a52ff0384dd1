#pragma once

#include "server/reach/name_lookup.hpp"
#include "shared/base/translation.hpp"
#include "shared/net/carriers/carrier.hpp"
#include "shared/net/routing/messages.hpp"

namespace throng {

/// Keeps a server registered at its hub, over each IP version that the hub has. That also keeps the routers
/// in between open to the hub.
class Registration {
public:
    /// The identity and the carrier must outlive it.
    Registration(Address hub, const Identity& identity, bool shares_key, Carrier& carrier);
    ~Registration();
    Registration(const Registration&) = delete;
    Registration& operator=(const Registration&) = delete;

    void describe(routing::Listing listing, std::vector<SocketAddress> addresses);
    void update(Seconds now);

    bool is_hub(const Endpoint& endpoint) const;
    /// For datagrams from the hub.
    void hear(const Endpoint& from, const routing::Message& message);
    void hear_other_version() { has_other_version_ = true; }
    /// The hub seems to have forgotten this server.
    void repeat_soon() { has_news_ = true; }

    routing::Secret secret() const { return request_.secret; }
    Address address() const { return {hub_.host, hub_.port, request_.host_id}; }
    bool is_registered() const;
    /// The hub's browser game; empty if it has none.
    const std::string& page() const { return page_; }
    /// A sentence, once it has failed for a while.
    Sentence trouble() const;

private:
    struct Line {
        Endpoint hub;
        routing::Cookie cookie = 0;
        Signature signature{};
        std::optional<Seconds> asked_at;
        std::optional<Seconds> confirmed_at;
    };

    void look_up();
    void take_other_id();
    void sign(Line& line);
    void ask(Line& line);
    void confirm(Line& line, const routing::Registered& answer);

    Address hub_;
    const Identity* identity_;
    Carrier* carrier_;
    routing::Register request_;
    std::optional<NameLookup> lookup_;
    std::vector<Line> lines_;
    std::string page_;
    std::optional<routing::Refusal::Reason> refusal_;
    bool has_other_version_ = false;
    bool has_news_ = false;
    std::uint16_t ping_ms_ = 0;
    Seconds now_ = 0;
    std::optional<Seconds> started_;
    Seconds next_lookup_ = 0;
};

} // namespace throng
