#pragma once

#include "shared/base/rate_limit.hpp"
#include "shared/net/carriers/endpoint.hpp"

#include <algorithm>
#include <cstdint>
#include <unordered_map>
#include <utility>

namespace throng {

/// A rate limit for each origin, in bounded memory.
class AddressLimit {
public:
    explicit AddressLimit(RateLimit each) : each_(each) {}

    bool is_spent(const Endpoint& from, Seconds now) const {
        const auto found = limits_.find(from.origin());
        return found != limits_.end() && found->second.is_spent(now);
    }

    bool allows(const Endpoint& from, Seconds now) {
        if (now >= next_sweep_) {
            next_sweep_ = now + 1;
            std::erase_if(limits_, [&](const auto& entry) { return entry.second.used_at(now) == 0; });
        }
        // Forgetting a stranger is better than refusing every newcomer.
        if (limits_.size() >= most_addresses && !limits_.contains(from.origin()))
            limits_.erase(limits_.begin());
        return limits_.try_emplace(from.origin(), each_).first->second.allows(now);
    }

private:
    static constexpr std::size_t most_addresses = 20000;

    RateLimit each_;
    std::unordered_map<Endpoint, RateLimit, EndpointHash> limits_;
    Seconds next_sweep_ = 0;
};

} // namespace throng
