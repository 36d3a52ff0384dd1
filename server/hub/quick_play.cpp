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
constexpr std::size_t most_askers = 20000;
constexpr std::size_t most_allocating = 8;
constexpr Seconds rest_after_failure = 2;

} // namespace

QuickPlay::QuickPlay(const Config& config, Registry& registry)
    : config_(&config), registry_(&registry),
      by_address_({config.max_per_address / 60.0, static_cast<double>(config.max_per_address)}) {}

QuickPlay::Opening* QuickPlay::find_opening(const Endpoint& guest, const routing::AskGame& request) {
    const auto found = std::ranges::find_if(openings_, [&](const Opening& opening) {
        const std::string& id = opening.game.host_id;
        return opening.seats > 0 && opening.protocol.value_or(request.protocol) == request.protocol &&
               (id.empty() ? guest.kind == Endpoint::Kind::Udp : registry_->find(id) != nullptr) &&
               std::ranges::count(request.avoided, id) == 0;
    });
    return found == openings_.end() ? nullptr : &*found;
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
        if (host->is_public() && !listing.has_password && listing.protocol == request.protocol &&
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
         std::nullopt, max_players, now + allocation_lifetime});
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

    // One that has no id is of no use to a browser, and nor would the next be.
    const bool is_fleet_closed =
        guest.kind != Endpoint::Kind::Udp &&
        std::ranges::any_of(openings_, [](const Opening& opening) { return opening.game.host_id.empty(); });
    const bool has_fleet = config_->allocate && now >= allocator_rests_until_ && !is_fleet_closed;
    Opening* opening = find_opening(guest, request);
    if (!opening && !searches_.allows(now)) return refusal(Wait);
    if (!opening) opening = open_public(request, has_fleet, now);
    if (opening) {
        --opening->seats;
        ++seated;
        asker.game.emplace(opening->game).secret = request.secret;
        return *asker.game;
    }
    if (!has_fleet) return refusal(NoGame);
    const auto waiting = std::ranges::count_if(askers_, [](const auto& other) { return !other.second.game; });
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
