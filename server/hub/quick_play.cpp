#include "server/hub/quick_play.hpp"

#include "shared/base/log.hpp"
#include "shared/sim/state/input.hpp"

#include <algorithm>

namespace throng::hub {
namespace {

/// Within the time for which a fleet's server leaves a room set aside.
constexpr Seconds allocation_lifetime = 15;
/// By then a public host has said how many came.
constexpr Seconds opening_lifetime = 3;
constexpr Seconds asker_lifetime = 10, waiting_asker_lifetime = 2;
/// For one asker, since a search looks at every host.
constexpr Seconds search_interval = 2;
constexpr std::size_t most_askers = 20000;
constexpr std::size_t most_allocating = 8;
constexpr Seconds rest_after_failure = 2;

} // namespace

QuickPlay::QuickPlay(const Config& config, Registry& registry)
    : config_(&config), registry_(&registry),
      by_address_({config.max_per_address / 60.0, static_cast<double>(config.max_per_address)}) {}

bool QuickPlay::suits(const Opening& opening, const Endpoint& guest, const routing::AskGame& request) const {
    const routing::Game& game = opening.game;
    if (opening.protocol.value_or(request.protocol) != request.protocol) return false;
    if (!game.host_id.empty())
        return registry_->find(game.host_id) && std::ranges::count(request.avoided, game.host_id) == 0;
    const auto& [host, port] = game.addresses.at(0);
    return guest.kind == Endpoint::Kind::Udp &&
           std::ranges::count(request.avoided, Address{host.text(), port}.text()) == 0;
}

QuickPlay::Opening* QuickPlay::open_public(const routing::AskGame& request, bool only_waiting, Seconds now) {
    // The room that lacks fewest, or else the server with most company.
    const auto rank = [](const routing::Listing& listing) {
        return std::tuple(listing.waiting_seats == 0, listing.waiting_seats, -listing.people,
                          listing.hub_ping_ms);
    };
    Host* best = nullptr;
    for (const auto& [id, host] : registry_->hosts()) {
        const routing::Listing& listing = host->listing;
        if (host->is_public() && !host->ignores_calls(now) && !listing.has_password &&
            listing.protocol == request.protocol &&
            (listing.waiting_seats > 0 || (!only_waiting && listing.other_seats > 0)) &&
            std::ranges::count(request.avoided, id) == 0 && (!best || rank(listing) < rank(best->listing)))
            best = host.get();
    }
    if (!best) return nullptr;
    // They stay taken until the host next says otherwise.
    std::uint16_t& free =
        best->listing.waiting_seats > 0 ? best->listing.waiting_seats : best->listing.other_seats;
    const int seats = std::min<int>(free, max_players);
    free -= seats;
    return &openings_.emplace_back(
        Opening{{.host_id = best->id}, request.protocol, seats, now + opening_lifetime});
}

void QuickPlay::open_allocated(const Allocated& server, Seconds now) {
    ++allocations;
    const std::shared_ptr<Host> host = registry_->find(server.host_id);
    if (host) host->fleet_addresses = server.addresses;
    openings_.push_back(
        {host ? routing::Game{.host_id = host->id} : routing::Game{.addresses = server.addresses},
         std::nullopt, max_players, now + allocation_lifetime, true});
}

routing::Message QuickPlay::answer(const Endpoint& guest, bool is_shared, const routing::AskGame& request,
                                   Seconds now) {
    using enum routing::Refusal::Reason;
    const auto refusal = [&](routing::Refusal::Reason reason) {
        return routing::Refusal{request.secret, reason};
    };
    if (!askers_.contains(request.secret)) {
        if (askers_.size() >= most_askers) return refusal(Full);
        if (!is_shared && !by_address_.allows(guest, now)) return refusal(TooManyFromAddress);
    }
    Asker& asker = askers_[request.secret];
    asker.asked_at = now;
    if (asker.game) return *asker.game;

    Opening* opening = nullptr;
    bool has_fleet = config_->allocate && now >= allocator_rests_until_;
    for (Opening& next : openings_) {
        if (next.seats == 0 || opening) continue;
        if (suits(next, guest, request)) opening = &next;
        // Asking again would only set more rooms aside on a server that is no use to this guest.
        has_fleet &= !next.is_in_fleet;
    }
    const bool searches = !opening && now >= asker.next_search && searches_.allows(now);
    if (searches) {
        asker.next_search = now + search_interval;
        opening = open_public(request, has_fleet, now);
    }
    asker.awaits_fleet = !opening && has_fleet;
    if (opening) {
        --opening->seats;
        ++seated;
        asker.game.emplace(opening->game).secret = request.secret;
        return *asker.game;
    }
    if (!has_fleet) return refusal(searches ? NoGame : Wait);
    const auto waiting =
        std::ranges::count_if(askers_, [](const auto& other) { return other.second.awaits_fleet; });
    if (allocating_.size() < most_allocating && std::ssize(allocating_) * max_players < waiting)
        allocating_.push_back(std::async(std::launch::async, config_->allocate));
    return refusal(Wait);
}

void QuickPlay::update(Seconds now) {
    std::erase_if(allocating_, [&](std::future<Allocated>& answer) {
        if (answer.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return false;
        try {
            open_allocated(answer.get(), now);
        } catch (const std::exception& error) {
            ++failed_allocations;
            allocator_rests_until_ = now + rest_after_failure;
            if (complaints_.allows(now)) log_warning("{}", error.what());
        }
        return true;
    });
    std::erase_if(openings_,
                  [&](const Opening& opening) { return opening.seats == 0 || now > opening.until; });
    std::erase_if(askers_, [&](const auto& entry) {
        return now - entry.second.asked_at > (entry.second.game ? asker_lifetime : waiting_asker_lifetime);
    });
}

} // namespace throng::hub
