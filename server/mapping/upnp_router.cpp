#include "server/mapping/router.hpp"

#include <fmt/format.h>
#include <miniupnpc/miniupnpc.h>
#include <miniupnpc/upnpcommands.h>

#include <algorithm>

namespace throng {
namespace {

/// The router's own page lists the mapping under this, and it tells ours from those made by hand.
constexpr const char* mapping_description = "Throng";
constexpr int search_milliseconds = 2000;
constexpr int most_ports_tried = 16;

// The errors of WANIPConnection.
constexpr int invalid_arguments = 402;
constexpr int action_failed = 501;
constexpr int not_authorised = 606;
constexpr int no_such_entry = 714;
constexpr int conflicting_entry = 718;
constexpr int only_permanent_leases = 725;
constexpr int conflicting_mechanism = 729;

/// Routers do not agree on how to say that a port is taken or barred.
bool may_grant_another_port(int error) {
    return error == conflicting_entry || error == conflicting_mechanism || error == not_authorised ||
           error == action_failed;
}

/// Routers commonly bar the ports below 1024.
std::uint16_t port_after(std::uint16_t port) {
    return std::max<std::uint16_t>(port + 1, 1024);
}

class UpnpRouter final : public Router {
public:
    UpnpRouter() = default;
    ~UpnpRouter() override { FreeUPNPUrls(&urls_); }
    UpnpRouter(const UpnpRouter&) = delete;
    UpnpRouter& operator=(const UpnpRouter&) = delete;

    /// Whether one of the devices is a router.
    bool choose_from(UPNPDev* devices) {
#if MINIUPNPC_API_VERSION >= 18
        constexpr int not_a_router = 4;
        const int found =
            UPNP_GetValidIGD(devices, &urls_, &gateway_, own_.data(), own_.size() - 1, nullptr, 0);
#else
        constexpr int not_a_router = 3;
        const int found = UPNP_GetValidIGD(devices, &urls_, &gateway_, own_.data(), own_.size() - 1);
#endif
        return found > 0 && found < not_a_router;
    }

    std::string_view protocol_name() const override { return "UPnP"; }

    std::optional<IpAddress> outside_address() override {
        std::array<char, 16> text{};
        throw_if_silent(UPNP_GetExternalIPAddress(urls_.controlURL, service(), text.data()));
        return IpAddress::parse(text.data());
    }

    PortLease map(PortLease wanted) override {
        int error = 0;
        for (int tried = 0; tried < most_ports_tried; ++tried) {
            error = take(wanted);
            if (error == 0) return wanted;
            throw_if_silent(error);
            if (!may_grant_another_port(error)) break;
            wanted.outside = port_after(wanted.outside);
            wanted.term = PortLease::Term::None;
        }
        throw RouterError(tr_later("The router refused to map {protocol} port {port} (UPnP error {code}).",
                                   wanted.protocol_name(), wanted.inside, error));
    }

    bool unmap(const PortLease& lease) override {
        // A router that was restarted may have given the port to someone else since.
        const Entry entry = look_up(lease);
        if (entry.error == no_such_entry || (entry.error == 0 && !entry.leads_here)) return true;
        return entry.error == 0 &&
               UPNP_DeletePortMapping(urls_.controlURL, service(), std::to_string(lease.outside).c_str(),
                                      lease.protocol_name(), nullptr) == 0;
    }

private:
    struct Entry {
        int error = 0;
        bool leads_here = false;
        bool has_our_description = false;
        bool is_enabled = false;
    };

    const char* service() const { return gateway_.first.servicetype; }

    static void throw_if_silent(int error) {
        if (error == UPNPCOMMAND_HTTP_ERROR)
            throw RouterError(tr_later("The router has stopped answering {protocol}.", "UPnP"));
    }

    Entry look_up(const PortLease& lease) const {
        std::array<char, 80> client{}, port{}, description{}, enabled{}, seconds{}; // the longest it writes
        const int error = UPNP_GetSpecificPortMappingEntry(
            urls_.controlURL, service(), std::to_string(lease.outside).c_str(), lease.protocol_name(),
            nullptr, client.data(), port.data(), description.data(), enabled.data(), seconds.data());
        const std::string_view switched = enabled.data();
        return {error,
                std::string_view(client.data()) == own_.data() && port.data() == std::to_string(lease.inside),
                std::string_view(description.data()) == mapping_description,
                switched != "0" && switched != "false" && switched != "no"};
    }

    int add(const PortLease& lease, int seconds) const {
        return UPNP_AddPortMapping(urls_.controlURL, service(), std::to_string(lease.outside).c_str(),
                                   std::to_string(lease.inside).c_str(), own_.data(), mapping_description,
                                   lease.protocol_name(), nullptr, std::to_string(seconds).c_str());
    }

    /// Sets the lease's term, or returns the router's error.
    int take(PortLease& lease) const {
        using enum PortLease::Term;
        // Adding would overwrite another program's mapping on this computer, and on some routers anyone's.
        const Entry entry = look_up(lease);
        if (entry.error == UPNPCOMMAND_HTTP_ERROR) return entry.error;
        if (entry.error == 0) {
            if (!entry.leads_here || !entry.is_enabled) return conflicting_entry;
            if (lease.term == Permanent) return 0;
            if (lease.term != Limited && !entry.has_our_description) {
                lease.term = Borrowed;
                return 0;
            }
        }
        lease.term = Limited;
        const int error = add(lease, PortLease::wanted_seconds);
        if (error != only_permanent_leases && error != invalid_arguments) return error;
        lease.term = Permanent;
        return add(lease, 0);
    }

    UPNPUrls urls_{};
    IGDdatas gateway_{};
    std::array<char, 64> own_{}; ///< this computer's address, as the router sees it
};

} // namespace

std::unique_ptr<Router> find_upnp_router() {
    constexpr int hops = 2; // as the standard asks
    const std::unique_ptr<UPNPDev, decltype(&freeUPNPDevlist)> devices(
        upnpDiscover(search_milliseconds, nullptr, "", UPNP_LOCAL_PORT_ANY, 0, hops, nullptr),
        freeUPNPDevlist);
    auto router = std::make_unique<UpnpRouter>();
    if (!router->choose_from(devices.get())) return nullptr;
    return router;
}

} // namespace throng
