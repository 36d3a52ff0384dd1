#include "server/mapping/port_mapper.hpp"

#include "server/mapping/router.hpp"
#include "shared/base/log.hpp"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace throng {
namespace {

/// Far sooner than a lease needs, so that a router's restart or new address is soon noticed.
constexpr Seconds renewal_interval = 60;
constexpr Seconds first_retry_interval = 15;
constexpr Seconds longest_retry_interval = 240;
constexpr auto removal_patience = std::chrono::seconds(2);

/// The router works, but the internet does not reach it, so forwarding by hand would not help either.
struct UnreachableRouter : RouterError {
    using RouterError::RouterError;
};

IpAddress public_address_of(Router& router) {
    const std::optional<IpAddress> address = router.outside_address();
    // Some routers keep a private address to themselves.
    if (!address || !address->is_v4() || address->is_in(0, 0, 8) || address->is_in(127, 0, 8) ||
        address->is_in(169, 254, 16))
        throw UnreachableRouter(tr_later("The router has no public address, so it is offline or behind a "
                                         "private or carrier-grade network."));
    if (address->is_in(100, 64, 10))
        throw UnreachableRouter(tr_later("The router's outside address, {address}, is carrier-grade, so the "
                                         "provider shares one among many homes.",
                                         address->text()));
    if (address->is_in(10, 0, 8) || address->is_in(172, 16, 12) || address->is_in(192, 168, 16) ||
        address->is_in(192, 0, 24))
        throw UnreachableRouter(
            tr_later("The router's outside address, {address}, is private, so it is behind another router.",
                     address->text()));
    return *address;
}

bool needs_removing(const PortLease& lease) {
    return lease.term == PortLease::Term::Limited || lease.term == PortLease::Term::Permanent;
}

} // namespace

class PortMapper::Worker {
public:
    Worker(std::uint16_t udp_port, std::optional<std::uint16_t> tcp_port)
        : leases_{{PortLease::Protocol::Udp, udp_port, udp_port}} {
        if (tcp_port) leases_.push_back({PortLease::Protocol::Tcp, *tcp_port, *tcp_port});
    }

    Mapping mapping() const {
        const std::lock_guard lock(mutex_);
        return mapping_;
    }

    void work() {
        // To NAT-PMP, port 0 stands for all of this computer's mappings.
        if (std::ranges::count(leases_, 0, &PortLease::inside) > 0) {
            fail("Port 0 cannot be mapped; name the port that is in use.");
            return;
        }
        IpAddress::parse(""); // on Windows this starts the sockets, which the libraries leave to their caller
        for (Seconds retry = first_retry_interval;;) {
            const bool is_mapped = renew() || search();
            if (!rest(is_mapped ? until_renewal() : retry)) break;
            retry = is_mapped ? first_retry_interval : std::min(retry * 2, longest_retry_interval);
        }
        release();
        set_holding(false);
    }

    void stop() {
        std::unique_lock lock(mutex_);
        is_stopping_ = true;
        changed_.notify_all();
        if (!changed_.wait_for(lock, removal_patience, [&] { return !is_holding_; }))
            log_warning("The router did not answer in time, so its port mappings may remain");
        is_abandoned_ = true;
    }

private:
    /// False when it is time to stop.
    bool rest(Seconds seconds) {
        std::unique_lock lock(mutex_);
        return !changed_.wait_for(lock, std::chrono::duration<Seconds>(seconds),
                                  [&] { return is_stopping_; });
    }

    /// False when it is time to stop, and then nothing more may be mapped.
    bool set_holding(bool is_holding) {
        const std::lock_guard lock(mutex_);
        if (is_holding && is_stopping_) return false;
        is_holding_ = is_holding;
        changed_.notify_all();
        return !is_stopping_;
    }

    void log(LogLevel level, const std::string& line) {
        const std::lock_guard lock(mutex_);
        if (is_abandoned_) return; // the program may be ending, and its log gone
        if (level == LogLevel::Info)
            log_info("{}", line);
        else
            log_warning("{}", line);
    }

    void post(Mapping mapping) {
        const std::lock_guard lock(mutex_);
        mapping_ = std::move(mapping);
    }

    void fail(const Sentence& trouble) {
        if (trouble != mapping().trouble) log(LogLevel::Warning, trouble.english());
        post({.state = Mapping::State::Failed, .trouble = trouble});
    }

