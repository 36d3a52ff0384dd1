#pragma once

#include "server/hub/registry.hpp"
#include "shared/base/rate_limit.hpp"

#include <variant>

namespace throng::hub {

/// A guest's call to a host. Nothing is relayed until the host has accepted it.
struct Circuit {
    routing::CircuitId id = 0;
    Endpoint guest;
    routing::Secret guest_secret = 0;
    std::shared_ptr<Host> host;
    std::optional<Endpoint> accepted_at; ///< the host's end
    bool relays = false;
    Seconds guest_heard_at = 0;
    RateLimit to_guest;
    RateLimit to_host;
};

/// The calls that guests have made and are keeping up.
class Circuits {
public:
    /// The config must outlive it.
    explicit Circuits(const Config& config) : config_(&config) {}

    /// Null if there is none.
    Circuit* find(routing::CircuitId id);

    /// A guest has one circuit, so calling again finds the same.
    std::variant<Circuit*, routing::Refusal::Reason> call(const Endpoint& guest, bool is_shared,
                                                          routing::Secret secret, std::shared_ptr<Host> host,
                                                          Seconds now);
    /// It gets a place on the relay if one is free.
    void accept(Circuit& circuit, const Endpoint& host);
    std::optional<Circuit> close(const Endpoint& guest);
    void sweep(Seconds now);

    const std::unordered_map<routing::CircuitId, Circuit>& all() const { return circuits_; }
    int relayed() const { return relayed_; }

private:
    const Config* config_;
    std::unordered_map<routing::CircuitId, Circuit> circuits_;
    std::unordered_map<Endpoint, routing::CircuitId, EndpointHash> by_guest_;
    AddressCount by_address_;
    int relayed_ = 0;
};

} // namespace throng::hub
