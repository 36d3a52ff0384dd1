#pragma once

#include "server/common/rate_limit.hpp"
#include "server/gateway/address_proof.hpp"
#include "server/rooms/room_directory.hpp"
#include "shared/net/discovery/query.hpp"

namespace throng {

/// How many are where, over all rooms.
struct Census {
    int rooms = 0;
    int runs = 0;
    int slow_rooms = 0; ///< ticked apart from the rest
    int connected = 0;
    int away = 0; ///< whose seats the autopilot holds
    int bots = 0;
};

Census census_of(const RoomDirectory& directory);

/// Answers A2S queries. Until a sender has echoed a challenge it gets nothing longer than it sent, so the
/// server cannot be used to flood a forged address.
class QueryResponder {
public:
    QueryResponder(const ServerConfig& config, const RoomDirectory& directory);

    /// Empty for no answer.
    Bytes answer(Endpoint from, ByteView datagram, Seconds now);

    std::uint64_t answered() const { return answered_; }

private:
    ServerInfo info() const;
    std::vector<QueriedPlayer> players() const;

    const ServerConfig* config_;
    const RoomDirectory* directory_;
    AddressProof proof_;
    std::uint64_t instance_ = secure_random();
    RateLimit challenges_{5000, 5000};
    RateLimit answers_{500, 500};
    AddressLimit answers_by_address_{{20, 100}};
    std::uint64_t answered_ = 0;
};

} // namespace throng
