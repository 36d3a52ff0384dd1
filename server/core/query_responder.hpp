#pragma once

#include "server/common/address_limit.hpp"
#include "server/common/address_proof.hpp"
#include "server/rooms/room_directory.hpp"
#include "shared/net/discovery/query.hpp"

namespace throng {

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
