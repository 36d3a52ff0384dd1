#include "shared/net/routing/routed_carrier.hpp"

#include "shared/base/overloaded.hpp"

#include <algorithm>

namespace throng::routing {
namespace {

/// Four snapshots; and in a lobby, more than the time between ENet's pings.
constexpr Seconds longest_silence_in_run = 0.2, longest_silence_in_lobby = 0.8;
constexpr Seconds longest_counted_gap = 0.05;
/// A search is brisk for this long, and one for a better way then ends.
constexpr Seconds brisk_seconds = 3;
constexpr Seconds brisk_probe_interval = 0.1, slow_probe_interval = 0.5;
constexpr Seconds ask_interval = 0.4, answered_ask_interval = 1.5;
/// How often a relayed guest looks for a better way.
constexpr Seconds improvement_interval = 30;
/// A server of an older version answers no probe, and can say so only if it is dialled all the same.
constexpr Seconds patience_with_probes = 1;
/// Quick play has others to try.
constexpr Seconds patience_with_pick = 2.5;
constexpr std::size_t most_ways = 4 * max_addresses;

Route route_to(const IpAddress& host) {
    return host.is_private() ? Route::Local : Route::Direct;
}

bool is_usable(const SocketAddress& address) {
    return address.port != 0 && !address.host.is_multicast() && !address.host.is_unspecified();
}

} // namespace

RoutedCarrier::RoutedCarrier(std::unique_ptr<Carrier> within, Destination destination, Seconds now)
    : within_(std::move(within)), server_{.port = 1, .kind = within_->local().kind},
      destination_(std::move(destination)), now_(now), acted_at_(now), search_began_(now) {
    destination_.address.host_id.empty() ? dial() : use_hub();
    if (const auto& last = destination_.last_direct_way) add_way(last->first, last->second);
}

RoutedCarrier::~RoutedCarrier() {
    current_ = nullptr;
    if (server_.kind == Endpoint::Kind::Udp)
        for (HubLine& line : lines_) hang_up(line);
}

void RoutedCarrier::dial() {
    lines_.clear();
    for (const Endpoint& endpoint : destination_.dialled)
        add_way(endpoint, endpoint.kind == Endpoint::Kind::Udp ? route_to(endpoint.host) : Route::Direct);
}

void RoutedCarrier::use_hub() {
    ways_.clear();
    for (const Endpoint& endpoint : destination_.dialled)
        lines_.push_back({.hub = endpoint, .asked_at = now_ - ask_interval - 1});
}

RoutedCarrier::Way* RoutedCarrier::find_way(const Endpoint& to, CircuitId circuit) {
    const auto found =
        std::ranges::find_if(ways_, [&](const Way& way) { return way.to == to && way.circuit == circuit; });
    return found == ways_.end() ? nullptr : &*found;
}

RoutedCarrier::Way& RoutedCarrier::add_way(const Endpoint& to, Route route, CircuitId circuit) {
    if (Way* known = find_way(to, circuit)) return *known;
    if (ways_.size() >= most_ways) ways_.erase(std::next(ways_.begin(), &ways_.front() == current_ ? 1 : 0));
    attempts_.tried_local |= route == Route::Local;
    if (route == Route::Direct) (to.host.is_v4() ? attempts_.tried_v4 : attempts_.tried_v6) = true;
    return ways_.emplace_back(Way{to, route, circuit});
}

void RoutedCarrier::send_by(const Way& way, ByteView bytes) {
    if (way.circuit == 0) return within_->send(way.to, bytes);
    within_->send(way.to, write(Frame{way.circuit, bytes}));
}

void RoutedCarrier::send(const Endpoint& /*to*/, ByteView bytes) {
    if (current_) return send_by(*current_, bytes);
    held_.assign(bytes.begin(), bytes.end());
    if (lines_.empty() && (ways_.size() == 1 || now_ - search_began_ > patience_with_probes))
        for (const Way& way : ways_) send_by(way, bytes);
}

void RoutedCarrier::advance(Seconds now) {
    now_ = now;
    within_->advance(now);
}

std::optional<Datagram> RoutedCarrier::receive() {
    constexpr int most_at_once = 256;
    for (int count = 0; count < most_at_once; ++count) {
        const std::optional<Datagram> datagram = within_->receive();
        if (!datagram) break;
        if (datagram->is_end()) return Datagram{server_};
        if (const ByteView bytes = hear(*datagram); !bytes.empty())
            return Datagram{server_, {bytes.begin(), bytes.end()}};
    }
    // Only now, so that nothing that has come is taken for silence.
    act();
    return {};
}

void RoutedCarrier::secure(const MoveKey& key) {
    key_ = key;
    destination_.takes_any_game = false;
    improves_until_ = now_ + brisk_seconds;
}

bool RoutedCarrier::is_refused() const {
    if (current_ || attempts_.has_host_accepted) return false;
    // The other refusals go by address, so the other IP version may yet get through.
    return attempts_.has_hub_other_version || attempts_.refusal == Refusal::Reason::NoSuchHost ||
           attempts_.refusal == Refusal::Reason::NoGame ||
           (!lines_.empty() && std::ranges::all_of(lines_, &HubLine::is_refused)) ||
           (picked_at_ && now_ - *picked_at_ > patience_with_pick);
}

bool RoutedCarrier::is_lost() const {
    // A server's own WebSocket has no other way, and says when it has closed.
    const bool can_move = key_ && (server_.kind == Endpoint::Kind::Udp || !lines_.empty());
    return can_move && silence_ > (expects_snapshots ? longest_silence_in_run : longest_silence_in_lobby);
}

bool RoutedCarrier::is_worth_taking(const Way& way) const {
    return !current_ || is_lost() || (way.route < current_->route && now_ < improves_until_);
}

void RoutedCarrier::search() {
    search_began_ = next_probes_ = now_;
    for (HubLine& line : lines_) line.is_due = true;
}

void RoutedCarrier::act() {
    silence_ += std::min(now_ - std::exchange(acted_at_, now_), longest_counted_gap);
    if (!std::exchange(was_lost_, is_lost()) && was_lost_) search();
    if (route() == Route::Relayed && server_.kind == Endpoint::Kind::Udp &&
        now_ > improves_until_ + improvement_interval) {
        improves_until_ = now_ + brisk_seconds;
        search();
    }
    const bool has_no_way = !current_ || was_lost_;
    for (HubLine& line : lines_)
        if ((has_no_way || (line.is_due && route() == Route::Relayed && now_ < improves_until_)) &&
            now_ - line.asked_at > (line.is_due ? ask_interval : answered_ask_interval))
            ask(line);

    if (key_ && !has_no_way && now_ > improves_until_)
        for (HubLine& line : lines_) hang_up(line);

    const bool dials_blindly = !current_ && lines_.empty() && ways_.size() == 1;
    if (now_ < next_probes_ || dials_blindly) return;
    const bool is_brisk = now_ < std::max(search_began_ + brisk_seconds, improves_until_);
    next_probes_ = now_ + (is_brisk ? brisk_probe_interval : slow_probe_interval);
    for (const Way& way : ways_)
        if (is_worth_taking(way)) probe(way);
}

void RoutedCarrier::ask(HubLine& line) {
    line.asked_at = now_;
    const std::string& id = destination_.address.host_id;
    within_->send(line.hub, id.empty()
                                ? write(AskGame{secret_, line.cookie, protocol_version, destination_.avoided})
                                : write(Call{secret_, line.cookie, id}));
}

/// Frees a place on the relay, unless it is the one in use.
void RoutedCarrier::hang_up(HubLine& line) {
    if (line.circuit == 0 || (current_ && current_->circuit == line.circuit)) return;
    within_->send(line.hub, write(Hangup{line.circuit}));
    ways_.remove_if([&](const Way& way) { return way.circuit == line.circuit; });
    line.circuit = 0;
}

void RoutedCarrier::probe(const Way& way) {
    send_by(way, write(Probe{way.nonce, destination_.address.host_id}));
}

void RoutedCarrier::ask_to_move(const Way& way, std::uint32_t proof) {
    // The host follows the newest, which must not undo a move to a better way that is under way.
    if (!key_ || (way.route > asked_route_ && now_ - moved_at_ < ask_interval)) return;
    asked_route_ = way.route;
    moved_at_ = now_;
    send_by(way, write(key_->sign({.serial = ++last_move_, .nonce = way.nonce, .proof = proof},
                                  MoveKey::Signer::Guest)));
}

void RoutedCarrier::take(Way& way) {
    if (std::exchange(current_, &way) != &way) improves_until_ = now_ + brisk_seconds;
    silence_ = 0;
    if (way.circuit == 0 && !lines_.empty()) destination_.last_direct_way = {way.to, way.route};
}

ByteView RoutedCarrier::hear(const Datagram& datagram) {
    const auto line = std::ranges::find(lines_, datagram.from, &HubLine::hub);
    const std::optional<Frame> frame = line == lines_.end() ? std::nullopt : read_frame(datagram.bytes);
    const ByteView bytes = frame ? frame->payload : datagram.bytes;
    Way* way = find_way(datagram.from, frame ? frame->circuit : 0);
    if (!is_message(bytes)) {
        if (way && !current_ && lines_.empty()) take(*way);
        // Until it can move, a connection has one way, and another would be another connection.
        if (!way || (way != current_ && !key_)) return {};
        if (way == current_) silence_ = 0;
        return bytes;
    }
    const bool is_from_hub = line != lines_.end() && !frame;
    if (is_of_other_version(bytes))
        attempts_.has_hub_other_version |= is_from_hub || way != nullptr;
    else if (const std::optional<Message> message = read(bytes))
        is_from_hub ? hear_hub(*line, *message) : hear_host(datagram.from, way, *message);
    return {};
}

void RoutedCarrier::hear_host(const Endpoint& from, Way* way, const Message& message) {
    const auto hear_punch = [&](const Punch& punch) {
        if (punch.circuit == 0 || std::ranges::count(lines_, punch.circuit, &HubLine::circuit) == 0) return;
        // A router that picks ports at random has shown the hub another one.
        Way& punched = add_way(from, Route::Punched);
        if (!punched.has_answered && punched.route == Route::Direct) punched.route = Route::Punched;
        if (is_worth_taking(punched)) probe(punched);
    };
    const auto hear_answer = [&](const ProbeAnswer& answer) {
        if (!way || answer.nonce != way->nonce) return;
        way->has_answered = true;
        if (!is_worth_taking(*way)) return;
        if (current_) return ask_to_move(*way, answer.proof);
        take(*way);
        if (!held_.empty()) send_by(*way, held_);
    };
    const auto hear_move = [&](const Move& move) {
        if (!way || move.nonce != way->nonce || !key_ || !key_->is_signed(move, MoveKey::Signer::Host) ||
            move.serial <= agreed_move_)
            return;
        agreed_move_ = move.serial;
        take(*way);
    };
    const auto meet_hub = [&](const IsHub&) {
        if (!way || current_ || !lines_.empty() || destination_.quick_play_hub) return;
        attempts_.has_met_hub = true;
        if (!destination_.takes_any_game) return;
        destination_.quick_play_hub = destination_.address;
        use_hub();
    };
    std::visit(Overloaded{hear_punch, hear_answer, hear_move, meet_hub, [](const auto&) {}}, message);
}

void RoutedCarrier::hear_hub(HubLine& line, const Message& message) {
    const bool is_ours = std::visit(
        [&](const auto& answer) {
            if constexpr (requires { answer.secret; })
                return answer.secret == secret_;
            else
                return false;
        },
        message);
    if (const auto* hangup = std::get_if<Hangup>(&message);
        hangup && current_ && key_ && current_->circuit != 0 && hangup->circuit == current_->circuit)
        silence_ += longest_silence_in_lobby;
    if (!is_ours) return;
    attempts_.has_hub_answered = true;
    if (const auto* challenge = std::get_if<Challenge>(&message)) {
        if (std::exchange(line.cookie, challenge->cookie) != challenge->cookie) ask(line);
    } else if (const auto* refusal = std::get_if<Refusal>(&message)) {
        attempts_.refusal = refusal->reason;
        line.is_refused = refusal->reason != Refusal::Reason::Wait;
    } else if (const auto* introduction = std::get_if<Introduction>(&message)) {
        if (!destination_.address.host_id.empty()) hear_introduction(line, *introduction);
    } else if (const auto* game = std::get_if<Game>(&message); game && destination_.address.host_id.empty()) {
        hear_game(*game);
    }
}

void RoutedCarrier::hear_introduction(HubLine& line, const Introduction& introduction) {
    if (introduction.circuit == 0 || introduction.addresses.size() > max_addresses) return;
    attempts_.has_host_accepted = true;
    attempts_.had_relay |= introduction.relays;
    if (std::exchange(line.is_due, false)) next_probes_ = now_;
    improves_until_ = std::max(improves_until_, now_ + brisk_seconds);
    line.circuit = introduction.circuit;
    ways_.remove_if([&](const Way& way) {
        return way.to == line.hub && way.circuit != line.circuit && &way != current_;
    });
    for (const SocketAddress& address : introduction.addresses)
        if (is_usable(address) && server_.kind == Endpoint::Kind::Udp)
            add_way({address.host, address.port}, route_to(address.host));
    if (!introduction.relays) return;
    const Way& relay = add_way(line.hub, Route::Relayed, line.circuit);
    // The hub has proved this address already, which saves a probe's round trip.
    if (is_lost()) ask_to_move(relay, 0);
}

void RoutedCarrier::hear_game(const Game& game) {
    attempts_.refusal.reset();
    picked_at_ = now_;
    for (HubLine& line : lines_) line.is_refused = false;
    if (is_host_id(game.host_id)) {
        destination_.address.host_id = game.host_id;
        for (HubLine& line : lines_) ask(line);
        return;
    }
    if (game.addresses.empty() || game.addresses.size() > max_addresses ||
        !std::ranges::all_of(game.addresses, is_usable) || server_.kind != Endpoint::Kind::Udp)
        return;
    destination_.address = {game.addresses.front().host.text(), game.addresses.front().port};
    destination_.dialled.clear();
    for (const auto& [host, port] : game.addresses) destination_.dialled.push_back({host, port});
    dial();
    search();
    if (!held_.empty()) send(server_, Bytes(held_));
}

} // namespace throng::routing
