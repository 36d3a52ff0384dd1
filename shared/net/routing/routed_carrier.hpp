#pragma once

#include "shared/net/carriers/carrier.hpp"
#include "shared/net/routing/move_key.hpp"
#include "shared/net/routing/route.hpp"

#include <list>
#include <memory>

namespace throng::routing {

/// A server, and what is known of the ways there. It outlasts a connection, so that the next needs neither a
/// name server nor, if there was a direct way, the hub.
struct Destination {
    Address address;
    std::vector<Endpoint> dialled; ///< what the address's name stands for
    std::optional<std::pair<Endpoint, Route>> last_direct_way;
    /// Anyone on the path can claim to be a hub, so that is believed only if no certain game was meant.
    bool takes_any_game = false;
    /// Set once the address has turned out to be a hub's, which is asked for any game.
    std::optional<Address> quick_play_hub;
    std::vector<std::string> avoided; ///< by quick play
};

/// What came of the search for a way, for explaining a failure.
struct Attempts {
    bool has_met_hub = false; ///< where a server was expected
    bool has_hub_answered = false;
    bool has_hub_other_version = false;
    std::optional<Refusal::Reason> refusal;
    bool has_host_accepted = false;
    bool had_relay = false;
    bool tried_local = false;
    bool tried_v4 = false;
    bool tried_v6 = false;
};

/// A guest's end. To ENet it is one steady way to the server. Beneath that it tries every way together,
/// starts on the first that answers, moves to any better one, and looks again when the server falls silent.
class RoutedCarrier final : public Carrier {
public:
    RoutedCarrier(std::unique_ptr<Carrier> within, Destination destination, Seconds now);
    ~RoutedCarrier() override;
    RoutedCarrier(const RoutedCarrier&) = delete;
    RoutedCarrier& operator=(const RoutedCarrier&) = delete;

    /// Also what ENet is to call the server.
    Endpoint local() const override { return server_; }
    void send(const Endpoint& to, ByteView bytes) override;
    std::optional<Datagram> receive() override;
    void advance(Seconds now) override;

    /// The connection can move from now on.
    void secure(const MoveKey& key);
    /// While they come, a much shorter silence means that the way is lost.
    bool expects_snapshots = false;

    const Destination& destination() const { return destination_; }
    const Attempts& attempts() const { return attempts_; }
    /// Waiting longer would not help.
    bool is_refused() const;
    Route route() const { return current_ ? current_->route : Route::Direct; }

private:
    struct Way {
        Endpoint to;
        Route route = Route::Direct;
        CircuitId circuit = 0; ///< of a relayed one, whose `to` is the hub
        std::uint64_t nonce = secure_random();
        bool has_answered = false;
    };

    /// One for each of the hub's addresses, since each shows it this guest by another IP version.
    struct HubLine {
        Endpoint hub;
        Cookie cookie = 0;
        CircuitId circuit = 0;
        bool is_due = true; ///< it has had no answer in this search
        bool is_refused = false;
        Seconds asked_at = 0;
    };

    void dial();
    void use_hub();
    Way* find_way(const Endpoint& to, CircuitId circuit);
    Way& add_way(const Endpoint& to, Route route, CircuitId circuit = 0);
    void send_by(const Way& way, ByteView bytes);

    bool is_lost() const;
    bool is_worth_taking(const Way& way) const;
    void act();
    void search();
    void ask(HubLine& line);
    void hang_up(HubLine& line);
    void probe(const Way& way);
    void ask_to_move(const Way& way, std::uint32_t proof);
    void take(Way& way);

    /// What of it is for ENet.
    ByteView hear(const Datagram& datagram);
    void hear_host(const Endpoint& from, Way* way, const Message& message);
    void hear_hub(HubLine& line, const Message& message);
    void hear_introduction(HubLine& line, const Introduction& introduction);
    void hear_game(const Game& game);

    std::unique_ptr<Carrier> within_;
    Endpoint server_;
    Destination destination_;
    Attempts attempts_;
    Secret secret_ = secure_random();
    std::vector<HubLine> lines_;
    std::list<Way> ways_;
    Way* current_ = nullptr;
    Bytes held_; ///< ENet's last datagram, until there is a way for it
    std::optional<MoveKey> key_;
    std::uint32_t last_move_ = 0;
    std::uint32_t agreed_move_ = 0;
    Route asked_route_ = Route::Relayed; ///< by the last move
    Seconds moved_at_ = 0;

    Seconds now_;
    Seconds acted_at_;
    Seconds silence_ = 0; ///< not counting this program's own stalls
    bool was_lost_ = false;
    Seconds search_began_;
    std::optional<Seconds> picked_at_; ///< by quick play
    Seconds improves_until_ = 0;
    Seconds next_probes_ = 0;
};

} // namespace throng::routing
