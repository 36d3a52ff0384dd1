#include "server/reach/name_lookup.hpp"

#include <thread>

namespace throng {

NameLookup::NameLookup(const Address& address) {
    std::packaged_task<std::vector<Endpoint>()> task([address]() -> std::vector<Endpoint> {
        try {
            return resolve_all(address);
        } catch (const std::runtime_error&) {
            return {};
        }
    });
    found_ = task.get_future();
    IpAddress::parse(address.host) ? task() : std::thread(std::move(task)).detach();
}

std::optional<std::vector<Endpoint>> NameLookup::take() {
    if (!found_.valid() || found_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return {};
    return found_.get();
}

} // namespace throng
