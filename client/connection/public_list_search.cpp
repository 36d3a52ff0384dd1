#include "client/connection/public_list_search.hpp"

#include "shared/net/carriers/page_carrier.hpp"

#include <thread>

namespace throng {

std::optional<PublicList> PublicListSearch::fetch(Seconds now) {
    if constexpr (in_browser) {
        if (!query_) query_.emplace(hub_, std::vector{socket_end}, page_sockets()(hub_), now);
        return query_->update(now) ? std::optional(std::exchange(query_, std::nullopt)->list())
                                   : std::nullopt;
    } else {
        if (!fetched_.valid()) {
            std::packaged_task task([hub = hub_] { return fetch_public_list(hub); });
            fetched_ = task.get_future();
            std::thread(std::move(task)).detach();
        }
        if (fetched_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return {};
        return fetched_.get();
    }
}

std::optional<PublicList> PublicListSearch::take_news(Seconds now) {
    constexpr Seconds round_interval = 8;
    std::optional<PublicList> fresh = now < next_round_ ? std::nullopt : fetch(now);
    if (fresh) next_round_ = now + round_interval;
    return fresh;
}

} // namespace throng
