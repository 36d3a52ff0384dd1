#include "client/connection/server_search.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <thread>

namespace throng {
namespace {

constexpr Seconds round_interval = 3;
constexpr Seconds lan_patience = 0.4;
constexpr Seconds internet_patience = 1.6;

std::optional<Endpoint> endpoint_of(const std::string& address) try {
    return resolve(parse_address(address));
} catch (const std::runtime_error&) {
    return {};
}

/// With no socket to be had, nobody is found.
std::vector<FoundServer> ask(const std::vector<Endpoint>& targets, Seconds patience) try {
    return survey(targets, patience);
} catch (const std::runtime_error&) {
    return {};
}

} // namespace

struct ServerSearch::Shared {
    std::vector<Address> lan;
    std::vector<std::string> known;
    std::atomic<bool> busy = false;
    std::mutex mutex;
    Findings findings;

    void search_lan() {
        std::vector<Endpoint> targets;
        for (const Address& address : lan)
            if (const auto endpoint = endpoint_of(address.text())) targets.push_back(*endpoint);
        std::vector<FoundServer> nearby = without_repeats(ask(targets, lan_patience));
        const std::lock_guard lock(mutex);
        findings.nearby = std::move(nearby);
    }

    void ping_known() {
        std::vector<Endpoint> targets;
        std::vector<std::string> names;
        for (const std::string& address : known)
            if (const auto endpoint = endpoint_of(address)) {
                targets.push_back(*endpoint);
                names.push_back(address);
            }
        const std::vector<FoundServer> found = ask(targets, internet_patience);
        const std::lock_guard lock(mutex);
        findings.complete = true;
        findings.by_address.clear();
        for (std::size_t i = 0; i < targets.size(); ++i)
            if (const auto server = std::ranges::find(found, targets[i], &FoundServer::endpoint);
                server != found.end())
                findings.by_address[names[i]] = *server;
    }
};

ServerSearch::ServerSearch(std::vector<Address> lan, std::vector<std::string> known)
    : shared_(std::make_shared<Shared>()) {
    shared_->lan = std::move(lan);
    shared_->known = std::move(known);
}

ServerSearch::Findings ServerSearch::look(Seconds now) {
    if (now >= next_round_ && !shared_->busy.exchange(true)) {
        next_round_ = now + round_interval;
        std::thread([shared = shared_] {
            shared->search_lan();
            shared->ping_known();
            shared->busy = false;
        }).detach();
    }
    const std::lock_guard lock(shared_->mutex);
    return shared_->findings;
}

} // namespace throng
