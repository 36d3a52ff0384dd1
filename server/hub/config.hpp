#pragma once

#include "server/common/allocated.hpp"
#include "shared/net/carriers/address.hpp"

#include <filesystem>
#include <functional>

namespace throng::hub {

struct Config {
    std::string name = "Throng hub";
    std::string bind = "::";
    std::uint16_t port = default_port; ///< 0 takes any free one

    std::optional<std::uint16_t> web_port;
    std::string web_bind; ///< empty is the same as `bind`
    std::filesystem::path web_dir;
    std::string web_url;
    std::vector<std::string> trusted_proxies;

    int max_hosts = 20000;
    int max_relayed = 1000;    ///< guests
    int relay_kilobytes = 256; ///< a second, to each of them; a quarter of that from each
    int max_per_address = 64;  ///< of hosts, and of guests
    std::vector<std::string> shared_addresses{"127.0.0.1"};

    /// Sets a room of a fleet aside. It is called on other threads, may block, and throws a sentence.
    std::function<Allocated()> allocate;

    const std::string& web_host() const { return web_bind.empty() ? bind : web_bind; }
};

} // namespace throng::hub
