#pragma once

#include "shared/net/carriers/endpoint.hpp"

#include <unordered_map>

namespace throng::hub {

/// How many of something each origin has.
class AddressCount {
public:
    int of(const Endpoint& endpoint) const {
        const auto found = counts_.find(endpoint.origin());
        return found == counts_.end() ? 0 : found->second;
    }
    void add(const Endpoint& endpoint) { ++counts_[endpoint.origin()]; }
    void remove(const Endpoint& endpoint) {
        if (--counts_.at(endpoint.origin()) == 0) counts_.erase(endpoint.origin());
    }

private:
    std::unordered_map<Endpoint, int, EndpointHash> counts_;
};

} // namespace throng::hub
