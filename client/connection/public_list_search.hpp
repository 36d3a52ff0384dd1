#pragma once

#include "shared/net/discovery/public_list.hpp"

#include <future>

namespace throng {

/// Fetches a hub's list every so often, for as long as it is asked to.
class PublicListSearch {
public:
    explicit PublicListSearch(Address hub) : hub_(std::move(hub)) {}

    const Address& hub() const { return hub_; }
    /// Each list once, as it comes or fails.
    std::optional<PublicList> take_news(Seconds now);

private:
    std::optional<PublicList> fetch(Seconds now);

    Address hub_;
    std::optional<PublicListQuery> query_; ///< in a browser, which has no threads and no names to look up
    std::future<PublicList> fetched_;      ///< elsewhere, by a thread that nobody waits for
    Seconds next_round_ = 0;
};

} // namespace throng
