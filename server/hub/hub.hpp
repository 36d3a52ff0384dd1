#pragma once

#include "server/common/access.hpp"
#include "server/common/address_limit.hpp"
#include "server/common/address_proof.hpp"
#include "server/hub/circuits.hpp"
#include "server/hub/quick_play.hpp"
#include "server/hub/server_list.hpp"
#include "shared/net/carriers/carrier.hpp"

namespace throng::hub {

/// Why a datagram went no further.
enum class Drop : std::uint8_t { Malformed, OtherVersion, Unasked, OverRate, FalseProof, Count };
inline constexpr std::array<std::string_view, count_of<Drop>> drop_names{
    "malformed", "other_version", "unasked", "over_rate", "false_proof"};

/// Where hosts and guests meet. It keeps nothing that they do not repeat, and knows nothing of sockets.
class Hub {
public:
    struct Totals {
        std::uint64_t introductions = 0;
        std::uint64_t relayed_datagrams = 0;
        std::uint64_t relayed_bytes = 0; ///< with IP and UDP headers
        std::uint64_t list_pages = 0;
        std::array<std::uint64_t, count_of<Drop>> drops{};
        std::array<std::uint64_t, count_of<routing::Refusal::Reason>> refusals{};
    };

    /// The config must outlive it. `page_port` is 0 unless it gives out the browser game.
    Hub(const Config& config, std::uint16_t page_port, std::function<void(const Endpoint&, ByteView)> send,
        Seconds now);

    void hear(const Datagram& datagram, Seconds now);
    /// Call many times a second.
    void update(Seconds now);

    const Totals& totals() const { return totals_; }
    const Registry& registry() const { return registry_; }
    const Circuits& circuits() const { return circuits_; }
    const QuickPlay& quick_play() const { return quick_play_; }

private:
    /// If not, it has been challenged.
    bool is_proven(const Datagram& datagram, routing::Secret secret, routing::Cookie cookie);
    bool is_within_rate(const Endpoint& from);
    bool is_shared(const Endpoint& endpoint) const { return is_within(shared_, endpoint); }
    void drop(Drop reason) { ++totals_.drops[index_of(reason)]; }
    /// For an address that may be forged.
    void answer_stranger(const Datagram& datagram, ByteView answer);
    void answer(const Endpoint& to, routing::Message message);

    void relay(const Datagram& datagram, routing::CircuitId id);
    void hang_up(const Endpoint& guest);
    void handle(const Datagram& datagram, const routing::Register& request);
    void handle(const Datagram& datagram, const routing::Unregister& request);
    void handle(const Datagram& datagram, const routing::Call& call);
    void handle(const Datagram& datagram, const routing::Accept& consent);
    void handle(const Datagram& datagram, const routing::Hangup& request);
    void handle(const Datagram& datagram, const routing::AskList& request);
    void handle(const Datagram& datagram, const routing::AskGame& request);
    void handle(const Datagram& datagram, const routing::Probe& probe);
    void handle(const Datagram& /*datagram*/, const auto& /*not_for_a_hub*/) { drop(Drop::Malformed); }

    const Config* config_;
    std::uint16_t page_port_;
    std::function<void(const Endpoint&, ByteView)> send_;
    std::vector<AddressBlock> shared_;
    AddressProof proof_;
    Registry registry_;
    Circuits circuits_;
    ServerList list_;
    QuickPlay quick_play_;
    AddressLimit requests_;
    RateLimit signatures_{3000, 300};
    RateLimit log_lines_{1.0 / 10, 5};
    Totals totals_;
    Seconds started_;
    Seconds now_;
    Seconds next_update_ = 0;
    Seconds next_sweep_ = 0;
};

} // namespace throng::hub
