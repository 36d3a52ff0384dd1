#pragma once

#include "server/common/address_limit.hpp"
#include "server/hub/registry.hpp"

#include <future>
#include <list>

namespace throng::hub {

/// Sends guests who will play with anyone to one server until they would fill a room there, and then finds
/// the next: a public room that is waiting, else a room from the fleet, else any public server with a seat.
class QuickPlay {
public:
    /// Both must outlive it.
    QuickPlay(const Config& config, Registry& registry);

    /// A Game or a Refusal. Asking again gets the same game, and takes no second seat.
    routing::Message answer(const Endpoint& guest, bool is_shared, const routing::AskGame& request,
                            Seconds now);
    /// Takes the allocator's answers.
    void update(Seconds now);

    std::uint64_t seated = 0;
    std::uint64_t allocations = 0;
    std::uint64_t failed_allocations = 0;

private:
    /// Seats that are thought to be free in one room.
    struct Opening {
        routing::Game game;
        std::optional<std::uint32_t> protocol;
        int seats = 0;
        Seconds until = 0;
        bool is_in_fleet = false;
    };
    struct Asker {
        Seconds asked_at = 0;
        Seconds next_search = 0;
        bool awaits_fleet = false;
        std::optional<routing::Game> game;
    };

    bool suits(const Opening& opening, const Endpoint& guest, const routing::AskGame& request) const;
    Opening* open_public(const routing::AskGame& request, bool only_waiting, Seconds now);
    void open_allocated(const Allocated& server, Seconds now);

    const Config* config_;
    Registry* registry_;
    std::map<routing::Secret, Asker> askers_;
    std::list<Opening> openings_;
    std::list<std::future<Allocated>> allocating_;
    Seconds allocator_rests_until_ = 0;
    AddressLimit by_address_;
    RateLimit searches_{100, 100};
    RateLimit complaints_{1.0 / 30, 1};
};

} // namespace throng::hub
