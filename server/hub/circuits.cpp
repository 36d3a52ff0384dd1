#include "server/hub/circuits.hpp"

namespace throng::hub {
namespace {

/// Of silence from the guest. As long as ENet waits.
constexpr Seconds circuit_lifetime = 10;
/// Beside those that are relayed.
constexpr int most_introductions = 20000;

} // namespace

Circuit* Circuits::find(routing::CircuitId id) {
    const auto found = circuits_.find(id);
    return found == circuits_.end() ? nullptr : &found->second;
}

std::variant<Circuit*, routing::Refusal::Reason> Circuits::call(const Endpoint& guest, bool is_shared,
                                                                routing::Secret secret,
                                                                std::shared_ptr<Host> host, Seconds now) {
    if (const auto known = by_guest_.find(guest); known != by_guest_.end()) {
        Circuit& circuit = circuits_.at(known->second);
        circuit.guest_heard_at = now;
        if (circuit.guest_secret == secret && circuit.host == host) return &circuit;
        close(guest);
    }
    if (!is_shared && by_address_.of(guest) >= config_->max_per_address)
        return routing::Refusal::Reason::TooManyFromAddress;
    if (std::ssize(circuits_) >= config_->max_relayed + most_introductions)
        return routing::Refusal::Reason::Full;
    routing::CircuitId id = 0;
    while (id == 0 || circuits_.contains(id)) id = secure_random();
    by_guest_[guest] = id;
    by_address_.add(guest);
    // The burst lets a server's content, or a career's receipts, through without loss.
    const double rate = config_->relay_kilobytes * 1000.0;
    const Circuit circuit{.id = id,
                          .guest = guest,
                          .guest_secret = secret,
                          .host = std::move(host),
                          .guest_heard_at = now,
                          .to_guest = {rate, 2 * rate},
                          .to_host = {rate / 4, 2 * rate}};
    return &circuits_.emplace(id, circuit).first->second;
}

void Circuits::accept(Circuit& circuit, const Endpoint& host) {
    circuit.accepted_at = host;
    circuit.host->called_at.reset();
    if (circuit.relays || relayed_ >= config_->max_relayed) return;
    circuit.relays = true;
    ++relayed_;
}

std::optional<Circuit> Circuits::close(const Endpoint& guest) {
    const auto known = by_guest_.extract(guest);
    if (!known) return {};
    Circuit circuit = std::move(circuits_.extract(known.mapped()).mapped());
    by_address_.remove(circuit.guest);
    relayed_ -= circuit.relays ? 1 : 0;
    return circuit;
}

void Circuits::sweep(Seconds now) {
    std::vector<Endpoint> gone;
    for (const auto& [id, circuit] : circuits_)
        if (now - circuit.guest_heard_at > circuit_lifetime || circuit.host->lines.empty())
            gone.push_back(circuit.guest);
    for (const Endpoint& guest : gone) close(guest);
}

} // namespace throng::hub
