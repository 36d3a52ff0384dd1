#include "server/mapping/router.hpp"

#include <fmt/format.h>
#include <natpmp.h>

#include <bit>
#include <chrono>
#include <thread>

namespace throng {
namespace {

/// Time for three tries. The library would go on for two minutes.
constexpr auto nat_pmp_patience = std::chrono::milliseconds(1500);

struct NatPmpAnswer {
    int error = 0;
    natpmpresp_t response{};

    /// The library's lower codes are all a router's refusals.
    bool has_come() const {
        return error == 0 || (error <= NATPMP_ERR_UNDEFINEDERROR && error != NATPMP_TRYAGAIN);
    }
};

/// Each request has a socket of its own, so that it is not given a late answer to an earlier one.
template <class Send>
NatPmpAnswer ask_gateway(int response_type, const Send& send) {
    natpmp_t client{};
    NatPmpAnswer answer{initnatpmp(&client, 0, 0)};
    if (answer.error == 0) answer.error = send(&client) < 0 ? NATPMP_ERR_SENDERR : NATPMP_TRYAGAIN;
    const auto deadline = std::chrono::steady_clock::now() + nat_pmp_patience;
    while (answer.error == NATPMP_TRYAGAIN && std::chrono::steady_clock::now() < deadline) {
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
        answer.error = readnatpmpresponseorretry(&client, &answer.response);
    }
    closenatpmp(&client); // a start that failed has left its socket open too
    if (answer.error == 0 && answer.response.type != response_type)
        answer.error = NATPMP_ERR_UNSUPPORTEDOPCODE;
    return answer;
}

NatPmpAnswer ask_for_address() {
    return ask_gateway(NATPMP_RESPTYPE_PUBLICADDRESS, sendpublicaddressrequest);
}

NatPmpAnswer ask_for_port(const PortLease& lease, std::uint16_t outside, std::uint32_t seconds) {
    const bool is_udp = lease.protocol == PortLease::Protocol::Udp;
    return ask_gateway(
        is_udp ? NATPMP_RESPTYPE_UDPPORTMAPPING : NATPMP_RESPTYPE_TCPPORTMAPPING, [&](natpmp_t* client) {
            return sendnewportmappingrequest(client, is_udp ? NATPMP_PROTOCOL_UDP : NATPMP_PROTOCOL_TCP,
                                             lease.inside, outside, seconds);
        });
}

/// The protocol names a mapping by the asker's address and inside port, so it cannot touch another's. The
/// router picks another outside port by itself.
class NatPmpRouter final : public Router {
public:
    std::string_view protocol_name() const override { return "NAT-PMP"; }

    std::optional<IpAddress> outside_address() override {
        const NatPmpAnswer answer = ask_for_address();
        if (answer.error == NATPMP_ERR_NETWORKFAILURE) return {};
        if (!answer.has_come())
            throw RouterError(tr_later("The router has stopped answering {protocol}.", "NAT-PMP"));
        if (answer.error != 0) throw RouterError(tr_later("The router does not allow NAT-PMP."));
        const auto [a, b, c, d] =
            std::bit_cast<std::array<std::uint8_t, 4>>(answer.response.pnu.publicaddress.addr);
        return IpAddress::v4(a, b, c, d);
    }

    PortLease map(PortLease wanted) override {
        const NatPmpAnswer answer = ask_for_port(wanted, wanted.outside, PortLease::wanted_seconds);
        if (!answer.has_come())
            throw RouterError(tr_later("The router has stopped answering {protocol}.", "NAT-PMP"));
        const auto& granted = answer.response.pnu.newportmapping;
        if (answer.error != 0 || granted.mappedpublicport == 0 || granted.lifetime == 0)
            throw RouterError(
                tr_later("The router refused to map {protocol} port {port} (NAT-PMP result {code}).",
                         wanted.protocol_name(), wanted.inside, answer.response.resultcode));
        return {wanted.protocol, wanted.inside, granted.mappedpublicport, PortLease::Term::Limited,
                static_cast<Seconds>(granted.lifetime)};
    }

    bool unmap(const PortLease& lease) override { return ask_for_port(lease, 0, 0).error == 0; }
};

} // namespace

std::unique_ptr<Router> find_nat_pmp_router() {
    return ask_for_address().has_come() ? std::make_unique<NatPmpRouter>() : nullptr;
}

} // namespace throng