    bool has_mappings() const { return std::ranges::any_of(leases_, needs_removing); }

    Seconds until_renewal() const {
        Seconds soonest = renewal_interval;
        for (const PortLease& lease : leases_) soonest = std::min(soonest, lease.seconds / 2);
        return soonest;
    }

    bool renew() try {
        if (!router_ || !set_holding(true)) return false;
        map_ports(public_address_of(*router_));
        return true;
    } catch (const RouterError&) {
        return false; // a search finds a router that has restarted or been replaced, or else says why not
    }

    bool search() {
        const std::uint16_t port = leases_[0].inside;
        Sentence trouble = tr_later("No router answered by UPnP or NAT-PMP; turn one of them on in its "
                                    "settings, or forward UDP port {port} to this computer.",
                                    port);
        // NAT-PMP is first because it answers or fails sooner.
        for (const auto find : {find_nat_pmp_router, find_upnp_router}) {
            try {
                if (!set_holding(has_mappings())) return false;
                std::unique_ptr<Router> found = find();
                if (!found) continue;
                const IpAddress address = public_address_of(*found);
                release();
                if (!set_holding(true)) return false;
                router_ = std::move(found);
                map_ports(address);
                return true;
            } catch (const UnreachableRouter& error) {
                trouble =
                    followed_by(error.sentence, tr_later("Use a hub, or get the router a public address."));
            } catch (const RouterError& error) {
                trouble =
                    followed_by(error.sentence,
                                tr_later("Forward UDP port {port} to this computer in its settings.", port));
            }
        }
        if (set_holding(has_mappings())) fail(trouble);
        return false;
    }

    void map_ports(const IpAddress& address) {
        Mapping now{.state = Mapping::State::Mapped};
        now.outside = {address, map_port(leases_[0], address)};
        // The game can be played without it.
        if (leases_.size() > 1) {
            try {
                now.tcp_port = map_port(leases_[1], address);
            } catch (const RouterError& error) {
                if (const Mapping before = mapping(); before.state != now.state || before.tcp_port)
                    log(LogLevel::Warning,
                        fmt::format("{} Forward TCP port {} to this computer in its settings.", error.what(),
                                    leases_[1].inside));
            }
        }
        post(std::move(now));
    }

    std::uint16_t map_port(PortLease& lease, const IpAddress& address) {
        const PortLease::Term term = lease.term;
        lease = router_->map(lease);
        const Mapping before = mapping();
        const auto port = lease.protocol == PortLease::Protocol::Udp ? before.outside.port : before.tcp_port;
        if (lease.term != term || lease.outside != port || address != before.outside.host)
            log(LogLevel::Info,
                fmt::format("The router {} {}:{} to {} port {} here ({}{})",
                            lease.term == PortLease::Term::Borrowed ? "already forwards" : "forwards",
                            address.text(), lease.outside, lease.protocol_name(), lease.inside,
                            router_->protocol_name(),
                            lease.term == PortLease::Term::Permanent ? ", with no time limit" : ""));
        return lease.outside;
    }

    void release() {
        for (PortLease& lease : leases_) {
            if (needs_removing(lease)) {
                const bool is_gone = router_->unmap(lease);
                log(is_gone ? LogLevel::Info : LogLevel::Warning,
                    fmt::format("The router {} the mapping of {} port {}",
                                is_gone ? "has removed" : "did not remove", lease.protocol_name(),
                                lease.outside));
            }
            lease = {lease.protocol, lease.inside, lease.outside};
        }
    }

    // Only the thread uses these.
    std::vector<PortLease> leases_; ///< UDP first
    std::unique_ptr<Router> router_;

    mutable std::mutex mutex_;
    std::condition_variable changed_;
    Mapping mapping_;
    bool is_holding_ = false; ///< the router may have a mapping of ours
    bool is_stopping_ = false;
    bool is_abandoned_ = false;
};

PortMapper::PortMapper(std::uint16_t udp_port, std::optional<std::uint16_t> tcp_port)
    : worker_(std::make_shared<Worker>(udp_port, tcp_port)) {
    // The libraries' calls cannot be interrupted, so joining could take many seconds.
    std::thread([worker = worker_] { worker->work(); }).detach();
}

PortMapper::~PortMapper() {
    worker_->stop();
}

PortMapper::Mapping PortMapper::mapping() const {
    return worker_->mapping();
}

} // namespace throng
